//! The grid of cells that a knot is woven on.

use crate::rounding::floor;
use crate::syntax::knot_rows;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weave {
    /// The width of the grid, and the side of the square of cells on each vertex.
    pub span: f64,
    pub rows: f64,
    pub cell: f64,
}

impl Weave {
    pub(crate) fn new(width: f64, cord: f64) -> Self {
        let span = width - cord / 2.0;
        let rows = knot_rows(width, cord);
        Self { span, rows, cell: span / rows }
    }

    /// The number of cells between the squares at the ends of a leg.
    pub(crate) fn columns(&self, leg_length: f64) -> f64 {
        floor((leg_length - self.span) / self.cell + 0.5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_knot_has_one_row_of_cells() {
        let weave = Weave::new(14.0, 5.0);
        assert_eq!((weave.span, weave.rows, weave.columns(420.0)), (11.5, 1.0, 36.0));
    }
}
