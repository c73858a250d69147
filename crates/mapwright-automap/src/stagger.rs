//! Maps in which every other row or column is shifted by half a cell.

use mapwright_tmx::{Map, Orientation};

/// Which lines of a staggered or hexagonal map are shifted, as its `staggeraxis` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StaggerAxis {
    /// Every other column is lower.
    X,
    /// Every other row is further right.
    Y,
}

impl StaggerAxis {
    /// Swaps a pair between (x, y) and (along the shifted lines, across them).
    pub(crate) fn upright<T>(self, (x, y): (T, T)) -> (T, T) {
        if self == Self::X { (y, x) } else { (x, y) }
    }

    pub(crate) fn lines_name(self) -> &'static str {
        if self == Self::X { "columns" } else { "rows" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stagger {
    pub axis: StaggerAxis,
    /// Line 0 is a shifted one.
    pub shifts_even: bool,
}

impl Stagger {
    pub(crate) fn of(map: &Map) -> Option<Self> {
        let says = |name, value| map.attribute(name).is_some_and(|text| text == value);
        matches!(map.orientation(), Orientation::Staggered | Orientation::Hexagonal).then(|| Self {
            axis: if says("staggeraxis", "x") { StaggerAxis::X } else { StaggerAxis::Y },
            shifts_even: says("staggerindex", "even"),
        })
    }

    /// Whether a cell is in a shifted line.
    #[inline]
    pub(crate) fn is_shifted(self, cell: (i32, i32)) -> bool {
        let (_, line) = self.axis.upright(cell);
        (line & 1 == 0) == self.shifts_even
    }

    /// The neighbour in the next line, half a cell further along. That is the same distance on the
    /// screen from every cell, so moving all cells of a pattern so keeps its shape.
    pub(crate) fn next(self, cell: (i32, i32)) -> (i32, i32) {
        let (along, line) = self.axis.upright(cell);
        self.axis.upright((along + i32::from(self.is_shifted(cell)), line + 1))
    }

    /// Undoes [`next`](Self::next).
    pub(crate) fn previous(self, cell: (i32, i32)) -> (i32, i32) {
        let (along, line) = self.axis.upright(cell);
        self.axis.upright((along - i32::from(!self.is_shifted(cell)), line - 1))
    }
}
