//! Making planes from cells.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::{Grid, Rect};

use super::layout::{LayerPlanes, PlaneLayout};
use super::pass::Pass;
use super::planes::Planes;
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, columns, ones, rows, span};
use crate::engine::{Chunk, bits, chunk, chunk_numbers, chunk_rect, each_mut};
use crate::ids::{Id, PlaneId, SlotId, Table};
use crate::vectors::{find_code, find_tiles};

impl Planes {
    /// Makes the planes of `layout`, which come first, and blanks the others. It uses all threads
    /// if `shares_work`.
    pub(super) fn fill(
        &mut self,
        pass: &Pass,
        layout: &PlaneLayout,
        grids: &Table<SlotId, Grid>,
        shares_work: bool,
    ) {
        let source = Source { pass, layout, grids, window: self.window, stride: self.plane_stride };
        let fill = |(words, column): &mut (&mut [u64], i32)| source.fill(*column, words);
        let jobs = self.words.chunks_mut(self.column_stride.max(1)).zip(self.columns.clone());
        if shares_work {
            each_mut(&mut jobs.collect::<Vec<_>>(), |(), job| fill(job));
        } else {
            for mut job in jobs {
                fill(&mut job);
            }
        }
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

/// The words of all planes for some rows of one chunk.
struct Piece<'a> {
    /// From the first of those rows in plane 0 on.
    words: &'a mut [u64],
    /// Words from one plane to the next.
    stride: usize,
    /// Counted in the chunk.
    rows: Range<usize>,
    /// The columns that count.
    mask: u64,
}

impl Source<'_> {
    /// Makes the words of one column of chunks.
    #[inline(never)]
    fn fill(&self, column: i32, words: &mut [u64]) {
        words.fill(0);
        if !chunk_numbers(columns(self.window), WIDTH).contains(&column) {
            return;
        }
        dispatch!(Level::new(), simd => self.fill_with(simd, column, words));
        if self.pass.repeats_edges() {
            self.repeat_edges(column, words);
        }
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&self, simd: S, column: i32, words: &mut [u64]) {
        let Self { pass, window, stride, .. } = *self;
        let real = if pass.repeats_edges() { pass.extent } else { Rect::EVERYWHERE };
        let mask = span(columns(real), column * WIDTH);
        for layer in &self.layout.layers {
            for row in chunk_numbers(rows(window), HEIGHT) {
                // No test passes an empty cell, so without a chunk the words stay zero.
                let Some(chunk) = chunk(&self.grids[layer.slot], column, row) else { continue };
                let needed = chunk_rect(column, row).intersection(window).intersection(real);
                if !needed.is_empty() {
                    let first = needed.top().rem_euclid(HEIGHT) as usize;
                    let rows = first..first + needed.height() as usize;
                    let words = &mut words[(needed.top() - window.top()) as usize..];
                    Piece { words, stride, rows, mask }.enter(simd, layer, chunk);
                }
            }
        }
    }

    /// Enters, for each place outside the map, the cell that it stands for.
    fn repeat_edges(&self, column: i32, words: &mut [u64]) {
        let Self { pass, window, stride, .. } = *self;
        let left = column * WIDTH;
        let needed = span(columns(window), left);
        let beside = needed & !span(columns(pass.extent), left);
        if beside == 0 && pass.extent.covers(Rect::new(0, window.top(), 1, window.height())) {
            return;
        }
        for layer in &self.layout.layers {
            let grid = &self.grids[layer.slot];
            for (row, y) in rows(window).enumerate() {
                let outside = if rows(pass.extent).contains(&y) { beside } else { needed };
                let mut cells =
                    ones(outside).map(|bit| (bit, pass.read(grid, left + bit, y))).peekable();
                // Neighbours are often equal, and are then looked up once.
                while let Some((bit, cell)) = cells.next() {
                    let mut word = 1 << bit;
                    while let Some((bit, _)) = cells.next_if(|next| next.1 == cell) {
                        word |= 1 << bit;
                    }
                    let exclusions = if cell.is_empty() { &[] } else { &layer.exclusions[..] };
                    for plane in exclusions.iter().chain(layer.listing(bits(cell))) {
                        words[plane.index() * stride + row] ^= word;
                    }
                }
            }
        }
    }
}

impl Piece<'_> {
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, layer: &LayerPlanes, chunk: &Chunk) {
        if !layer.exclusions.is_empty() {
            self.toggle(&layer.exclusions, &find_tiles(simd, chunk));
        }
        match chunk {
            Chunk::Narrow(narrow) => {
                for (code, &bits) in narrow.palette().iter().enumerate().skip(1) {
                    let planes = layer.listing(bits);
                    if !planes.is_empty() {
                        self.toggle(planes, &find_code(simd, narrow.codes(), code as u8));
                    }
                }
            }
            // It has too many different cells to search for each.
            Chunk::Wide(cells) => {
                for (row, cells) in cells[self.rows.clone()].iter().enumerate() {
                    for bit in ones(self.mask) {
                        for plane in layer.listing(cells[bit as usize]) {
                            self.words[plane.index() * self.stride + row] ^= 1 << bit;
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn toggle(&mut self, planes: &[PlaneId], found: &Block) {
        for plane in planes {
            let words = &mut self.words[plane.index() * self.stride..][..ROWS];
            if self.rows.len() == ROWS {
                for row in 0..ROWS {
                    words[row] ^= found[row] & self.mask;
                }
            } else {
                for (word, found) in words.iter_mut().zip(&found[self.rows.clone()]) {
                    *word ^= found & self.mask;
                }
            }
        }
    }
}
