//! What a rule's writes can change of what it, or a later rule, reads.

use std::ops::Range;

use mapwright_tmx::{Cell, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::follow::unrepeated;
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::ids::{PlaneId, SlotId};
use crate::matcher::layout::{Plane, PlaneLayout};
use crate::matcher::pass::Pass;

/// What writing one cell does to one plane.
pub(super) struct Effect {
    pub plane: PlaneId,
    /// All ones if the cell belongs in the plane.
    pub fill: u64,
    /// The rule itself reads the plane.
    pub is_read_now: bool,
}

/// A write that can change some plane.
#[derive(Default)]
pub(super) struct PlaneWrite {
    pub choice: usize,
    pub dx: i32,
    pub dy: i32,
    /// The cells that its layer has.
    pub extent: Rect,
    pub effects: Vec<Effect>,
}

/// The effects of one rule.
#[derive(Default)]
pub(super) struct Effects {
    /// In the order of [`CompiledRule::writes`].
    pub writes: Vec<PlaneWrite>,
    /// Indexes into `writes`, by choice and then in that order.
    by_choice: Vec<usize>,
    /// The part of `by_choice` for each choice.
    choices: Vec<Range<usize>>,
    feedback: Feedback,
}

/// Which later matches of its own rule a match can make or break, away from repeated edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Feedback {
    #[default]
    None,
    LaterRows,
    /// Also those further along its own row.
    OwnRow,
}

impl Effects {
    pub(super) fn new(pass: &Pass, index: usize, layout: &PlaneLayout, canvas: &Canvas) -> Self {
        let stage = pass.stage;
        let rule = pass.rule(index);
        if !stage.compiled.policy.in_order || !stage.reads_own_output() {
            return Self::default();
        }
        let mut writes = Vec::new();
        let mut seen_by_itself = Vec::new();
        let all_effects = effects_of_writes(stage, index, layout, pass.repeats_edges());
        for (write, effects) in rule.writes.iter().zip(all_effects) {
            let Some(slot) = pass.writable(rule, write.target) else { continue };
            if effects.iter().any(|effect| effect.is_read_now) {
                seen_by_itself.push(*write);
            }
            if !effects.is_empty() {
                let extent = canvas.grids[slot].extent().intersection(pass.extent);
                let TileWrite { choice, dx, dy, .. } = *write;
                writes.push(PlaneWrite { choice, dx, dy, extent, effects });
            }
        }
        let mut by_choice = Vec::from_iter(0..writes.len());
        by_choice.sort_by_key(|&number| writes[number].choice);
        let start = |choice| by_choice.partition_point(|&number| writes[number].choice < choice);
        let choices = (0..rule.choices.len()).map(|choice| start(choice)..start(choice + 1));
        let choices = choices.collect();
        Self { writes, by_choice, choices, feedback: feedback(stage, rule, &seen_by_itself) }
    }

    #[inline(always)]
    pub(super) fn writes_of(&self, choice: usize) -> impl Iterator<Item = &PlaneWrite> {
        let own = self.choices.get(choice).cloned().unwrap_or_default();
        self.by_choice[own].iter().map(|&number| &self.writes[number])
    }

    /// Whether the planes come out right only if the matches are taken in scan order.
    pub(super) fn needs_order(&self, pass: &Pass) -> bool {
        self.feedback != Feedback::None || (pass.repeats_edges() && !self.writes.is_empty())
    }

    /// The positions at which a match cannot affect one further along its row, on planes over
    /// `window`. Near an edge that repeats, any two places may be one cell.
    pub(super) fn calm_positions(&self, pass: &Pass, rule: &CompiledRule, window: Rect) -> Rect {
        if self.feedback == Feedback::OwnRow {
            return Rect::default();
        } else if !pass.repeats_edges() || self.writes.is_empty() {
            return Rect::EVERYWHERE;
        }
        let (cells, writes) = (unrepeated(pass, window), rule.write_box);
        Rect::spanning(
            cells.left() - writes.left()..cells.right() - writes.right() + 1,
            cells.top() - writes.top()..cells.bottom() - writes.bottom() + 1,
        )
    }
}

/// The effects of each of a rule's writes. They leave out the planes that no rule reads again, and
/// those that stay the same because the rule has just tested the cell that it replaces.
fn effects_of_writes(
    stage: &BoundStage,
    index: usize,
    layout: &PlaneLayout,
    repeats_edges: bool,
) -> Vec<Vec<Effect>> {
    let rule = &stage.compiled.rules[index];
    let read_now: FxHashSet<_> =
        rule.conditions().flat_map(|condition| layout.parts(condition.test)).collect();
    // Where the edges repeat, two places may be one cell, so a test tells nothing.
    let replaced = if repeats_edges { FxHashMap::default() } else { replaced_cells(stage, rule) };
    let of_write = |write: &TileWrite| {
        let spot = Spot::of(stage, write);
        let old_cells = replaced.get(&spot);
        let layer = layout.layers.iter().find(|layer| layer.slot == spot.slot);
        let mut effects = Vec::new();
        for &plane in layer.iter().flat_map(|layer| layer.planes.values()) {
            let Plane { content, last_reader } = layout.planes[plane];
            if last_reader < index {
                continue;
            }
            let belongs = content.contains(stage, stage.palette[write.cell]);
            let stays = old_cells.is_some_and(|cells| {
                cells.iter().all(|&old| content.contains(stage, old) == belongs)
            });
            if !stays {
                let fill = if belongs { u64::MAX } else { 0 };
                effects.push(Effect { plane, fill, is_read_now: read_now.contains(&plane) });
            }
        }
        effects
    };
    rule.writes.iter().map(of_write).collect()
}

