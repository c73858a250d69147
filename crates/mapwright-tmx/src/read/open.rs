//! The short ways to read one file.

use std::path::Path;
use std::sync::Arc;

use mapwright_source::{DiskFiles, Error, Files, MemoryFiles, Source};

use super::Loader;
use crate::limits::Limits;
use crate::map::Map;
use crate::template::Template;
use crate::tileset::Tileset;
use crate::world::World;

impl Map {
    /// Reads a map from disk, with its tilesets and templates. Images need not exist.
    ///
    /// # Errors
    ///
    /// As [`Loader::map`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(&DiskFiles).map(path)
    }

    /// Reads a map, with its tilesets and templates, from `files`. [`Loader`] has more options.
    ///
    /// # Errors
    ///
    /// As [`Loader::map`].
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Loader::new(files).limits(limits.clone()).map(path)
    }

    /// Reads a map from its text alone. External tilesets and templates are kept as references,
    /// each with a [warning](Self::warnings).
    ///
    /// # Errors
    ///
    /// If the text is not a map, is damaged, or is past a limit.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// Like [`parse`](Self::parse), with other limits.
    ///
    /// # Errors
    ///
    /// As [`parse`](Self::parse).
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let no_files = MemoryFiles::new();
        let mut loader = Loader::new(&no_files).limits(limits.clone()).allow_missing(true);
        loader.read_map(&Arc::new(source.into()))
    }
}

impl Tileset {
    /// Reads a TSX or JSON tileset from disk. [`Loader::tileset`] reads from anywhere else.
    ///
    /// # Errors
    ///
    /// As [`Loader::tileset`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(&DiskFiles).tileset(path)
    }
}

impl Template {
    /// Reads a TX or JSON template from disk. [`Loader::template`] reads from anywhere else.
    ///
    /// # Errors
    ///
    /// As [`Loader::template`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(&DiskFiles).template(path)
    }
}

impl World {
    /// Reads a `.world` file from disk. [`Loader::world`] reads from anywhere else.
    ///
    /// # Errors
    ///
    /// As [`Loader::world`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(&DiskFiles).world(path)
    }
}
