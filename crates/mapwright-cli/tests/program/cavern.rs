//! `mapwright cavern`.
