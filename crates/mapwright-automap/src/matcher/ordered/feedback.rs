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
use crate::bits::WIDTH;
use crate::compiled::stage::{CompiledRule, Condition, TileWrite};
use crate::ids::SlotId;

/// With more pairs of a write and a condition, it is not worth looking at each.
const MOST_PAIRS: usize = 1024;

/// The same for pairs of conditions.
const MOST_CONDITIONS: usize = 32;

/// Which later matches of its own rule a match can make or break, away from repeated edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Feedback {
    /// Some in later rows.
    pub reaches_down: bool,
    /// Bit n is set if the position n cells to the right is sure not to match afterwards.
    pub breaks: u64,
    /// Others in its own row, which must then be tested again.
    pub is_unforeseen: bool,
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
        let mut feedback = Self::default();
        for (number, write) in rule.writes.iter().enumerate() {
            let written = Spot::written(stage, write);
            for condition in rule.conditions() {
                // From the match to the position that reads its write there.
                let read = Spot::read(stage, condition);
                let (dx, dy) = (written.dx - read.dx, written.dy - read.dy);
                if read.slot != written.slot
                    || (dy, dx) <= (0, 0)
                    || !can_change(number, condition)
                    || is_excluded(stage, rule, (dx, dy))
                {
                    continue;
                }
                if dy > 0 {
                    feedback.reaches_down = true;
                } else if dx < WIDTH && always_breaks(stage, rule, write, condition) {
                    feedback.breaks |= 1 << dx;
                } else {
                    feedback.is_unforeseen = true;
                }
            }
        }
        feedback
    }

    pub(super) fn reaches_right(self) -> bool {
        self.breaks != 0 || self.is_unforeseen
    }

    /// Goes by the places alone.
    fn roughly(stage: &BoundStage, rule: &CompiledRule) -> Self {
        let mut leftmost = FxHashMap::default();
        for read in rule.conditions().map(|condition| Spot::read(stage, condition)) {
            let dx = leftmost.entry((read.slot, read.dy)).or_insert(read.dx);
            *dx = read.dx.min(*dx);
        }
        let mut written = rule.writes.iter().map(|write| Spot::written(stage, write));
        let is_ahead =
            |spot: Spot| leftmost.get(&(spot.slot, spot.dy)).is_some_and(|&dx| dx < spot.dx);
        Self { reaches_down: true, breaks: 0, is_unforeseen: written.any(is_ahead) }
    }
}

/// Whether each match does `write`, and so leaves a cell that fails the condition.
fn always_breaks(
    stage: &BoundStage,
    rule: &CompiledRule,
    write: &TileWrite,
    condition: &Condition,
) -> bool {
    let ([only], [_]) = (&rule.alternatives[..], &rule.choices[..]) else { return false };
    let spot = Spot::written(stage, write);
    let is_only_write =
        rule.writes.iter().filter(|own| Spot::written(stage, own) == spot).count() == 1;
    // A write outside the layer is dropped, but a cell that has a tile is inside.
    let has_tile = only.tiles.iter().any(|own| !own.negated && Spot::read(stage, own) == spot);
    let accept = &stage.tests[condition.test].accept;
    is_only_write && has_tile && accept.contains(stage.palette[write.cell]) == condition.negated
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
    use super::super::tests::{bound, tile};
    use super::*;
    use crate::Rule;

    const NONE: Feedback = Feedback { reaches_down: false, breaks: 0, is_unforeseen: false };
    const OWN_ROW: Feedback = Feedback { is_unforeseen: true, ..NONE };

    fn of(rule: Rule) -> Feedback {
        let stage = bound(vec![rule]);
        let rule = &stage.compiled.rules[0];
        Feedback::of(&stage, rule, &|_, _| true)
    }

    #[test]
    fn only_a_write_ahead_of_a_cell_that_is_read_feeds_later_matches() {
        for (layer, offset, expected) in [
            ("A", (1, 0), OWN_ROW),
            ("A", (0, 0), NONE),
            ("A", (-1, 0), NONE),
            ("A", (1, -1), NONE),
            ("A", (-1, 1), Feedback { reaches_down: true, ..NONE }),
            ("B", (1, 0), NONE),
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
        assert_eq!(of(row([0, 1, 0])), NONE);
        assert_eq!(of(row([0, 1, 1])), OWN_ROW);
        assert!(of(row([0, 1, 0]).put("A", (2, 0), tile(1))).is_unforeseen);
    }

    #[test]
    fn a_match_that_spoils_what_the_next_one_needs_is_known_to_break_it() {
        let pair = || Rule::new().when("A", (0, 0), tile(0)).when("A", (1, 0), tile(0));
        let spoiling = pair().put("A", (1, 0), tile(1));
        assert_eq!(of(spoiling), Feedback { breaks: 0b10, ..NONE });
        let sometimes = pair().variant(1.0).put("A", (1, 0), tile(1)).variant(1.0);
        assert_eq!(of(sometimes.put("B", (0, 0), tile(1))), OWN_ROW);
        assert_eq!(of(pair().put("A", (2, 0), tile(1))), OWN_ROW);
    }
}
