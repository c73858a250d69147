//! Bit planes over a window of the map.
//!
//! Words run down the columns: the next word in memory is the same 64 cells one row lower. A
//! vector then covers a compact block of the map, which terrain often rules out as a whole, and a
//! shift by any number of rows is only an offset.

use std::ops::Range;

use mapwright_tmx::Rect;

use crate::bits::{Block, ROWS, WIDTH, columns, straddling};
use crate::engine::chunk_numbers;
use crate::ids::{Id, PlaneId, Table};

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
