//! Rectangles of cells.

use std::fmt;
use std::ops::Range;

/// A rectangle of cells. x grows to the right and y downwards.
///
/// It is cut to [`Rect::EVERYWHERE`], so sums of coordinates cannot overflow. All empty
/// rectangles are equal.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

const FAR: i32 = 1 << 29;

impl Rect {
    /// Every cell that a map can have: 2²⁹ in each direction from the origin.
    pub const EVERYWHERE: Self = Self { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

    /// The rectangle whose top left cell is (`x`, `y`).
    #[inline]
    pub fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self::spanning(x..x.saturating_add_unsigned(width), y..y.saturating_add_unsigned(height))
    }

    /// The rectangle with these columns and rows.
    #[inline]
    pub fn spanning(columns: Range<i32>, rows: Range<i32>) -> Self {
        let (left, right) = (columns.start.max(-FAR), columns.end.min(FAR));
        let (top, bottom) = (rows.start.max(-FAR), rows.end.min(FAR));
        if left < right && top < bottom {
            Self { left, top, right, bottom }
        } else {
            Self::default()
        }
    }

    /// The first column.
    #[inline]
    pub const fn left(self) -> i32 {
        self.left
    }

    /// The first row.
    #[inline]
    pub const fn top(self) -> i32 {
        self.top
    }

    /// The column after the last.
    #[inline]
    pub const fn right(self) -> i32 {
        self.right
    }

    /// The row after the last.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.bottom
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        (self.right - self.left) as u32
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        (self.bottom - self.top) as u32
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// Whether it has no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.left == self.right
    }

    /// Whether the cell (`x`, `y`) is inside.
    #[inline]
    pub const fn contains(self, x: i32, y: i32) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    /// Whether every cell of `other` is inside.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// The cells that are in both.
    #[must_use]
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let columns = self.left.max(other.left)..self.right.min(other.right);
        Self::spanning(columns, self.top.max(other.top)..self.bottom.min(other.bottom))
    }

    /// The smallest rectangle that covers both.
    #[must_use]
    #[inline]
    pub fn enclosing(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let columns = self.left.min(other.left)..self.right.max(other.right);
        Self::spanning(columns, self.top.min(other.top)..self.bottom.max(other.bottom))
    }

    /// The smallest rectangle around this one whose edges are multiples of the steps.
    pub(crate) fn rounded_out(self, across: i32, down: i32) -> Self {
        let out = |from: i32, to: i32, step: i32| {
            from.div_euclid(step) * step..(to + step - 1).div_euclid(step) * step
        };
        Self::spanning(out(self.left, self.right, across), out(self.top, self.bottom, down))
    }

    /// Every cell as (x, y), row by row.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}

impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {},{}", self.width(), self.height(), self.left, self.top)
    }
}
