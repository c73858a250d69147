//! Whether a match can make or break a later match of its own rule.
//!
//! It must write a cell that the later one reads. But even then the two may exclude each other.
//! Take "`a b a` becomes `a a a`", with a match at 0:
//!
//! ```text
//! cells         a b a
//! at 1 wants      a b a    reads the cell that is written, but needs `b` where `a` stays
//! ```
//!
//! So there is no match at 1, before or after, and the rule can be applied everywhere at once.

use rustc_hash::FxHashMap;

use crate::bind::stage::BoundStage;
use crate::compiled::stage::{CompiledRule, Condition, TileWrite};
use crate::ids::SlotId;

/// With more pairs of a write and a condition, it is not worth looking at each.
const MOST_PAIRS: usize = 1024;

/// The same for pairs of conditions.
const MOST_CONDITIONS: usize = 32;

/// Which later matches of its own rule a match can make or break, away from repeated edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feedback {
    #[default]
    None,
    LaterRows,
    /// Also those further along its own row.
    OwnRow,
}

/// A cell of a layer, from a rule's position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub slot: SlotId,
    dx: i32,
    dy: i32,
}

impl Spot {
    pub(super) fn written(stage: &BoundStage, write: &TileWrite) -> Self {
        Self { slot: stage.slots[write.target], dx: write.dx, dy: write.dy }
    }

    pub(super) fn read(stage: &BoundStage, condition: &Condition) -> Self {
        Self { slot: stage.tests[condition.test].slot, dx: condition.dx, dy: condition.dy }
    }
}

impl Feedback {
    /// `can_change` says whether the rule's write of this number can change what a condition finds
    /// in that cell.
    pub(super) fn of(
        stage: &BoundStage,
        rule: &CompiledRule,
        can_change: &dyn Fn(usize, &Condition) -> bool,
    ) -> Self {
        if rule.writes.len() * rule.conditions().count() > MOST_PAIRS {
            return Self::roughly(stage, rule);
        }
        let mut feedback = Self::None;
        for (number, write) in rule.writes.iter().enumerate() {
            let written = Spot::written(stage, write);
            for condition in rule.conditions() {
                let read = Spot::read(stage, condition);
                // From the match to the position that reads its write there.
                let (dx, dy) = (written.dx - read.dx, written.dy - read.dy);
                let reach = if dy == 0 { Self::OwnRow } else { Self::LaterRows };
                if read.slot == written.slot
                    && (dy, dx) > (0, 0)
                    && reach > feedback
                    && can_change(number, condition)
                    && !is_excluded(stage, rule, (dx, dy))
                {
                    feedback = reach;
                }
            }
        }
        feedback
    }

    /// Goes by the places alone.
    fn roughly(stage: &BoundStage, rule: &CompiledRule) -> Self {
        let mut leftmost = FxHashMap::default();
        for read in rule.conditions().map(|condition| Spot::read(stage, condition)) {
            let dx = leftmost.entry((read.slot, read.dy)).or_insert(read.dx);
            *dx = read.dx.min(*dx);
        }
        let mut written = rule.writes.iter().map(|write| Spot::written(stage, write));
        if written.any(|spot| leftmost.get(&(spot.slot, spot.dy)).is_some_and(|&dx| dx < spot.dx)) {
            Self::OwnRow
        } else {
            Self::LaterRows
        }
    }
}

/// Whether a match rules out one that lies (`dx`, `dy`) away, by a cell that it does not write.
fn is_excluded(stage: &BoundStage, rule: &CompiledRule, (dx, dy): (i32, i32)) -> bool {
    let [only] = &rule.alternatives[..] else { return false };
    if only.tiles.len() > MOST_CONDITIONS {
        return false;
    }
    let is_written = |spot| rule.writes.iter().any(|write| Spot::written(stage, write) == spot);
    only.tiles.iter().any(|own| {
        let spot = Spot::read(stage, own);
        let seen = Spot { dx: spot.dx - dx, dy: spot.dy - dy, ..spot };
        let contradicts = |other: &Condition| {
            Spot::read(stage, other) == seen
                && (refuses_all(stage, own, other) || refuses_all(stage, other, own))
        };
        only.tiles.iter().any(contradicts) && !is_written(spot)
    })
}

/// Whether `listing` accepts only listed cells, and `other` none of those.
fn refuses_all(stage: &BoundStage, listing: &Condition, other: &Condition) -> bool {
    let listed = &stage.tests[listing.test].accept;
    let refuses = |&cell| stage.tests[other.test].accept.contains(cell) == other.negated;
    !listing.negated && !listed.is_exclusion() && listed.cells().iter().all(refuses)
}

#[cfg(test)]
mod tests {
    use super::super::effects::tests::{bound, tile};
    use super::*;
    use crate::Rule;

    fn of(rule: Rule) -> Feedback {
        let stage = bound(vec![rule]);
        let rule = &stage.compiled.rules[0];
        Feedback::of(&stage, rule, &|_, _| true)
    }

    #[test]
    fn only_a_write_ahead_of_a_cell_that_is_read_feeds_later_matches() {
        for (layer, offset, expected) in [
            ("A", (1, 0), Feedback::OwnRow),
            ("A", (0, 0), Feedback::None),
            ("A", (-1, 0), Feedback::None),
            ("A", (1, -1), Feedback::None),
            ("A", (-1, 1), Feedback::LaterRows),
            ("B", (1, 0), Feedback::None),
        ] {
            let rule = Rule::new().when("A", (0, 0), tile(0)).put(layer, offset, tile(1));
            assert_eq!(of(rule), expected, "{layer} {offset:?}");
        }
    }

    #[test]
    fn matches_that_disagree_on_a_cell_that_stays_do_not_feed_each_other() {
        let row = |tiles: [u32; 3]| {
            let conditions = (0..).zip(tiles);
            let rule =
                conditions.fold(Rule::new(), |rule, (x, id)| rule.when("A", (x, 0), tile(id)));
            rule.put("A", (1, 0), tile(0))
        };
        assert_eq!(of(row([0, 1, 0])), Feedback::None);
        assert_eq!(of(row([0, 1, 1])), Feedback::OwnRow);
        assert_eq!(of(row([0, 1, 0]).put("A", (2, 0), tile(1))), Feedback::OwnRow);
    }
}
