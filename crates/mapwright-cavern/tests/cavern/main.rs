//! The crate's tests, through its public API alone.

mod generation;
mod levels;
mod released;
mod scripts;
mod settings;
