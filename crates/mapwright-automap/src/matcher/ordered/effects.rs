//! What a rule's writes can change of what it, or a later rule, reads.

use mapwright_tmx::Cell;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bind::stage::BoundStage;
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::ids::{Id, PaletteId, PlaneId, SlotId, Table};
use crate::matcher::layout::PlaneLayout;

/// A cell of the palette, on the layer that it is written to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    pub slot: SlotId,
    pub cell: PaletteId,
}

/// What writing one cell does to one plane.
pub(super) struct Effect {
    /// Of the plane, in words from plane 0.
    pub offset: usize,
    /// All ones if the cell passes the plane's test.
    pub fill: u64,
    /// The rule itself reads the plane.
    pub is_read_now: bool,
}

/// The effects of one rule.
#[derive(Default)]
pub(super) struct Effects(FxHashMap<Paint, Vec<Effect>>);

impl Effects {
    /// Leaves out the planes that no rule reads again, and those that stay the same because the
    /// rule has just tested the cell that it replaces.
    pub(super) fn new(
        stage: &BoundStage,
        index: usize,
        layout: &PlaneLayout,
        plane_stride: usize,
        repeats_edges: bool,
    ) -> Self {
        let mut all = Self::default();
        if !stage.compiled.policy.in_order {
            return all;
        }
        let rule = &stage.compiled.rules[index];
        let mut is_read_now = Table::<PlaneId, _>::filled(layout.count(), false);
        for condition in rule.conditions() {
            is_read_now[layout.plane(condition.test)] = true;
        }
        // Where the edges repeat, two places may be one cell, so a test tells nothing.
        let replaced =
            if repeats_edges { FxHashMap::default() } else { replaced_cells(stage, rule) };
        let mut known = FxHashSet::default();
        for write in &rule.writes {
            let paint = Paint { slot: stage.slots[write.target], cell: write.cell };
            let Some(layer) = layout.layers.iter().find(|layer| layer.slot == paint.slot) else {
                continue;
            };
            let old_cells = replaced.get(&Spot::of(stage, write));
            for &test in &layer.tests {
                let plane = layout.plane(test);
                if layout.last_reader[plane] < index {
                    continue;
                }
                let accept = &stage.tests[test].accept;
                let passes = accept.contains(stage.palette[write.cell]);
                let stays = old_cells
                    .is_some_and(|cells| cells.iter().all(|&old| accept.contains(old) == passes));
                if !stays && known.insert((paint, plane)) {
                    all.0.entry(paint).or_default().push(Effect {
                        offset: plane.index() * plane_stride,
                        fill: if passes { u64::MAX } else { 0 },
                        is_read_now: is_read_now[plane],
                    });
                }
            }
        }
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn of(&self, paint: Paint) -> Option<&[Effect]> {
        self.0.get(&paint).map(|effects| &effects[..])
    }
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

/// Whether a match can make or break one further along its own row: the rule writes, in some row
/// of a layer, to the right of a cell that it reads there. Where the edges repeat, any two cells
/// may be the same.
pub(super) fn feeds_own_row(stage: &BoundStage, rule: &CompiledRule, repeats_edges: bool) -> bool {
    let row = |dy| if repeats_edges { 0 } else { dy };
    let mut leftmost = FxHashMap::default();
    for condition in rule.conditions() {
        let dx = leftmost
            .entry((stage.tests[condition.test].slot, row(condition.dy)))
            .or_insert(condition.dx);
        *dx = condition.dx.min(*dx);
    }
    rule.writes.iter().any(|write| {
        let read = leftmost.get(&(stage.slots[write.target], row(write.dy)));
        read.is_some_and(|&dx| repeats_edges || dx < write.dx)
    })
}

#[cfg(test)]
mod tests {
    use mapwright_tmx::{Map, TilesetId};

    use super::*;
    use crate::bind::Binding;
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
    fn only_a_write_ahead_in_a_row_that_is_read_feeds_that_row() {
        let table = [
            ("A", (1, 0), false, true),
            ("A", (0, 0), false, false),
            ("A", (-1, 0), false, false),
            ("A", (1, 1), false, false),
            ("B", (1, 0), false, false),
            ("A", (-1, 1), true, true),
            ("B", (1, 0), true, false),
        ];
        for (layer, offset, repeats_edges, expected) in table {
            let stage =
                bound(vec![Rule::new().when("A", (0, 0), tile(0)).put(layer, offset, tile(1))]);
            let feeds = feeds_own_row(&stage, &stage.compiled.rules[0], repeats_edges);
            assert_eq!(feeds, expected, "{layer} {offset:?} {repeats_edges}");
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
            let effects = Effects::new(&stage, index, &layout, 1, false);
            let changed: Vec<_> = effects
                .0
                .values()
                .flatten()
                .map(|effect| (effect.offset, effect.fill & 1))
                .collect();
            assert_eq!(changed, expected, "row {row}");
        }
    }
}
