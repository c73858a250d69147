//! `mapwright tmx`.
