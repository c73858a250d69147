//! The hash of a rule's content, from which its random choices follow.
//!
//! A seed must keep its result in later releases, so what goes into the hash of an existing kind of
//! rule can never change. It leaves out all that an unrelated edit would alter: the rule's place,
//! the order of its layers, and the order of the rule map's tilesets.

use mapwright_tmx::{Cell, Map};

use super::stage::{Alternative, Choice, CompiledRule, CompiledStage, Test};
use crate::geometry::FLIPS;
use crate::ids::{PaletteId, Table, TargetId, TestId};
use crate::noise::Noise;
use crate::random::Digest;

/// The hashes of a stage's tables.
pub(super) struct Digests<'a> {
    stage: &'a CompiledStage,
    targets: Table<TargetId, Digest>,
    tests: Table<TestId, Digest>,
    palette: Table<PaletteId, Digest>,
}

impl<'a> Digests<'a> {
    /// `map` names the tilesets. Rules built in Rust have none.
    pub(super) fn new(stage: &'a CompiledStage, map: Option<&Map>) -> Self {
        let targets = stage.targets.map(|target| Digest::default().with_text(&target.name));
        let tests = stage.tests.map(|Test { target, accept }| {
            let cells = accept.cells().iter().map(|&cell| of_cell(cell, map));
            targets[*target].with(accept.is_exclusion().into()).with_set(cells)
        });
        Self { stage, targets, tests, palette: stage.palette.map(|&cell| of_cell(cell, map)) }
    }

    pub(super) fn of_rule(&self, rule: &CompiledRule) -> Digest {
        let Noise { min, max, .. } = rule.settings.noise;
        let mut start = Digest(rule.settings.chance);
        if rule.settings.noise.is_selective() {
            start = rule.settings.noise.field(start).with(min.to_bits()).with(max.to_bits());
        }
        start
            .with_pair(rule.settings.step)
            .with_pair(rule.settings.offset)
            .with_set(rule.alternatives.iter().map(|input| self.of_alternative(input)))
            .with_set(rule.choices.iter().map(|choice| self.of_choice(choice)))
    }

    fn of_alternative(&self, alternative: &Alternative) -> Digest {
        let mut parts = Vec::with_capacity(alternative.tiles.len());
        for condition in &alternative.tiles {
            let test = self.tests[condition.test].with(condition.negated.into());
            parts.push(test.with_pair((condition.dx, condition.dy)));
        }
        for test in &alternative.objects {
            for pattern in test.wanted.iter().chain(&test.forbidden).flatten() {
                parts.push(
                    self.targets[test.target].with_text(&pattern.name).with_text(&pattern.class),
                );
            }
        }
        Digest::default().with_set(parts)
    }

    fn of_choice(&self, choice: &Choice) -> Digest {
        let mut parts = Vec::new();
        for output in &choice.outputs {
            let target = self.targets[output.target];
            for tile in &output.tiles {
                parts.push(target.with_pair((tile.dx, tile.dy)).with(self.palette[tile.cell].0));
            }
            for &prototype in &output.objects {
                let object = &self.stage.prototypes[prototype];
                parts.push(target.with_text(&object.name()).with_text(&object.class()));
            }
        }
        Digest(choice.below).with_set(parts)
    }
}

fn of_cell(cell: Cell, map: Option<&Map>) -> Digest {
    let Some((handle, id)) = cell.tile() else { return Digest::default() };
    let owner = match map.and_then(|map| map.tileset(handle)) {
        Some(tileset) => Digest::default().with_text(tileset.name()),
        None => Digest(handle.index() as u64),
    };
    FLIPS.iter().fold(owner.with(id.into()), |digest, &flip| {
        digest.with(cell.flips().contains(flip).into())
    })
}
