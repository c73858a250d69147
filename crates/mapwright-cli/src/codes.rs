//! The codes of the program's own errors.

/// Standard output cannot be written.
pub(crate) const CANNOT_WRITE: &str = "cannot-write";
/// Two maps of a batch would be saved as the same file, or one as another of the maps.
pub(crate) const COLLIDING_OUTPUTS: &str = "colliding-outputs";
/// On Windows, a wildcard matches no file.
pub(crate) const MISSING_FILE: &str = "missing-file";
/// The files and folders that were named hold no map to work on.
pub(crate) const NO_MAPS: &str = "no-maps";
/// A map of a batch has the layers of a rule map, though no list names it, and is left alone.
pub(crate) const SKIPPED_MAP: &str = "skipped-map";
/// The system did not start the threads that the program needs.
pub(crate) const THREADS: &str = "threads";
/// On Windows, a folder in which a wildcard is to match cannot be read.
pub(crate) const UNREADABLE_FILE: &str = "unreadable-file";
/// The arguments do not go together. The exit status is 2.
pub(crate) const USAGE: &str = "usage";
