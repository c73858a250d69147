//! Words of 64 cells, and the vector code that turns cells into them and back.
//!
//! Functions that take a `Simd` token are inlined into a caller that `dispatch!` has compiled for
//! the processor at hand.

use std::ops::Range;

use fearless_simd::{Simd, mask32x16, prelude::*, u32x16};
use mapwright_tmx::Rect;

use crate::engine::{Band, CHUNK_HEIGHT, CHUNK_WIDTH, Row};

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
    let firsts = word & !(word << 1);
    let lasts = word & !(word >> 1);
    ones(firsts)
        .zip(ones(lasts))
        .map(move |(first, last)| Rect::spanning(x + first..x + last + 1, y..y + 1))
}

/// The part of a word that lies in one column of chunks.
#[derive(Clone, Copy)]
pub(crate) struct AlignedWord {
    pub column: i32,
    pub word: u64,
}

/// A word at any `x` as two that are aligned with chunks.
#[inline(always)]
pub(crate) fn aligned(word: u64, x: i32) -> [AlignedWord; 2] {
    let column = x.div_euclid(WIDTH);
    let shift = x.rem_euclid(WIDTH);
    [
        AlignedWord { column, word: word << shift },
        // In two steps, since a shift by 64 is not allowed.
        AlignedWord { column: column + 1, word: word >> 1 >> (63 - shift) },
    ]
}

/// The 64 bits that start `shift` bits into two neighbouring words.
#[inline(always)]
pub(crate) fn straddling(left: u64, right: u64, shift: u32) -> u64 {
    left >> shift | right << 1 << (63 - shift)
}

/// Which cells of a row are `value`.
#[inline(always)]
pub(crate) fn equal<S: Simd>(simd: S, row: &Row, value: u32) -> u64 {
    let value = u32x16::splat(simd, value);
    let mut word = 0;
    for (index, part) in row.as_chunks::<16>().0.iter().enumerate() {
        word |= u32x16::from_slice(simd, part).simd_eq(value).to_bitmask() << (16 * index);
    }
    word
}

/// Sets the cells that `part` picks in row `y`.
#[inline(always)]
pub(crate) fn fill<S: Simd>(simd: S, band: &mut Band, part: AlignedWord, y: i32, value: u32) {
    band.fill_with(
        part.column,
        y,
        part.word,
        value,
        #[inline(always)]
        |row| {
            let value = u32x16::splat(simd, value);
            for (index, cells) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let picked = mask32x16::from_bitmask(simd, part.word >> (16 * index) & 0xFFFF);
                picked.select(value, u32x16::from_slice(simd, cells)).store_slice(cells);
            }
        },
    );
}
