//! How far a rule set looks.

use indexmap::IndexSet;

use crate::engine::split_level;
use crate::ids::{Id, SlotId};
use crate::influence::{Influence, Runaway, StageView, UnboundedCause};
use crate::rule_map::RuleRef;
use crate::rule_set::RuleSet;

/// The rule that leaves a rule set without a bounded [reach](RuleSet::reach).
///
/// It displays as `rule 2 at 4,1 of trees.tmx keeps its outputs from overlapping`, with a cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rule} {}", explanation(*.cause))]
pub struct Unbounded {
    rule: RuleRef,
    cause: UnboundedCause,
}

fn explanation(cause: UnboundedCause) -> &'static str {
    match cause {
        UnboundedCause::FeedsItself => "matches in order and reads what it writes",
        UnboundedCause::NoOverlap => {
            "keeps its outputs from overlapping (Scatter does so with a bound)"
        }
        UnboundedCause::Wraps => "wraps around the edge of the map",
    }
}

impl Unbounded {
    pub(crate) fn new(rules: &RuleSet, Runaway { rule_map, rule, cause }: Runaway) -> Self {
        Self { rule: rules.rule_maps()[rule_map].rule_ref(rule_map, rule), cause }
    }

    /// The first such rule.
    pub fn rule(&self) -> &RuleRef {
        &self.rule
    }

    /// What it does.
    pub fn cause(&self) -> UnboundedCause {
        self.cause
    }
}

impl RuleSet {
    /// How many cells away, along either axis, the input can lie that decides a cell of the result.
    ///
    /// It counts every rule map, whatever its filter, and measures objects by the rule maps' tiles.
    ///
    /// ```
    /// use mapwright_automap::RuleSet;
    ///
    /// assert_eq!(RuleSet::open("samples/island/rules/coast.tmx")?.reach(), Ok(1));
    /// # Ok::<(), mapwright_automap::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no bound.
    pub fn reach(&self) -> Result<u32, Unbounded> {
        let has_levels = self.0.environment.conventions().has_levels;
        let mut layers = IndexSet::new();
        let mut slots = Vec::new();
        for rule_map in self.rule_maps() {
            slots.push(rule_map.stage.targets.map(|target| {
                let leveled = if has_levels { split_level(&target.name) } else { None };
                let (level, name) = leveled.unwrap_or((0, &target.name));
                SlotId::new(layers.insert_full((target.kind, level, name.to_owned())).0)
            }));
        }
        let views = self.rule_maps().iter().zip(&slots).enumerate();
        let views = views.map(|(index, (rule_map, slots))| StageView {
            rule_map: index,
            compiled: &rule_map.stage,
            slots,
            prototypes: &rule_map.stage.prototypes,
            map: rule_map.map.as_ref(),
        });
        let influence = Influence::of(&views.collect::<Vec<_>>(), layers.len(), 0)
            .map_err(|runaway| Unbounded::new(self, runaway))?;
        let cells = influence.all_inputs();
        let sides = [cells.left(), cells.top(), cells.right() - 1, cells.bottom() - 1];
        Ok(sides.into_iter().map(i32::unsigned_abs).fold(0, u32::max))
    }
}
