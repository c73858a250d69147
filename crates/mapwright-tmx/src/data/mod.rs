//! The text of a layer's cells: gids in one of six encodings.

mod decode;
mod encode;
mod gids;

use std::fmt;
use std::str::FromStr;

use mapwright_source::Error;

pub(crate) use decode::{Fault, decode};
pub(crate) use encode::Encoder;
pub(crate) use gids::{FromGid, ToGid};

use crate::Rect;
use crate::xml::Element;

/// How the cells of a tile layer are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerEncoding {
    /// One `<tile>` element for each cell.
    Xml,
    /// Numbers with commas between them.
    Csv,
    /// Base64, not compressed.
    Base64,
    /// Base64 of gzip.
    Gzip,
    /// Base64 of zlib.
    Zlib,
    /// Base64 of Zstandard.
    Zstd,
}

impl LayerEncoding {
    /// Each with its name, and the `encoding` and `compression` attributes that stand for it.
    const ALL: [(Self, &str, [&str; 2]); 6] = [
        (Self::Xml, "xml", ["", ""]),
        (Self::Csv, "csv", ["csv", ""]),
        (Self::Base64, "base64", ["base64", ""]),
        (Self::Gzip, "gzip", ["base64", "gzip"]),
        (Self::Zlib, "zlib", ["base64", "zlib"]),
        (Self::Zstd, "zstd", ["base64", "zstd"]),
    ];
    const ATTRIBUTES: [&str; 2] = ["encoding", "compression"];

    pub(crate) fn of(data: &Element) -> Option<Self> {
        let [encoding, compression] =
            Self::ATTRIBUTES.map(|name| data.get(name).unwrap_or_default());
        // Compression means nothing without base64, and Tiled ignores it there.
        let found = [&*encoding, if encoding == "base64" { &*compression } else { "" }];
        Self::ALL.iter().find(|entry| entry.2 == found).map(|entry| entry.0)
    }

    pub(crate) fn mark(self, data: &mut Element) {
        for (name, value) in Self::ATTRIBUTES.into_iter().zip(Self::ALL[self as usize].2) {
            if value.is_empty() { data.unset(name) } else { data.set(name, value) }
        }
    }
}

/// `xml`, `csv`, `base64`, `gzip`, `zlib` or `zstd`.
impl fmt::Display for LayerEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}

impl FromStr for LayerEncoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0);
        found.ok_or_else(|| {
            let known = Self::ALL.map(|entry| entry.1).join(", ");
            Error::new("unknown-encoding", format!("{name:?} is not one of {known}"))
        })
    }
}

/// The elements that hold a layer's gids, each with the cells that it covers: its chunks, or else
/// `data` itself, covering `whole`. `None` marks a chunk without a valid place.
pub(crate) fn blocks(data: &Element, whole: Rect, infinite: bool) -> Vec<(&Element, Option<Rect>)> {
    let chunks = data.elements().filter(|child| child.name() == "chunk");
    let chunks: Vec<_> = chunks.map(|chunk| (chunk, chunk_area(chunk))).collect();
    let may_be_blank = infinite || LayerEncoding::of(data) == Some(LayerEncoding::Xml);
    let is_blank = || !data.raw_text().contains("<tile") && data.text().trim().is_empty();
    if !chunks.is_empty() || (may_be_blank && is_blank()) {
        chunks
    } else {
        vec![(data, Some(whole))]
    }
}

pub(crate) fn chunk_area(chunk: &Element) -> Option<Rect> {
    let (width, height) = (chunk.number("width")?, chunk.number("height")?);
    let area = Rect::new(chunk.number("x")?, chunk.number("y")?, width, height);
    ((area.width(), area.height()) == (width, height)).then_some(area)
}
