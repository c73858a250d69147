//! `mapwright metarule`.
