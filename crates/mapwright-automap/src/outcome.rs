//! What a run did.

use std::fmt;
use std::sync::Arc;

use mapwright_source::Diagnostic;
use mapwright_tmx::Changes;

use crate::loaded::LoadedRules;
use crate::rule_map::RuleRef;

/// The result of one run.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::Map};
///
/// let mut map = Map::open("samples/island/island.tmx")?;
/// let outcome = RuleSet::for_map(&map)?.apply(&mut map, &Options::default())?;
/// for (rule, _) in outcome.matches().filter(|&(_, count)| count == 0) {
///     println!("{rule} never matched");
/// }
/// outcome.changes().undo(&mut map)?;
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone)]
pub struct Outcome {
    pub(crate) changes: Changes,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) rules: Option<Arc<LoadedRules>>,
    /// For each rule map that ran.
    pub(crate) matches: Vec<StageCounts>,
    pub(crate) generated: Vec<String>,
}

/// How often the rules of one rule map were applied.
#[derive(Clone)]
pub(crate) struct StageCounts {
    pub rule_map: usize,
    /// By drawn rule.
    pub counts: Vec<u64>,
}

impl Outcome {
    /// The outcome of changes that no rule has made.
    pub(crate) fn of(changes: Changes) -> Self {
        Self {
            changes,
            warnings: Vec::new(),
            rules: None,
            matches: Vec::new(),
            generated: Vec::new(),
        }
    }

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
            self.matches.iter().flat_map(|stage| {
                let rule_map = &rules.rule_maps[stage.rule_map];
                let counts = stage.counts.iter().enumerate();
                counts.map(|(index, &count)| (rule_map.rule_ref(stage.rule_map, index), count))
            })
        })
    }

    /// The names of the layers that a [rebuild](crate::Options::rebuild) has made afresh.
    pub fn generated_layers(&self) -> impl Iterator<Item = &str> {
        self.generated.iter().map(String::as_str)
    }

    /// How often any rule was applied.
    pub fn match_count(&self) -> u64 {
        self.matches.iter().flat_map(|stage| &stage.counts).sum()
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
