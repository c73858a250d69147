//! The crate's tests, through its public API alone.

mod changes;
mod generation;
mod levels;
mod outsiders;
mod phases;
mod released;
mod scripts;
mod settings;
mod words;

// The copies of the built-in architects in `outsiders` look for it here.
use mapwright_cavern::kit;
