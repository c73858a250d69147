//! `mapwright automap`.
