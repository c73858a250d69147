//! What a rule's writes can change of what it, or a later rule, reads.

use mapwright_tmx::{Cell, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::feedback::{Feedback, Spot};
use super::scan::Pace;
use crate::bind::stage::BoundStage;
use crate::canvas::Canvas;
use crate::compiled::policy::Border;
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::ids::PlaneId;
use crate::matcher::layout::{Plane, PlaneLayout};
use crate::matcher::pass::Pass;
use crate::region::erode;

/// What writing one cell does to one plane.
pub(super) struct Effect {
    pub plane: PlaneId,
    /// All ones if the cell belongs in the plane.
    pub fill: u64,
    /// The rule itself reads the plane.
    pub is_read_now: bool,
}

/// A write that can change some plane.
pub(super) struct PlaneWrite {
    pub choice: usize,
    pub dx: i32,
    pub dy: i32,
    /// The cells that its layer has.
    pub extent: Rect,
    pub effects: Vec<Effect>,
}

/// The effects of one rule. Each list is in the order of [`CompiledRule::writes`].
#[derive(Default)]
pub(super) struct Effects {
    /// For each choice, what must be done after each match.
    at_once: Vec<Vec<PlaneWrite>>,
    /// What can wait for the end of a row of blocks, and is then done for all its matches.
    pub afterwards: Vec<PlaneWrite>,
    feedback: Feedback,
}

impl Effects {
    pub(super) fn new(pass: &Pass, index: usize, layout: &PlaneLayout, canvas: &Canvas) -> Self {
        let stage = pass.stage;
        let rule = pass.rule(index);
        let mut all = Self::default();
        if !stage.compiled.policy.in_order || !stage.reads_own_output() {
            return all;
        }
        let effects = effects_of_writes(stage, index, layout);
        all.feedback = Feedback::of(stage, rule, &|number, condition| {
            let parts = layout.parts(condition.test);
            effects[number].iter().any(|effect| effect.is_read_now && parts.contains(&effect.plane))
        });
        // A match is sure to break another only if no claim or object can stop it, its cells have
        // no twins beyond an edge, and no lock or edge drops its writes.
        let lands = |write: &TileWrite| {
            let slot = pass.writable(rule, write.target);
            slot.is_some_and(|slot| pass.extent.covers(canvas.grids[slot].extent()))
        };
        if all.feedback.breaks != 0 {
            all.feedback.is_unforeseen |=
                rule.is_stepwise || pass.repeats_edges() || !rule.writes.iter().all(lands);
        }

        // Where the edges repeat, a write must reach each place that stands for its cell.
        let is_urgent = |effect: &Effect| {
            pass.repeats_edges() || (effect.is_read_now && all.feedback != Feedback::default())
        };
        for (&TileWrite { choice, target, dx, dy, .. }, effects) in rule.writes.iter().zip(effects)
        {
            let Some(slot) = pass.writable(rule, target) else { continue };
            let extent = canvas.grids[slot].extent().intersection(pass.extent);
            let (urgent, others): (Vec<_>, Vec<_>) = effects.into_iter().partition(is_urgent);
            if !urgent.is_empty() {
                all.at_once.resize_with(rule.choices.len(), Vec::new);
                all.at_once[choice].push(PlaneWrite { choice, dx, dy, extent, effects: urgent });
            }
            if !others.is_empty() {
                all.afterwards.push(PlaneWrite { choice, dx, dy, extent, effects: others });
            }
        }
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.needs_order() && self.afterwards.is_empty()
    }

    /// Whether the planes come out right only if the matches are taken in scan order.
    pub(super) fn needs_order(&self) -> bool {
        !self.at_once.is_empty()
    }

    /// What must be done after each match that takes `choice`.
    #[inline(always)]
    pub(super) fn at_once(&self, choice: usize) -> &[PlaneWrite] {
        self.at_once.get(choice).map_or(&[], |writes| writes)
    }

    /// How the matches of a word can be taken, on planes over `window`.
    pub(super) fn pace(&self, pass: &Pass, rule: &CompiledRule, window: Rect) -> Pace {
        if self.feedback.is_unforeseen {
            return Pace::CalmIn(Rect::default());
        } else if self.feedback.breaks != 0 {
            return Pace::Breaking(self.feedback.breaks);
        } else if !pass.repeats_edges() || !self.needs_order() {
            return Pace::CalmIn(Rect::EVERYWHERE);
        }
        // Near an edge that repeats, any two places may be one cell.
        Pace::CalmIn(erode(unrepeated(pass, window), rule.write_box))
    }
}

/// The effects of each of a rule's writes. They leave out the planes that no rule reads again, and
/// those that stay the same because the rule has just tested the cell that it replaces.
fn effects_of_writes(stage: &BoundStage, index: usize, layout: &PlaneLayout) -> Vec<Vec<Effect>> {
    let rule = &stage.compiled.rules[index];
    let read_now: FxHashSet<_> =
        rule.conditions().flat_map(|condition| layout.parts(condition.test)).collect();
    let replaced = replaced_cells(stage, rule);
    let of_write = |write: &TileWrite| {
        let spot = Spot::written(stage, write);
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

/// The cells of the map that no other place in `window` stands for.
#[inline(always)]
pub(super) fn unrepeated(pass: &Pass, window: Rect) -> Rect {
    let (width, height) = (pass.extent.right(), pass.extent.bottom());
    let cells = match pass.border {
        Border::Wrap => Rect::spanning(
            window.right() - width..window.left() + width,
            window.bottom() - height..window.top() + height,
        ),
        _ => Rect::spanning(1..width - 1, 1..height - 1),
    };
    cells.intersection(pass.extent)
}

/// What a cell can hold when the rule writes it, where the rule's conditions tell.
fn replaced_cells<'a>(stage: &'a BoundStage, rule: &CompiledRule) -> FxHashMap<Spot, &'a [Cell]> {
    let mut known = FxHashMap::default();
    let [only] = &rule.alternatives[..] else { return known };
    for condition in &only.tiles {
        let test = &stage.tests[condition.test];
        if !condition.negated && !test.accept.is_exclusion() {
            known.insert(Spot::read(stage, condition), test.accept.cells());
        }
    }
    // The second write to a place replaces the first, and not what was tested.
    let mut written = FxHashSet::default();
    for write in &rule.writes {
        if !written.insert((write.choice, Spot::written(stage, write))) {
            known.remove(&Spot::written(stage, write));
        }
    }
    known
}

#[cfg(test)]
mod tests {
    use super::super::tests::{bound, tile};
    use super::*;
    use crate::ids::Id;
    use crate::{Accept, Rule};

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
            let effects = effects_of_writes(&stage, index, &layout);
            let changed = effects[0].iter().map(|effect| (effect.plane.index(), effect.fill & 1));
            let mut changed = Vec::from_iter(changed);
            changed.sort_unstable();
            assert_eq!(changed, expected, "row {row}");
        }
    }
}
