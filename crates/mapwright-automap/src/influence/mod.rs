//! Which positions and which input can decide a cell of the result.
//!
//! The rules are gone through backwards. At first each layer is *needed* only at the cell itself.
//! A rule matters at the positions from which it writes a needed cell, and what it reads there is
//! needed too. For "`a` with `b` to its right: write below the `a`":
//!
//! ```text
//! needed afterwards    . .      position    p .      needed before    a b
//!                      x .                  . .                       x .
//! ```
//!
//! All rectangles here are offsets from the cell that is to be right. On an object layer, they say
//! that each match must be right whose objects or whose position touch them.
//!
//! **Invariant.** A run that tries each rule only at these positions, around some cells, leaves in
//! those cells what a whole run would.

pub(crate) mod objects;
mod unbounded;

use mapwright_tmx::{LayerKind, Map, Object, Rect};

use crate::compiled::stage::{CompiledRule, CompiledStage};
use crate::ids::{PrototypeId, SlotId, Table, TargetId};
use crate::region::{dilate, enclosing, negate, one_cell, square};
pub use unbounded::UnboundedCause;

/// A stage, as far as its influence depends on a map.
pub(crate) struct StageView<'a> {
    pub rule_map: usize,
    pub compiled: &'a CompiledStage,
    pub slots: &'a Table<TargetId, SlotId>,
    pub prototypes: &'a Table<PrototypeId, Object>,
    /// The map whose cells the prototypes are measured by.
    pub map: Option<&'a Map>,
}

/// The first rule whose influence has no bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Runaway {
    pub rule_map: usize,
    /// Among the drawn ones.
    pub rule: usize,
    pub cause: UnboundedCause,
}

#[derive(Debug)]
pub(crate) struct Influence {
    /// What is needed of each layer before the run.
    pub inputs: Table<SlotId, Rect>,
    /// Encloses those, and each rule as drawn at each of its positions.
    pub span: Rect,
    pub stages: Vec<StageInfluence>,
}

#[derive(Debug)]
pub(crate) struct StageInfluence {
    /// Where erasing matters.
    pub erased: Rect,
    /// For each compiled rule, where it matters.
    pub positions: Vec<Rect>,
}

impl Influence {
    /// `painted_objects` is how many cells across an object of the map may be, if rules can erase it.
    pub(crate) fn of(
        stages: &[StageView],
        slot_count: usize,
        painted_objects: u32,
    ) -> Result<Self, Runaway> {
        if let Some(runaway) = stages.iter().find_map(unbounded::first_runaway) {
            return Err(runaway);
        }
        let placed = stages.iter().flat_map(|stage| {
            stage.compiled.rules.iter().map(move |rule| objects::placed_box(stage, rule))
        });
        let widest =
            placed.map(|cells| cells.width().max(cells.height())).fold(painted_objects, u32::max);
        let around_object = square(widest.min(Rect::EVERYWHERE.right() as u32) as i32);

        let itself = one_cell(0, 0);
        let mut influence =
            Self { inputs: Table::filled(slot_count, itself), span: itself, stages: Vec::new() };
        for stage in stages.iter().rev() {
            let positions = influence.go_back_over_rules(stage);
            let erased = influence.go_back_over_erasing(stage, around_object);
            influence.stages.push(StageInfluence { erased, positions });
        }
        influence.stages.reverse();
        influence.span = influence.span.enclosing(influence.all_inputs());
        Ok(influence)
    }

    /// What is needed of any layer before the run.
    pub(crate) fn all_inputs(&self) -> Rect {
        enclosing(self.inputs.iter().copied()).enclosing(one_cell(0, 0))
    }

    fn go_back_over_rules(&mut self, stage: &StageView) -> Vec<Rect> {
        let compiled = stage.compiled;
        let mut positions = vec![Rect::default(); compiled.rules.len()];
        // What is read of a stage that does not match in order was there before all its rules.
        let after_stage = self.inputs.clone();
        let mut end = positions.len();
        for siblings in compiled.rules.chunk_by(|a, b| a.source == b.source).rev() {
            let start = end - siblings.len();
            // Scattered siblings match together, before any of them writes.
            let together = if siblings[0].settings.scatters { siblings.len() } else { 1 };
            for (rules, positions) in
                siblings.chunks(together).zip(positions[start..end].chunks_mut(together)).rev()
            {
                let needed = if compiled.policy.in_order { &self.inputs } else { &after_stage };
                let mut tried =
                    enclosing(rules.iter().map(|rule| writing_positions(stage, rule, needed)));
                if rules[0].settings.scatters {
                    let claims = enclosing(rules.iter().map(CompiledRule::claim_box));
                    tried = tried.enclosing(dilate(tried, dilate(claims, negate(claims))));
                }
                positions.fill(tried);
                for rule in rules {
                    self.need_inputs(stage, rule, tried);
                }
            }
            end = start;
        }
        positions
    }

    fn need_inputs(&mut self, stage: &StageView, rule: &CompiledRule, positions: Rect) {
        let mut need = |target: TargetId, offsets: Rect| {
            let needed = &mut self.inputs[stage.slots[target]];
            *needed = needed.enclosing(dilate(positions, offsets));
        };
        for condition in rule.conditions() {
            need(stage.compiled.tests[condition.test].target, one_cell(condition.dx, condition.dy));
        }
        for test in rule.alternatives.iter().flat_map(|alternative| &alternative.objects) {
            need(test.target, objects::tested_box(test));
        }
        self.span =
            self.span.enclosing(dilate(positions, rule.input_box.enclosing(rule.output_box)));
    }

    /// A tile is erased for the input at its own cell, and an object for that anywhere under it.
    fn go_back_over_erasing(&mut self, stage: &StageView, around_object: Rect) -> Rect {
        let mut erased = Rect::default();
        if !stage.compiled.policy.erases {
            return erased;
        }
        let targets = || stage.compiled.targets.entries();
        for (id, target) in targets().filter(|(_, target)| target.is_output) {
            let needed = self.inputs[stage.slots[id]];
            let is_tiles = target.kind == LayerKind::Tiles;
            erased =
                erased.enclosing(if is_tiles { needed } else { dilate(needed, around_object) });
        }
        for (id, _) in targets().filter(|(_, target)| target.is_input) {
            let needed = &mut self.inputs[stage.slots[id]];
            *needed = needed.enclosing(erased);
        }
        erased
    }
}

/// Whether the rule is tried anywhere.
pub(crate) fn is_active(rule: &CompiledRule) -> bool {
    !rule.settings.disabled && !rule.alternatives.is_empty()
}

/// The positions from which a rule changes something that is needed.
fn writing_positions(stage: &StageView, rule: &CompiledRule, needed: &Table<SlotId, Rect>) -> Rect {
    let mut positions = Rect::default();
    if !is_active(rule) {
        return positions;
    }
    let placed = objects::placed_box(stage, rule);
    for output in rule.outputs() {
        let mut changed = enclosing(output.tiles.iter().map(|tile| one_cell(tile.dx, tile.dy)));
        if !output.objects.is_empty() {
            changed = changed.enclosing(placed);
        }
        // A layer's properties lie nowhere, so they count as lying at the position.
        if output.properties.is_some() && changed.is_empty() {
            changed = one_cell(0, 0);
        }
        positions =
            positions.enclosing(dilate(needed[stage.slots[output.target]], negate(changed)));
    }
    positions
}
