//! Bit planes over a window of the map.
//!
//! Words run down the columns: the next word in memory is the same 64 cells one row lower. A
//! vector then covers a compact block of the map, which terrain often rules out as a whole, and a
//! shift by any number of rows is only an offset.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::{Grid, Rect};

use super::layout::PlaneLayout;
use super::pass::Pass;
use crate::bits::{HEIGHT, ROWS, WIDTH, columns, ones, rows, span};
use crate::engine::{Rows, bits, chunk, chunk_numbers, chunk_rect, each_mut};
use crate::ids::{PlaneId, SlotId, Table};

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
        (chunk_numbers(columns(window), WIDTH).len() as u64 + 2)
            * (u64::from(window.height()) + ROWS as u64)
    }

    /// Makes the planes of `layout` for `window`, on all threads if `shares_work`.
    pub(super) fn build(
        &mut self,
        pass: &Pass,
        layout: &PlaneLayout,
        grids: &Table<SlotId, Grid>,
        window: Rect,
        shares_work: bool,
    ) {
        let inside = chunk_numbers(columns(window), WIDTH);
        self.window = window;
        self.first_column = inside.start - 1;
        self.plane_stride = window.height() as usize + ROWS;
        self.column_stride = self.plane_stride * layout.count();
        self.words.clear();
        self.words.resize(self.column_stride * (inside.len() + 2), 0);
        let source = Source { pass, layout, grids, window, stride: self.plane_stride };
        let fill = |(words, column): &mut (&mut [u64], i32)| source.fill(*column, words);
        let jobs = self.words.chunks_mut(self.column_stride.max(1)).skip(1).zip(inside);
        if shares_work {
            each_mut(&mut jobs.collect::<Vec<_>>(), |(), job| fill(job));
        } else {
            for mut job in jobs {
                fill(&mut job);
            }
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
    pub(super) fn count_bits(&self) -> Table<PlaneId, u64> {
        let mut counts = vec![0; self.column_stride / self.plane_stride];
        for column in self.words.chunks(self.column_stride.max(1)) {
            for (count, plane) in counts.iter_mut().zip(column.chunks(self.plane_stride)) {
                *count += plane.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            }
        }
        counts.into()
    }
}

/// What planes are made from.
struct Source<'a> {
    pass: &'a Pass<'a>,
    layout: &'a PlaneLayout,
    grids: &'a Table<SlotId, Grid>,
    window: Rect,
    stride: usize,
}

impl Source<'_> {
    /// Makes the words of one column of chunks.
    #[inline(never)]
    fn fill(&self, column: i32, words: &mut [u64]) {
        dispatch!(Level::new(), simd => self.fill_with(simd, column, words));
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&self, simd: S, column: i32, words: &mut [u64]) {
        let Self { pass, window, stride, .. } = *self;
        for layer in &self.layout.layers {
            let grid = &self.grids[layer.slot];
            for row in chunk_numbers(rows(window), HEIGHT) {
                let needed = chunk_rect(column, row).intersection(window);
                let stored = chunk(grid, column, row);
                let patched;
                let cells = match stored {
                    _ if pass.repeats_edges() && !pass.extent.covers(needed) => {
                        patched = with_repeated_edges(pass, grid, stored, needed);
                        &patched
                    }
                    Some(cells) => cells,
                    // No test passes an empty cell, so the words stay zero.
                    None => continue,
                };
                let cells =
                    &cells[needed.top().rem_euclid(HEIGHT) as usize..][..needed.height() as usize];
                layer.enter(
                    simd,
                    cells,
                    &mut words[(needed.top() - window.top()) as usize..],
                    stride,
                );
            }
        }
    }
}

/// A chunk in which the `needed` cells outside the map are those that they stand for.
#[inline(never)]
fn with_repeated_edges(pass: &Pass, grid: &Grid, stored: Option<&Rows>, needed: Rect) -> Rows {
    let mut cells = stored.copied().unwrap_or([[0; WIDTH as usize]; ROWS]);
    let left = needed.left();
    for y in rows(needed) {
        let inside = if rows(pass.extent).contains(&y) { columns(pass.extent) } else { 0..0 };
        let row = &mut cells[y.rem_euclid(HEIGHT) as usize];
        for x in ones(span(columns(needed), left) & !span(inside, left)).map(|bit| left + bit) {
            row[x.rem_euclid(WIDTH) as usize] = bits(pass.read(grid, x, y));
        }
    }
    cells
}
