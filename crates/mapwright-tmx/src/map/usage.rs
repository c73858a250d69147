//! Which tiles a map uses.

use super::Map;
use crate::cell::{Cell, TILE_BITS};
use crate::data::ToGid;
use crate::grid::Grid;
use crate::grid::chunk::Chunk;
use crate::ids::TilesetId;
use crate::layer::Layer;

/// For each tileset handle, one more than the highest tile id in `grids` or in the map's
/// objects, or 0. A tile that an object has from its template needs no gid, and does not count.
pub(crate) fn ids_used_by(map: &Map, grids: Vec<&Grid>) -> Vec<u32> {
    let mut counts = vec![0; TilesetId::MAX_COUNT];
    let mut count = |cell: Cell| {
        if let Some((tileset, id)) = cell.tile() {
            counts[tileset.index()] = counts[tileset.index()].max(id + 1);
        }
    };
    for bits in highest_in_each_group(&grids) {
        count(Cell::from_bits(bits));
    }
    for object in map.layers().flat_map(Layer::objects).filter(|object| !object.inherits_cell) {
        count(object.cell);
    }
    counts
}

fn highest_in_each_group(grids: &[&Grid]) -> Vec<u32> {
    let mut highest = vec![0; ToGid::GROUPS];
    let mut raise = |bits: u32, is_used: &dyn Fn() -> bool| {
        let tile = bits & TILE_BITS;
        if tile > highest[ToGid::group(tile)] && is_used() {
            highest[ToGid::group(tile)] = tile;
        }
    };
    for (_, chunk) in grids.iter().flat_map(|grid| grid.chunks()) {
        match chunk {
            Chunk::Narrow(narrow) => {
                for (&bits, code) in narrow.palette().iter().zip(0..) {
                    raise(bits, &|| narrow.codes().as_flattened().contains(&code));
                }
            }
            Chunk::Wide(rows) => {
                for &bits in rows.as_flattened() {
                    raise(bits, &|| true);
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
