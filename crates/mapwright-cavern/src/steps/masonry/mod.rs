//! Masonry: the tiles. After this phase no tile changes its material.

pub(crate) mod annex;
pub(crate) mod brace;
mod deposits;
pub(crate) mod fine;
pub(crate) mod foundation;
pub(crate) mod grout;
pub(crate) mod rough;
pub(crate) mod sand;
