//! The difference between two states of a map.

use std::sync::Arc;

use mapwright_source::Error;

use crate::cell::Cell;
use crate::codes;
use crate::grid::Grid;
use crate::grid::chunk::Chunk;
use crate::ids::{LayerId, ObjectId, TilesetId};
use crate::layer::Layer;
use crate::map::Map;
use crate::object::Object;
use crate::rect::Rect;

/// What happened to a layer, object or tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It exists only afterwards.
    Added,
    /// It exists only before.
    Removed,
    /// It exists in both, and differs.
    Modified,
}

impl Change {
    fn between<T>(
        before: Option<T>,
        after: Option<T>,
        same: impl Fn(T, T) -> bool,
    ) -> Option<Self> {
        match (before, after) {
            (None, None) => None,
            (None, Some(_)) => Some(Self::Added),
            (Some(_), None) => Some(Self::Removed),
            (Some(before), Some(after)) => (!same(before, after)).then_some(Self::Modified),
        }
    }
}

/// A cell that differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellChange {
    /// The tile layer.
    pub layer: LayerId,
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// What the cell held.
    pub before: Cell,
    /// What it holds now.
    pub after: Cell,
}

/// A map before and after some edits: a list of what changed, and one step of undo.
///
/// The two states share all that is equal, so keeping and comparing them costs in proportion to
/// the edits.
///
/// ```
/// # use mapwright_tmx::{Cell, Changes, Map};
/// let mut map = Map::open("samples/garden.tmx")?;
/// let before = map.clone();
/// map.set_cell(map.find_layer("Ground").unwrap(), 0, 0, Cell::EMPTY);
/// let changes = Changes::between(&before, &map);
/// assert_eq!(changes.cells().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), [(0, 0)]);
/// changes.undo(&mut map)?;
/// assert_eq!(map.to_bytes()?, before.to_bytes()?);
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Changes {
    before: Map,
    after: Map,
    blank: Grid,
}

impl Changes {
    /// Compares two states of one map: `after` must descend from a clone of `before`.
    pub fn between(before: &Map, after: &Map) -> Self {
        Self { before: before.clone(), after: after.clone(), blank: Grid::new(Rect::default()) }
    }

    /// The map as it was.
    pub fn before(&self) -> &Map {
        &self.before
    }

    /// The map as it became.
    pub fn after(&self) -> &Map {
        &self.after
    }

    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        same(&self.before.xml, &self.after.xml)
            && same(&self.before.header, &self.after.header)
            && self.layers().next().is_none()
            && self.tilesets().next().is_none()
            && self.objects().next().is_none()
            && self.cells().next().is_none()
    }

    /// The layers that the two states do not share.
    fn layer_pairs(&self) -> impl Iterator<Item = (LayerId, Option<&Layer>, Option<&Layer>)> {
        let ids = (0..self.before.layer_handles().max(self.after.layer_handles())).map(LayerId);
        ids.map(|id| (id, self.before.layer(id), self.after.layer(id)))
            .filter(|(_, a, b)| !a.zip(*b).is_some_and(|(a, b)| std::ptr::eq(a, b)))
    }

    fn chunk_pairs(&self) -> impl Iterator<Item = (LayerId, Rect, &Chunk, &Chunk)> {
        self.layer_pairs().flat_map(|(id, before, after)| {
            let [a, b] =
                [before, after].map(|layer| layer.and_then(Layer::tiles).unwrap_or(&self.blank));
            a.differences(b).map(move |(area, a, b)| (id, area, a, b))
        })
    }

    /// The cells that differ, layer by layer, including those of added and removed layers.
    pub fn cells(&self) -> impl Iterator<Item = CellChange> {
        self.chunk_pairs().flat_map(|(layer, area, a, b)| {
            a.differences(b).map(move |(x, y)| CellChange {
                layer,
                x: area.left() + x as i32,
                y: area.top() + y as i32,
                before: Cell::from_bits(a.get(x, y)),
                after: Cell::from_bits(b.get(x, y)),
            })
        })
    }

    /// The number of [`cells`](Self::cells), counted much faster.
    pub fn cell_count(&self) -> u64 {
        self.chunk_pairs().map(|(_, _, a, b)| u64::from(a.count_differences(b))).sum()
    }

    /// The objects that differ. Look them up in [`before`](Self::before) and [`after`](Self::after).
    pub fn objects(&self) -> impl Iterator<Item = (LayerId, ObjectId, Change)> {
        self.layer_pairs().flat_map(|(layer, before, after)| {
            let [a, b] = [before, after].map(|layer| layer.map_or(&[][..], Layer::objects));
            let (a, b) = if std::ptr::eq(a, b) { (&[][..], &[][..]) } else { (a, b) };
            let (mut a, mut b) = (a.iter().peekable(), b.iter().peekable());
            let pairs = std::iter::from_fn(move || {
                let id =
                    [a.peek(), b.peek()].into_iter().flatten().map(|object| object.id).min()?;
                Some((id, a.next_if(|object| object.id == id), b.next_if(|object| object.id == id)))
            });
            pairs.filter_map(move |(id, a, b)| {
                Some((layer, id, Change::between(a, b, same_object)?))
            })
        })
    }

    /// The layers that were added or removed, or whose name, attributes or properties differ.
    pub fn layers(&self) -> impl Iterator<Item = (LayerId, Change)> {
        self.layer_pairs().filter_map(|(id, before, after)| {
            let alike = |a: &Layer, b: &Layer| {
                same(&a.xml, &b.xml) && a.parent == b.parent && a.encoding() == b.encoding()
            };
            Some((id, Change::between(before, after, alike)?))
        })
    }

    /// The tilesets that differ.
    pub fn tilesets(&self) -> impl Iterator<Item = (TilesetId, Change)> {
        let (a, b) = (&self.before.tilesets, &self.after.tilesets);
        let count = if Arc::ptr_eq(a, b) { 0 } else { a.len().max(b.len()) };
        (0..count).filter_map(TilesetId::new).filter_map(|id| {
            Some((id, Change::between(self.before.entry(id), self.after.entry(id), |a, b| a == b)?))
        })
    }

    /// Returns `map` to the state before.
    ///
    /// # Errors
    ///
    /// `map-changed`, changing nothing, if `map` has been edited since: undo the later edits first.
    pub fn undo(&self, map: &mut Map) -> Result<(), Error> {
        step(map, &self.after, &self.before, "undo")
    }

    /// Repeats the changes.
    ///
    /// # Errors
    ///
    /// `map-changed`, changing nothing, unless `map` is in the state before.
    pub fn redo(&self, map: &mut Map) -> Result<(), Error> {
        step(map, &self.before, &self.after, "redo")
    }
}

fn step(map: &mut Map, from: &Map, to: &Map, verb: &str) -> Result<(), Error> {
    if !Changes::between(from, map).is_empty() {
        let message = format!("cannot {verb}: the map has other changes, which would be lost");
        return Err(Error::new(codes::MAP_CHANGED, message));
    }
    *map = to.clone();
    Ok(())
}

fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

fn same_object(a: &Object, b: &Object) -> bool {
    let bits = |(x, y): (f64, f64)| (x.to_bits(), y.to_bits());
    bits(a.position) == bits(b.position) && a.cell == b.cell && same(&a.xml, &b.xml)
}
