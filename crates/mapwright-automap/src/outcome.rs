//! What a run did.

use std::fmt;

use mapwright_source::Diagnostic;
use mapwright_tmx::Changes;

use crate::{RuleRef, RuleSet};

/// The result of one run.
#[derive(Clone)]
pub struct Outcome {
    pub(crate) changes: Changes,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) rules: Option<RuleSet>,
    /// For each rule map that ran, its index and the applied matches of each rule.
    pub(crate) matches: Vec<(usize, Vec<u64>)>,
}

impl Outcome {
    /// The cells, objects, layers and tilesets that changed. It is also the run's undo step.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Signs that the rules do not fit this map, such as an input layer that it lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How often each rule was applied, for the rule maps that ran.
    pub fn matches(&self) -> impl Iterator<Item = (RuleRef, u64)> {
        self.rules.iter().flat_map(|rules| {
            self.matches.iter().flat_map(|(rule_map, counts)| {
                let rule = |index| rules.rule_maps()[*rule_map].rule_ref(*rule_map, index);
                counts.iter().enumerate().map(move |(index, &count)| (rule(index), count))
            })
        })
    }

    /// How often any rule was applied.
    pub fn match_count(&self) -> u64 {
        self.matches.iter().flat_map(|(_, counts)| counts).sum()
    }

    pub(crate) fn after_warnings(mut self, earlier: &[Diagnostic]) -> Self {
        self.warnings.splice(0..0, earlier.iter().cloned());
        self
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outcome")
            .field("matches", &self.match_count())
            .field("cells", &self.changes.cell_count())
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
