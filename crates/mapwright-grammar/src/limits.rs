//! Bounds on the work that a grammar can cause.

use std::path::Path;

use mapwright_source::__support::ByteLimit;
use mapwright_source::{Error, Files, Source};

/// Bounds on a grammar and on each of its expansions. Passing one is an error with the code `limit`.
///
/// ```
/// use mapwright_grammar::{Grammar, Limits};
///
/// let grammar = Grammar::parse_with("<start> => too long", &Limits::default().max_output_bytes(4))?;
/// assert_eq!(grammar.expand(0).unwrap_err().code(), "limit");
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    max_file_bytes: u64,
    pub(crate) max_nesting: u32,
    pub(crate) max_depth: u32,
    pub(crate) max_firings: u64,
    pub(crate) max_output_bytes: u64,
    pub(crate) max_steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 4 << 20,
            max_nesting: 64,
            max_depth: 256,
            max_firings: 100_000,
            max_output_bytes: 1 << 20,
            max_steps: 5_000_000,
        }
    }
}

impl Limits {
    /// The size of a grammar's text. The default is 4 MiB.
    #[must_use]
    pub fn max_file_bytes(mut self, bytes: u64) -> Self {
        self.max_file_bytes = bytes;
        self
    }

    /// How deeply an expression may nest. The default is 64; more than 256 counts as 256, which
    /// keeps the parser within a thread's stack.
    #[must_use]
    pub fn max_nesting(mut self, levels: u32) -> Self {
        self.max_nesting = levels.min(256);
        self
    }

    /// How many rules may be firing inside one another. The default is 256. Expansion does not
    /// use the thread's stack, so any depth is safe.
    #[must_use]
    pub fn max_depth(mut self, rules: u32) -> Self {
        self.max_depth = rules;
        self
    }

    /// How often rules may fire in one expansion. The default is 100,000.
    #[must_use]
    pub fn max_firings(mut self, firings: u64) -> Self {
        self.max_firings = firings;
        self
    }

    /// The size of one expansion, and of any string in an expression. The default is 1 MiB.
    #[must_use]
    pub fn max_output_bytes(mut self, bytes: u64) -> Self {
        self.max_output_bytes = bytes;
        self
    }

    /// The work in one expansion that leaves no trace in the output. Each operation of an
    /// expression and each use of a one-time value is a step, and so are every 8 bytes of the
    /// strings that they handle. The default is 5,000,000.
    #[must_use]
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.max_steps = steps;
        self
    }

    /// Reads and decodes a grammar file within these limits, for [`Grammar::compile`].
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file`, or `limit` if the file is too large.
    ///
    /// [`Grammar::compile`]: crate::Grammar::compile
    pub fn read(&self, files: &dyn Files, path: impl AsRef<Path>) -> Result<Source, Error> {
        self.file_bytes().read(files, path.as_ref())
    }

    pub(crate) fn file_bytes(&self) -> ByteLimit {
        ByteLimit { bytes: self.max_file_bytes, setter: "Limits::max_file_bytes" }
    }
}
