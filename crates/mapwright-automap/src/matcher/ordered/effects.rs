//! Which planes a rule's writes can change.

use mapwright_tmx::Cell;
use rustc_hash::FxHashMap;

use crate::compiled::{Rule, Stroke};
use crate::matcher::Pass;
use crate::matcher::recipe::Recipe;

/// What writing one cell does to one plane.
pub(super) struct Effect {
    /// From plane 0.
    pub offset: usize,
    pub fill: u64,
    /// The rule itself reads the plane.
    pub is_read_now: bool,
}

/// The effects of one rule, by the slot and the palette cell that it writes.
#[derive(Default)]
pub(super) struct Effects(FxHashMap<(usize, usize), Vec<Effect>>);

impl Effects {
    /// Leaves out the planes that no rule reads again, and those that stay the same because the
    /// rule has just tested the cell that it replaces.
    pub(super) fn new(pass: &Pass, index: usize, recipe: &Recipe, plane_stride: usize) -> Self {
        let (stage, rule, mut all) = (pass.stage, pass.rule(index), Self::default());
        if !stage.program.policy.in_order {
            return all;
        }
        let mut is_read_now = vec![false; recipe.count()];
        rule.conditions().for_each(|condition| is_read_now[recipe.plane_of[condition.test]] = true);
        let replaced = replaced_cells(pass, rule);
        for stroke in &rule.strokes {
            let Some(layer) =
                recipe.layers.iter().find(|layer| layer.slot == stage.slots[stroke.target])
            else {
                continue;
            };
            let (old, new) = (replaced.get(&place(pass, stroke)), stage.palette[stroke.cell]);
            for &(plane, test) in
                layer.planes.iter().filter(|(plane, _)| recipe.last_reader[*plane] >= index)
            {
                let accept = &stage.tests[test].1;
                if old.is_some_and(|old| {
                    old.iter().all(|&old| accept.contains(old) == accept.contains(new))
                }) {
                    continue;
                }
                let fill = if accept.contains(new) { u64::MAX } else { 0 };
                let effect =
                    Effect { offset: plane * plane_stride, fill, is_read_now: is_read_now[plane] };
                all.0.entry((layer.slot, stroke.cell)).or_default().push(effect);
            }
        }
        for effects in all.0.values_mut() {
            effects.sort_by_key(|effect| effect.offset);
            effects.dedup_by_key(|effect| effect.offset);
        }
        all
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn of(&self, slot_and_cell: (usize, usize)) -> Option<&[Effect]> {
        self.0.get(&slot_and_cell).map(|effects| &effects[..])
    }
}

type Place = (usize, i32, i32);

fn place(pass: &Pass, stroke: &Stroke) -> Place {
    (pass.stage.slots[stroke.target], stroke.dx, stroke.dy)
}

/// What a cell can hold when the rule writes it, where the rule's conditions tell.
fn replaced_cells<'a>(pass: &Pass<'a>, rule: &Rule) -> FxHashMap<Place, &'a [Cell]> {
    // Beyond a mirroring border, two places may be one cell.
    if rule.alternatives.len() != 1 || pass.mirrors() {
        return FxHashMap::default();
    }
    let tested = rule.conditions().filter_map(|condition| {
        let (slot, accept) = &pass.stage.tests[condition.test];
        (!condition.negated && !accept.is_exclusion())
            .then(|| ((*slot, condition.dx, condition.dy), accept.cells()))
    });
    let (mut known, mut written): (FxHashMap<_, _>, _) =
        (tested.collect(), rustc_hash::FxHashSet::default());
    // The second write to a place replaces the first.
    for stroke in
        rule.strokes.iter().filter(|stroke| !written.insert((stroke.choice, place(pass, stroke))))
    {
        known.remove(&place(pass, stroke));
    }
    known
}
