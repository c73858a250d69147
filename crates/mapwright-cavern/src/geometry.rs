//! Points, headings and lines between tiles.

use crate::grid::Pos;

/// The value `share` of the way from one to another.
pub(crate) fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// A step across the map, usually of length 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heading {
    pub(crate) rows: f64,
    pub(crate) cols: f64,
}

impl Heading {
    /// The heading at a right angle.
    pub(crate) fn turned(self) -> Self {
        Self { rows: self.cols, cols: -self.rows }
    }

    /// The cosine of the angle between two headings.
    pub(crate) fn cosine(self, other: Self) -> f64 {
        self.rows * other.rows + self.cols * other.cols
    }
}

/// A place on the map. The centre of a tile has whole coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub row: f64,
    pub col: f64,
}

impl Point {
    pub(crate) fn tile(self) -> Pos {
        Pos::new((self.row + 0.5) as i32, (self.col + 0.5) as i32)
    }

    pub(crate) fn squared_distance(self, other: Self) -> f64 {
        (self.row - other.row) * (self.row - other.row)
            + (self.col - other.col) * (self.col - other.col)
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        self.squared_distance(other).sqrt()
    }

    pub(crate) fn toward(self, other: Self, share: f64) -> Self {
        Self { row: blend(self.row, other.row, share), col: blend(self.col, other.col, share) }
    }

    /// A step of length 1 toward `other`.
    pub(crate) fn heading(self, other: Self) -> Heading {
        let length = self.distance(other).max(1e-9);
        Heading { rows: (other.row - self.row) / length, cols: (other.col - self.col) / length }
    }

    pub(crate) fn moved(self, heading: Heading, distance: f64) -> Self {
        Self { row: self.row + heading.rows * distance, col: self.col + heading.cols * distance }
    }
}

impl From<Pos> for Point {
    fn from(at: Pos) -> Self {
        Self { row: at.row.into(), col: at.col.into() }
    }
}

/// The tiles from one to another, both included, each sharing a side with the last.
pub(crate) fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let rows = (to.row - from.row).abs();
    let cols = (to.col - from.col).abs();
    let mut at = from;
    let (mut down, mut across) = (0, 0);
    let mut tiles = vec![from];
    while at != to {
        if (1 + 2 * down) * cols < (1 + 2 * across) * rows {
            at.row += (to.row - from.row).signum();
            down += 1;
        } else {
            at.col += (to.col - from.col).signum();
            across += 1;
        }
        tiles.push(at);
    }
    tiles
}
