//! Chunk-level access for `mapwright-automap`, which pins this crate's exact version.
//! Nothing here is part of the public API.
//!
//! A grid is cut into chunks of 64x16 cells, numbered by (column, row), and only chunks that have
//! been written are stored. A [`Band`] is one row of chunks. A cell is handled as its [`bits`],
//! so that vector code can compare 64 of them at once.

use std::ops::Range;
use std::path::Path;

pub use crate::bitmap::bitmap_layers;
pub use crate::grid::chunk_rect;
pub use crate::grid::storage::{Band, CHUNK_HEIGHT, CHUNK_WIDTH, Row};
pub use crate::json::scan::syntax_error as json_syntax_error;
pub use crate::map::levels::split_level;
pub use crate::parallel::{each_mut, map_each};
pub use crate::splice::{Transfer, copy_cells, have_same_frame, restore_objects, skip_object_ids};

use crate::cell::Cell;
use crate::grid::Grid;
use crate::grid::storage::Chunk;
use crate::ids::TilesetId;
use crate::image::Image;
use crate::map::Map;
use crate::rect::Rect;
use crate::tileset::Tileset;

/// The cells of a chunk, row by row.
pub type Rows = [Row; CHUNK_HEIGHT as usize];

/// What stands for a cell in a [`Row`]. An empty cell is 0.
#[inline(always)]
pub const fn bits(cell: Cell) -> u32 {
    cell.bits()
}

/// The numbers of the chunks of length `size` that hold `cells`.
#[inline(always)]
pub fn chunk_numbers(cells: Range<i32>, size: i32) -> Range<i32> {
    if cells.is_empty() {
        return 0..0;
    }
    cells.start.div_euclid(size)..(cells.end - 1).div_euclid(size) + 1
}

/// The (column, row) of each stored chunk that overlaps `window`, row by row.
#[inline]
pub fn stored_chunks(grid: &Grid, window: Rect) -> impl Iterator<Item = (i32, i32)> {
    let rows = chunk_numbers(window.top()..window.bottom(), CHUNK_HEIGHT);
    grid.bands().range(rows).flat_map(move |(row, band)| {
        let columns = chunk_numbers(window.left()..window.right(), CHUNK_WIDTH);
        band.range(columns).map(move |(column, _)| (column, row))
    })
}

/// The cells of a chunk, if it is stored.
#[inline(always)]
pub fn chunk(grid: &Grid, column: i32, row: i32) -> Option<&Rows> {
    Some(&grid.bands().get(row)?.get(column)?.0)
}

/// The 64 cells that chunk column `column` has in the row of cells `y`.
#[inline(always)]
pub fn row(grid: &Grid, column: i32, y: i32) -> &Row {
    let rows = chunk(grid, column, y.div_euclid(CHUNK_HEIGHT)).unwrap_or(&Chunk::EMPTY.0);
    &rows[y.rem_euclid(CHUNK_HEIGHT) as usize]
}

/// Whether the grid has a band for chunk row `row`. Without one, there is nothing to erase.
#[inline(always)]
pub fn has_band(grid: &Grid, row: i32) -> bool {
    grid.bands().get(row).is_some()
}

/// Chunk row `row`, for writing in place.
#[inline(always)]
pub fn band_mut(grid: &mut Grid, row: i32) -> &mut Band {
    grid.bands_mut().make_mut(row)
}

/// Takes chunk row `row` out of the grid, so that another thread can write to it.
pub fn take_band(grid: &mut Grid, row: i32) -> Band {
    if has_band(grid, row) { std::mem::take(band_mut(grid, row)) } else { Band::default() }
}

/// Puts back what [`take_band`] took.
pub fn put_band(grid: &mut Grid, row: i32, band: Band) {
    if !band.is_empty() {
        *band_mut(grid, row) = band;
    }
}

impl Band {
    /// Writes `bits` to the cells that `mask` picks in chunk column `column` and the row of cells
    /// `y`. Bit 0 is the leftmost cell. It is quickest for masks with few runs.
    #[inline]
    pub fn fill(&mut self, column: i32, y: i32, mask: u64, bits: u32) {
        self.fill_with(column, y, mask, bits, |row| {
            let mut rest = mask;
            while rest != 0 {
                let start = rest.trailing_zeros() as usize;
                row[start..][..(rest >> start).trailing_ones() as usize].fill(bits);
                // Adding the lowest bit carries through the lowest run, and so clears it.
                rest &= rest.wrapping_add(1 << start);
            }
        });
    }

    /// Like [`fill`](Self::fill), but leaves a mask of more than two cells to `blend`, which has
    /// the caller's vector instructions.
    #[inline(always)]
    pub fn fill_with(
        &mut self,
        column: i32,
        y: i32,
        mask: u64,
        bits: u32,
        blend: impl FnOnce(&mut Row),
    ) {
        if mask == 0 || (bits == 0 && self.get(column).is_none()) {
            return;
        }
        let row = &mut self.make_mut(column).0[y.rem_euclid(CHUNK_HEIGHT) as usize];
        let without_lowest = mask & (mask - 1);
        if without_lowest & without_lowest.wrapping_sub(1) == 0 {
            // These stores touch less memory than vectors would, and need not wait for a load.
            row[mask.trailing_zeros() as usize % 64] = bits;
            row[mask.ilog2() as usize] = bits;
        } else {
            blend(row);
        }
    }
}

/// The handles that the map would give to further tilesets, in order.
pub fn free_tileset_ids(map: &Map) -> impl Iterator<Item = TilesetId> {
    map.free_tileset_ids()
}

/// Adds a tileset under one of the [`free_tileset_ids`], which cells may use already.
pub fn add_tileset_as(map: &mut Map, id: TilesetId, tileset: &Tileset) {
    map.add_tileset_as(id, tileset);
}

/// The [identity](mapwright_source::Files::identity) of the map's file.
pub fn map_identity(map: &Map) -> &Path {
    &map.header.base.identity
}

/// The identity of an external tileset's file.
pub fn tileset_identity(tileset: &Tileset) -> Option<&Path> {
    tileset.identity()
}

/// The identity of an image's file. That of an image named in code is relative, like its path.
pub fn image_identity(image: &Image) -> Option<&Path> {
    image.identity.as_deref()
}

/// Makes a map without ids, as old Tiled wrote them, number the objects that are added to it.
pub fn number_new_objects(map: &mut Map) {
    map.number_new_objects();
}
