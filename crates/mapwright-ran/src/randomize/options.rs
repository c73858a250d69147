//! The settings of one run.

use crate::terrain::GameVersion;

/// How a theme is applied.
///
/// ```
/// let options = mapwright_ran::Options::default().seed(7).spare_rings(1).share(0.25);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub(super) seed: u64,
    pub(super) game_version: Option<GameVersion>,
    pub(super) include_starts: bool,
    pub(super) include_scripted: bool,
    pub(super) spare_rings: u32,
    pub(super) share: f64,
    pub(super) max_draws: Option<u64>,
    pub(super) max_rule_tests: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            game_version: None,
            include_starts: false,
            include_scripted: false,
            spare_rings: 0,
            share: 1.0,
            max_draws: None,
            max_rule_tests: None,
        }
    }
}

impl Options {
    /// The seed of all draws. The default is 0.
    ///
    /// Each province has random numbers of its own, so sparing some does not change the others.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The game whose terrain bits are used. By default, [the map's](crate::Map::game_version).
    #[must_use]
    pub fn game_version(mut self, version: impl Into<Option<GameVersion>>) -> Self {
        self.game_version = version.into();
        self
    }

    /// Whether [starts](crate::LeftAlone::Start) are themed too. They are never cleared.
    #[must_use]
    pub fn include_starts(mut self, include: bool) -> Self {
        self.include_starts = include;
        self
    }

    /// Whether [scripted](crate::LeftAlone::Scripted) provinces are themed too. They are never
    /// cleared.
    #[must_use]
    pub fn include_scripted(mut self, include: bool) -> Self {
        self.include_scripted = include;
        self
    }

    /// Also leaves alone the provinces up to `rings` steps from a start. The default is 0.
    ///
    /// A step crosses any border, or goes through a `#gate`, to another plane if need be.
    #[must_use]
    pub fn spare_rings(mut self, rings: u32) -> Self {
        self.spare_rings = rings;
        self
    }

    /// Themes only this share, from 0 to 1, of the provinces that are open. The default is 1.
    ///
    /// The count is rounded to the nearest province, and the seed decides which they are. A larger
    /// share keeps those of a smaller one. Any other number makes the run fail with the code
    /// `bad-option`.
    #[must_use]
    pub fn share(mut self, share: f64) -> Self {
        self.share = share;
        self
    }

    /// Overrules the theme's [`Limits::max_draws`](crate::Limits::max_draws) for this run.
    #[must_use]
    pub fn max_draws(mut self, draws: u64) -> Self {
        self.max_draws = Some(draws);
        self
    }

    /// Overrules the theme's [`Limits::max_rule_tests`](crate::Limits::max_rule_tests) for this
    /// run.
    #[must_use]
    pub fn max_rule_tests(mut self, tests: u64) -> Self {
        self.max_rule_tests = Some(tests);
        self
    }
}
