//! One `.map` file.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use mapwright_source::{Diagnostic, Encoding, Error, Files, Source};

use super::file_name::FileName;
use super::images::find_terrain_images;
use super::scan::{Facts, scan};
use crate::codes;
use crate::limits::Limits;

/// One file of a [`Map`](crate::Map). Only Dominions 6 maps have more than one.
pub struct Plane {
    number: u32,
    /// The number of provinces on earlier planes.
    pub(crate) offset: u32,
    pub(crate) source: Source,
    pub(crate) bytes: Vec<u8>,
    pub(crate) encoding: Encoding,
    pub(crate) facts: Facts,
    /// Those that lay beside the file when it was read.
    pub(crate) terrain_images: Vec<String>,
    /// Handed over to the map that the plane joins.
    pub(super) warnings: Vec<Diagnostic>,
}

impl Plane {
    /// The plane's number, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// The numbers that its provinces have in the whole map. Its own file counts them from 1.
    pub fn provinces(&self) -> RangeInclusive<u32> {
        self.offset + 1..=self.offset + self.facts.terrain.len() as u32
    }

    /// The files that `#imagefile` and `#winterimagefile` name.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        self.facts.images.iter().flatten().map(String::as_str)
    }

    pub(super) fn parse(source: Source, limits: &Limits) -> Result<Self, Error> {
        limits.map_size.check(&source)?;
        let encoding = source.encoding();
        let bytes = encoding.encode(source.text());
        Self::new(source, bytes, encoding, limits)
    }

    pub(super) fn load(files: &dyn Files, path: &Path, limits: &Limits) -> Result<Self, Error> {
        let bytes = limits.map_size.read_bytes(files, path)?;
        let (encoding, body) = match Encoding::detect(&bytes) {
            // Read as UTF-8, such a file would lose bytes, and with them every place in it.
            Encoding::UTF_8_BOM if str::from_utf8(&bytes).is_err() => {
                (Encoding::WINDOWS_1252, &bytes[3..])
            }
            encoding => (encoding, &bytes[..]),
        };
        let unit = encoding.encode(" ").len() - encoding.encode("").len();
        if !bytes.len().is_multiple_of(unit) {
            let message = format!("this {encoding} file ends in the middle of a character");
            return Err(Diagnostic::error(codes::TRUNCATED_FILE, message).with_file(path).into());
        }
        let mut plane =
            Self::new(Source::new(path, encoding.decode(body)), bytes, encoding, limits)?;
        if let [Some(image), _] = &plane.facts.images {
            plane.terrain_images = find_terrain_images(files, path, image);
        }
        Ok(plane)
    }

    fn new(
        source: Source,
        bytes: Vec<u8>,
        encoding: Encoding,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (facts, warnings) = scan(&source, limits)?;
        let number = FileName::of(source.path()).plane();
        Ok(Self {
            number,
            offset: 0,
            source,
            bytes,
            encoding,
            facts,
            terrain_images: Vec::new(),
            warnings,
        })
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("number", &self.number)
            .field("path", &self.path())
            .field("provinces", &self.provinces())
            .finish_non_exhaustive()
    }
}
