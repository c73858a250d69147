//! Pictures of game maps: draw a TMX map, frame a map image, or turn SVG into PNG.
//!
//! ```
//! # #[cfg(feature = "tmx")] {
//! use mapwright_render::{DiskFiles, tmx};
//!
//! let map = mapwright_tmx::Map::new((20, 15), (16, 16));
//! let picture = tmx::draw(&DiskFiles, &map, &tmx::Options::default().scale(2.0))?;
//! assert_eq!((picture.width(), picture.height()), (640, 480));
//! let file: Vec<u8> = picture.to_png()?;
//! # }
//! # Ok::<(), mapwright_render::Error>(())
//! ```
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | draw a map of Tiled or TileZed | `tmx::draw` | `tmx` |
//! | put a border around a map image | `border::frame` | `border` |
//! | compare many borders | `border::contact_sheet` | `border` |
//! | draw the SVG of a border or a cavern | [`Picture::from_svg`] | |
//! | read a PNG, JPEG, GIF, WebP or BMP file | [`Picture::decode`] | |
//!
//! Files come through [`Files`] and results are bytes, so all of it runs in a browser.

// Each feature uses only a part of what the decoders find out.
#![cfg_attr(not(all(feature = "border", feature = "tmx")), allow(dead_code))]

#[cfg(feature = "border")]
pub mod border;
mod codes;
mod decode;
mod encode;
mod limits;
mod picture;
mod svg;
#[cfg(feature = "tmx")]
pub mod tmx;

pub use limits::Limits;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Error, Files, ImageSize, Location, MemoryFiles, Severity,
};
pub use picture::Picture;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
