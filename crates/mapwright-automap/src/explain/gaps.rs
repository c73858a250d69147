//! The painted cells that no rule of a stage matches.
//!
//! Nearly every cell is in the input of some match, if only as a neighbour. So a match counts only
//! for the cells that it is *about*: those of its input on which its output lands. If there are
//! none, as for a wall that goes beside a floor, it is about the cells where it wants a tile.

use mapwright_tmx::{Cell, Grid, LayerKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Gap;
use crate::canvas::Canvas;
use crate::compiled::stage::{CompiledRule, Condition};
use crate::ids::SlotId;
use crate::matcher::pass::Pass;
use crate::matcher::plain;
use crate::matcher::stats::MatchStats;
use crate::region::square;

/// The search on one input layer of one stage.
pub(super) struct GapFinder {
    slot: SlotId,
    /// As the stage found it.
    painted: Grid,
    /// For each compiled rule, its conditions on the cells that it is about.
    subjects: Vec<Vec<Condition>>,
    unmatched: FxHashSet<(i32, i32)>,
}

impl GapFinder {
    /// `None` for a layer that rules only consult.
    pub(super) fn new(pass: &Pass, canvas: &Canvas, slot: SlotId) -> Option<Self> {
        let subjects: Vec<_> =
            pass.stage.compiled.rules.iter().map(|rule| subjects(pass, rule, slot)).collect();
        if pass.slots[slot].kind != LayerKind::Tiles || subjects.iter().all(Vec::is_empty) {
            return None;
        }
        let painted = canvas.seen()[slot].clone();
        let unmatched = painted.iter().map(|(x, y, _)| (x, y)).collect();
        Some(Self { slot, painted, subjects, unmatched })
    }

    pub(super) fn note_pass(&mut self, pass: &Pass, canvas: &Canvas, stats: &[MatchStats]) {
        for (subjects, stats) in self.subjects.iter().zip(stats) {
            for (x, y) in stats.positions.iter().flat_map(|run| run.cells()) {
                for subject in subjects {
                    self.unmatched.remove(&pass.destination_of(x + subject.dx, y + subject.dy));
                }
            }
        }
        // A match that lost a draw, or was passed over, has still not been forgotten.
        for (index, subjects) in self.subjects.iter().enumerate() {
            let rule = pass.rule(index);
            let chooser = pass.chooser(index);
            let may_pass_over = chooser.may_refuse()
                || rule.settings.no_overlap
                || rule.settings.scatters
                || rule.settings.step != (1, 1);
            if may_pass_over && !rule.settings.disabled {
                let matches =
                    |x, y| chooser.is_own_line(x, y) && plain::matches(pass, canvas, rule, x, y);
                self.unmatched.retain(|&(x, y)| {
                    !subjects.iter().any(|subject| matches(x - subject.dx, y - subject.dy))
                });
            }
        }
    }

    pub(super) fn gaps(&self, pass: &Pass) -> Vec<Gap> {
        let tests = &pass.stage.tests;
        let looked_at = self.looked_at(pass);
        // Tiles that no test tells apart are one kind, and the first of them stands for it.
        let mut by_answers = FxHashMap::<Vec<bool>, Cell>::default();
        let mut kinds = FxHashMap::default();
        let mut kind_of = |cell: Cell| {
            *kinds.entry(cell).or_insert_with(|| {
                let own = tests.iter().filter(|test| test.slot == self.slot);
                *by_answers
                    .entry(own.map(|test| test.accept.contains(cell)).collect())
                    .or_insert(cell)
            })
        };
        let mut has_rules = FxHashMap::default();
        let mut gaps = FxHashMap::default();
        for (x, y, cell) in
            self.painted.iter().filter(|&(x, y, _)| self.unmatched.contains(&(x, y)))
        {
            let has_rules = *has_rules.entry(cell).or_insert_with(|| {
                let mut subjects = self.subjects.iter().flatten();
                subjects.any(|subject| tests[subject.test].accept.contains(cell) != subject.negated)
            });
            let mut neighbourhood = [[None; 3]; 3];
            neighbourhood[1][1] = Some(cell);
            let mut key = neighbourhood;
            if has_rules {
                for &(dx, dy) in &looked_at {
                    let neighbour = pass.read(&self.painted, x + dx, y + dy);
                    let (row, column) = ((dy + 1) as usize, (dx + 1) as usize);
                    neighbourhood[row][column] = Some(neighbour);
                    key[row][column] = Some(kind_of(neighbour));
                }
            }
            let gap = gaps.entry((has_rules, key)).or_insert_with(|| Gap {
                rule_map: pass.stage.rule_map,
                layer: pass.slots[self.slot].name.clone(),
                count: 0,
                place: (x, y),
                neighbourhood,
                has_rules,
            });
            gap.count += 1;
        }
        gaps.into_values().collect()
    }

    /// The offsets within one cell at which some rule looks, from a cell that it is about.
    fn looked_at(&self, pass: &Pass) -> FxHashSet<(i32, i32)> {
        let mut offsets = FxHashSet::default();
        for (rule, subjects) in pass.stage.compiled.rules.iter().zip(&self.subjects) {
            let tested: FxHashSet<_> = on_slot(pass, rule, self.slot)
                .map(|condition| (condition.dx, condition.dy))
                .collect();
            for subject in subjects {
                let around = square(1).cells();
                offsets.extend(
                    around.filter(|(dx, dy)| tested.contains(&(subject.dx + dx, subject.dy + dy))),
                );
            }
        }
        offsets
    }
}

fn on_slot<'a>(
    pass: &'a Pass,
    rule: &'a CompiledRule,
    slot: SlotId,
) -> impl Iterator<Item = Condition> + 'a {
    rule.conditions()
        .copied()
        .filter(move |condition| pass.stage.tests[condition.test].slot == slot)
}

fn subjects(pass: &Pass, rule: &CompiledRule, slot: SlotId) -> Vec<Condition> {
    let written: FxHashSet<_> = rule.writes.iter().map(|write| (write.dx, write.dy)).collect();
    // A condition that only the empty cell passes is about no painted one.
    let takes_tiles = |condition: &Condition| {
        let accept = &pass.stage.tests[condition.test].accept;
        !(condition.negated && accept.is_exclusion() && accept.cells() == [Cell::EMPTY])
    };
    let mut subjects: Vec<_> = on_slot(pass, rule, slot).filter(takes_tiles).collect();
    let is_under_output = |condition: &Condition| written.contains(&(condition.dx, condition.dy));
    if subjects.iter().any(is_under_output) {
        subjects.retain(is_under_output);
    } else {
        subjects.retain(|condition| !condition.negated);
    }
    subjects
}
