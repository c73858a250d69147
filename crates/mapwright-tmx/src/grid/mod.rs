//! The cells of a tile layer.

pub(crate) mod chunk;
mod storage;

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use triomphe::Arc;

use chunk::{CHUNK_HEIGHT, CHUNK_WIDTH, Chunk};
use storage::Sparse;

use crate::cell::Cell;
use crate::rect::Rect;

/// A row of chunks, by column number. Its writes are not cut to the extent of any grid.
pub type Band = Sparse<Chunk>;

static NO_CHUNKS: LazyLock<Arc<Band>> = LazyLock::new(Arc::default);

/// The cells of a tile layer, stored sparsely: empty space costs nothing.
///
/// Cells outside the [extent](Self::extent) read as empty, and writes to them are dropped.
///
/// ```
/// use mapwright_tmx::{Cell, Grid, Rect, TilesetId};
///
/// let mut grid = Grid::new(Rect::new(0, 0, 8, 8));
/// grid.fill(Rect::new(6, 6, 4, 4), Cell::new(TilesetId::new(0).unwrap(), 5));
/// assert_eq!(grid.bounds(), Rect::new(6, 6, 2, 2));
/// ```
#[derive(Clone)]
pub struct Grid {
    extent: Rect,
    bands: Arc<Sparse<Arc<Band>>>,
}

/// The chunk number and the index within that chunk, along one axis.
#[inline]
fn split(coordinate: i32, size: i32) -> (i32, usize) {
    (coordinate.div_euclid(size), coordinate.rem_euclid(size) as usize)
}

/// The cells of the chunk with these numbers.
#[inline]
pub fn chunk_rect(column: i32, row: i32) -> Rect {
    Rect::new(column * CHUNK_WIDTH, row * CHUNK_HEIGHT, CHUNK_WIDTH as u32, CHUNK_HEIGHT as u32)
}

/// Cuts columns at chunk borders: the chunk's number, the part of its row, and the first x.
fn pieces(columns: Range<i32>) -> impl Iterator<Item = (i32, Range<usize>, i32)> {
    let mut x = columns.start;
    std::iter::from_fn(move || {
        let (column, from) = split(x, CHUNK_WIDTH);
        let length = (columns.end - x).min(CHUNK_WIDTH - from as i32);
        x += length;
        (length > 0).then(|| (column, from..from + length as usize, x - length))
    })
}

impl Grid {
    /// An empty grid. [`Rect::EVERYWHERE`] makes it infinite.
    pub fn new(extent: Rect) -> Self {
        Self { extent, bands: Arc::default() }
    }

    /// The cells that can hold a tile.
    pub fn extent(&self) -> Rect {
        self.extent
    }

    /// The cell at (`x`, `y`).
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Cell {
        let ((column, dx), (row, dy)) = (split(x, CHUNK_WIDTH), split(y, CHUNK_HEIGHT));
        let chunk = self.bands.get(row).and_then(|band| band.get(column));
        chunk.map_or(Cell::EMPTY, |chunk| Cell::from_bits(chunk.get(dx, dy)))
    }

