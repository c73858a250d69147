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

// The flow: options → markup, fonts, links → raster or vector → map → clip → frame or sheet.
mod clip;
mod fonts;
mod frame;
mod framed;
mod links;
mod map;
mod markup;
mod options;
mod raster;
mod sheet;
mod style;
mod vector;

pub use frame::frame;
pub use framed::Framed;
pub use map::MapImage;
pub use options::{Format, Options, ReadOptions};
pub use sheet::contact_sheet;
