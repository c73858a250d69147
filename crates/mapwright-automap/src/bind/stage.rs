//! One stage, in the terms of one map.

use std::sync::Arc;

use mapwright_tmx::{Cell, Object, Property, TilesetId};

use super::layers::Slot;
use crate::compiled::accept::Accept;
use crate::compiled::chooser::Chooser;
use crate::compiled::stage::{CompiledRule, CompiledStage};
use crate::ids::{PaletteId, PropertiesId, PrototypeId, SlotId, Table, TargetId, TestId};
use crate::random::{Dice, Digest};
use crate::stagger::Stagger;

/// The tables of a [`CompiledStage`], translated. The rules themselves need no change.
#[derive(Debug)]
pub(crate) struct BoundStage {
    /// The index of its rule map in the rule set.
    pub rule_map: usize,
    pub compiled: Arc<CompiledStage>,
    /// For each compiled rule, what its random choices depend on.
    pub keys: Vec<Digest>,
    /// The layout of the map.
    pub stagger: Option<Stagger>,
    pub slots: Table<TargetId, SlotId>,
    pub tests: Table<TestId, BoundTest>,
    pub palette: Table<PaletteId, Cell>,
    pub prototypes: Table<PrototypeId, Object>,
    pub properties: Table<PropertiesId, Vec<Property>>,
    /// What the rule map adds to the map's tilesets.
    pub tile_properties: Vec<TileProperty>,
}

#[derive(Debug)]
pub(crate) struct BoundTest {
    pub slot: SlotId,
    pub accept: Accept,
}

#[derive(Debug)]
pub(crate) struct TileProperty {
    pub tileset: TilesetId,
    pub tile: u32,
    pub property: Property,
}

impl BoundStage {
    pub(crate) fn input_slots(&self) -> impl Iterator<Item = SlotId> {
        let inputs = self.compiled.targets.entries().filter(|(_, target)| target.is_input);
        inputs.map(|(id, _)| self.slots[id])
    }

    pub(crate) fn output_slots(&self) -> impl Iterator<Item = SlotId> {
        let outputs = self.compiled.targets.entries().filter(|(_, target)| target.is_output);
        outputs.map(|(id, _)| self.slots[id])
    }

    pub(crate) fn reads(&self, slot: SlotId) -> bool {
        self.input_slots().any(|input| input == slot)
    }

    pub(crate) fn writes(&self, slot: SlotId) -> bool {
        self.output_slots().any(|output| output == slot)
    }

    pub(crate) fn reads_own_output(&self) -> bool {
        self.input_slots().any(|slot| self.writes(slot))
    }

    /// The slot that a rule writes for `target`, unless a lock stops it.
    #[inline]
    pub(crate) fn writable(
        &self,
        slots: &Table<SlotId, Slot>,
        rule: &CompiledRule,
        target: TargetId,
    ) -> Option<SlotId> {
        let slot = self.slots[target];
        (rule.settings.ignores_locks || !slots[slot].is_locked).then_some(slot)
    }

    /// The decisions of the compiled rule `index`. `origin` is where the map lies in the world.
    pub(crate) fn chooser(&self, index: usize, seed: Digest, origin: (i32, i32)) -> Chooser<'_> {
        Chooser::new(
            &self.compiled.rules[index],
            Dice { key: seed.with(self.keys[index].0), origin },
            seed,
            self.stagger,
        )
    }
}
