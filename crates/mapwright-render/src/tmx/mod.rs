//! Drawing the maps of Tiled and TileZed.
//!
//! ```
//! use mapwright_render::{MemoryFiles, Picture, tmx};
//! use mapwright_tmx::{Cell, LayerKind, Map, Tileset};
//!
//! let red = Picture::from_rgba(1, 1, &[255, 0, 0, 255])?;
//! let files = MemoryFiles::new().with("red.png", red.to_png()?);
//! let mut map = Map::new((3, 2), (1, 1));
//! let tiles = map.add_tileset(&Tileset::new("red", (1, 1), "red.png", (1, 1)))?;
//! let ground = map.add_layer(LayerKind::Tiles, "Ground");
//! map.set_cell(ground, 2, 1, Cell::new(tiles, 0));
//!
//! let picture = tmx::draw(&files, &map, &tmx::Options::default())?;
//! assert_eq!(picture.pixel(2, 1), Some([255, 0, 0, 255]));
//! # Ok::<(), mapwright_render::Error>(())
//! ```

// The flow: area, images → art, layers → canvas → painter (tiles, objects, backdrops) → renderer.
mod area;
mod art;
mod backdrops;
mod canvas;
mod images;
mod layers;
mod marks;
mod objects;
mod omissions;
mod options;
mod painter;
mod renderer;
mod tiles;

pub use marks::Marks;
pub use options::Options;
pub use renderer::{Renderer, draw};