    /// Changes the cell at (`x`, `y`).
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) {
        if self.extent.contains(x, y) && self.get(x, y) != cell {
            let ((column, dx), (row, dy)) = (split(x, CHUNK_WIDTH), split(y, CHUNK_HEIGHT));
            self.band_mut(row).entry(column).set(dx, dy, cell.bits());
        }
    }

    /// Sets every cell of `area`.
    pub fn fill(&mut self, area: Rect, cell: Cell) {
        let limit = if cell.is_empty() { self.bounds() } else { self.extent };
        let area = area.intersection(limit);
        let row = vec![cell.bits(); area.width() as usize];
        for y in area.top()..area.bottom() {
            self.write_row(area.left(), y, &row);
        }
    }

    /// The cells that are not empty, as (x, y, cell), chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        self.chunks().flat_map(|(area, chunk)| {
            chunk.differences(Chunk::empty()).map(move |(x, y)| {
                (area.left() + x as i32, area.top() + y as i32, Cell::from_bits(chunk.get(x, y)))
            })
        })
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The smallest rectangle around the cells that are not empty.
    pub fn bounds(&self) -> Rect {
        let mut bounds = Rect::default();
        for (area, chunk) in self.chunks() {
            if bounds.covers(area) {
                continue;
            }
            for (row, y) in (area.top()..area.bottom()).enumerate() {
                let tiles = chunk.tiles_in(row);
                if tiles != 0 {
                    let left = area.left() + tiles.trailing_zeros() as i32;
                    let right = area.right() - tiles.leading_zeros() as i32;
                    bounds = bounds.enclosing(Rect::spanning(left..right, y..y + 1));
                }
            }
        }
        bounds
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = (Rect, &Chunk)> {
        self.bands.iter().flat_map(|(row, band)| {
            band.iter().map(move |(column, chunk)| (chunk_rect(column, row), chunk))
        })
    }

    /// The chunks that `self` and `other` do not share, and what each has there.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Rect, &'a Chunk, &'a Chunk)> {
        let is_shared = Arc::ptr_eq(&self.bands, &other.bands);
        let bands = (!is_shared).then(|| self.bands.differences(&other.bands));
        bands.into_iter().flatten().flat_map(|(row, a, b)| {
            let chunks = a.unwrap_or(&NO_CHUNKS).differences(b.unwrap_or(&NO_CHUNKS));
            chunks.map(move |(column, a, b)| {
                (chunk_rect(column, row), a.unwrap_or(Chunk::empty()), b.unwrap_or(Chunk::empty()))
            })
        })
    }

    /// Copies the bits of the cells from (`x`, `y`) rightwards into `out`.
    pub(crate) fn read_row(&self, x: i32, y: i32, out: &mut [u32]) {
        self.read_row_as(x, y, out, |bits| bits);
    }

    /// The same, with each cell's bits converted.
    pub(crate) fn read_row_as<T: Copy>(
        &self,
        x: i32,
        y: i32,
        out: &mut [T],
        convert: impl Fn(u32) -> T + Copy,
    ) {
        let (row, dy) = split(y, CHUNK_HEIGHT);
        let band = self.bands.get(row).unwrap_or(&NO_CHUNKS);
        for (column, part, start) in pieces(x..x + out.len() as i32) {
            let out = &mut out[(start - x) as usize..][..part.len()];
            match band.get(column) {
                Some(chunk) => chunk.read(part, dy, out, convert),
                None => out.fill(convert(0)),
            }
        }
    }

    /// Sets the cells from (`x`, `y`) rightwards.
    pub(crate) fn write_row(&mut self, x: i32, y: i32, bits: &[u32]) {
        let inside = Rect::new(x, y, bits.len() as u32, 1).intersection(self.extent);
        let (row, dy) = split(y, CHUNK_HEIGHT);
        for (column, part, start) in pieces(inside.left()..inside.right()) {
            let new = &bits[(start - x) as usize..][..part.len()];
            if any(new) || self.bands.get(row).is_some_and(|band| band.get(column).is_some()) {
                self.band_mut(row).entry(column).write(part.start, dy, new);
            }
        }
    }

    /// The same cells, as far as they lie in `extent`.
    pub(crate) fn cut_to(&self, extent: Rect) -> Self {
        if extent.covers(self.bounds()) {
            return Self { extent, bands: self.bands.clone() };
        }
        let mut cut = Self::new(extent);
        for (area, chunk) in self.chunks() {
            for (row, y) in (area.top()..area.bottom()).enumerate() {
                cut.write_row(area.left(), y, &chunk.row(row));
            }
        }
        cut
    }

    #[inline]
    pub(crate) fn bands(&self) -> &Sparse<Arc<Band>> {
        &self.bands
    }

    #[inline]
    pub(crate) fn band_mut(&mut self, row: i32) -> &mut Band {
        Arc::make_mut(Arc::make_mut(&mut self.bands).entry(row))
    }
}

/// Without an early exit, so that it compiles to vector code.
pub(crate) fn any(bits: &[u32]) -> bool {
    bits.iter().fold(0, |all, &bits| all | bits) != 0
}

/// Grids are equal if their cells are, whatever their extents.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.differences(other).all(|(_, a, b)| a == b)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
