//! How much a file may ask for.

/// Bounds on what is read, so that a damaged or hostile file is refused before it fills memory.
///
/// Passing one is an error with the code `limit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) file_bytes: u64,
    pub(crate) cells: u64,
    pub(crate) elements: usize,
    pub(crate) depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_bytes: 1 << 29, cells: 1 << 28, elements: 2_000_000, depth: 100 }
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

    /// The XML elements of one file, not counting layer data. Two million by default.
    #[must_use]
    pub fn max_elements(mut self, elements: usize) -> Self {
        self.elements = elements;
        self
    }

    /// How deeply elements nest. 100 by default; far more can overflow the stack.
    #[must_use]
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.depth = depth;
        self
    }
}
