//! What is known about the game's pieces: their ids, variants and stored orientations.

mod cache_file;
mod orientations;
mod resolver;
mod table;
mod variants;

pub use orientations::OrientationTable;
pub use resolver::Resolver;
pub(crate) use resolver::id_tile;
pub use table::TileTable;
pub use variants::MirrorVariants;
