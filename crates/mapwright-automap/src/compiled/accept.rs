//! Which cells a condition accepts.

use mapwright_tmx::Cell;

/// The cells that a rule accepts at one place: some, or all but some.
///
/// [`Cell::EMPTY`] counts as a cell like any other, and flips must agree.
///
/// ```
/// use mapwright_automap::{Accept, tmx::{Cell, TilesetId}};
///
/// let wall = Cell::new(TilesetId::new(0).unwrap(), 3);
/// assert!(Accept::none_of([wall]).contains(Cell::EMPTY));
/// assert!(!Accept::none_of([Cell::EMPTY, wall]).contains(wall));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Accept {
    /// Sorted, without repeats.
    cells: Vec<Cell>,
    except: bool,
}

impl Accept {
    /// Accepts these cells.
    pub fn any_of(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(cells.into_iter().collect(), false)
    }

    fn new(mut cells: Vec<Cell>, except: bool) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { cells, except }
    }

    /// Accepts all but these cells. `none_of([Cell::EMPTY])` accepts any tile.
    pub fn none_of(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(cells.into_iter().collect(), true)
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

    pub(crate) fn accepts_everything(&self) -> bool {
        self.except && self.cells.is_empty()
    }

    pub(crate) fn inverted(mut self) -> Self {
        self.except = !self.except;
        self
    }

    /// The same, with each listed cell replaced or dropped.
    pub(crate) fn translated(&self, translate: &dyn Fn(Cell) -> Option<Cell>) -> Self {
        Self::new(self.cells.iter().filter_map(|&cell| translate(cell)).collect(), self.except)
    }
}

/// Accepts just this cell.
impl From<Cell> for Accept {
    fn from(cell: Cell) -> Self {
        Self::any_of([cell])
    }
}
