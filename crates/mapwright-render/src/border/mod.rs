//! Putting a border around a map image.
//!
//! ```
//! use mapwright_border::Border;
//! use mapwright_render::border::{Format, MapImage, Options, ReadOptions, frame};
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600"/>"#;
//! let map = MapImage::from_bytes(svg, &ReadOptions::default())?;
//! let framed = frame(&Border::parse("L(4, gold)")?, &map, &Options::default().format(Format::Svg))?;
//! assert!(framed.bytes().starts_with(b"<svg"));
//! # Ok::<(), mapwright_render::Error>(())
//! ```
//!
//! A [`MapImage`] is read once, and serves any number of borders. An SVG result holds the map as it
//! is, so that labels stay text. A PNG keeps the map's pixels, resolution and colour profile.
//! With a [`Page`], either is fitted to a sheet of paper.

// The flow: page → options → markup, fonts, links, curved → raster or vector → map → clip, canvas →
// frame or sheet.
mod canvas;
mod clip;
mod curved;
mod fonts;
mod frame;
mod framed;
mod links;
mod map;
mod markup;
mod options;
mod page;
mod raster;
mod sheet;
mod style;
mod vector;

pub use frame::frame;
pub use framed::Framed;
pub use map::MapImage;
pub use options::{Format, Options, ReadOptions};
pub use page::Page;
pub use sheet::contact_sheet;
