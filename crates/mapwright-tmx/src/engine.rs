//! Chunk-level access for `mapwright-automap`, which pins this crate's exact version.
//! Nothing here is part of the public API.
//!
//! A grid is cut into chunks of 64x16 cells, numbered by (column, row), and only chunks that have
//! been written are stored. A [`Band`] is one row of chunks. A cell is handled as its [`bits`],
//! or as a chunk's code for them, so that vector code can compare 64 at once.

use std::ops::Range;
use std::path::Path;

pub use crate::bitmap::bitmap_layers;
pub use crate::grid::chunk::{Brush, CHUNK_HEIGHT, CHUNK_WIDTH, Chunk, CodeRow, Row};
pub use crate::grid::{Band, chunk_rect};
pub use crate::json::scan::syntax_error as json_syntax_error;
pub use crate::map::levels::split_level;
pub use crate::parallel::{each_mut, map_each};
pub use crate::splice::{Transfer, copy_cells, have_same_frame, restore_objects, skip_object_ids};

use crate::cell::Cell;
use crate::grid::Grid;
use crate::ids::TilesetId;
use crate::image::Image;
use crate::map::Map;
use crate::rect::Rect;
use crate::tileset::Tileset;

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

/// A chunk, if it is stored.
#[inline(always)]
pub fn chunk(grid: &Grid, column: i32, row: i32) -> Option<&Chunk> {
    grid.bands().get(row)?.get(column)
}

/// Chunk row `row`, for writing in place.
#[inline(always)]
pub fn band_mut(grid: &mut Grid, row: i32) -> &mut Band {
    grid.band_mut(row)
}

/// Takes chunk row `row` out of the grid, so that another thread can write to it.
pub fn take_band(grid: &mut Grid, row: i32) -> Band {
    match grid.bands().get(row) {
        Some(_) => std::mem::take(band_mut(grid, row)),
        None => Band::default(),
    }
}

/// Puts back what [`take_band`] took.
pub fn put_band(grid: &mut Grid, row: i32, band: Band) {
    if !band.is_empty() {
        *band_mut(grid, row) = band;
    }
}

impl Band {
    /// Gets the chunk in `column` ready for writing `bits`, unless that would erase where there is
    /// no chunk.
    #[inline(always)]
    pub fn brush(&mut self, column: i32, bits: u32) -> Option<Brush<'_>> {
        (bits != 0 || self.get(column).is_some()).then(|| self.entry(column).brush(bits))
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
