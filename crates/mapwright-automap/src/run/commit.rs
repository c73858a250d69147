//! From the canvas of a finished run to the changed map.

use mapwright_tmx::{Changes, LayerId, LayerKind, Map, Place, TilesetId};

use super::Run;
use super::place::Placer;
use super::rebuild::Stale;
use crate::bind::layers::{LevelName, Slot};
use crate::bind::stage::TileProperty;
use crate::dialect::names::Leveled;
use crate::engine::add_tileset_as;
use crate::ids::SlotId;

pub(super) struct Committed {
    pub map: Map,
    /// How many of the placed objects the map had already.
    pub repeated_objects: usize,
}

/// Borrowing a part of the map for writing copies it, and makes it count as changed. So each step
/// first looks whether it has anything to write.
pub(super) fn commit(run: &Run) -> Committed {
    let mut map = run.stale.map_or_else(|| run.map.clone(), Stale::base);
    let mut layers = run.binding.slots.map(|slot| slot.layer);
    for (id, slot) in run.binding.slots.entries().filter(|(_, slot)| slot.is_output) {
        if slot.layer.is_none() && is_needed(run, id) {
            layers[id] = Some(create(&mut map, slot));
        }
        if let Some(layer) = layers[id] {
            write_layer(run, id, &mut map, layer);
        }
    }
    if run.options.selection {
        undo_outside_selection(run, &mut map);
    }
    let conventions = run.prepared.rules.environment.conventions();
    let objects = &run.canvas.objects;
    let mut repeated_objects = 0;
    if let Some(stale) = run.stale {
        stale.replace_objects(
            &mut map,
            conventions,
            &objects.placed,
            &layers,
            objects.erased.clone(),
        );
    } else {
        let skips_existing = run.options.skip_existing_objects == Some(true);
        let mut placer = Placer::new(conventions, objects.erased.clone(), skips_existing);
        placer.add_all(&mut map, &objects.placed, &layers);
        placer.remove_erased(&mut map, &layers);
        repeated_objects = placer.repeats;
    }
    add_tilesets(run, &mut map);
    for merged in run.finished.iter().flat_map(|finished| &finished.stage.tile_properties) {
        merge_tile_property(&mut map, merged);
    }
    Committed { map, repeated_objects }
}

/// Whether an output layer that the map lacks is to be made.
fn is_needed(run: &Run, slot: SlotId) -> bool {
    if run.binding.slots[slot].kind == LayerKind::Tiles {
        !run.canvas.grids[slot].is_empty()
    } else if run.prepared.rules.environment.conventions().keeps_empty_object_layers {
        run.finished.iter().any(|finished| finished.stage.writes(slot))
    } else {
        run.canvas.objects.placed.iter().any(|placed| placed.slot == slot)
    }
}

/// Adds the layer above all others, or above all others of its level.
pub(crate) fn create(map: &mut Map, slot: &Slot) -> LayerId {
    let Some(LevelName { level, bare }) = &slot.level else {
        return map.add_layer(slot.kind, &slot.name);
    };
    let mut others = Leveled::all(map);
    others.retain(|other| other.layer.parent().is_none());
    let place = match (others.iter().rfind(|other| other.level <= *level), others.first()) {
        (Some(below), _) => Place::Above(below.layer.id()),
        (None, Some(lowest)) => Place::Below(lowest.layer.id()),
        (None, None) => Place::Top,
    };
    let has_attributes = Leveled::has_attributes(map);
    let id = map.add_layer(slot.kind, if has_attributes { bare } else { &slot.name });
    let moved = map.move_layer(id, place);
    debug_assert!(moved.is_ok());
    if has_attributes && let Some(layer) = map.layer_mut(id) {
        let marked = layer.set_attribute("level", Some(&level.to_string()));
        debug_assert!(marked.is_ok());
    }
    id
}

/// Gives a layer the tiles and properties of its slot.
fn write_layer(run: &Run, slot: SlotId, map: &mut Map, layer: LayerId) {
    let grid = &run.canvas.grids[slot];
    if map[layer].tiles().is_some_and(|old| old != grid)
        && let Some(tiles) = map.tiles_mut(layer)
    {
        *tiles = grid.clone();
    }
    if let Some(properties) = &run.properties[slot]
        && let Some(layer) = map.layer_mut(layer)
    {
        for property in properties.values() {
            layer.properties_mut().insert(property);
        }
    }
}

/// New layers are not cut, as in Tiled.
fn undo_outside_selection(run: &Run, map: &mut Map) {
    for cell in Changes::between(run.map, map).cells() {
        if run.map.layer(cell.layer).is_some() && !run.area.start.contains(cell.x, cell.y) {
            map.set_cell(cell.layer, cell.x, cell.y, cell.before);
        }
    }
}

/// Appends the tilesets that the map lacked and now uses.
fn add_tilesets(run: &Run, map: &mut Map) {
    let new = &run.binding.new_tilesets;
    // A tile that was written may have been overwritten, or have fallen outside the map.
    let mut unconfirmed: Vec<TilesetId> =
        new.iter().map(|(id, _)| *id).filter(|id| run.written_tilesets.contains(id)).collect();
    if !unconfirmed.is_empty() {
        for cell in Changes::between(run.map, map).cells() {
            unconfirmed.retain(|id| cell.after.tile().is_none_or(|(tileset, _)| tileset != *id));
            if unconfirmed.is_empty() {
                break;
            }
        }
    }
    for (id, tileset) in new {
        let is_in_cells = run.written_tilesets.contains(id) && !unconfirmed.contains(id);
        let mut shown =
            run.canvas.objects.placed.iter().filter_map(|placed| placed.object.cell().tile());
        if is_in_cells || shown.any(|(tileset, _)| tileset == *id) {
            add_tileset_as(map, *id, tileset);
        }
    }
}

pub(crate) fn merge_tile_property(
    map: &mut Map,
    TileProperty { tileset, tile, property }: &TileProperty,
) {
    let Some(old) = map.tileset(*tileset) else { return };
    if old.tile_properties(*tile).get(&property.name).as_ref() != Some(&property.value)
        && let Some(tileset) = map.tileset_mut(*tileset)
    {
        tileset.tile_properties_mut(*tile).insert(property);
    }
}
