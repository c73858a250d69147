//! Tiles, described by their networks or by their ids.

mod edges;
mod flag_tile;
pub mod flags;
mod id_tile;
mod network;
mod segment;

pub use edges::Flags;
pub use flag_tile::Tile;
pub(crate) use id_tile::Id;
pub use id_tile::{IdTile, Piece, Resolution, Restriction};
pub use network::{Network, NetworkKind};
pub(crate) use segment::FlagsOn;
pub use segment::{Projection, Segment};
