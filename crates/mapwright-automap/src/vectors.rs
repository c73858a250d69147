//! The vector code that turns a chunk's cells into bits, and bits into cells.
//!
//! Every function is inlined into a caller that `dispatch!` has compiled for the processor at hand.

use fearless_simd::{Simd, mask8x64, mask32x16, prelude::*, u8x64, u32x16, u64x4, u64x8};

use crate::bits::{Block, ROWS, ones};
use crate::engine::{Brush, Chunk, CodeRow, Row};

/// Which cells of a chunk's row have these bits.
#[inline(always)]
pub(crate) fn find_in_row<S: Simd>(simd: S, chunk: &Chunk, row: usize, bits: u32) -> u64 {
    match chunk {
        Chunk::Narrow(narrow) => match narrow.code_of(bits) {
            Some(code) => equal_codes(simd, &narrow.codes()[row], code),
            None => 0,
        },
        Chunk::Wide(rows) => equal_bits(simd, &rows[row], bits),
    }
}

/// Which cells of a chunk have this code.
#[inline(always)]
pub(crate) fn find_code<S: Simd>(simd: S, rows: &[CodeRow; ROWS], code: u8) -> Block {
    let mut found = [0; ROWS];
    for (word, row) in found.iter_mut().zip(rows) {
        *word = equal_codes(simd, row, code);
    }
    found
}

/// Which cells of a chunk have a tile.
#[inline(always)]
pub(crate) fn find_tiles<S: Simd>(simd: S, chunk: &Chunk) -> Block {
    let mut found = [0; ROWS];
    for (row, word) in found.iter_mut().enumerate() {
        *word = !match chunk {
            Chunk::Narrow(narrow) => equal_codes(simd, &narrow.codes()[row], 0),
            Chunk::Wide(rows) => equal_bits(simd, &rows[row], 0),
        };
    }
    found
}

#[inline(always)]
fn equal_codes<S: Simd>(simd: S, row: &CodeRow, code: u8) -> u64 {
    u8x64::from_slice(simd, row).simd_eq(u8x64::splat(simd, code)).to_bitmask()
}

#[inline(always)]
fn equal_bits<S: Simd>(simd: S, row: &Row, bits: u32) -> u64 {
    let bits = u32x16::splat(simd, bits);
    let mut word = 0;
    for (index, part) in row.as_chunks::<16>().0.iter().enumerate() {
        word |= u32x16::from_slice(simd, part).simd_eq(bits).to_bitmask() << (16 * index);
    }
    word
}

/// Whether any bit of `block` is set.
#[inline(always)]
pub(crate) fn has_bits<S: Simd>(simd: S, block: &Block) -> bool {
    let zero = u64x4::splat(simd, 0);
    let mut all = zero;
    for rows in block.as_chunks::<4>().0 {
        all |= u64x4::from_slice(simd, rows);
    }
    !all.simd_eq(zero).all_true()
}

/// A bit for each row of `block` that has a bit in one of these `columns`.
#[inline(always)]
pub(crate) fn rows_with<S: Simd>(simd: S, block: &Block, columns: u64) -> u64 {
    let mut blank = 0;
    for (index, rows) in block.as_chunks::<8>().0.iter().enumerate() {
        let rows = u64x8::from_slice(simd, rows) & u64x8::splat(simd, columns);
        blank |= rows.simd_eq(u64x8::splat(simd, 0)).to_bitmask() << (8 * index);
    }
    blank ^ ((1 << ROWS) - 1)
}

/// Paints the cells that `word` gives for each row that has a bit in `rows`.
#[inline(always)]
pub(crate) fn fill<S: Simd>(simd: S, brush: Brush, rows: u16, word: impl Fn(usize) -> u64) {
    match brush {
        Brush::Narrow(cells, code) => {
            let code = u8x64::splat(simd, code);
            for row in ones(rows.into()).map(|row| row as usize % ROWS) {
                let old = u8x64::from_slice(simd, &cells[row]);
                mask8x64::from_bitmask(simd, word(row))
                    .select(code, old)
                    .store_slice(&mut cells[row]);
            }
        }
        Brush::Wide(cells, bits) => {
            for row in ones(rows.into()).map(|row| row as usize % ROWS) {
                fill_wide_row(simd, &mut cells[row], word(row), bits);
            }
        }
    }
}

#[inline(always)]
fn fill_wide_row<S: Simd>(simd: S, row: &mut Row, word: u64, bits: u32) {
    if (1..=2).contains(&word.count_ones()) {
        // These stores touch less memory than vectors would, and need not wait for a load.
        row[word.trailing_zeros() as usize % 64] = bits;
        row[word.ilog2() as usize] = bits;
        return;
    }
    let bits = u32x16::splat(simd, bits);
    for (index, cells) in row.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let picked = mask32x16::from_bitmask(simd, word >> (16 * index) & 0xFFFF);
        picked.select(bits, u32x16::from_slice(simd, cells)).store_slice(cells);
    }
}
