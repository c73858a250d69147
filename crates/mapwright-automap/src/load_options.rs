//! The settings of one load.

use std::path::PathBuf;

use mapwright_tmx::Map;

use crate::dialect::Dialect;
use crate::dialect::signs::Signs;
use crate::limits::Limits;

/// How a rule set is loaded.
///
/// ```
/// use mapwright_automap::{Dialect, DiskFiles, LoadOptions, RuleSet};
///
/// let options = LoadOptions::default().dialect(Dialect::Tiled).keep_going(true);
/// let rules = RuleSet::load(&DiskFiles, "samples/island/rules.txt", &options)?;
/// assert!(rules.forgiven().is_none());
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    pub(crate) dialect: Option<Dialect>,
    pub(crate) target_signs: Signs,
    pub(crate) keep_going: bool,
    pub(crate) project: Option<PathBuf>,
    pub(crate) limits: Limits,
}

impl LoadOptions {
    /// Reads the rules in this dialect. By default it is told from the files.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = Some(dialect);
        self
    }

    /// Lets a map that the rules are meant for help to tell the dialect. The rule set is not tied
    /// to that map.
    #[must_use]
    pub fn meant_for(mut self, map: &Map) -> Self {
        self.target_signs = Signs::of_map(map);
        self
    }

    /// Carries on as the editors do: a broken rule map is left out, and the tiles of a missing
    /// image count as blank. The errors become [warnings](crate::RuleSet::warnings). A listed file that
    /// is missing remains an error.
    #[must_use]
    pub fn keep_going(mut self, keep_going: bool) -> Self {
        self.keep_going = keep_going;
        self
    }

    /// The `.tiled-project` file whose classes can give tiles a `MatchType`. By default, the
    /// nearest in or above the manifest's folder.
    #[must_use]
    pub fn project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Changes the limits, for loading and for every run.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
