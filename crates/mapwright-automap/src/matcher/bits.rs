//! Words of 64 cells, and the vector code that turns cells into them and back.
//!
//! Functions that take a `Simd` token are inlined into a caller that `dispatch!` has compiled for
//! the processor at hand.

use std::ops::Range;

use fearless_simd::{Simd, mask32x16, prelude::*, u32x16};
use mapwright_tmx::__engine::{CHUNK_HEIGHT, CHUNK_WIDTH, Strip};
use mapwright_tmx::Rect;

pub(crate) const WIDTH: i32 = CHUNK_WIDTH;
pub(crate) const HEIGHT: i32 = CHUNK_HEIGHT;
pub(crate) const ROWS: usize = HEIGHT as usize;

/// One word for each row of a chunk-sized area. Bit 0 is the leftmost cell.
pub(crate) type Block = [u64; ROWS];

/// The bits for `cells` in a word whose bit 0 is at `start`.
#[inline(always)]
pub(crate) fn span(cells: Range<i32>, start: i32) -> u64 {
    let below =
        |end: i32| ((1_u128 << (i64::from(end) - i64::from(start)).clamp(0, 64)) - 1) as u64;
    below(cells.end) & !below(cells.start)
}

#[inline(always)]
pub(crate) fn columns(rect: Rect) -> Range<i32> {
    rect.left()..rect.right()
}

#[inline(always)]
pub(crate) fn rows(rect: Rect) -> Range<i32> {
    rect.top()..rect.bottom()
}

/// The numbers of the chunks of length `size` that hold `cells`.
#[inline(always)]
pub(crate) fn chunks(cells: Range<i32>, size: i32) -> Range<i32> {
    if cells.is_empty() {
        0..0
    } else {
        cells.start.div_euclid(size)..(cells.end - 1).div_euclid(size) + 1
    }
}

pub(crate) fn chunk_rect(column: i32, row: i32) -> Rect {
    Rect::new(column * WIDTH, row * HEIGHT, WIDTH as u32, HEIGHT as u32)
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        place
    })
}

/// The runs of set bits of a word at (`x`, `y`), as cells.
pub(crate) fn runs(word: u64, x: i32, y: i32) -> impl Iterator<Item = Rect> {
    let (firsts, lasts) = (word & !(word << 1), word & !(word >> 1));
    ones(firsts)
        .zip(ones(lasts))
        .map(move |(first, last)| Rect::spanning(x + first..x + last + 1, y..y + 1))
}

/// A word at any `x` as two that are aligned with chunks, each with its chunk's column.
#[inline(always)]
pub(crate) fn aligned(word: u64, x: i32) -> [(i32, u64); 2] {
    let (column, shift) = (x.div_euclid(WIDTH), x.rem_euclid(WIDTH));
    [(column, word << shift), (column + 1, word >> 1 >> (63 - shift))]
}

/// Which cells of a row are `value`.
#[inline(always)]
pub(crate) fn equal<S: Simd>(simd: S, row: &[u32; 64], value: u32) -> u64 {
    let (value, mut word) = (u32x16::splat(simd, value), 0);
    for (index, part) in row.as_chunks::<16>().0.iter().enumerate() {
        word |= u32x16::from_slice(simd, part).simd_eq(value).to_bitmask() << (16 * index);
    }
    word
}

/// Sets the cells that `word` picks in row `y` of a chunk.
#[inline(always)]
pub(crate) fn fill<S: Simd>(
    simd: S,
    strip: &mut Strip,
    column: i32,
    y: i32,
    word: u64,
    value: u32,
) {
    if word == 0 || (value == 0 && strip.get(column).is_none()) {
        return;
    }
    let row = &mut strip.make_mut(column).0[y.rem_euclid(HEIGHT) as usize];
    if word.count_ones() <= 2 {
        // These stores touch less memory than vectors would, and need not wait for a load.
        row[word.trailing_zeros() as usize % 64] = value;
        row[word.ilog2() as usize] = value;
        return;
    }
    let value = u32x16::splat(simd, value);
    for (index, part) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let picked = mask32x16::from_bitmask(simd, word >> (16 * index) & 0xFFFF);
        picked.select(value, u32x16::from_slice(simd, part)).store_slice(part);
    }
}

/// The same as [`fill`] without vectors, for words that have few runs.
#[inline]
pub(crate) fn fill_runs(strip: &mut Strip, column: i32, y: i32, word: u64, value: u32) {
    if word != 0 && (value != 0 || strip.get(column).is_some()) {
        let row = &mut strip.make_mut(column).0[y.rem_euclid(HEIGHT) as usize];
        if word.is_power_of_two() {
            row[word.trailing_zeros() as usize % 64] = value;
        } else {
            runs(word, 0, 0)
                .for_each(|run| row[run.left() as usize..run.right() as usize].fill(value));
        }
    }
}
