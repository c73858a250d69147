//! The error type of every Mapwright crate.

use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use crate::diagnostic::Diagnostic;

/// Why an operation failed: one or more diagnostics, and the files that it still needs.
///
/// ```
/// use mapwright_source::{MemoryFiles, Source};
///
/// let error = Source::read(&MemoryFiles::new(), "rules.txt", 1 << 20).unwrap_err();
/// assert_eq!(error.code(), "missing-file");
/// assert_eq!(error.missing_files(), [std::path::Path::new("rules.txt")]);
/// ```
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    missing_files: Vec<PathBuf>,
    /// Nothing changes it after it is stored, so a panic cannot leave it half updated.
    cause: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

/// Errors are equal if they say the same. The system's own error cannot be compared.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.diagnostics == other.diagnostics && self.missing_files == other.missing_files
    }
}

impl Eq for Error {}

impl Error {
    /// An error with one cause. `code` and `message` are as in [`Diagnostic::error`].
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Diagnostic::error(code, message).into()
    }

    /// Sorts the findings of a check: an error holding all of them if any is an error, or else
    /// the warnings.
    pub(crate) fn check(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            Err(Self { diagnostics, missing_files: Vec::new(), cause: None })
        } else {
            Ok(diagnostics)
        }
    }

    /// Records a file that the operation needs and could not find.
    #[must_use]
    pub fn with_missing_file(mut self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        if !self.missing_files.contains(&path) {
            self.missing_files.push(path);
        }
        self
    }

    /// Records the failure of the system behind this error, for [`source`](std::error::Error::source).
    #[must_use]
    pub fn with_cause(mut self, cause: io::Error) -> Self {
        self.cause = Some(Arc::new(AssertUnwindSafe(cause)));
        self
    }

    /// Adds the diagnostics and missing files of `other`, so that a batch can report all its
    /// failures at once.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.diagnostics.extend(other.diagnostics);
        self.cause = self.cause.or(other.cause);
        other.missing_files.into_iter().fold(self, Self::with_missing_file)
    }

    /// Rewrites each diagnostic, for instance to add the place that referred to a missing file.
    #[must_use]
    pub fn map_diagnostics(mut self, change: impl FnMut(Diagnostic) -> Diagnostic) -> Self {
        self.diagnostics = self.diagnostics.into_iter().map(change).collect();
        self
    }

    /// The first error.
    pub fn primary(&self) -> &Diagnostic {
        let first_error = self.diagnostics.iter().find(|found| found.is_error());
        first_error.unwrap_or(&self.diagnostics[0])
    }

    /// The [code](Diagnostic::code) of the first error.
    pub fn code(&self) -> &'static str {
        self.primary().code()
    }

    /// Everything that was found, warnings included. Never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that were not found. A caller that loads assets asynchronously can fetch these
    /// and try again; they may in turn name more files.
    pub fn missing_files(&self) -> &[PathBuf] {
        &self.missing_files
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], missing_files: Vec::new(), cause: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

/// The same text as `Display`, so that `?` in `main` and `unwrap` show a readable message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    /// The `io::Error`, where reading or saving a file failed.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let cause = self.cause.as_ref()?;
        Some(&cause.0)
    }
}
