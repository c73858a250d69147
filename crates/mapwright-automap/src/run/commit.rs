//! From the canvas of a finished run to the changed map.

use mapwright_tmx::{Changes, LayerId, LayerKind, Map, Object, Place};

use super::{Run, place};
use crate::bind::Slot;
use crate::dialect::Leveled;

/// The changed map, and how many of the placed objects it had already.
pub(super) fn commit(run: &Run) -> (Map, usize) {
    let (mut map, objects) = (run.map.clone(), &run.canvas.objects);
    let stages = || run.matches.iter().map(|(stage, _)| &run.binding.stages[*stage]);
    let mut layers: Vec<_> = run.binding.slots.iter().map(|slot| slot.layer).collect();
    for (index, slot) in run.binding.slots.iter().enumerate().filter(|(_, slot)| slot.is_output) {
        let grid = &run.canvas.grids[index];
        let is_needed = || match slot.kind {
            LayerKind::Tiles => !grid.is_empty(),
            // TileZed keeps a new object layer even if it stays empty.
            _ if slot.level.is_some() => {
                stages().any(|stage| stage.output_slots().any(|output| output == index))
            }
            _ => objects.placed.iter().any(|placed| placed.slot == index),
        };
        layers[index] = slot.layer.or_else(|| is_needed().then(|| create(&mut map, slot)));
        let Some(id) = layers[index] else { continue };
        let has_new_cells = map[id].tiles().is_some_and(|old| old != grid);
        if let Some(tiles) = has_new_cells.then(|| map.tiles_mut(id)).flatten() {
            *tiles = grid.clone();
        }
        if let Some((properties, layer)) =
            run.properties.get(&index).and_then(|all| Some((all, map.layer_mut(id)?)))
        {
            properties.values().for_each(|property| layer.properties_mut().insert(property));
        }
    }
    if run.options.selection {
        let changes = Changes::between(run.map, &map);
        for cell in changes.cells().filter(|cell| {
            run.map.layer(cell.layer).is_some() && !run.start.contains(cell.x, cell.y)
        }) {
            map.set_cell(cell.layer, cell.x, cell.y, cell.before);
        }
    }
    let (mut erased, skips_existing) =
        (objects.erased.clone(), run.options.skip_existing_objects == Some(true));
    let repeats = place::add_all(&mut map, &objects.placed, &layers, &mut erased, skips_existing);
    for id in layers.into_iter().flatten().filter(|_| !erased.is_empty()) {
        let is_erased = |object: &Object| erased.contains(&object.id());
        if let Some(layer) =
            map[id].objects().iter().any(is_erased).then(|| map.layer_mut(id)).flatten()
        {
            layer.retain_objects(|object| !is_erased(object));
        }
    }
    add_tilesets(run, &mut map);
    for (tileset, tile, property) in stages().flat_map(|stage| &stage.tile_properties) {
        let differs = map.tileset(*tileset).is_some_and(|one| {
            one.tile_properties(*tile).get(&property.name).as_ref() != Some(&property.value)
        });
        if let Some(tileset) = differs.then(|| map.tileset_mut(*tileset)).flatten() {
            tileset.tile_properties_mut(*tile).insert(property);
        }
    }
    (map, repeats)
}

/// Adds the layer above all others, or above all others of its level.
fn create(map: &mut Map, slot: &Slot) -> LayerId {
    let Some((level, bare)) = &slot.level else { return map.add_layer(slot.kind, &slot.name) };
    let others = Leveled::all(map);
    let top_level = || others.iter().filter(|one| one.layer.parent().is_none());
    let below =
        top_level().rfind(|one| one.level <= *level).map(|one| Place::Above(one.layer.id()));
    let place = below.or_else(|| top_level().next().map(|one| Place::Below(one.layer.id())));
    let has_attributes = Leveled::has_attributes(map);
    let id = map.add_layer(slot.kind, if has_attributes { bare } else { &slot.name });
    let moved = map.move_layer(id, place.unwrap_or(Place::Top));
    let layer = map.layer_mut(id).filter(|_| has_attributes);
    let marked =
        layer.map_or(Ok(()), |layer| layer.set_attribute("level", Some(&level.to_string())));
    debug_assert!(moved.and(marked).is_ok());
    id
}

/// Appends the tilesets that the map lacked and now uses.
fn add_tilesets(run: &Run, map: &mut Map) {
    let new = &run.binding.new_tilesets;
    let of_objects = |id| {
        run.canvas
            .objects
            .placed
            .iter()
            .any(|placed| placed.object.cell().tile().is_some_and(|tile| tile.0 == id))
    };
    // A tile that was written may have been overwritten, or have fallen outside the map.
    let mut unconfirmed: Vec<_> =
        new.iter().map(|(id, _)| *id).filter(|id| run.written_tilesets.contains(id)).collect();
    if !unconfirmed.is_empty() {
        for cell in Changes::between(run.map, map).cells() {
            unconfirmed.retain(|id| cell.after.tile().is_none_or(|tile| tile.0 != *id));
            if unconfirmed.is_empty() {
                break;
            }
        }
    }
    for (id, tileset) in new {
        if (run.written_tilesets.contains(id) && !unconfirmed.contains(id)) || of_objects(*id) {
            map.__add_tileset_as(*id, tileset);
        }
    }
}
