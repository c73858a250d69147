//! The codes of this crate's errors.

/// A file or folder cannot be written, or a file exists with other content and may not be replaced.
pub(crate) const CANNOT_WRITE: &str = "cannot-write";
/// Two results would be saved as the same file.
pub(crate) const COLLIDING_OUTPUTS: &str = "colliding-outputs";
/// Someone else saved a file after the run had read it, so nothing was written.
pub(crate) const INPUT_CHANGED: &str = "input-changed";
/// A result would replace a file that the run has read as something else, such as a tileset's image.
pub(crate) const OUTPUT_IS_INPUT: &str = "output-is-input";
