//! From the maps of a world into the joined map.

use mapwright_tmx::{Cell, LayerId, Map, Object, ObjectId, Rect, TilesetId};
use rustc_hash::FxHashMap;

use super::WorldRun;
use crate::bind::layers::{Slot, SlotFinder};
use crate::engine::{Transfer, copy_cells};
use crate::geometry::Geometry;
use crate::ids::{SlotId, Table};
use crate::influence::objects::involved_cells;
use crate::region::shift;
use crate::tileset_pool::TilesetPool;

/// A map of the world, and how its handles relate to those of the joined map.
pub(super) struct Member {
    /// Of its tract.
    pub index: usize,
    pub map: Map,
    /// What each slot of the joined map is here.
    pub slots: Table<SlotId, Slot>,
    /// The layers that a rebuild passes over.
    generated: Vec<LayerId>,
    /// By its own handle.
    pub tilesets: Vec<Option<TilesetId>>,
    /// Where its objects' pixel (0, 0) lies in the joined map.
    pub pixel_offset: (f64, f64),
}

impl Member {
    pub(super) fn new(run: &WorldRun, index: usize, map: Map) -> Self {
        let environment = &run.prepared.rules.environment;
        let mut finder = SlotFinder::new(&map, environment.conventions().has_levels);
        let slots = run.prepared.binding.slots.map(|slot| {
            let own = finder.resolve(&slot.name, slot.kind, slot.is_output);
            finder.slots[own].clone()
        });
        let generated = if run.rebuilds {
            run.prepared.stale(&map, &slots, &run.options).layers
        } else {
            Vec::new()
        };
        let tilesets = {
            let mut pool = TilesetPool::new(environment, Some(&run.joined));
            let members = pool.adopt(&map);
            members.into_iter().map(|member| pool.members[member?].id).collect()
        };
        let (x, y) = run.tracts[index].offset;
        let geometry = Geometry::of(&map, run.prepared.measure());
        let [start, own] = [geometry.origin(x, y), geometry.origin(0, 0)];
        Self {
            index,
            map,
            slots,
            generated,
            tilesets,
            pixel_offset: (start.0 - own.0, start.1 - own.1),
        }
    }

    /// One of its cells, in the terms of the joined map.
    pub(super) fn joined_cell(&self, cell: Cell) -> Cell {
        let handle = cell.tile().and_then(|(own, _)| *self.tilesets.get(own.index())?);
        with_tileset(cell, handle)
    }
}

/// The same tile of another tileset. Without one, it is the empty cell.
pub(super) fn with_tileset(cell: Cell, tileset: Option<TilesetId>) -> Cell {
    let moved = tileset.zip(cell.tile()).and_then(|(tileset, (_, id))| Cell::try_new(tileset, id));
    moved.map_or(Cell::EMPTY, |moved| moved.with_flips(cell.flips()))
}

pub(super) fn move_object(object: &mut Object, (dx, dy): (f64, f64)) {
    let (x, y) = object.position();
    object.set_position(x + dx, y + dy);
}

/// The joined map, with the input of some of its cells.
pub(super) struct Gathered {
    pub map: Map,
    /// For each of its objects, the tract and the handle that it came from.
    pub sources: FxHashMap<ObjectId, (usize, ObjectId)>,
}

impl Gathered {
    pub(super) fn new(
        run: &WorldRun,
        members: &mut dyn Iterator<Item = &Member>,
        cells: Rect,
    ) -> Self {
        let mut gathered = Self { map: run.joined.clone(), sources: FxHashMap::default() };
        for member in members {
            for (slot, joined) in member.slots.iter().zip(run.prepared.binding.slots.iter()) {
                if let Some((from, to)) = slot.layer.zip(joined.layer)
                    && !member.generated.contains(&from)
                {
                    gathered.take_layer(run, member, from, to, cells);
                }
            }
        }
        gathered
    }

    fn take_layer(
        &mut self,
        run: &WorldRun,
        member: &Member,
        from: LayerId,
        to: LayerId,
        cells: Rect,
    ) {
        let tract = &run.tracts[member.index];
        let (dx, dy) = tract.offset;
        if let Some((tiles, joined)) = member.map[from].tiles().zip(self.map.tiles_mut(to)) {
            let area = shift(cells.intersection(tract.cells), -dx, -dy);
            copy_cells(
                tiles,
                joined,
                Transfer { area, shift: tract.offset },
                Some(&mut |cell, _| member.joined_cell(cell)),
            );
        }
        for object in member.map[from].objects() {
            let involved =
                shift(involved_cells(&member.map, run.prepared.measure(), object), dx, dy);
            if involved.intersection(cells).is_empty() {
                continue;
            }
            let mut copy =
                self.map.adopt_object(object, &member.map, member.joined_cell(object.cell()));
            move_object(&mut copy, member.pixel_offset);
            if let Some(id) = self.map.add_object(to, copy) {
                self.sources.insert(id, (member.index, object.id()));
            }
        }
    }
}
