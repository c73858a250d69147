//! Bit planes over a window of the map.
//!
//! Words run down the columns: the next word in memory is the same 64 cells one row lower. A
//! vector then covers a compact block of the map, which terrain often rules out as a whole, and a
//! shift by any number of rows is only an offset.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::__engine::{Chunk, each_mut};
use mapwright_tmx::{Grid, Rect};

use super::Pass;
use super::bits::{HEIGHT, ROWS, WIDTH, chunk_rect, chunks, columns, ones, rows, span};
use super::recipe::Recipe;

#[derive(Default)]
pub(super) struct Planes {
    /// By column of words, then plane, then row.
    pub words: Vec<u64>,
    pub window: Rect,
    /// The chunk column of the first words. One blank column lies on each side of the window.
    first_column: i32,
    /// Words from one plane to the next. A block of blank rows lies below the window.
    pub plane_stride: usize,
    pub column_stride: usize,
}

impl Planes {
    /// The words that one plane over `window` takes.
    pub(super) fn words_per_plane(window: Rect) -> u64 {
        (chunks(columns(window), WIDTH).len() as u64 + 2)
            * (u64::from(window.height()) + ROWS as u64)
    }

    /// Makes the planes of `recipe` for `window`, on all threads if `shares_work`.
    pub(super) fn build(
        &mut self,
        pass: &Pass,
        recipe: &Recipe,
        grids: &[Grid],
        window: Rect,
        shares_work: bool,
    ) {
        let inside = chunks(columns(window), WIDTH);
        self.window = window;
        self.first_column = inside.start - 1;
        self.plane_stride = window.height() as usize + ROWS;
        self.column_stride = self.plane_stride * recipe.count();
        self.words.clear();
        self.words.resize(self.column_stride * (inside.len() + 2), 0);
        let stride = self.plane_stride;
        let fill = |(words, column): &mut (&mut [u64], i32)| {
            dispatch!(Level::new(), simd => fill_column(simd, pass, recipe, grids, window, *column, words, stride));
        };
        let jobs = self.words.chunks_mut(self.column_stride.max(1)).skip(1).zip(inside);
        if shares_work {
            each_mut(&mut jobs.collect::<Vec<_>>(), |(), job| fill(job));
        } else {
            jobs.for_each(|mut job| fill(&mut job));
        }
    }

    /// Where plane 0 has the word of this chunk column and row.
    #[inline(always)]
    pub(super) fn index(&self, column: i32, y: i32) -> usize {
        (column - self.first_column) as usize * self.column_stride
            + (y - self.window.top()) as usize
    }

    /// Counts the set bits of each plane.
    #[inline(always)]
    pub(super) fn count_bits(&self, counts: &mut Vec<u64>) {
        counts.clear();
        counts.resize(self.column_stride / self.plane_stride, 0);
        for column in self.words.chunks(self.column_stride.max(1)) {
            for (count, plane) in counts.iter_mut().zip(column.chunks(self.plane_stride)) {
                *count += plane.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            }
        }
    }
}

#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "one column's share of `Planes::build`")]
fn fill_column<S: Simd>(
    simd: S,
    pass: &Pass,
    recipe: &Recipe,
    grids: &[Grid],
    window: Rect,
    column: i32,
    words: &mut [u64],
    stride: usize,
) {
    for layer in &recipe.layers {
        let grid = &grids[layer.slot];
        for row in chunks(rows(window), HEIGHT) {
            let needed = chunk_rect(column, row).intersection(window);
            let stored = grid.__strips().get(row).and_then(|strip| strip.get(column));
            let patched;
            let chunk = match stored {
                _ if pass.mirrors() && !pass.extent.covers(needed) => {
                    patched = with_mirrored_cells(pass, grid, stored, needed);
                    &patched
                }
                Some(chunk) => chunk,
                None => continue,
            };
            let cells =
                &chunk.0[needed.top().rem_euclid(HEIGHT) as usize..][..needed.height() as usize];
            layer.enter(simd, cells, &mut words[(needed.top() - window.top()) as usize..], stride);
        }
    }
}

/// A chunk in which the `needed` cells outside the map are those that they stand for.
fn with_mirrored_cells(pass: &Pass, grid: &Grid, stored: Option<&Chunk>, needed: Rect) -> Chunk {
    let mut chunk = stored.cloned().unwrap_or_default();
    for y in rows(needed) {
        let inside = if rows(pass.extent).contains(&y) { columns(pass.extent) } else { 0..0 };
        let (left, row) = (needed.left(), &mut chunk.0[y.rem_euclid(HEIGHT) as usize]);
        for x in ones(span(columns(needed), left) & !span(inside, left)).map(|bit| left + bit) {
            row[x.rem_euclid(WIDTH) as usize] = pass.read(grid, x, y).__bits();
        }
    }
    chunk
}