/// A cell of a layer, from a rule's position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    slot: SlotId,
    dx: i32,
    dy: i32,
}

impl Spot {
    fn of(stage: &BoundStage, write: &TileWrite) -> Self {
        Self { slot: stage.slots[write.target], dx: write.dx, dy: write.dy }
    }
}

/// What a cell can hold when the rule writes it, where the rule's conditions tell.
fn replaced_cells<'a>(stage: &'a BoundStage, rule: &CompiledRule) -> FxHashMap<Spot, &'a [Cell]> {
    let mut known = FxHashMap::default();
    let [only] = &rule.alternatives[..] else { return known };
    for condition in &only.tiles {
        let test = &stage.tests[condition.test];
        if !condition.negated && !test.accept.is_exclusion() {
            known.insert(
                Spot { slot: test.slot, dx: condition.dx, dy: condition.dy },
                test.accept.cells(),
            );
        }
    }
    // The second write to a place replaces the first, and not what was tested.
    let mut written = FxHashSet::default();
    for write in &rule.writes {
        if !written.insert((write.choice, Spot::of(stage, write))) {
            known.remove(&Spot::of(stage, write));
        }
    }
    known
}

/// How far some of a rule's `writes` reach into what it reads at later positions. They do so in a
/// layer's row if they lie to the right of a cell that it reads there, or if it reads a row above.
pub(super) fn feedback(stage: &BoundStage, rule: &CompiledRule, writes: &[TileWrite]) -> Feedback {
    let mut leftmost = FxHashMap::default();
    let mut topmost = FxHashMap::default();
    for condition in rule.conditions() {
        let slot = stage.tests[condition.test].slot;
        let dx = leftmost.entry((slot, condition.dy)).or_insert(condition.dx);
        *dx = condition.dx.min(*dx);
        let dy = topmost.entry(slot).or_insert(condition.dy);
        *dy = condition.dy.min(*dy);
    }
    let spots = || writes.iter().map(|write| Spot::of(stage, write));
    if spots().any(|spot| leftmost.get(&(spot.slot, spot.dy)).is_some_and(|&dx| dx < spot.dx)) {
        Feedback::OwnRow
    } else if spots().any(|spot| topmost.get(&spot.slot).is_some_and(|&dy| dy < spot.dy)) {
        Feedback::LaterRows
    } else {
        Feedback::None
    }
}

#[cfg(test)]
mod tests {
    use mapwright_tmx::{Map, TilesetId};

    use super::*;
    use crate::bind::Binding;
    use crate::ids::Id;
    use crate::{Accept, Rule, RuleSet, Stage};

    fn tile(id: u32) -> Cell {
        Cell::new(TilesetId::new(0).unwrap(), id)
    }

    fn bound(rules: Vec<Rule>) -> BoundStage {
        let rules =
            RuleSet::from_stages([Stage::new("").match_in_order(true).rules(rules)]).unwrap();
        Binding::new(&rules.0, &Map::new((9, 9), (1, 1))).unwrap().stages.remove(0)
    }

    #[test]
    fn only_a_write_ahead_of_a_cell_that_is_read_feeds_later_matches() {
        let table = [
            ("A", (1, 0), Feedback::OwnRow),
            ("A", (0, 0), Feedback::None),
            ("A", (-1, 0), Feedback::None),
            ("A", (1, -1), Feedback::None),
            ("A", (-1, 1), Feedback::LaterRows),
            ("B", (1, 0), Feedback::None),
        ];
        for (layer, offset, expected) in table {
            let stage =
                bound(vec![Rule::new().when("A", (0, 0), tile(0)).put(layer, offset, tile(1))]);
            let rule = &stage.compiled.rules[0];
            assert_eq!(feedback(&stage, rule, &rule.writes), expected, "{layer} {offset:?}");
        }
    }

    #[test]
    fn a_write_updates_just_the_planes_that_it_can_change_and_that_are_still_read() {
        let reading = |id| Rule::new().when("A", (0, 0), tile(id));
        let either = || Rule::new().when("A", (0, 0), Accept::any_of([tile(0), tile(1)]));
        // The rules, the one to look at, and each plane that it changes with the new bit.
        let table = [
            (vec![reading(0).put("B", (0, 0), tile(0))], 0, vec![]),
            (vec![reading(0).put("A", (0, 0), tile(1))], 0, vec![(0, 0)]),
            (vec![reading(0).put("A", (1, 0), tile(0))], 0, vec![(0, 1)]),
            (vec![either().put("A", (0, 0), tile(1))], 0, vec![]),
            (
                vec![reading(0).put("A", (0, 0), tile(1)), reading(1), reading(2)],
                0,
                vec![(0, 0), (1, 1)],
            ),
            (vec![reading(1), reading(0).put("A", (0, 0), tile(1))], 1, vec![(1, 0)]),
            (vec![either().put("A", (0, 0), tile(1)).put("A", (0, 0), tile(1))], 0, vec![(0, 1)]),
        ];
        for (row, (rules, index, expected)) in table.into_iter().enumerate() {
            let stage = bound(rules);
            let layout = PlaneLayout::new(&stage, 0..stage.compiled.rules.len(), usize::MAX);
            let effects = effects_of_writes(&stage, index, &layout, false);
            let changed = effects[0].iter().map(|effect| (effect.plane.index(), effect.fill & 1));
            let mut changed = Vec::from_iter(changed);
            changed.sort_unstable();
            assert_eq!(changed, expected, "row {row}");
        }
    }
}
