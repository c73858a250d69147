//! `mapwright border`.
