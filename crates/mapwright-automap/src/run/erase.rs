//! `DeleteTiles`: clearing a stage's outputs wherever its inputs hold something.

use std::collections::BTreeSet;

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::{Grid, Rect};

use super::Canvas;
use crate::bind::BoundStage;
use crate::matcher::bits::{
    Block, HEIGHT, ROWS, WIDTH, chunk_rect, chunks, columns, equal, fill, rows, runs, span,
};
use crate::region::Region;

/// The cells to clear.
struct Doomed<'a> {
    inputs: Vec<Grid>,
    /// The cells under the objects of input layers.
    covered: Region,
    reach: &'a Region,
}

pub(super) fn erase(canvas: &mut Canvas, stage: &BoundStage, reach: &Region) {
    let measure = stage.program.policy.measure;
    let covered = stage
        .input_slots()
        .flat_map(|slot| canvas.objects.footprints(slot, measure))
        .map(|one| one.cells());
    let covered = covered.flat_map(|cells| reach.parts_in(cells)).collect();
    let doomed = Doomed {
        inputs: stage.input_slots().map(|slot| canvas.grids[slot].clone()).collect(),
        covered,
        reach,
    };

    let mut region = None;
    for slot in stage.output_slots() {
        canvas.objects.remove(slot, &stage.program.policy, |footprint| {
            footprint.touches(reach)
                && footprint.touches(region.get_or_insert_with(|| doomed.region()))
        });
    }
    let outputs: Vec<_> = stage.output_slots().collect();
    let places = stored(outputs.iter().map(|&slot| &canvas.grids[slot]), reach.bounds());
    dispatch!(Level::new(), simd => clear(simd, &doomed, &places, &outputs, &mut canvas.grids));
}

/// The row and column of each chunk that one of `grids` has in `window`.
fn stored<'a>(grids: impl Iterator<Item = &'a Grid>, window: Rect) -> BTreeSet<(i32, i32)> {
    let strips = grids.flat_map(|grid| grid.__strips().range(chunks(rows(window), HEIGHT)));
    strips
        .flat_map(|(row, strip)| {
            strip.range(chunks(columns(window), WIDTH)).map(move |(column, _)| (row, column))
        })
        .collect()
}

#[inline(always)]
fn clear<S: Simd>(
    simd: S,
    doomed: &Doomed,
    places: &BTreeSet<(i32, i32)>,
    outputs: &[usize],
    grids: &mut [Grid],
) {
    for &(row, column) in places {
        let block = doomed.block(simd, column, row);
        for &slot in outputs {
            let tiles = occupied(simd, &grids[slot], column, row);
            for (y, (doomed, tiles)) in block
                .iter()
                .zip(tiles)
                .enumerate()
                .filter(|(_, (doomed, tiles))| *doomed & tiles != 0)
            {
                fill(
                    simd,
                    grids[slot].__strips_mut().make_mut(row),
                    column,
                    y as i32,
                    doomed & tiles,
                    0,
                );
            }
        }
    }
}

#[inline(always)]
fn occupied<S: Simd>(simd: S, grid: &Grid, column: i32, row: i32) -> Block {
    let mut block = [0; ROWS];
    if let Some(chunk) = grid.__strips().get(row).and_then(|strip| strip.get(column)) {
        for (word, cells) in block.iter_mut().zip(&chunk.0) {
            *word = !equal(simd, cells, 0);
        }
    }
    block
}

fn block_of(region: &Region, chunk: Rect) -> Block {
    let mut block = [0; ROWS];
    for part in region.parts_in(chunk) {
        rows(part)
            .for_each(|y| block[(y - chunk.top()) as usize] |= span(columns(part), chunk.left()));
    }
    block
}

impl Doomed<'_> {
    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, column: i32, row: i32) -> Block {
        let mut block = block_of(&self.covered, chunk_rect(column, row));
        for grid in &self.inputs {
            block
                .iter_mut()
                .zip(occupied(simd, grid, column, row))
                .for_each(|(word, tiles)| *word |= tiles);
        }
        block
            .iter_mut()
            .zip(block_of(self.reach, chunk_rect(column, row)))
            .for_each(|(word, reach)| *word &= reach);
        block
    }

    fn region(&self) -> Region {
        let cells = stored(self.inputs.iter(), self.reach.bounds()).into_iter().flat_map(
            |(row, column)| {
                let block = dispatch!(Level::new(), simd => self.block(simd, column, row));
                block
                    .into_iter()
                    .zip(row * HEIGHT..)
                    .flat_map(move |(word, y)| runs(word, column * WIDTH, y))
            },
        );
        self.covered.union(cells)
    }
}
