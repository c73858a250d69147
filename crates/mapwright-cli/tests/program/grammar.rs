//! `mapwright grammar`.
