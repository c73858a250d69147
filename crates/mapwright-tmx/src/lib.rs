//! Read, edit and write Tiled's maps, tilesets, templates and worlds, as XML or JSON, without loss.
//!
//! ```
//! use mapwright_tmx::{Cell, Map};
//!
//! let mut map = Map::open("samples/garden.tmx")?;
//! let (ground, plants) = (map.find_layer("Ground").unwrap(), map.find_tileset("plants").unwrap());
//! map.set_cell(ground, 1, 0, Cell::new(plants, 3));
//! let saved = String::from_utf8(map.to_bytes()?)?;
//! assert_eq!(saved, std::fs::read_to_string("samples/garden.tmx")?.replacen("1,1,2", "1,4,2", 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An untouched [`Map`] is written back byte for byte, and an edit changes only its own text:
//! comments, unknown elements and keys, their order and line ends stay. A map is cheap to clone,
//! since clones share whatever neither has changed; [`Changes`] compares two of them, and undoes.
//!
//! The format is that of the [Tiled](https://www.mapeditor.org) editor, with TileZed's additions.

// From the bottom up: `tree` is the model of a file, and `xml` and `json` are its two spellings.
// `grid` holds cells, and `data` turns them into text. `tileset`, `object`, `layer` and `map` are
// typed views of the tree. `read` makes them from files, and `write` fills the tree in again.
mod bitmap;
mod cell;
mod changes;
mod codes;
mod collision;
mod data;
mod file_format;
mod format;
mod grid;
mod ids;
mod image;
mod json;
mod layer;
mod limits;
mod map;
mod object;
mod old_terrain;
mod parallel;
mod paths;
mod properties;
mod read;
mod rect;
mod splice;
mod template;
mod tileset;
mod tree;
mod world;
mod write;
mod xml;

pub use cell::{Cell, Flips};
pub use changes::{CellChange, Change, Changes};
pub use collision::Collision;
pub use data::LayerEncoding;
pub use format::Format;
pub use grid::Grid;
pub use ids::{LayerId, ObjectId, TilesetId};
pub use image::Image;
pub use layer::{Layer, LayerKind};
pub use limits::Limits;
pub use map::projection::{DrawOrder, Projection};
pub use map::{Map, Orientation, Place};
pub use mapwright_source::{
    Diagnostic, DiskFiles, Encoding, Error, Files, ImageSize, Location, MemoryFiles, Severity,
    Source,
};
pub use object::{Object, Shape};
pub use properties::{Properties, PropertiesMut, Property, Value};
pub use read::{Cache, FileKind, Loader};
pub use rect::Rect;
pub use template::Template;
pub use tileset::Tileset;
pub use tileset::tiles::{Frame, Transformations};
pub use tileset::wang::{WangColor, WangKind, WangSet, WangTile};
pub use world::{World, WorldMap, WorldPattern};

#[doc(hidden)]
#[path = "engine.rs"]
pub mod __engine;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
