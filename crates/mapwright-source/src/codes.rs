//! The codes of this crate's errors and warnings.

/// The input is past a limit on its size or on the work that it causes. The help says how to raise
/// the limit.
pub(crate) const LIMIT: &str = "limit";
/// A file that was named, or that another file refers to, does not exist.
pub(crate) const MISSING_FILE: &str = "missing-file";
/// A file exists, but cannot be read.
pub(crate) const UNREADABLE_FILE: &str = "unreadable-file";
