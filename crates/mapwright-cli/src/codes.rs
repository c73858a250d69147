//! The codes of the program's own errors.

/// Standard output cannot be written.
pub(crate) const CANNOT_WRITE: &str = "cannot-write";
/// Two maps of a batch would be saved as the same file, or one as another of the maps.
pub(crate) const COLLIDING_OUTPUTS: &str = "colliding-outputs";
/// The files and folders that were named hold no map to work on.
pub(crate) const NO_MAPS: &str = "no-maps";
/// The system did not start the threads that `--jobs` asks for.
pub(crate) const THREADS: &str = "threads";
/// The arguments do not go together. The exit status is 2.
pub(crate) const USAGE: &str = "usage";
