//! Refusing input that is past a limit, and saying how to raise it.

use std::path::Path;

use crate::codes;
use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::files::{Files, read_bytes};
use crate::source::Source;

/// The error for input past the limit that `setter` raises, such as `Limits::max_cells`.
pub fn past_limit(setter: &'static str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(codes::LIMIT, message).with_limit(setter)
}

/// The limit on the size of one kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteLimit {
    /// The largest size that is read.
    pub bytes: u64,
    /// The method that raises it, such as `Limits::max_file_bytes`.
    pub setter: &'static str,
}

impl ByteLimit {
    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// As [`read_bytes`].
    pub fn read_bytes(self, files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
        read_bytes(files, path, self.bytes).map_err(|error| match error.code() {
            codes::LIMIT => error.map_diagnostics(|found| found.with_limit(self.setter)),
            _ => error,
        })
    }

    /// The text of a file.
    ///
    /// # Errors
    ///
    /// As [`read_bytes`].
    pub fn read(self, files: &dyn Files, path: &Path) -> Result<Source, Error> {
        Ok(Source::decode(path, self.read_bytes(files, path)?))
    }

    /// Holds text that is already in memory to the same limit.
    ///
    /// # Errors
    ///
    /// `limit`, if the text is longer.
    pub fn check(self, source: &Source) -> Result<(), Error> {
        if source.text().len() as u64 <= self.bytes {
            return Ok(());
        }
        let message = format!("the text is larger than the limit of {} bytes", self.bytes);
        Err(past_limit(self.setter, message).with_file(source.path()).into())
    }
}
