//! Giving each tileset its range of gids.

use mapwright_source::Error;

use crate::cell::TILE_BITS;
use crate::data::ToGid;
use crate::parallel::map_each;
use crate::{Cell, Grid, Layer, Map, Object, TilesetId};

/// For each tileset handle, one more than the highest tile id that needs a gid, or 0. A tile that
/// an object has from its template needs none.
fn ids_used_by<'a>(
    layers: impl Iterator<Item = &'a Layer>,
    objects: impl Iterator<Item = &'a Object>,
) -> Vec<u32> {
    let highest = map_each(layers.filter_map(Layer::tiles).collect(), highest_in_each_group);
    let tiles = highest
        .into_iter()
        .flatten()
        .map(Cell::__from_bits)
        .chain(objects.filter(|object| !object.inherits_cell).map(Object::cell));
    let mut counts = vec![0; TilesetId::MAX_COUNT];
    for (tileset, id) in tiles.filter_map(Cell::tile) {
        counts[tileset.index()] = counts[tileset.index()].max(id + 1);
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
    ids_used_by(map.layers(), map.layers().flat_map(Layer::objects))
}

/// The first gid of each tileset, by handle. Those of the file stay, unless tiles in use would
/// run into the next tileset.
pub(super) fn first_gids(map: &Map) -> Result<Vec<u32>, Error> {
    let entries = || map.tilesets().filter_map(|(id, _)| Some((id, map.entry(id)?)));
    let edited =
        map.layers().filter(|layer| layer.tiles.as_ref().is_some_and(|tiles| !tiles.pristine));
    let mut used = ids_used_by(edited, map.layers().flat_map(Layer::objects));
    let known = |index| TilesetId::new(index).and_then(|id| map.tileset(id)).is_some();
    if let Some(index) = (0..used.len()).find(|&index| used[index] > 0 && !known(index)) {
        let message = format!("a cell uses tileset number {index}, which the map does not have");
        return Err(Error::new("unknown-tileset", message));
    }

    // Of tilesets with one first gid, the last owns the range.
    let mut order: Vec<_> = entries().collect();
    order.sort_by_key(|(_, entry)| entry.first_gid.map_or(u64::MAX, u64::from));
    let fits = order.windows(2).all(|pair| match (pair[0].1.first_gid, pair[1].1.first_gid) {
        (Some(first), Some(next)) => used[pair[0].0.index()] <= next - first,
        _ => false,
    });
    if !fits {
        used = ids_in_use(map);
    }

    let mut firsts = vec![0; map.tilesets.len()];
    // The gid after those that the tilesets so far use, and after those that they have.
    let (mut end_in_use, mut end) = (1, 1);
    for (id, entry) in order {
        let first =
            entry.first_gid.map(u64::from).filter(|&first| first >= end_in_use).unwrap_or(end);
        // A tileset whose file is missing could be of any size, so it gets ample room.
        let span =
            if entry.tileset.is_loaded() { entry.tileset.id_span().min(1 << 20) } else { 1 << 16 };
        end_in_use = first + u64::from(used[id.index()]);
        end = end_in_use.max(first + u64::from(span));
        if used[id.index()] > 0 && end_in_use > u64::from(TILE_BITS) + 1 {
            return Err(Error::new("limit", "the tilesets need more gids than the format has"));
        }
        firsts[id.index()] = u32::try_from(first).unwrap_or(u32::MAX);
    }
    Ok(firsts)
}
