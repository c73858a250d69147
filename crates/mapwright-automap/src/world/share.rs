//! From the result on the joined map back into one map of the world.

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::{Cell, Changes, Grid, Layer, LayerKind, Map, TilesetId};
use rustc_hash::FxHashMap;

use super::WorldRun;
use super::gather::{Gathered, Member, move_object, with_tileset};
use crate::bind::stage::TileProperty;
use crate::canvas::objects::Placed;
use crate::codes;
use crate::engine::{Transfer, copy_cells};
use crate::influence::objects::corner_cell;
use crate::outcome::Outcome;
use crate::run::commit::{create, merge_tile_property};
use crate::run::draft::Draft;
use crate::run::place::Placer;
use crate::run::rebuild::Stale;

/// A map of the world, while it takes in the result.
struct Receiver<'a> {
    joined: &'a Map,
    map: Map,
    /// Its own handles, by those of the joined map. `None` if it has no room for the tileset.
    tilesets: FxHashMap<TilesetId, Option<TilesetId>>,
}

impl Receiver<'_> {
    /// A cell of the joined map in this map's terms. Its tileset is added if need be.
    fn own_cell(&mut self, cell: Cell) -> Cell {
        let Some((handle, _)) = cell.tile() else { return cell };
        let own =
            self.tilesets.entry(handle).or_insert_with(|| match self.joined.tileset(handle) {
                Some(tileset) => self.map.add_tileset(tileset).ok(),
                // A rule built in Rust can write any handle.
                None => Some(handle),
            });
        with_tileset(cell, *own)
    }
}

impl WorldRun<'_> {
    pub(super) fn share(
        &self,
        member: &Member,
        gathered: &Gathered,
        draft: &Draft,
    ) -> Result<Outcome, Error> {
        let stale =
            self.rebuilds.then(|| self.prepared.stale(&member.map, &member.slots, &self.options));
        let map = stale.as_ref().map_or_else(|| member.map.clone(), Stale::base);
        let mut receiver = Receiver { joined: &self.joined, map, tilesets: FxHashMap::default() };
        for (own, _) in member.map.tilesets() {
            if let Some(&Some(joined)) = member.tilesets.get(own.index()) {
                receiver.tilesets.entry(joined).or_insert(Some(own));
            }
        }
        let conventions = self.prepared.rules.environment.conventions();
        let placed = self.own_objects(member, draft, &mut receiver);
        let mut layers = member.slots.map(|_| None);
        for (id, slot) in member.slots.entries() {
            if !self.prepared.binding.slots[id].is_output || !self.prepared.can_write(id, slot) {
                continue;
            }
            let old = slot.layer.map(|layer| &member.map[layer]).and_then(Layer::tiles);
            let tiles = (slot.kind == LayerKind::Tiles)
                .then(|| self.own_tiles(member, old, &draft.grids[id], &mut receiver));
            let is_needed = match &tiles {
                Some(tiles) => !tiles.is_empty(),
                None => {
                    conventions.keeps_empty_object_layers
                        || placed.iter().any(|placed| placed.slot == id)
                }
            };
            let map = &mut receiver.map;
            let Some(layer) = slot.layer.or_else(|| is_needed.then(|| create(map, slot))) else {
                continue;
            };
            layers[id] = Some(layer);
            if let Some(tiles) = tiles.filter(|tiles| Some(tiles) != old)
                && let Some(own) = map.tiles_mut(layer)
            {
                *own = tiles;
            }
            for property in draft.properties[id].iter().flat_map(|all| all.values()) {
                let property = map.adopt_property(property, &self.joined);
                if map[layer].properties().get(&property.name).as_ref() != Some(&property.value) {
                    map[layer].properties_mut().insert(&property);
                }
            }
        }
        let Receiver { mut map, tilesets, .. } = receiver;
        if tilesets.values().any(Option::is_none) {
            let message = "the map has too many tilesets to take the tiles of the rules";
            return Err(Diagnostic::error(codes::LIMIT, message).with_file(map.path()).into());
        }
        for merged in self.prepared.binding.stages.iter().flat_map(|stage| &stage.tile_properties) {
            if let Some(&Some(tileset)) = tilesets.get(&merged.tileset) {
                merge_tile_property(
                    &mut map,
                    &TileProperty { tileset, tile: merged.tile, property: merged.property.clone() },
                );
            }
        }

        let sources = draft.erased.iter().filter_map(|id| gathered.sources.get(id));
        let erased =
            sources.filter(|(tract, _)| *tract == member.index).map(|&(_, id)| id).collect();
        let mut warnings = self.prepared.binding.warnings.clone();
        let mut generated = Vec::new();
        if let Some(stale) = &stale {
            stale.replace_objects(&mut map, conventions, &placed, &layers, erased);
            generated = self.prepared.generated_names(stale, &member.slots, &self.options);
            warnings.extend(self.prepared.unknown_roles(&member.map, &self.options));
        } else {
            let mut placer =
                Placer::new(conventions, erased, self.options.skip_existing_objects == Some(true));
            placer.add_all(&mut map, &placed, &layers);
            placer.remove_erased(&mut map, &layers);
        }
        Ok(Outcome { warnings, generated, ..Outcome::of(Changes::between(&member.map, &map)) })
    }

    /// The map's part of a joined layer.
    fn own_tiles(
        &self,
        member: &Member,
        old: Option<&Grid>,
        joined: &Grid,
        receiver: &mut Receiver,
    ) -> Grid {
        let tract = &self.tracts[member.index];
        let mut tiles = old.cloned().unwrap_or_else(|| Grid::new(member.map.extent()));
        let transfer = Transfer { area: tract.cells, shift: (-tract.offset.0, -tract.offset.1) };
        // Two of its tilesets may be one in the joined map, and a tile that stays keeps its own.
        let mut convert =
            |cell, old| if member.joined_cell(old) == cell { old } else { receiver.own_cell(cell) };
        copy_cells(joined, &mut tiles, transfer, Some(&mut convert));
        tiles
    }

    /// The placed objects whose corner is in the map, in its terms.
    fn own_objects(&self, member: &Member, draft: &Draft, receiver: &mut Receiver) -> Vec<Placed> {
        let cells = self.tracts[member.index].cells;
        let measure = self.prepared.measure();
        let mut own = Vec::new();
        for placed in &draft.placed {
            if cells.covers(corner_cell(&self.joined, measure, &placed.object)) {
                let cell = receiver.own_cell(placed.object.cell());
                let mut object = receiver.map.adopt_object(&placed.object, &self.joined, cell);
                move_object(&mut object, (-member.pixel_offset.0, -member.pixel_offset.1));
                own.push(Placed { object, ..*placed });
            }
        }
        own
    }
}
