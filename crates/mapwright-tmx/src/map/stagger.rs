//! The grid of staggered and hexagonal maps, where every other line of cells is shifted.
//!
//! A diamond is a hexagon whose straight side has length 0. The arithmetic is written for shifted
//! rows, in terms of `along` a line and `across` the lines; for shifted columns, x and y change
//! places on the way in and out. Lengths are halved in whole pixels, as in Tiled, so that lines
//! do not drift when a size is odd.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stagger {
    columns_shift: bool,
    even_lines_shift: bool,
    /// Half of a cell's length along its line, which is how far a line is shifted.
    half: f64,
    /// The height of each pointed end of a cell.
    cap: f64,
    /// The length of the straight side between the two ends.
    side: f64,
}

impl Stagger {
    pub(super) fn new(
        (width, height): (f64, f64),
        side: f64,
        columns_shift: bool,
        even_lines_shift: bool,
    ) -> Self {
        let (along, across) = if columns_shift { (height, width) } else { (width, height) };
        let half = (along / 2.0).floor();
        let cap = ((across - side) / 2.0).trunc();
        // Cells of one pixel would halve to nothing, and every cell would be in one place.
        let cap = if cap + side == 0.0 { 0.5 } else { cap };
        Self { columns_shift, even_lines_shift, half: half.max(0.5), cap, side }
    }

    /// Swaps a pair between (x, y) and (along, across).
    fn upright(self, (first, second): (f64, f64)) -> (f64, f64) {
        if self.columns_shift { (second, first) } else { (first, second) }
    }

    /// The distance from one line to the next.
    fn pitch(self) -> f64 {
        self.cap + self.side
    }

    fn shift_of(self, line: f64) -> f64 {
        let is_even = line.rem_euclid(2.0) == 0.0;
        if is_even == self.even_lines_shift { self.half } else { 0.0 }
    }

    /// Whether the cells of column `x` lie lower than their neighbours.
    pub(super) fn is_lowered(self, x: i32) -> bool {
        self.columns_shift && self.shift_of(x.into()) != 0.0
    }

    pub(super) fn cell_size(self) -> (f64, f64) {
        self.upright((2.0 * self.half, self.pitch() + self.cap))
    }

    pub(super) fn origin(self, x: i32, y: i32) -> (f64, f64) {
        let (index, line) = self.upright((x.into(), y.into()));
        self.upright((2.0 * self.half * index + self.shift_of(line), self.pitch() * line))
    }

    pub(super) fn outline(self) -> Vec<(f64, f64)> {
        let mut corners = vec![
            (self.half, 0.0),
            (2.0 * self.half, self.cap),
            (2.0 * self.half, self.pitch()),
            (self.half, self.pitch() + self.cap),
            (0.0, self.pitch()),
            (0.0, self.cap),
        ];
        corners.dedup();
        corners.into_iter().map(|corner| self.upright(corner)).collect()
    }

    /// The cell whose outline holds a point, in whole numbers.
    pub(super) fn cell_at(self, point: (f64, f64)) -> (f64, f64) {
        let (along, across) = self.upright(point);
        let index_in = |line: f64| ((along - self.shift_of(line)) / (2.0 * self.half)).floor();
        let mut line = (across / self.pitch()).floor();
        // Beside a cell's upper point are the lower ends of two cells of the line before.
        let middle = (2.0 * index_in(line) + 1.0) * self.half + self.shift_of(line);
        let edge = self.cap * (along - middle).abs() / self.half;
        if across - line * self.pitch() < edge {
            line -= 1.0;
        }
        self.upright((index_in(line), line))
    }

    /// The cell that Tiled picks for a point, in whole numbers.
    ///
    /// The plane is cut into blocks of one cell by two lines, each starting below the upper end
    /// of a cell in an unshifted line. Four cells compete for a point of a block: the nearest
    /// centre wins, and the earliest wins a tie.
    pub(super) fn nearest(self, point: (f64, f64)) -> (f64, f64) {
        let (along, across) = self.upright(point);
        let first_unshifted = if self.even_lines_shift { 1.0 } else { 0.0 };
        let below_cap = across - self.cap - first_unshifted * self.pitch();
        let line = 2.0 * (below_cap / (2.0 * self.pitch())).floor() + first_unshifted;
        let index = (along / (2.0 * self.half)).floor();
        let distance = |&(index, line): &(f64, f64)| {
            let dx = (2.0 * index + 1.0) * self.half + self.shift_of(line) - along;
            let dy = line * self.pitch() + self.cap + (self.side / 2.0).floor() - across;
            dx * dx + dy * dy
        };
        let rivals =
            [(index, line), (index - 1.0, line + 1.0), (index, line + 1.0), (index, line + 2.0)];
        let winner = rivals.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.upright(winner.unwrap_or(rivals[0]))
    }
}
