//! Moving parts of one map into another, for the automapper's reruns and worlds.

use std::sync::Arc;

use crate::cell::Cell;
use crate::grid::chunk::{CHUNK_HEIGHT, CHUNK_WIDTH};
use crate::grid::{Grid, chunk_rect};
use crate::ids::LayerId;
use crate::map::Map;
use crate::object::Object;
use crate::rect::Rect;

/// Which cells [`copy_cells`] takes, and where it puts them.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    /// In the grid that is read.
    pub area: Rect,
    /// What is added to the position of each.
    pub shift: (i32, i32),
}

/// Copies cells, empty ones too. A chunk in which nothing differs stays shared with its clones.
///
/// `convert` gets each tile and the cell that it replaces, and gives what to write.
pub fn copy_cells(
    from: &Grid,
    to: &mut Grid,
    Transfer { area, shift: (dx, dy) }: Transfer,
    mut convert: Option<&mut dyn FnMut(Cell, Cell) -> Cell>,
) {
    let moved = |rect: Rect, dx: i32, dy: i32| {
        Rect::spanning(rect.left() + dx..rect.right() + dx, rect.top() + dy..rect.bottom() + dy)
    };
    // Where neither grid has a chunk, both are empty.
    let mut parts: Vec<_> = stored_in(from, area).collect();
    for chunk in stored_in(to, moved(area, dx, dy)) {
        let part = moved(chunk, -dx, -dy);
        if stored_in(from, part).next() != Some(part) {
            parts.push(part);
        }
    }
    let mut new_row = [0; CHUNK_WIDTH as usize];
    let mut old_row = [0; CHUNK_WIDTH as usize];
    let is_verbatim = (dx, dy) == (0, 0) && convert.is_none();
    for chunk in parts {
        let part = chunk.intersection(area);
        if is_verbatim && part == chunk && share_chunk(from, to, chunk) {
            continue;
        }
        let new = &mut new_row[..part.width() as usize];
        let old = &mut old_row[..part.width() as usize];
        for y in part.top()..part.bottom() {
            from.read_row(part.left(), y, new);
            to.read_row(part.left() + dx, y + dy, old);
            if let Some(convert) = &mut convert {
                for (bits, &old) in new.iter_mut().zip(&*old).filter(|(bits, _)| **bits != 0) {
                    *bits = convert(Cell::from_bits(*bits), Cell::from_bits(old)).bits();
                }
            }
            if new != old {
                to.write_row(part.left() + dx, y + dy, new);
            }
        }
    }
}

/// Gives `to` the chunk of `from` itself, unless its own is equal. False if `from` has none there,
/// or `to` has other edges.
fn share_chunk(from: &Grid, to: &mut Grid, cells: Rect) -> bool {
    let column = cells.left().div_euclid(CHUNK_WIDTH);
    let row = cells.top().div_euclid(CHUNK_HEIGHT);
    let Some(band) = from.bands().get(row) else { return false };
    if band.get(column).is_none() || from.extent() != to.extent() {
        return false;
    }
    if to.bands().get(row).and_then(|own| own.get(column)) != band.get(column) {
        to.band_mut(row).share(band, column);
    }
    true
}

/// The whole of each chunk that `grid` has in `area`.
fn stored_in(grid: &Grid, area: Rect) -> impl Iterator<Item = Rect> {
    let numbers =
        |start: i32, end: i32, size: i32| start.div_euclid(size)..(end - 1).div_euclid(size) + 1;
    let bands = grid.bands().range(numbers(area.top(), area.bottom(), CHUNK_HEIGHT));
    bands.flat_map(move |(row, band)| {
        let chunks = band.range(numbers(area.left(), area.right(), CHUNK_WIDTH));
        chunks.map(move |(column, _)| chunk_rect(column, row))
    })
}

/// Adds objects of another state of this map to an object layer, with the handles and ids that they
/// have. The map must have [skipped](skip_object_ids) those, and must not hold them already.
pub fn restore_objects(map: &mut Map, layer: LayerId, objects: Vec<Object>) {
    if !objects.is_empty()
        && let Some(layer) = map.layer_mut(layer)
    {
        let all = layer.objects_mut();
        all.extend(objects);
        all.sort_by_key(Object::id);
    }
}

/// Makes `map` give out no handle or id that `other`, another state of it, has given to an object.
pub fn skip_object_ids(map: &mut Map, other: &Map) {
    map.skip_object_ids_of(other);
}

/// Whether two states of a map agree in all that lies outside their layers and tilesets, and in
/// the order of those.
pub fn have_same_frame(a: &Map, b: &Map) -> bool {
    (Arc::ptr_eq(&a.xml, &b.xml) || a.xml == b.xml)
        && (Arc::ptr_eq(&a.header, &b.header) || a.header == b.header)
}
