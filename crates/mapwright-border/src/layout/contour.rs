//! The paths that run round a map at a fixed distance.

/// x and y, with y downward.
pub(crate) type Point = (f64, f64);

/// Right, down, left and up: the four sides, clockwise from the top.
const DIRECTIONS: [Point; 4] = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];

/// The rectangle that a border surrounds: the map, or a corner box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub width: f64,
    pub height: f64,
}

/// The rectangle `distance` outside an area, less a square of side `notch` at each corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contour {
    pub area: Area,
    pub distance: f64,
    pub notch: f64,
}

/// Legs of one kind differ only by a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LegKind {
    Level,
    Upright,
    /// From the end of a side to the notch's inner vertex.
    IntoNotch,
    /// From the inner vertex to the start of the next side.
    OutOfNotch,
}

/// A straight stretch of a contour, followed clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub kind: LegKind,
    pub start: Point,
    pub direction: Point,
    pub length: f64,
}

impl Leg {
    pub(crate) fn end(&self) -> Point {
        let ((x, y), (dx, dy)) = (self.start, self.direction);
        (x + dx * self.length, y + dy * self.length)
    }

    /// The direction away from the map.
    pub(crate) fn outward(&self) -> Point {
        (self.direction.1, -self.direction.0)
    }
}

impl Area {
    pub(crate) fn contour(self, distance: f64, notch: f64) -> Contour {
        Contour { area: self, distance, notch }
    }
}

impl Contour {
    pub(crate) fn length(&self, kind: LegKind) -> f64 {
        let grown = 2.0 * (self.distance - self.notch);
        match kind {
            LegKind::Level => self.area.width + grown,
            LegKind::Upright => self.area.height + grown,
            LegKind::IntoNotch | LegKind::OutOfNotch => self.notch,
        }
    }

    /// The length of the shorter sides, which is not above 0 if the contour does not fit.
    pub(crate) fn shortest_side(&self) -> f64 {
        self.length(LegKind::Level).min(self.length(LegKind::Upright))
    }

    /// The kinds of leg that this contour has.
    pub(crate) fn kinds(&self) -> &'static [LegKind] {
        use LegKind::{IntoNotch, Level, OutOfNotch, Upright};
        if self.notch > 0.0 { &[Level, Upright, IntoNotch, OutOfNotch] } else { &[Level, Upright] }
    }

    /// The 4 or 12 legs, clockwise from the top side.
    pub(crate) fn legs(&self) -> Vec<Leg> {
        let mut legs = Vec::new();
        let mut start = (self.notch - self.distance, -self.distance);
        let mut follow = |kind, direction| {
            let leg = Leg { kind, start, direction, length: self.length(kind) };
            start = leg.end();
            legs.push(leg);
        };
        for (side, direction) in DIRECTIONS.into_iter().enumerate() {
            follow(if side % 2 == 0 { LegKind::Level } else { LegKind::Upright }, direction);
            if self.notch > 0.0 {
                follow(LegKind::IntoNotch, DIRECTIONS[(side + 1) % 4]);
                follow(LegKind::OutOfNotch, direction);
            }
        }
        legs
    }

    pub(crate) fn vertices(&self) -> Vec<Point> {
        self.legs().iter().map(|leg| leg.start).collect()
    }
}
