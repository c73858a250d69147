//! Bit planes over a window of the map.
//!
//! Words run down the columns: the next word in memory is the same 64 cells one row lower. A
//! vector then covers a compact block of the map, which terrain often rules out as a whole, and a
//! shift by any number of rows is only an offset.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::{Grid, Rect};

use super::layout::{LayerPlanes, PlaneLayout};
use super::pass::Pass;
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, columns, ones, rows, span, straddling};
use crate::engine::{Chunk, bits, chunk, chunk_numbers, chunk_rect, each_mut};
use crate::ids::{Id, PlaneId, SlotId, Table};
use crate::vectors::{find_code, find_tiles};

#[derive(Default)]
pub(super) struct Planes {
    /// By column of words, then plane, then row.
    pub words: Vec<u64>,
    pub window: Rect,
    /// The chunk columns that have words. One blank column lies on each side of the window.
    pub columns: Range<i32>,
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

    /// Takes the shape of `count` planes over `window`. They mean nothing until they are filled.
    pub(super) fn resize(&mut self, window: Rect, count: usize) {
        let inside = chunk_numbers(columns(window), WIDTH);
        self.window = window;
        self.columns = inside.start - 1..inside.end + 1;
        // Whole cache lines, so that all planes are aligned alike.
        self.plane_stride = (window.height() as usize).next_multiple_of(8) + ROWS;
        self.column_stride = self.plane_stride * count;
        let length = self.column_stride * self.columns.len();
        if self.words.len() < length {
            // The system gives such memory only as it is touched, which threads can then share.
            self.words = vec![0; length];
        }
    }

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

    /// Where plane 0 has the word of this chunk column and row.
    #[inline(always)]
    pub(super) fn index(&self, column: i32, y: i32) -> usize {
        (column - self.columns.start) as usize * self.column_stride
            + (y - self.window.top()) as usize
    }

    /// The XOR of some planes, `shift` cells to the right of the word at an [`index`](Self::index).
    #[inline(always)]
    pub(super) fn shifted_word(&self, parts: &[PlaneId], index: usize, shift: u32) -> u64 {
        let (mut left, mut right) = (0, 0);
        for part in parts {
            let index = index + part.index() * self.plane_stride;
            left ^= self.words[index];
            right ^= self.words[index + self.column_stride];
        }
        straddling(left, right, shift)
    }

    /// The XOR of some planes, in the word at `index` and those below it.
    #[inline(always)]
    fn block(&self, parts: &[PlaneId], index: usize) -> Block {
        let mut block = [0; ROWS];
        for part in parts {
            let words = &self.words[index + part.index() * self.plane_stride..][..ROWS];
            for row in 0..ROWS {
                block[row] ^= words[row];
            }
        }
        block
    }

    /// The same, `shift` cells further right.
    #[inline(always)]
    pub(super) fn shifted_block(&self, parts: &[PlaneId], index: usize, shift: u32) -> Block {
        let mut block = self.block(parts, index);
        if shift != 0 {
            let right = self.block(parts, index + self.column_stride);
            for row in 0..ROWS {
                block[row] = straddling(block[row], right[row], shift);
            }
        }
        block
    }

    /// Makes `plane` the XOR of `parts`, as it is `shift` cells further right.
    #[inline(always)]
    pub(super) fn make_shifted(&mut self, plane: PlaneId, parts: &[PlaneId], shift: u32) {
        for top in (0..self.window.height() as usize).step_by(ROWS) {
            let mut left = [0; ROWS];
            for column in 0..self.columns.len() - 1 {
                let index = column * self.column_stride + top;
                let right = self.block(parts, index + self.column_stride);
                let words = &mut self.words[index + plane.index() * self.plane_stride..][..ROWS];
                for row in 0..ROWS {
                    words[row] = straddling(left[row], right[row], shift);
                }
                left = right;
            }
        }
    }

    /// Counts the set bits of each of the first `count` planes.
    #[inline(always)]
    pub(super) fn count_bits(&self, count: usize) -> Table<PlaneId, u64> {
        let mut counts = vec![0; count];
        let inside = self.words.chunks(self.column_stride.max(1)).take(self.columns.len() - 1);
        for column in inside.skip(1) {
            for (count, plane) in counts.iter_mut().zip(column.chunks(self.plane_stride)) {
                for word in &plane[..self.plane_stride - ROWS] {
                    *count += u64::from(word.count_ones());
                }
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
