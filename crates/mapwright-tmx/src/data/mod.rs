//! The text of a layer's cells: gids in one of six encodings.

mod blocks;
mod decode;
mod deflate;
mod encode;
mod gids;
mod zstd;

use std::fmt;
use std::str::FromStr;

use mapwright_source::Error;

pub(crate) use blocks::{Block, blocks, chunk_area, layer_area, stored_cells};
pub(crate) use decode::{Buffers, DataError, GidReader, unbase64};
pub(crate) use deflate::Deflater;
pub(crate) use encode::Encoder;
pub(crate) use gids::{BadGid, FromGid, ToGid};

use crate::codes;
use crate::tree::Element;

/// How the cells of a tile layer are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerEncoding {
    /// One `<tile>` element for each cell. In JSON, the same as `Csv`.
    Xml,
    /// Numbers with commas between them: in JSON, a list.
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
    const ALL: [Self; 6] = [Self::Xml, Self::Csv, Self::Base64, Self::Gzip, Self::Zlib, Self::Zstd];

    fn name(self) -> &'static str {
        match self {
            Self::Xml => "xml",
            Self::Csv => "csv",
            Self::Base64 => "base64",
            Self::Gzip => "gzip",
            Self::Zlib => "zlib",
            Self::Zstd => "zstd",
        }
    }

    /// The `encoding` and `compression` that stand for it in a file.
    fn attributes(self) -> [&'static str; 2] {
        match self {
            Self::Xml => ["", ""],
            Self::Csv | Self::Base64 => [self.name(), ""],
            Self::Gzip | Self::Zlib | Self::Zstd => ["base64", self.name()],
        }
    }

    pub(crate) fn of(data: &Element) -> Option<Self> {
        let encoding = data.get("encoding").unwrap_or_default();
        // Compression means nothing without base64, and Tiled ignores it there.
        let compression = if encoding == "base64" { data.get("compression") } else { None };
        let found = [encoding, compression.unwrap_or_default()];
        Self::ALL.into_iter().find(|known| known.attributes() == found)
    }

    pub(crate) fn mark(self, data: &mut Element) {
        for (name, value) in ["encoding", "compression"].into_iter().zip(self.attributes()) {
            if value.is_empty() { data.unset(name) } else { data.set(name, value) }
        }
    }
}

/// `xml`, `csv`, `base64`, `gzip`, `zlib` or `zstd`.
impl fmt::Display for LayerEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for LayerEncoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|known| known.name() == name);
        found.ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::new(codes::UNKNOWN_ENCODING, format!("{name:?} is not one of {known}"))
        })
    }
}
