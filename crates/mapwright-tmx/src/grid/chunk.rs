//! A block of 64x16 cells.
//!
//! Few chunks hold many different tiles. So a chunk keeps a byte for each cell, which is an index
//! into its own palette, until that is full. Such a chunk takes a third of the memory, and a vector
//! covers four times as many of its cells.
//!
//! Clones share their cells until one of them is written.

use std::ops::Range;
use std::sync::LazyLock;

// With no weak references, its test for sole ownership is a plain load.
use triomphe::Arc;

use super::storage::Shared;

/// One row of a chunk is one word of a bit plane.
pub const CHUNK_WIDTH: i32 = 64;
/// The rows of one chunk.
pub const CHUNK_HEIGHT: i32 = 16;

const WIDTH: usize = CHUNK_WIDTH as usize;
const HEIGHT: usize = CHUNK_HEIGHT as usize;

/// The hash table of a palette has 256 places, and is slow when nearly full.
const MOST_CODES: usize = 208;

/// The bits of the cells in one row of a chunk.
pub type Row = [u32; WIDTH];
/// The cells of one row of a chunk, as indexes into its palette.
pub type CodeRow = [u8; WIDTH];

/// A block of cells, in one of two forms. Chunks with the same cells are equal, whatever the form.
#[derive(Clone, Debug)]
pub enum Chunk {
    /// A byte for each cell.
    Narrow(Arc<Narrow>),
    /// The bits of each cell.
    Wide(Arc<[Row; HEIGHT]>),
}

/// Cells as codes, and what each code stands for.
#[derive(Clone, Debug)]
pub struct Narrow {
    codes: [CodeRow; HEIGHT],
    /// Starts with the empty cell, has no repeats and only grows. So a copy keeps the codes of its
    /// original, and some entries may be out of use.
    palette: Vec<u32>,
    /// The codes, hashed by their cells, with linear probing. 0 marks a free place.
    places: [u8; 256],
}

