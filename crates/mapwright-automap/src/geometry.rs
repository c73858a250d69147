//! Between the pixels of objects and the cells of a map.

use std::ops::Range;

use mapwright_tmx::{Flips, Map, Object, Orientation, Projection, Rect, Shape};

use crate::region::Region;

/// Each flip that a cell can have.
pub(crate) const FLIPS: [Flips; 4] =
    [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::HEX_120];

/// The cells under an object. It may be a line or a point between cells.
///
/// On a staggered map a narrow object's far corner can lie in a column before its near one. The
/// range is then reversed: it has no cells, but still touches what lies between its ends.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Footprint {
    pub(crate) fn cells(&self) -> Rect {
        Rect::spanning(self.columns.clone(), self.rows.clone())
    }

    /// The columns and rows between its ends, and `margin` more on each side.
    fn between_ends(&self, margin: i32) -> [Range<i32>; 2] {
        [&self.columns, &self.rows]
            .map(|ends| ends.start.min(ends.end) - margin..ends.start.max(ends.end) + margin)
    }

    /// A line touches a region if it runs through one of its rectangles. A point touches nothing.
    pub(crate) fn touches(&self, region: &Region) -> bool {
        let [columns, rows] = self.between_ends(0);
        let is_point = columns.is_empty() && rows.is_empty();
        !is_point && region.crossing(columns, rows).next().is_some()
    }

    /// Whether it could touch some part of `region`. A line can touch a part without touching the
    /// whole, which is cut into other rectangles.
    pub(crate) fn is_near(&self, region: &Region) -> bool {
        let [columns, rows] = self.between_ends(1);
        region.crossing(columns, rows).next().is_some()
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
    /// If every other row or column is shifted, and the measure knows of that.
    staggered: Option<Projection>,
}

impl Geometry {
    pub(crate) fn of(map: &Map, measure: Measure) -> Self {
        let projection = map.projection();
        let is_staggered = measure == Measure::Pixels
            && matches!(map.orientation(), Orientation::Staggered | Orientation::Hexagonal);
        let (across, down) = projection.object_unit();
        Self {
            measure,
            unit: (across.max(1.0), down.max(1.0)),
            staggered: is_staggered.then_some(projection),
        }
    }

    /// The pixel origin of a cell.
    pub(crate) fn origin(&self, x: i32, y: i32) -> (f64, f64) {
        match &self.staggered {
            Some(projection) => projection.cell_to_object(x, y),
            None => (f64::from(x) * self.unit.0, f64::from(y) * self.unit.1),
        }
    }

    /// A position or a size in cells.
    pub(crate) fn in_cells(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (x / self.unit.0, y / self.unit.1)
    }

    /// The box of an object before its rotation, as `[left, top, width, height]`.
    pub(crate) fn bounds(&self, map: &Map, object: &Object) -> [f64; 4] {
        if self.measure == Measure::Pixels {
            return map.object_bounds(object);
        }
        let (left, top) = object.position();
        let (width, height) = object.size();
        [left, top, width, height]
    }

    pub(crate) fn footprint(&self, map: &Map, object: &Object) -> Footprint {
        let [left, top, width, height] = self.bounds(map, object);
        let corners = [(left, top), (left + width, top + height)];
        if let Some(projection) = &self.staggered {
            let [start, end] = corners.map(|corner| projection.object_to_cell(corner));
            return Footprint { columns: start.0..end.0, rows: start.1..end.1 };
        }
        let [start, end] = corners.map(|corner| self.in_cells(corner));
        let start = (cell(start.0.floor()), cell(start.1.floor()));
        let end = (cell(end.0.ceil()), cell(end.1.ceil()));
        // Measured in cells, an object with no size belongs to the cell at whose corner it is.
        let least = i32::from(self.measure == Measure::Cells);
        Footprint {
            columns: start.0..end.0.max(start.0 + least),
            rows: start.1..end.1.max(start.1 + least),
        }
    }
}

/// A whole number as a coordinate that other coordinates can be added to.
fn cell(number: f64) -> i32 {
    (number as i32).clamp(Rect::EVERYWHERE.left(), Rect::EVERYWHERE.right())
}

/// The bucket of an index for a coordinate, where buckets are `size` wide. Their borders avoid the
/// round numbers that most positions are, so that few objects lie near one.
pub(crate) fn bucket(coordinate: f64, size: f64) -> i32 {
    ((coordinate + 0.37) / size).floor() as i32
}

/// Passes an object's position, size and points through `change`.
pub(crate) fn reshape(object: &mut Object, change: &dyn Fn((f64, f64)) -> (f64, f64)) {
    let (x, y) = change(object.position());
    let (width, height) = change(object.size());
    object.set_position(x, y);
    object.set_size(width, height);
    let mut shape = object.shape();
    if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
        for point in points {
            *point = change(*point);
        }
        object.set_shape(&shape);
    }
}
