//! Words of 64 cells, with a bit for each.

use std::ops::Range;

use mapwright_tmx::Rect;

use crate::engine::{CHUNK_HEIGHT, CHUNK_WIDTH};

pub(crate) const WIDTH: i32 = CHUNK_WIDTH;
pub(crate) const HEIGHT: i32 = CHUNK_HEIGHT;
pub(crate) const ROWS: usize = HEIGHT as usize;

/// One word for each row of a chunk-sized area. Bit 0 is the leftmost cell.
pub(crate) type Block = [u64; ROWS];

/// The bits for `cells` in a word whose bit 0 is at `start`.
#[inline(always)]
pub(crate) fn span(cells: Range<i32>, start: i32) -> u64 {
    // The bits from `end` on. Two steps allow a shift by 64.
    let from = |end: i32| {
        let count = (i64::from(end) - i64::from(start)).clamp(0, 64);
        u64::MAX << (count / 2) << (count - count / 2)
    };
    from(cells.start) & !from(cells.end)
}

/// The bits for the cells of `rect` in the word at (`x`, `y`).
#[inline(always)]
pub(crate) fn span_in(rect: Rect, x: i32, y: i32) -> u64 {
    if rows(rect).contains(&y) { span(columns(rect), x) } else { 0 }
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

/// The box around the set bits of a block at (`x`, `y`).
pub(crate) fn bounds_of(block: &Block, x: i32, y: i32) -> Rect {
    let has_bits = |&word: &u64| word != 0;
    let (Some(first), Some(last)) =
        (block.iter().position(has_bits), block.iter().rposition(has_bits))
    else {
        return Rect::default();
    };
    let across = block.iter().fold(0, |all, word| all | word);
    Rect::spanning(
        x + across.trailing_zeros() as i32..x + across.ilog2() as i32 + 1,
        y + first as i32..y + last as i32 + 1,
    )
}