/// The rows of a chunk that is ready for writing, and what stands there for the cell to write.
#[derive(Debug)]
pub enum Brush<'a> {
    /// For a [`Chunk::Narrow`].
    Narrow(&'a mut [CodeRow; HEIGHT], u8),
    /// For a [`Chunk::Wide`].
    Wide(&'a mut [Row; HEIGHT], u32),
}

/// Where the search for a cell's code begins. The golden ratio spreads consecutive ids evenly.
#[inline(always)]
fn first_place(bits: u32) -> u8 {
    (bits.wrapping_mul(0x9E37_79B1) >> 24) as u8
}

impl Narrow {
    /// The code of each cell. That of an empty one is 0.
    #[inline(always)]
    pub fn codes(&self) -> &[CodeRow; HEIGHT] {
        &self.codes
    }

    /// The bits that each code stands for.
    #[inline(always)]
    pub fn palette(&self) -> &[u32] {
        &self.palette
    }

    /// The code for a cell, if the palette has it.
    #[inline(always)]
    pub fn code_of(&self, bits: u32) -> Option<u8> {
        self.look_up(bits).ok()
    }

    /// The code for a cell, or the free place at which the search for it ended.
    #[inline(always)]
    fn look_up(&self, bits: u32) -> Result<u8, u8> {
        let mut place = first_place(bits);
        loop {
            let code = self.places[usize::from(place)];
            if self.palette[usize::from(code)] == bits {
                return Ok(code);
            } else if code == 0 {
                return Err(place);
            }
            place = place.wrapping_add(1);
        }
    }

    /// The code for a cell, which is added if need be. The palette must have room for that.
    #[inline(always)]
    fn intern(&mut self, bits: u32) -> u8 {
        self.look_up(bits).unwrap_or_else(|place| self.add(place, bits))
    }

    #[cold]
    fn add(&mut self, place: u8, bits: u32) -> u8 {
        let code = self.palette.len() as u8;
        self.palette.push(bits);
        self.places[usize::from(place)] = code;
        code
    }

    /// The palette must have room for all of `cells`.
    fn write(&mut self, x: usize, y: usize, cells: &[u32]) {
        // First a guess for all cells, without a branch: each is at its own place in the table.
        let Self { codes, palette, places } = self;
        let mut wrong = 0;
        for (code, &bits) in codes[y][x..].iter_mut().zip(cells) {
            *code = places[usize::from(first_place(bits))];
            wrong |= palette[usize::from(*code)] ^ bits;
        }
        if wrong != 0 {
            for (x, &bits) in (x..).zip(cells) {
                self.codes[y][x] = self.intern(bits);
            }
        }
    }

    #[inline(always)]
    fn has_room_for(&self, bits: u32) -> bool {
        self.palette.len() < MOST_CODES || self.code_of(bits).is_some()
    }

    /// Whether a code means the same in both.
    fn shares_codes(&self, other: &Self) -> bool {
        self.palette.iter().zip(&other.palette).all(|(ours, theirs)| ours == theirs)
    }
}

impl Chunk {
    /// What a missing chunk stands for.
    pub fn empty() -> &'static Self {
        static EMPTY: LazyLock<Chunk> = LazyLock::new(Chunk::default);
        &EMPTY
    }

    #[inline]
    pub(crate) fn get(&self, x: usize, y: usize) -> u32 {
        match self {
            Self::Narrow(narrow) => narrow.palette[usize::from(narrow.codes[y][x])],
            Self::Wide(rows) => rows[y][x],
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, x: usize, y: usize, bits: u32) {
        match self.brush(bits) {
            Brush::Narrow(rows, code) => rows[y][x] = code,
            Brush::Wide(rows, bits) => rows[y][x] = bits,
        }
    }

    /// Copies some columns of row `y` into `out`, which is as long as they are.
    #[inline(always)]
    pub(crate) fn read<T: Copy>(
        &self,
        columns: Range<usize>,
        y: usize,
        out: &mut [T],
        convert: impl Fn(u32) -> T,
    ) {
        match self {
            Self::Narrow(narrow) => {
                let palette = &narrow.palette[..];
                let codes = &narrow.codes[y];
                if codes.iter().fold(0, |others, code| others | code ^ codes[0]) == 0 {
                    return out.fill(convert(palette[usize::from(codes[0])]));
                }
                for (out, &code) in out.iter_mut().zip(&codes[columns]) {
                    *out = convert(palette[usize::from(code)]);
                }
            }
            Self::Wide(rows) => {
                for (out, &bits) in out.iter_mut().zip(&rows[y][columns]) {
                    *out = convert(bits);
                }
            }
        }
    }

    /// The bits of row `y`.
    pub(crate) fn row(&self, y: usize) -> Row {
        let mut row = [0; WIDTH];
        self.read(0..WIDTH, y, &mut row, |bits| bits);
        row
    }

    /// Writes cells to row `y`, from column `x` on.
    pub(crate) fn write(&mut self, x: usize, y: usize, cells: &[u32]) {
        match self {
            Self::Narrow(narrow) if narrow.palette.len() + cells.len() <= MOST_CODES => {
                Arc::make_mut(narrow).write(x, y, cells);
            }
            Self::Narrow(_) => {
                for (x, &bits) in (x..).zip(cells) {
                    self.set(x, y, bits);
                }
            }
            Self::Wide(rows) => Arc::make_mut(rows)[y][x..][..cells.len()].copy_from_slice(cells),
        }
    }

    /// Gets ready to write `bits`, which copies the cells if a clone shares them.
    #[inline(always)]
    pub(crate) fn brush(&mut self, bits: u32) -> Brush<'_> {
        let is_ready = match self {
            Self::Narrow(narrow) => narrow.is_unique() && narrow.has_room_for(bits),
            Self::Wide(rows) => rows.is_unique(),
        };
        if !is_ready {
            self.make_ready(bits);
        }
        const OWN: &str = "the cells have just been made our own";
        match self {
            Self::Narrow(narrow) => {
                let narrow = Arc::get_mut(narrow).expect(OWN);
                let code = narrow.intern(bits);
                Brush::Narrow(&mut narrow.codes, code)
            }
            Self::Wide(rows) => Brush::Wide(Arc::get_mut(rows).expect(OWN), bits),
        }
    }

    /// Out of line, because it needs a whole chunk of stack.
    #[inline(never)]
    fn make_ready(&mut self, bits: u32) {
        match self {
            Self::Narrow(narrow) if narrow.has_room_for(bits) => _ = Arc::make_mut(narrow),
            Self::Narrow(_) => *self = Self::Wide(Arc::new(std::array::from_fn(|y| self.row(y)))),
            Self::Wide(rows) => _ = Arc::make_mut(rows),
        }
    }

    /// A bit for each cell of row `y` that has a tile. Bit 0 is the leftmost.
    pub(crate) fn tiles_in(&self, y: usize) -> u64 {
        self.differences_in(Self::empty(), y)
    }

    /// A bit for each cell of row `y` in which the two differ.
    pub(crate) fn differences_in(&self, other: &Self, y: usize) -> u64 {
        fn unequal<T: PartialEq>(ours: &[T; WIDTH], theirs: &[T; WIDTH]) -> u64 {
            if ours == theirs {
                return 0;
            }
            let flags: [u8; WIDTH] = std::array::from_fn(|x| u8::from(ours[x] != theirs[x]));
            // The product has the lowest bit of each of eight bytes in its highest byte.
            let gather =
                |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            flags.as_chunks().0.iter().rfold(0, |word, &eight| word << 8 | gather(eight))
        }
        match (self, other) {
            (Self::Narrow(ours), Self::Narrow(theirs)) if ours.shares_codes(theirs) => {
                unequal(&ours.codes[y], &theirs.codes[y])
            }
            _ => unequal(&self.row(y), &other.row(y)),
        }
    }

    /// The columns and rows of the cells in which the two differ, row by row.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = (usize, usize)> {
        (0..HEIGHT).flat_map(move |y| {
            let mut word = self.differences_in(other, y);
            std::iter::from_fn(move || {
                let cell = (word != 0).then(|| (word.trailing_zeros() as usize, y));
                word &= word.wrapping_sub(1);
                cell
            })
        })
    }

    /// In how many cells the two differ.
    pub(crate) fn count_differences(&self, other: &Self) -> u32 {
        (0..HEIGHT).map(|y| self.differences_in(other, y).count_ones()).sum()
    }
}

