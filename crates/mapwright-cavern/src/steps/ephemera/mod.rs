//! Ephemera: air, objectives, words and the script.

pub(crate) mod adjure;
pub(crate) mod aerate;
pub(crate) mod enscribe;
pub(crate) mod preprogram;
pub(crate) mod program;
pub(crate) mod serialize;
#[cfg(test)]
mod stories;
