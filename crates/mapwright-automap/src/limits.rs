//! Bounds on the work that rules can cause.

/// Bounds on what a rule set may ask for. Passing one is an error with the code `limit`.
///
/// ```
/// use mapwright_automap::{DiskFiles, Limits, LoadOptions, RuleSet};
///
/// let options = LoadOptions::default().limits(Limits::default().max_entries(2));
/// let error = RuleSet::load(&DiskFiles, "samples/island/rules.txt", &options).unwrap_err();
/// assert_eq!(error.code(), "limit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) entries: usize,
    pub(crate) depth: usize,
    pub(crate) rule_cells: u64,
    pub(crate) empty_positions: u64,
    pub(crate) objects: usize,
    pub(crate) maps: mapwright_tmx::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        let maps = mapwright_tmx::Limits::default().max_cells(1 << 26);
        Self {
            entries: 10_000,
            depth: 64,
            rule_cells: 1 << 20,
            empty_positions: 1 << 26,
            objects: 1_000_000,
            maps,
        }
    }
}

impl Limits {
    /// The files that a manifest and its nested lists name, counting repeats. 10,000 by default.
    #[must_use]
    pub fn max_entries(mut self, entries: usize) -> Self {
        self.entries = entries;
        self
    }

    /// How deeply lists nest. 64 by default.
    #[must_use]
    pub fn max_list_depth(mut self, depth: usize) -> Self {
        self.depth = depth;
        self
    }

    /// The cells that the rules of one rule map cover. 2²⁰ by default.
    #[must_use]
    pub fn max_rule_cells(mut self, cells: u64) -> Self {
        self.rule_cells = cells;
        self
    }

    /// The positions beyond a map's own cells at which one rule may be tried. 2²⁶ by default.
    ///
    /// Empty space is skipped at no cost, except by a rule that matches there. This limit stops
    /// such a rule from filling the gap between far-apart chunks of an infinite map. Give the rule
    /// a tile to match, or run it on a [region](crate::Options::region).
    #[must_use]
    pub fn max_empty_positions(mut self, positions: u64) -> Self {
        self.empty_positions = positions;
        self
    }

    /// The objects that one run may place. A million by default, which take about 450 MB.
    #[must_use]
    pub fn max_objects(mut self, objects: usize) -> Self {
        self.objects = objects;
        self
    }

    /// The limits for reading each rule map. By default those of any map, but with 2²⁶ cells.
    #[must_use]
    pub fn rule_maps(mut self, limits: mapwright_tmx::Limits) -> Self {
        self.maps = limits;
        self
    }
}
