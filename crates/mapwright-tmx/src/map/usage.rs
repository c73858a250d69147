//! Which tiles a map uses.

use super::Map;
use crate::cell::{Cell, TILE_BITS};
use crate::data::ToGid;
use crate::grid::Grid;
use crate::ids::TilesetId;
use crate::layer::Layer;
use crate::parallel::map_each;

/// For each tileset handle, one more than the highest tile id in `grids` or in the map's
/// objects, or 0. A tile that an object has from its template needs no gid, and does not count.
pub(crate) fn ids_used_by(map: &Map, grids: Vec<&Grid>) -> Vec<u32> {
    let mut counts = vec![0; TilesetId::MAX_COUNT];
    let mut count = |cell: Cell| {
        if let Some((tileset, id)) = cell.tile() {
            counts[tileset.index()] = counts[tileset.index()].max(id + 1);
        }
    };
    for bits in map_each(grids, highest_in_each_group).into_iter().flatten() {
        count(Cell::from_bits(bits));
    }
    for object in map.layers().flat_map(Layer::objects).filter(|object| !object.inherits_cell) {
        count(object.cell);
    }
    counts
}

fn highest_in_each_group(grid: &Grid) -> Vec<u32> {
    let mut highest = vec![0; ToGid::GROUPS];
    for row in grid.chunks().flat_map(|(_, chunk)| &chunk.0) {
        // Most rows use one tileset, and vector code tells that and the highest id at once.
        let tiles = || row.iter().map(|bits| (bits & TILE_BITS) as i32);
        let top = tiles().fold(0, i32::max) as u32;
        let group = ToGid::group(top);
        highest[group] = highest[group].max(top);
        if tiles().fold(false, |mixed, tile| mixed | (tile != 0) & (tile >> 16 != group as i32)) {
            for tile in tiles().map(|tile| tile as u32) {
                if tile > highest[ToGid::group(tile)] {
                    highest[ToGid::group(tile)] = tile;
                }
            }
        }
    }
    highest
}

/// For each tileset handle, one more than the highest tile id that the map uses, or 0.
pub(crate) fn ids_in_use(map: &Map) -> Vec<u32> {
    ids_used_by(map, map.layers().filter_map(Layer::tiles).collect())
}
