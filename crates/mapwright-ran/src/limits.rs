//! How much a reader accepts.

use std::path::Path;

use mapwright_source::{Diagnostic, Error, Files, Source, read_bytes};

/// Bounds on maps, themes and set expressions. Input past one fails with the code `limit`.
///
/// The defaults are far above real use. Lower them for input from strangers. The work of applying
/// a theme is bounded by [`Options`](crate::Options).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) map_size: FileSize,
    pub(crate) theme_size: FileSize,
    pub(crate) provinces: u32,
    pub(crate) ranges: u64,
    pub(crate) count: u64,
    pub(crate) name_bytes: usize,
    pub(crate) diagnostics: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            map_size: FileSize { bytes: 64 << 20, setter: "Limits::max_map_bytes" },
            theme_size: FileSize { bytes: 4 << 20, setter: "Limits::max_theme_bytes" },
            provinces: 100_000,
            ranges: 5_000_000,
            count: 100,
            name_bytes: 100,
            diagnostics: 1000,
        }
    }
}

impl Limits {
    /// The size of each `.map` file. The default is 64 MiB.
    #[must_use]
    pub fn max_map_bytes(mut self, bytes: u64) -> Self {
        self.map_size.bytes = bytes;
        self
    }

    /// The size of a theme, or of an expression that is read alone. The default is 4 MiB.
    #[must_use]
    pub fn max_theme_bytes(mut self, bytes: u64) -> Self {
        self.theme_size.bytes = bytes;
        self
    }

    /// The highest province number in each plane. The default is 100,000.
    #[must_use]
    pub fn max_provinces(mut self, provinces: u32) -> Self {
        // The provinces of all planes are numbered together, in a `u32`.
        self.provinces = provinces.min(u32::MAX / (crate::map::MOST_PLANES + 1));
        self
    }

    /// The ranges that a theme's set operations may go through in all. The default is 5,000,000.
    ///
    /// A range counts once however wide it is, but again for each operation that uses its set.
    #[must_use]
    pub fn max_ranges(mut self, ranges: u64) -> Self {
        self.ranges = ranges;
        self
    }

    /// The highest value of `CommanderNumber` and the other counts. The default is 100.
    #[must_use]
    pub fn max_count(mut self, count: u64) -> Self {
        self.count = count;
        self
    }

    /// The length of a site's or item's name. The default is 100.
    #[must_use]
    pub fn max_name_bytes(mut self, bytes: usize) -> Self {
        self.name_bytes = bytes;
        self
    }

    /// The errors, and the warnings, that are listed for one file. The default is 1,000 of each.
    ///
    /// The rest are counted in a last warning.
    #[must_use]
    pub fn max_diagnostics(mut self, diagnostics: usize) -> Self {
        self.diagnostics = diagnostics.max(1);
        self
    }
}

/// The error for input past the limit that `setter` sets.
pub(crate) fn past_limit(setter: &str, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("limit", message).with_help(raise_with(setter))
}

pub(crate) fn raise_with(setter: &str) -> String {
    format!("in the library, `{setter}` raises the limit")
}

/// The limit on one kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileSize {
    bytes: u64,
    setter: &'static str,
}

impl FileSize {
    pub(crate) fn read(self, files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
        read_bytes(files, path, self.bytes).map_err(|error| {
            error.map_diagnostics(|found| match found.code() {
                "limit" => found.with_help(raise_with(self.setter)),
                _ => found,
            })
        })
    }

    pub(crate) fn check(self, source: &Source) -> Result<(), Error> {
        if source.text().len() as u64 <= self.bytes {
            return Ok(());
        }
        let message = format!("the text is larger than the limit of {} bytes", self.bytes);
        Err(past_limit(self.setter, message).with_file(source.path()).into())
    }
}
