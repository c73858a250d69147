//! Baseplates, and the paths between them.

use crate::geometry::{Heading, Point};
use crate::grid::Pos;

/// A rectangle of the map that overlaps no other, from which a cave or a bend in a hall can grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Baseplate {
    pub(crate) origin: Pos,
    pub(crate) rows: i32,
    pub(crate) cols: i32,
    pub(crate) cave: bool,
}

impl Baseplate {
    /// Its north-west tile.
    pub fn origin(&self) -> Pos {
        self.origin
    }

    /// Its height in tiles.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// Its width in tiles.
    pub fn cols(&self) -> i32 {
        self.cols
    }

    /// Whether [`Step::Discriminate`](crate::Step::Discriminate) has made it a cave.
    pub fn is_cave(&self) -> bool {
        self.cave
    }

    pub(crate) fn area(&self) -> i32 {
        self.rows * self.cols
    }

    pub(crate) fn centre(&self) -> Point {
        let diagonal = Heading { rows: (self.rows - 1).into(), cols: (self.cols - 1).into() };
        Point::from(self.origin).moved(diagonal, 0.5)
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = Pos> {
        (0..self.rows)
            .flat_map(move |row| (0..self.cols).map(move |col| self.origin.offset(row, col)))
    }

    /// The rows and the columns that two baseplates share. A gap counts as less than 0.
    pub(crate) fn overlap(&self, other: &Self) -> (i32, i32) {
        let shared = |(a, a_size): (i32, i32), (b, b_size): (i32, i32)| {
            (a + a_size).min(b + b_size) - a.max(b)
        };
        (
            shared((self.origin.row, self.rows), (other.origin.row, other.rows)),
            shared((self.origin.col, self.cols), (other.origin.col, other.cols)),
        )
    }
}

/// What is to become of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathKind {
    /// Not yet decided.
    Ambiguous,
    /// Needed to connect the caves.
    Spanning,
    /// Kept to make a loop.
    Auxiliary,
}

/// A chain of baseplates from one cave to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(crate) plates: Vec<usize>,
    pub(crate) kind: PathKind,
    /// Whether it is an outer edge of the mesh.
    pub(crate) on_rim: bool,
}

impl Path {
    /// Its baseplates in order, as indexes into
    /// [`Snapshot::baseplates`](crate::Snapshot::baseplates).
    pub fn baseplates(&self) -> &[usize] {
        &self.plates
    }

    /// What is to become of it.
    pub fn kind(&self) -> PathKind {
        self.kind
    }

    pub(crate) fn ends(&self) -> [usize; 2] {
        [self.plates[0], self.plates[self.plates.len() - 1]]
    }

    pub(crate) fn length(&self, plates: &[Baseplate]) -> f64 {
        self.plates
            .windows(2)
            .map(|pair| plates[pair[0]].centre().distance(plates[pair[1]].centre()))
            .sum()
    }
}
