//! Draw and generate map borders written in MBDL, the Map Border Description Language.
//!
//! ```
//! use mapwright_border::Border;
//!
//! let border = Border::parse(r#"(L(1, "black") VS(3)) L(4, "gold") $"#)?;
//! let layout = border.layout(800.0, 600.0)?;
//! assert!(layout.to_svg().contains(r#"viewBox="-12 -12 824 624""#));
//! # Ok::<(), mapwright_border::Error>(())
//! ```
//!
//! A [`Border`] comes from text, from a [syntax tree](syntax) built in Rust, or from a seed
//! ([`Border::generate`], or a [`Generator`] for your own colours or grammar). Fitted to a map it
//! gives a [`Layout`], which has the [`Band`]s as data and draws either a whole SVG or a
//! [`Fragment`] to lay over a map of your own. Any border can be given a
//! [title](Border::with_title) and a [graticule](Border::with_graticule), or be laid
//! [inside](Border::inside) its map.
//!
//! MBDL is Scott Turner's idea, from the "Map Borders" series of his blog Here Dragons Abound.

mod additions;
mod bands;
mod border;
mod codes;
mod colour;
mod draw;
mod generate;
mod layout;
mod limits;
mod origin;
mod parse;
mod rounding;
pub mod syntax;
mod tone;

pub use bands::band::{Band, BandKind};
pub use border::Border;
pub use colour::Colour;
pub use draw::Fragment;
pub use generate::options::Options;
pub use generate::{BUILT_IN_GRAMMAR, Generator};
pub use layout::{Layout, suggested_scale};
pub use limits::Limits;
pub use mapwright_grammar as grammar;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Encoding, Error, Files, ImageSize, Location, MemoryFiles, Severity,
    Source,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