impl Default for Chunk {
    #[inline(never)]
    fn default() -> Self {
        let mut palette = Vec::with_capacity(16);
        palette.push(0);
        Self::Narrow(Arc::new(Narrow { codes: [[0; WIDTH]; HEIGHT], palette, places: [0; 256] }))
    }
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || (0..HEIGHT).all(|y| self.differences_in(other, y) == 0)
    }
}

impl Shared for Chunk {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Narrow(ours), Self::Narrow(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Wide(ours), Self::Wide(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cell number `n` holds `n % kinds`, spread over the bits.
    fn expected(kinds: u32, y: usize) -> Row {
        std::array::from_fn(|x| (y * WIDTH + x) as u32 % kinds * 0x0001_0101)
    }

    fn by_rows(kinds: u32) -> Chunk {
        let mut chunk = Chunk::default();
        for y in 0..HEIGHT {
            chunk.write(0, y, &expected(kinds, y));
        }
        chunk
    }

    #[test]
    fn a_chunk_widens_only_when_its_palette_is_full_and_loses_nothing() {
        let most = MOST_CODES as u32;
        for kinds in [1, 2, most - 1, most, most + 1, 1024] {
            let chunk = by_rows(kinds);
            assert_eq!(matches!(chunk, Chunk::Wide(_)), kinds > most, "{kinds}");
            assert!((0..HEIGHT).all(|y| chunk.row(y) == expected(kinds, y)), "{kinds}");
        }
    }

    #[test]
    fn chunks_compare_by_cells_whatever_their_form_and_codes() {
        for kinds in [5, 1024] {
            // Other cells come first, so the codes differ.
            for mut other in [by_rows(1), by_rows(1024)] {
                other.set(0, 0, 77);
                for y in (0..HEIGHT).rev() {
                    other.write(0, y, &expected(kinds, y));
                }
                assert_eq!(other, by_rows(kinds));
                other.set(63, 2, 9);
                other.set(8, 15, 9);
                assert_eq!(Vec::from_iter(other.differences(&by_rows(kinds))), [(63, 2), (8, 15)]);
            }
        }
    }

    #[test]
    fn writing_to_a_clone_leaves_the_original() {
        for kinds in [5, MOST_CODES as u32, 1024] {
            let original = by_rows(kinds);
            let mut clone = original.clone();
            clone.set(1, 1, 9);
            assert_eq!(original, by_rows(kinds));
            assert_eq!((clone.get(1, 1), clone.count_differences(&original)), (9, 1));
        }
    }
}
