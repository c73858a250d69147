//! Between the pixels of objects and the cells of a map.

use std::ops::Range;

use mapwright_tmx::{Map, Object, Orientation, Rect};

use crate::region::Region;

/// The cells under an object. It may be a line or a point between cells.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Footprint {
    pub(crate) fn cells(&self) -> Rect {
        Rect::spanning(self.columns.clone(), self.rows.clone())
    }

    /// A line touches a region if it runs through one of its rectangles. A point touches nothing.
    pub(crate) fn touches(&self, region: &Region) -> bool {
        let is_point = self.columns.is_empty() && self.rows.is_empty();
        !is_point && region.crossing(self.columns.clone(), self.rows.clone()).next().is_some()
    }
}

/// How an editor measures objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Measure {
    /// By their outline as drawn, on any orientation. Copies keep their size in pixels.
    #[default]
    Pixels,
    /// In cells from their position, on a plain grid. Copies scale with the tile size.
    Cells,
}

/// How the cells of one map lie in the pixels of its objects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    measure: Measure,
    /// The pixels of one cell.
    pub unit: (f64, f64),
    stagger: Option<Stagger>,
}

#[derive(Clone, Copy, Debug)]
struct Stagger {
    columns_shift: bool,
    shifted_parity: i32,
    side: f64,
}

impl Geometry {
    pub(crate) fn of(map: &Map, measure: Measure) -> Self {
        let (width, height) =
            (f64::from(map.tile_size().0.max(1)), f64::from(map.tile_size().1.max(1)));
        let orientation = map.orientation();
        let staggered = matches!(orientation, Orientation::Staggered | Orientation::Hexagonal);
        let stagger = (staggered && measure == Measure::Pixels).then(|| {
            let says = |name, value| map.attribute(name).is_some_and(|text| text == value);
            let side = map.attribute("hexsidelength").and_then(|text| text.parse::<u32>().ok());
            Stagger {
                columns_shift: says("staggeraxis", "x"),
                shifted_parity: i32::from(!says("staggerindex", "even")),
                side: side.filter(|_| orientation == Orientation::Hexagonal).unwrap_or(0).into(),
            }
        });
        let unit =
            if orientation == Orientation::Isometric { (height, height) } else { (width, height) };
        Self { measure, unit, stagger }
    }

    /// The pixel origin of a cell.
    pub(crate) fn origin(&self, x: i32, y: i32) -> (f64, f64) {
        let Some(stagger) = self.stagger else {
            return (f64::from(x) * self.unit.0, f64::from(y) * self.unit.1);
        };
        let (along, across) = stagger.upright((x, y));
        let (half, pitch) = stagger.steps(self.unit);
        let shift = if across & 1 == stagger.shifted_parity { half } else { 0.0 };
        stagger.upright((2.0 * half * f64::from(along) + shift, pitch * f64::from(across)))
    }

    pub(crate) fn footprint(&self, map: &Map, object: &Object) -> Footprint {
        let [left, top, width, height] = match self.measure {
            Measure::Pixels => map.object_bounds(object),
            Measure::Cells => {
                [object.position().0, object.position().1, object.size().0, object.size().1]
            }
        };
        let (start, end) = match self.stagger {
            Some(stagger) => (
                self.nearest(stagger, (left, top)),
                self.nearest(stagger, (left + width, top + height)),
            ),
            None => {
                let (across, down) = self.unit;
                let end = (((left + width) / across).ceil(), ((top + height) / down).ceil());
                (
                    (cell((left / across).floor()), cell((top / down).floor())),
                    (cell(end.0), cell(end.1)),
                )
            }
        };
        // Measured in cells, an object with no size belongs to the cell at whose corner it is.
        let least = i32::from(self.measure == Measure::Cells);
        Footprint {
            columns: start.0..end.0.max(start.0 + least),
            rows: start.1..end.1.max(start.1 + least),
        }
    }

    /// The cell whose centre is nearest to a point.
    fn nearest(&self, stagger: Stagger, point: (f64, f64)) -> (i32, i32) {
        let ((along, across), (half, pitch)) = (stagger.upright(point), stagger.steps(self.unit));
        let guess =
            stagger.upright((cell((along / (2.0 * half)).floor()), cell((across / pitch).floor())));
        let distance = |&(x, y): &(i32, i32)| {
            let (left, top) = self.origin(x, y);
            let (dx, dy) = (left + self.unit.0 / 2.0 - point.0, top + self.unit.1 / 2.0 - point.1);
            dx * dx + dy * dy
        };
        let around = Rect::new(guess.0 - 1, guess.1 - 1, 3, 3).cells();
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(guess)
    }
}

/// A whole number as a coordinate that other coordinates can be added to.
fn cell(number: f64) -> i32 {
    (number as i32).clamp(Rect::EVERYWHERE.left(), Rect::EVERYWHERE.right())
}

impl Stagger {
    /// Swaps a pair between (x, y) and (along the shifted lines, across them).
    fn upright<T>(self, (a, b): (T, T)) -> (T, T) {
        if self.columns_shift { (b, a) } else { (a, b) }
    }

    /// How far a line is shifted, and how far lines are apart.
    fn steps(self, unit: (f64, f64)) -> (f64, f64) {
        let (along, across) = self.upright(unit);
        ((along / 2.0).floor(), ((across - self.side) / 2.0).trunc() + self.side)
    }
}
