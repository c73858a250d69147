//! A decoded text file that can point at its own lines.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::encoding::Encoding;
use crate::error::Error;
use crate::files::{Files, read_bytes};

/// A text with the path that it came from and the encoding that it was stored in.
///
/// Line ends are kept as they are. A line ends at LF, CRLF or a lone CR.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
    encoding: Encoding,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text that is already in memory. `path` is used in messages and to find the files that the
    /// text refers to; it may be empty. A leading byte order mark is dropped.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        let mut encoding = Encoding::UTF_8;
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
            encoding = Encoding::UTF_8_BOM;
        }
        Self { path: path.into(), text, encoding, line_starts: OnceLock::new() }
    }

    /// Decodes the bytes of a file, in whichever encoding [`Encoding::detect`] finds.
    pub fn decode(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = match String::from_utf8(bytes.into()) {
            Ok(text) if !text.bytes().take(2).any(|byte| byte == 0) => {
                return Self::new(path, text);
            }
            Ok(text) => text.into_bytes(),
            Err(invalid) => invalid.into_bytes(),
        };
        let encoding = Encoding::detect(&bytes);
        Self { encoding, ..Self::new(path, encoding.decode(&bytes)) }
    }

    /// Reads and decodes a file of at most `max_bytes`.
    ///
    /// # Errors
    ///
    /// As [`read_bytes`].
    pub fn read(files: &dyn Files, path: impl AsRef<Path>, max_bytes: u64) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self::decode(path, read_bytes(files, path, max_bytes)?))
    }

    /// Where the text came from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The encoding that the text was stored in.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The place of the bytes `span`, cut off at the end of its first line.
    pub fn location(&self, span: Range<usize>) -> Location {
        let line = self.line_number(span.start);
        let start = self.line_starts()[line - 1];
        let end = self.line_starts().get(line).copied().unwrap_or(self.text.len());
        let within = span.start - start..span.end.saturating_sub(start);
        Location::new(line, &self.text[start..end], within)
    }

    /// An error about the bytes `span`.
    pub fn error(
        &self,
        span: Range<usize>,
        code: &'static str,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(code, message).with_file(&self.path).with_location(self.location(span))
    }

    /// A warning about the bytes `span`.
    pub fn warning(
        &self,
        span: Range<usize>,
        code: &'static str,
        message: impl Into<String>,
    ) -> Diagnostic {
        self.error(span, code, message).with_severity(Severity::Warning)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| match bytes[at] {
                b'\n' => true,
                b'\r' => bytes.get(at + 1) != Some(&b'\n'),
                _ => false,
            };
            let later = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}

/// Text with no file.
impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self::new("", text)
    }
}

/// Text with no file.
impl From<&String> for Source {
    fn from(text: &String) -> Self {
        Self::new("", text)
    }
}

/// Text with no file.
impl From<String> for Source {
    fn from(text: String) -> Self {
        Self::new("", text)
    }
}
