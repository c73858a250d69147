//! Where cells and objects are in a map's picture.

use mapwright::tmx::{Layer, Map, Orientation, Rect};

/// A place in the picture, in the map's pixels.
pub(super) type Point = (f64, f64);

pub(super) struct Layout {
    orientation: Orientation,
    /// The pixels of a cell.
    pub cell: Point,
    columns_shift: bool,
    shifted_parity: i32,
    hex_side: f64,
    skew: Point,
    /// Whether cells are drawn leftwards, and upwards.
    backwards: (bool, bool),
}

impl Layout {
    pub(super) fn of(map: &Map) -> Self {
        let text = |name| map.attribute(name).unwrap_or_default();
        let number = |name| text(name).parse::<i32>().map_or(0.0, f64::from);
        let orientation = map.orientation();
        let has_order = matches!(orientation, Orientation::Orthogonal | Orientation::Oblique);
        Self {
            orientation,
            cell: (map.tile_size().0.max(1).into(), map.tile_size().1.max(1).into()),
            columns_shift: text("staggeraxis") == "x",
            shifted_parity: i32::from(text("staggerindex") != "even"),
            hex_side: if orientation == Orientation::Hexagonal {
                number("hexsidelength")
            } else {
                0.0
            },
            skew: if orientation == Orientation::Oblique {
                (number("skewx"), number("skewy"))
            } else {
                (0.0, 0.0)
            },
            backwards: (
                has_order && text("renderorder").starts_with("left"),
                has_order && text("renderorder").ends_with("up"),
            ),
        }
    }

    fn is_isometric(&self) -> bool {
        matches!(self.orientation, Orientation::Isometric | Orientation::LevelIsometric)
    }

    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    /// Where a point of the grid, given in cells, is.
    fn project(&self, x: f64, y: f64) -> Point {
        let (width, height) = self.cell;
        match self.is_isometric() {
            true => ((x - y) * width / 2.0, (x + y) * height / 2.0),
            false => (x * width + y * self.skew.0, y * height + x * self.skew.1),
        }
    }

    /// The top left corner of the box around a cell.
    pub(super) fn corner(&self, x: i32, y: i32) -> Point {
        let (width, height) = self.cell;
        let shift = |line: i32, length: f64| {
            if line & 1 == self.shifted_parity { length / 2.0 } else { 0.0 }
        };
        match self.project(x.into(), y.into()) {
            (left, top) if self.is_isometric() => (left - width / 2.0, top),
            (_, top) if self.is_staggered() && self.columns_shift => {
                (f64::from(x) * (width + self.hex_side) / 2.0, top + shift(x, height))
            }
            (left, _) if self.is_staggered() => {
                (left + shift(y, width), f64::from(y) * (height + self.hex_side) / 2.0)
            }
            corner => corner,
        }
    }

    /// The outline of a cell, from its corner.
    pub(super) fn outline(&self) -> Vec<Point> {
        let ((width, height), side) = (self.cell, self.hex_side);
        let hexagon = |along: f64, across: f64| {
            let (near, far) = ((across - side) / 2.0, (across + side) / 2.0);
            [
                (along / 2.0, 0.0),
                (along, near),
                (along, far),
                (along / 2.0, across),
                (0.0, far),
                (0.0, near),
            ]
        };
        match self.is_isometric() || self.is_staggered() {
            true if self.columns_shift => hexagon(height, width).map(|(y, x)| (x, y)).to_vec(),
            true => hexagon(width, height).to_vec(),
            false => [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| self.project(x, y))
                .to_vec(),
        }
    }

    /// Where the position of an object is.
    pub(super) fn object_point(&self, (x, y): Point) -> Point {
        match self.orientation {
            Orientation::Isometric => self.project(x / self.cell.1, y / self.cell.1),
            _ if self.is_staggered() => (x, y),
            _ => self.project(x / self.cell.0, y / self.cell.1),
        }
    }

    /// Whether an object's position is in `cells` or next to them, on an isometric map. The edges
    /// of the picture do that job for other maps.
    pub(super) fn is_near(&self, cells: Rect, (x, y): Point) -> bool {
        let across =
            if self.orientation == Orientation::Isometric { self.cell.1 } else { self.cell.0 };
        let within =
            |at: f64, first: i32, end: i32| f64::from(first) - 1.0 <= at && at <= f64::from(end);
        !self.is_isometric()
            || (within(x / across, cells.left(), cells.right())
                && within(y / self.cell.1, cells.top(), cells.bottom()))
    }

    /// The level of a layer in TileZed's maps, and 0 in others.
    pub(super) fn level(&self, layer: &Layer) -> i32 {
        let prefix = || layer.name().split_once('_')?.0.parse().ok();
        let level = layer.attribute("level").and_then(|level| level.parse().ok()).or_else(prefix);
        level.filter(|_| self.orientation == Orientation::LevelIsometric).unwrap_or(0)
    }

    /// The top left and bottom right of the box around some cells.
    pub(super) fn bounds(&self, cells: Rect) -> (Point, Point) {
        let edge =
            |first: i32, end: i32| [first, (first + 1).min(end - 1), (end - 2).max(first), end - 1];
        let (mut low, mut high) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        for (x, y) in edge(cells.left(), cells.right())
            .into_iter()
            .flat_map(|x| edge(cells.top(), cells.bottom()).map(|y| (x, y)))
        {
            let (left, top) = self.corner(x, y);
            for (x, y) in self.outline().into_iter().map(|(dx, dy)| (left + dx, top + dy)) {
                (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
            }
        }
        (low, high)
    }

    /// Cells with lower keys are drawn first.
    pub(super) fn order(&self, x: i32, y: i32) -> (i32, i32, i32) {
        match self.backwards {
            _ if self.is_isometric() => (x + y, 0, x),
            _ if self.is_staggered() && self.columns_shift => {
                (y, i32::from(x & 1 == self.shifted_parity), x)
            }
            (leftwards, upwards) => {
                (if upwards { -y } else { y }, 0, if leftwards { -x } else { x })
            }
        }
    }
}
