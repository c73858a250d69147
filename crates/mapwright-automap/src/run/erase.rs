//! `DeleteTiles`: clearing a stage's outputs wherever its inputs hold something.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::{Grid, Rect};

use crate::bind::stage::BoundStage;
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, columns, rows, runs, span};
use crate::canvas::Canvas;
use crate::engine::{band_mut, chunk, chunk_rect, stored_chunks};
use crate::region::Region;
use crate::vectors::{fill, find_tiles};

/// The cells to clear.
struct EraseMask<'a> {
    /// As they were before the erasing, since a layer can be both input and output.
    inputs: Vec<Grid>,
    /// The cells under the objects of input layers.
    covered: Region,
    reach: &'a Region,
}

pub(super) fn erase(canvas: &mut Canvas, stage: &BoundStage, reach: &Region) {
    let policy = &stage.compiled.policy;
    let footprints =
        stage.input_slots().flat_map(|slot| canvas.objects.footprints(slot, policy.measure));
    let mask = EraseMask {
        inputs: stage.input_slots().map(|slot| canvas.grids[slot].clone()).collect(),
        covered: footprints.flat_map(|footprint| reach.parts_in(footprint.cells())).collect(),
        reach,
    };

    // Objects need the mask as a region, which is costly, and most stages meet none.
    let mut region = None;
    for slot in stage.output_slots() {
        canvas.objects.remove(slot, policy, &mut |footprint| {
            footprint.is_near(reach)
                && footprint.touches(region.get_or_insert_with(|| mask.region()))
        });
    }
    let outputs: Vec<_> = stage.output_slots().collect();
    for (row, column) in
        stored(&mut outputs.iter().map(|&slot| &canvas.grids[slot]), reach.bounds())
    {
        let block = mask.block(column, row);
        for &slot in &outputs {
            let grid = &mut canvas.grids[slot];
            let tiles = occupied(grid, column, row);
            dispatch!(Level::new(), simd => clear(simd, grid, column, row, &block, &tiles));
        }
    }
}

/// The row and column of each chunk that one of `grids` has in `window`, in order.
fn stored(grids: &mut dyn Iterator<Item = &Grid>, window: Rect) -> Vec<(i32, i32)> {
    let mut chunks = Vec::new();
    for grid in grids {
        chunks.extend(stored_chunks(grid, window).map(|(column, row)| (row, column)));
    }
    chunks.sort_unstable();
    chunks.dedup();
    chunks
}

/// A chunk that has no tile under the mask is not written, and so stays shared with the map.
#[inline(always)]
fn clear<S: Simd>(simd: S, grid: &mut Grid, column: i32, row: i32, mask: &Block, tiles: &Block) {
    let mut rows = 0;
    for (y, (mask, tiles)) in mask.iter().zip(tiles).enumerate() {
        rows |= u16::from(mask & tiles != 0) << y;
    }
    if rows != 0
        && let Some(brush) = band_mut(grid, row).brush(column, 0)
    {
        fill(simd, brush, rows, |y| mask[y]);
    }
}

fn occupied(grid: &Grid, column: i32, row: i32) -> Block {
    match chunk(grid, column, row) {
        Some(chunk) => dispatch!(Level::new(), simd => find_tiles(simd, chunk)),
        None => [0; ROWS],
    }
}

fn block_of(region: &Region, chunk: Rect) -> Block {
    let mut block = [0; ROWS];
    for part in region.parts_in(chunk) {
        for y in rows(part) {
            block[(y - chunk.top()) as usize] |= span(columns(part), chunk.left());
        }
    }
    block
}

impl EraseMask<'_> {
    fn block(&self, column: i32, row: i32) -> Block {
        let mut block = block_of(&self.covered, chunk_rect(column, row));
        for grid in &self.inputs {
            for (word, tiles) in block.iter_mut().zip(occupied(grid, column, row)) {
                *word |= tiles;
            }
        }
        for (word, reach) in block.iter_mut().zip(block_of(self.reach, chunk_rect(column, row))) {
            *word &= reach;
        }
        block
    }

    fn region(&self) -> Region {
        let mut cells = self.covered.rects().to_vec();
        for (row, column) in stored(&mut self.inputs.iter(), self.reach.bounds()) {
            for (word, y) in self.block(column, row).into_iter().zip(row * HEIGHT..) {
                cells.extend(runs(word, column * WIDTH, y));
            }
        }
        Region::from_rects(cells)
    }
}
