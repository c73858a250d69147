//! How much the game holds, and how much this crate accepts.

use mapwright_source::__support::ByteLimit;

/// The planes that a map of Dominions 6 can have.
pub(crate) const MOST_PLANES: u32 = 8;
/// The sites that a province can hold, according to players of Dominions 5.
pub(crate) const MOST_SITES: usize = 8;

/// Bounds on maps, themes and set expressions. Input past one fails with the code `limit`.
///
/// The defaults are far above real use. Lower them for input from strangers. A theme remembers the
/// limits that it was read with, and they also bound the work of applying it.
///
/// ```
/// use mapwright_ran::{Limits, Theme};
///
/// let error = Theme::parse_with("#UnitsNumber = {50}", &Limits::default().max_count(10));
/// assert_eq!(error.unwrap_err().primary().limit(), Some("Limits::max_count"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) map_size: ByteLimit,
    pub(crate) theme_size: ByteLimit,
    pub(crate) data_size: ByteLimit,
    pub(crate) provinces: u32,
    pub(crate) ranges: u64,
    pub(crate) count: u64,
    pub(crate) name_bytes: usize,
    pub(crate) diagnostics: usize,
    pub(crate) draws: usize,
    pub(crate) rule_tests: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            map_size: ByteLimit { bytes: 64 << 20, setter: "Limits::max_map_bytes" },
            theme_size: ByteLimit { bytes: 4 << 20, setter: "Limits::max_theme_bytes" },
            data_size: ByteLimit { bytes: 64 << 20, setter: "Limits::max_data_bytes" },
            provinces: 100_000,
            ranges: 5_000_000,
            count: 100,
            name_bytes: 100,
            diagnostics: 1000,
            draws: 2_000_000,
            rule_tests: 20_000_000,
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

    /// The size of each table of [game data](crate::GameData). The default is 64 MiB.
    #[must_use]
    pub fn max_data_bytes(mut self, bytes: u64) -> Self {
        self.data_size.bytes = bytes;
        self
    }

    /// The highest province number in each plane. The default is 100,000.
    #[must_use]
    pub fn max_provinces(mut self, provinces: u32) -> Self {
        // The provinces of all planes are numbered together, in a `u32`.
        self.provinces = provinces.min(u32::MAX / (MOST_PLANES + 1));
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

    /// The length of a name in a set or a name map. The default is 100.
    #[must_use]
    pub fn max_name_bytes(mut self, bytes: usize) -> Self {
        self.name_bytes = bytes;
        self
    }

    /// The errors, and the warnings, that are listed for one file. The default is 1,000 of each.
    ///
    /// The rest are counted in a last diagnostic.
    #[must_use]
    pub fn max_diagnostics(mut self, diagnostics: usize) -> Self {
        self.diagnostics = diagnostics.max(1);
        self
    }

    /// The values that one run of a theme may draw, which bounds its memory. The default is
    /// 2,000,000; the built-in themes draw fewer than 20 for the average province.
    #[must_use]
    pub fn max_draws(mut self, draws: usize) -> Self {
        self.draws = draws;
        self
    }

    /// The constraints that one run or [check](crate::Theme::check) of a theme may test, which
    /// bounds its time. The default is 20,000,000.
    #[must_use]
    pub fn max_rule_tests(mut self, tests: usize) -> Self {
        self.rule_tests = tests;
        self
    }
}
