//! Positions, and rectangles of values.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A tile, or the corner to its north-west. Row 0 is north and column 0 is west.
///
/// It displays as `row,col`, the order that scripts use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    /// The row, growing southward.
    pub row: i32,
    /// The column, growing eastward.
    pub col: i32,
}

impl Pos {
    /// The tile at `row` and `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The tile so many rows south and columns east.
    #[must_use]
    pub const fn offset(self, rows: i32, cols: i32) -> Self {
        Self::new(self.row.wrapping_add(rows), self.col.wrapping_add(cols))
    }

    /// The tiles to its north, east, south and west.
    pub fn sides(self) -> [Self; 4] {
        [self.offset(-1, 0), self.offset(0, 1), self.offset(1, 0), self.offset(0, -1)]
    }

    /// The sides, then the diagonals.
    pub fn around(self) -> [Self; 8] {
        let [n, e, s, w] = self.sides();
        [n, e, s, w, n.offset(0, -1), n.offset(0, 1), s.offset(0, -1), s.offset(0, 1)]
    }

    /// This tile's corners: north-west, north-east, south-west, south-east. Read as tiles, they
    /// are the 2x2 block that starts here.
    pub(crate) fn corners(self) -> [Self; 4] {
        [self, self.offset(0, 1), self.offset(1, 0), self.offset(1, 1)]
    }

    /// The other three tiles of each 2x2 block that holds this one.
    pub(crate) fn blocks(self) -> [[Self; 3]; 4] {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .map(|(r, c)| [self.offset(r, 0), self.offset(0, c), self.offset(r, c)])
    }

    /// The straight distance to another tile, in tiles.
    pub fn distance(self, other: Self) -> f64 {
        let rows = f64::from(self.row) - f64::from(other.row);
        let cols = f64::from(self.col) - f64::from(other.col);
        (rows * rows + cols * cols).sqrt()
    }
}

impl From<(i32, i32)> for Pos {
    fn from((row, col): (i32, i32)) -> Self {
        Self::new(row, col)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    pub rows: i32,
    pub cols: i32,
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub(crate) fn new(rows: i32, cols: i32, fill: T) -> Self
    where
        T: Clone,
    {
        Self { rows, cols, cells: vec![fill; rows as usize * cols as usize] }
    }

    /// A grid of the same shape.
    pub(crate) fn like<U: Clone>(&self, fill: U) -> Grid<U> {
        Grid::new(self.rows, self.cols, fill)
    }

    pub(crate) fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(convert).collect() }
    }

    pub(crate) fn contains(&self, at: Pos) -> bool {
        (at.row as u32) < self.rows as u32 && (at.col as u32) < self.cols as u32
    }

    /// Whether `at` is in the grid and not on its outer ring.
    pub(crate) fn is_interior(&self, at: Pos) -> bool {
        at.row > 0 && at.col > 0 && at.row < self.rows - 1 && at.col < self.cols - 1
    }

    pub(crate) fn get(&self, at: Pos) -> Option<&T> {
        self.contains(at).then(|| &self[at])
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    /// The positions whose values pass `test`, in reading order.
    pub(crate) fn find_all(&self, test: impl Fn(&T) -> bool) -> Vec<Pos> {
        let mut found = Vec::new();
        for (row, values) in self.cells.chunks(self.cols.max(1) as usize).enumerate() {
            let passing = values.iter().enumerate().filter(|(_, value)| test(value));
            found.extend(passing.map(|(col, _)| Pos::new(row as i32, col as i32)));
        }
        found
    }

    /// The square of `side` tiles that starts at `origin`, with `fill` where it leaves this grid.
    pub(crate) fn crop(&self, origin: Pos, side: i32, fill: T) -> Self
    where
        T: Clone,
    {
        let mut cells = Vec::with_capacity(side as usize * side as usize);
        for row in 0..side {
            let value = |col| self.get(origin.offset(row, col)).unwrap_or(&fill).clone();
            cells.extend((0..side).map(value));
        }
        Self { rows: side, cols: side, cells }
    }

    /// Where `at` is in [`cells`](Self::cells).
    pub(crate) fn index_of(&self, at: Pos) -> usize {
        debug_assert!(self.contains(at), "{at} is off the grid");
        at.row as usize * self.cols as usize + at.col as usize
    }
}

impl Grid<bool> {
    /// Marks and returns the unmarked tiles that can be reached from `seeds`, by steps to a
    /// neighbour that `step` allows.
    pub(crate) fn flood<const N: usize>(
        &mut self,
        seeds: impl IntoIterator<Item = Pos>,
        neighbours: impl Fn(Pos) -> [Pos; N],
        mut step: impl FnMut(Pos, Pos) -> bool,
    ) -> Vec<Pos> {
        let mut found: Vec<Pos> = seeds.into_iter().filter(|&seed| self.mark(seed)).collect();
        let mut next = 0;
        while let Some(&from) = found.get(next) {
            next += 1;
            for to in neighbours(from) {
                if self.get(to) == Some(&false) && step(from, to) {
                    self[to] = true;
                    found.push(to);
                }
            }
        }
        found
    }

    /// The marked tiles, in reading order.
    pub(crate) fn marked(&self) -> Vec<Pos> {
        self.find_all(|&marked| marked)
    }

    /// Marks a tile, and says whether that is news.
    pub(crate) fn mark(&mut self, at: Pos) -> bool {
        !std::mem::replace(&mut self[at], true)
    }

    /// Whether `at` is in the grid and marked.
    pub(crate) fn has(&self, at: Pos) -> bool {
        self.get(at) == Some(&true)
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        &self.cells[self.index_of(at)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        let index = self.index_of(at);
        &mut self.cells[index]
    }
}

/// The north-west and south-east corners of the smallest rectangle around some tiles.
pub(crate) fn bounds(tiles: &[Pos]) -> (Pos, Pos) {
    let start = tiles.first().copied().unwrap_or_default();
    tiles.iter().fold((start, start), |(first, last), at| {
        (
            Pos::new(first.row.min(at.row), first.col.min(at.col)),
            Pos::new(last.row.max(at.row), last.col.max(at.col)),
        )
    })
}
