//! How much a file may ask for.

use std::ops::Range;

use mapwright_source::__support::{ByteLimit, locate, past_limit};
use mapwright_source::{Error, Source};

/// Bounds on what is read, so that a damaged or hostile file is refused before it fills memory.
///
/// Passing one is an error with the code `limit`.
///
/// ```
/// use mapwright_tmx::{DiskFiles, Limits, Map};
///
/// let error = Map::load(&DiskFiles, "samples/garden.tmx", &Limits::default().max_cells(10));
/// assert_eq!(error.unwrap_err().code(), "limit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) file_bytes: u64,
    pub(crate) cells: u64,
    pub(crate) elements: usize,
    pub(crate) depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_bytes: 1 << 29, cells: 1 << 28, elements: 1_000_000, depth: 100 }
    }
}

impl Limits {
    /// The size of one map, tileset or template file. 512 MiB by default.
    #[must_use]
    pub fn max_file_bytes(mut self, bytes: u64) -> Self {
        self.file_bytes = bytes;
        self
    }

    /// The cells of all tile layers of one map, after decompression. 2²⁸ by default: sixteen
    /// layers of 4096x4096, which take 1 GiB. Layers and chunks count as the 64x16 blocks that
    /// they touch.
    #[must_use]
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.cells = cells;
        self
    }

    /// The XML elements or JSON objects of one file, not counting layer data. A million by default,
    /// which as plain objects fit in a gigabyte in either form.
    #[must_use]
    pub fn max_elements(mut self, elements: usize) -> Self {
        self.elements = elements;
        self
    }

    /// How deeply elements nest. 100 by default; far more can overflow the stack. In JSON, an
    /// object in a list is one level.
    #[must_use]
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.depth = depth;
        self
    }

    pub(crate) fn byte_limit(&self) -> ByteLimit {
        ByteLimit { bytes: self.file_bytes, setter: "Limits::max_file_bytes" }
    }

    /// `depth` is 1 for the root.
    #[inline]
    pub(crate) fn check_tree(&self, elements: usize, depth: usize) -> Result<(), Error> {
        if elements > self.elements {
            let message = format!("the file has more than {} elements", self.elements);
            return Err(past_limit("Limits::max_elements", message).into());
        }
        if depth > self.depth {
            let message = format!("elements nest more than {} deep", self.depth);
            return Err(past_limit("Limits::max_depth", message).into());
        }
        Ok(())
    }

    pub(crate) fn check_cells(&self, cells: u64) -> Result<(), Error> {
        if cells <= self.cells {
            return Ok(());
        }
        let message =
            format!("the map has {cells} cells in its layers, over the limit of {}", self.cells);
        Err(past_limit("Limits::max_cells", message).into())
    }
}

/// Places the error of a limit at the bytes `span` of `source`.
pub(crate) fn located(error: Error, source: &Source, span: Range<usize>) -> Error {
    error.map_diagnostics(|found| locate(found, source, span.clone()))
}
