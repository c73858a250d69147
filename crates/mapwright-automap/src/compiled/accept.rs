//! Which cells a condition accepts.

use mapwright_tmx::Cell;

/// The cells that a rule accepts at one place: some, or all but some.
///
/// [`Cell::EMPTY`] counts as a cell like any other, and flips must agree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Accept {
    /// Sorted, without repeats.
    cells: Vec<Cell>,
    except: bool,
}

impl Accept {
    /// Accepts these cells.
    pub fn any_of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self { cells, except: false }
    }

    /// Accepts all but these cells. `none_of([Cell::EMPTY])` accepts any tile.
    pub fn none_of(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { except: true, ..Self::any_of(cells) }
    }

    /// Whether `cell` is accepted.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok() != self.except
    }

    /// The cells that are listed.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the listed cells are the ones refused.
    pub fn is_exclusion(&self) -> bool {
        self.except
    }

    pub(crate) fn inverted(mut self) -> Self {
        self.except = !self.except;
        self
    }

    /// The same, with each listed cell replaced or dropped.
    pub(crate) fn translated(&self, translate: impl Fn(Cell) -> Option<Cell>) -> Self {
        Self {
            except: self.except,
            ..Self::any_of(self.cells.iter().filter_map(|&cell| translate(cell)))
        }
    }
}

/// Accepts just this cell.
impl From<Cell> for Accept {
    fn from(cell: Cell) -> Self {
        Self::any_of([cell])
    }
}
