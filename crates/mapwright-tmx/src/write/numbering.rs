//! Giving each tileset its range of gids.

use mapwright_source::Error;

use crate::cell::TILE_BITS;
use crate::codes;
use crate::ids::TilesetId;
use crate::map::Map;
use crate::map::usage::{ids_in_use, ids_used_by};

/// The first gid of each tileset, by handle. Those of the file stay, unless tiles in use would
/// run into the next tileset.
pub(super) fn first_gids(map: &Map) -> Result<Vec<u32>, Error> {
    let entries = || map.tilesets().filter_map(|(id, _)| Some((id, map.entry(id)?)));
    let edited =
        map.layers().filter_map(|layer| layer.tiles.as_ref()).filter(|tiles| !tiles.pristine);
    let mut used = ids_used_by(map, edited.map(|tiles| &tiles.grid).collect());
    let known = |index| TilesetId::new(index).and_then(|id| map.tileset(id)).is_some();
    if let Some(index) = (0..used.len()).find(|&index| used[index] > 0 && !known(index)) {
        let message = format!("a cell uses tileset number {index}, which the map does not have");
        return Err(Error::new(codes::UNKNOWN_TILESET, message));
    }

    // Of tilesets with one first gid, the last owns the range.
    let mut order: Vec<_> = entries().collect();
    order.sort_by_key(|(_, entry)| entry.first_gid.map_or(u64::MAX, u64::from));
    let fits = order.iter().zip(order.iter().skip(1)).all(|((id, entry), (_, following))| {
        match (entry.first_gid, following.first_gid) {
            (Some(first), Some(next)) => used[id.index()] <= next - first,
            _ => false,
        }
    });
    if !fits {
        used = ids_in_use(map);
    }

    let mut firsts = vec![0; map.tilesets.len()];
    // The gid after those that the tilesets so far use, and after those that they have.
    let mut end_in_use = 1;
    let mut end = 1;
    for (id, entry) in order {
        let first =
            entry.first_gid.map(u64::from).filter(|&first| first >= end_in_use).unwrap_or(end);
        // A tileset whose file is missing could be of any size, so it gets ample room.
        let span =
            if entry.tileset.is_loaded() { entry.tileset.id_span().min(1 << 20) } else { 1 << 16 };
        end_in_use = first + u64::from(used[id.index()]);
        end = end_in_use.max(first + u64::from(span));
        if used[id.index()] > 0 && end_in_use > u64::from(TILE_BITS) + 1 {
            return Err(Error::new(
                codes::LIMIT,
                "the tilesets need more gids than the format has",
            ));
        }
        firsts[id.index()] = u32::try_from(first).unwrap_or(u32::MAX);
    }
    Ok(firsts)
}
