//! Giving a map in advance all that rules could add to it, apart from tiles and objects.
//!
//! Whether a run adds a layer, a tileset or a property depends on every cell of the map. Once the
//! map has them all, a part of the result depends only on the input near it, and handles stay put.

use std::sync::Arc;

use mapwright_source::Error;
use mapwright_tmx::{Cell, Changes, LayerKind, Map, Object};
use rustc_hash::FxHashSet;

use super::Prepared;
use super::commit::{create, merge_tile_property};
use crate::bind::Binding;
use crate::engine::{add_tileset_as, have_same_frame};
use crate::loaded::LoadedRules;

impl Prepared {
    /// Furnishes `map`, and binds the rules to the result. The warnings are those of the map as it came.
    pub(crate) fn furnishing(rules: &Arc<LoadedRules>, map: &mut Map) -> Result<Self, Error> {
        let first = Self::new(rules, map)?;
        let before = map.clone();
        add_layers(&first.binding, map);
        add_tilesets(&first.binding, map);
        if !changes_structure(&Changes::between(&before, map)) {
            return Ok(first);
        }
        let mut prepared = Self::new(rules, map)?;
        prepared.binding.warnings = first.binding.warnings;
        Ok(prepared)
    }
}

/// Whether anything differs but cells and objects. If not, a binding still holds.
pub(crate) fn changes_structure(changes: &Changes) -> bool {
    !have_same_frame(changes.before(), changes.after())
        || changes.layers().next().is_some()
        || changes.tilesets().next().is_some()
}

fn add_layers(binding: &Binding, map: &mut Map) {
    for (id, slot) in binding.slots.entries().filter(|(_, slot)| slot.is_output) {
        let layer = slot.layer.unwrap_or_else(|| create(map, slot));
        // Rules give no properties to an object layer that was there before.
        if slot.is_locked || (slot.kind == LayerKind::Objects && slot.layer.is_some()) {
            continue;
        }
        for stage in &binding.stages {
            let outputs = stage.compiled.rules.iter().flat_map(|rule| rule.outputs());
            let given = outputs
                .filter(|output| stage.slots[output.target] == id)
                .filter_map(|output| output.properties);
            for property in given.flat_map(|list| &stage.properties[list]) {
                if map[layer].properties().get(&property.name).is_none() {
                    map[layer].properties_mut().insert(property);
                }
            }
        }
    }
}

/// Adds the tilesets that rules can write, and what they merge into the others.
pub(crate) fn add_tilesets(binding: &Binding, map: &mut Map) {
    let mut written = FxHashSet::default();
    for stage in &binding.stages {
        let cells = stage.palette.iter().copied().chain(stage.prototypes.iter().map(Object::cell));
        written.extend(cells.filter_map(Cell::tile).map(|(tileset, _)| tileset));
    }
    for (id, tileset) in binding.new_tilesets.iter().filter(|(id, _)| written.contains(id)) {
        add_tileset_as(map, *id, tileset);
    }
    for merged in binding.stages.iter().flat_map(|stage| &stage.tile_properties) {
        merge_tile_property(map, merged);
    }
}
