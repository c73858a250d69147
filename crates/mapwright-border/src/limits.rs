//! Bounds on the work that a border can cause.

use mapwright_source::__support::ByteLimit;

/// Warnings of one kind after this many add nothing, and are only counted.
pub(crate) const MOST_WARNINGS: usize = 20;

/// Bounds on a border and its layouts. Passing one is an error with the code `limit`.
///
/// ```
/// use mapwright_border::{Border, Limits};
///
/// let refused = Border::parse_with("L(1, red) L(1, blue)", &Limits::default().max_bands(1));
/// assert_eq!(refused.unwrap_err().code(), "limit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    max_file_bytes: u64,
    pub(crate) max_nesting: u32,
    pub(crate) max_bands: u64,
    pub(crate) max_shapes: u64,
    pub(crate) grammar: mapwright_grammar::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 1 << 20,
            max_nesting: 64,
            max_bands: 10_000,
            max_shapes: 200_000,
            grammar: mapwright_grammar::Limits::default(),
        }
    }
}

impl Limits {
    /// The size of a border's text. The default is 1 MiB.
    #[must_use]
    pub fn max_file_bytes(mut self, bytes: u64) -> Self {
        self.max_file_bytes = bytes;
        self
    }

    /// How deeply saves, braces and corner boxes may nest. The default is 64; more than 256 counts
    /// as 256, which keeps the parser within a thread's stack.
    #[must_use]
    pub fn max_nesting(mut self, levels: u32) -> Self {
        self.max_nesting = levels.min(256);
        self
    }

    /// The number of lines, patterns and knots, recalled ones included. The default is 10,000.
    #[must_use]
    pub fn max_bands(mut self, bands: u64) -> Self {
        self.max_bands = bands;
        self
    }

    /// The number of pattern shapes and knot cells in one layout. The default is 200,000, which
    /// only a very fine pattern on a very large map reaches: enlarge the border with
    /// [`Border::layout_scaled`](crate::Border::layout_scaled), or raise this.
    #[must_use]
    pub fn max_shapes(mut self, shapes: u64) -> Self {
        self.max_shapes = shapes;
        self
    }

    /// The limits of the grammar that a [`Generator`](crate::Generator) reads, and of its
    /// expansions. The default is that of any grammar.
    #[must_use]
    pub fn grammar(mut self, limits: mapwright_grammar::Limits) -> Self {
        self.grammar = limits;
        self
    }

    pub(crate) fn file_bytes(&self) -> ByteLimit {
        ByteLimit { bytes: self.max_file_bytes, setter: "Limits::max_file_bytes" }
    }
}
