//! Where a map's cells and objects lie in its picture.

use super::Map;
use super::geometry::Orientation;
use super::stagger::Stagger;
use crate::rect::Rect;

/// How many cells' height one of TileZed's levels is above the last.
const LEVEL_HEIGHT: f64 = 3.0;

/// Converts between the cells of a map and the pixels of its picture, in any orientation.
///
/// A point is (x, y) in pixels, with y growing downwards. The origin is the top left corner of
/// cell (0, 0), or on isometric maps its top corner, so x can be negative: subtract the corner of
/// [`bounds`](Self::bounds) to get a pixel of an image. Layer offsets are not included.
///
/// ```
/// use mapwright_tmx::{Map, Orientation};
///
/// let mut map = Map::new((10, 10), (64, 32));
/// map.set_orientation(Orientation::Isometric);
/// let projection = map.projection();
/// assert_eq!(projection.cell_centre(2, 0), (64.0, 48.0));
/// assert_eq!(projection.cell_at((70.0, 50.0)), (2, 0));
/// assert_eq!(projection.bounds(map.bounds()), [-320.0, 0.0, 640.0, 320.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    orientation: Orientation,
    width: f64,
    height: f64,
    stagger: Option<Stagger>,
    /// How far each row is pushed to the right, and each column down.
    skew: (f64, f64),
    draws_leftwards: bool,
    draws_upwards: bool,
}

/// Sorts cells from back to front. See [`Projection::draw_order`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrawOrder {
    line: i64,
    /// In a row of staggered columns, the lower cells come after all the higher ones.
    is_lowered: bool,
    along: i64,
}

impl Map {
    /// How this map's cells lie in its picture.
    pub fn projection(&self) -> Projection {
        let text = |name| self.attribute(name).unwrap_or_default();
        let number = |name| text(name).trim().parse::<i32>().map_or(0.0, f64::from);
        let orientation = self.orientation();
        let width = f64::from(self.tile_size().0.max(1));
        let height = f64::from(self.tile_size().1.max(1));
        let stagger = |side: f64| {
            let columns_shift = text("staggeraxis") == "x";
            Stagger::new((width, height), side, columns_shift, text("staggerindex") == "even")
        };
        let has_order = matches!(orientation, Orientation::Orthogonal | Orientation::Oblique);
        Projection {
            orientation,
            width,
            height,
            stagger: match orientation {
                Orientation::Staggered => Some(stagger(0.0)),
                Orientation::Hexagonal => Some(stagger(number("hexsidelength").max(0.0))),
                _ => None,
            },
            skew: match orientation {
                Orientation::Oblique => (number("skewx"), number("skewy")),
                _ => (0.0, 0.0),
            },
            draws_leftwards: has_order && text("renderorder").starts_with("left"),
            draws_upwards: has_order && text("renderorder").ends_with("up"),
        }
    }
}

impl Projection {
    /// The orientation of the map.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Width and height of a cell before any skew. Staggered and hexagonal cells are halved in
    /// whole pixels, as in Tiled, so they can be a pixel smaller than the map's tile size.
    pub fn cell_size(&self) -> (f64, f64) {
        self.stagger.map_or((self.width, self.height), Stagger::cell_size)
    }

    fn is_isometric(&self) -> bool {
        matches!(self.orientation, Orientation::Isometric | Orientation::LevelIsometric)
    }

    /// Where a point of an unstaggered grid, given in cells, is.
    fn project(&self, x: f64, y: f64) -> (f64, f64) {
        if self.is_isometric() {
            ((x - y) * self.width / 2.0, (x + y) * self.height / 2.0)
        } else {
            (x * self.width + y * self.skew.0, y * self.height + x * self.skew.1)
        }
    }

    /// The inverse of `project`.
    fn unproject(&self, (x, y): (f64, f64)) -> (f64, f64) {
        if self.is_isometric() {
            return (y / self.height + x / self.width, y / self.height - x / self.width);
        }
        let area = self.width * self.height - self.skew.0 * self.skew.1;
        if area == 0.0 {
            // The skew has flattened the map into a line, so there is no true inverse.
            return (x / self.width, y / self.height);
        }
        ((x * self.height - y * self.skew.0) / area, (y * self.width - x * self.skew.1) / area)
    }

    /// The top left corner of the box around a cell. On an oblique map, the cell's own top left
    /// corner.
    pub fn cell_origin(&self, x: i32, y: i32) -> (f64, f64) {
        if let Some(stagger) = self.stagger {
            return stagger.origin(x, y);
        }
        let (left, top) = self.project(x.into(), y.into());
        if self.is_isometric() { (left - self.width / 2.0, top) } else { (left, top) }
    }

    /// The middle of a cell.
    #[doc(alias = "cell_center")]
    pub fn cell_centre(&self, x: i32, y: i32) -> (f64, f64) {
        let (left, top) = self.cell_origin(x, y);
        let (width, height) = self.cell_size();
        (left + (width + self.skew.0) / 2.0, top + (height + self.skew.1) / 2.0)
    }

    /// Where the bottom left corner of a cell's tile goes, before its tileset's offset. A tile
    /// that is larger than the cell reaches up and to the right.
    pub fn tile_anchor(&self, x: i32, y: i32) -> (f64, f64) {
        let (left, top) = self.cell_origin(x, y);
        // An odd side makes a hexagon a pixel shorter than its even tile height, but in Tiled the
        // tile still hangs from the cell's top.
        let even_height = 2.0 * (self.height / 2.0).floor();
        (left + self.skew.0, top + self.cell_size().1.max(even_height))
    }

    /// The corners of a cell, measured from its [origin](Self::cell_origin).
    pub fn outline(&self) -> Vec<(f64, f64)> {
        if let Some(stagger) = self.stagger {
            return stagger.outline();
        }
        let inset = if self.is_isometric() { self.width / 2.0 } else { 0.0 };
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        corners.iter().map(|&(x, y)| self.project(x, y)).map(|(x, y)| (x + inset, y)).collect()
    }

    /// The cell whose outline holds a point. It may be outside a finite map.
    pub fn cell_at(&self, point: (f64, f64)) -> (i32, i32) {
        let (x, y) = match self.stagger {
            Some(stagger) => stagger.cell_at(point),
            None => self.unproject(point),
        };
        (coordinate(x), coordinate(y))
    }

    /// The box around some cells, as `[left, top, width, height]`. For [`Map::bounds`], that is
    /// the map's picture. It is all zeros if there are no cells.
    pub fn bounds(&self, cells: Rect) -> [f64; 4] {
        if cells.is_empty() {
            return [0.0; 4];
        }
        // With staggering, the second line from an edge can stick out further than the first.
        let near_edges =
            |first: i32, last: i32| [first, (first + 1).min(last), (last - 1).max(first), last];
        let outline = self.outline();
        let mut low = (f64::MAX, f64::MAX);
        let mut high = (f64::MIN, f64::MIN);
        for x in near_edges(cells.left(), cells.right() - 1) {
            for y in near_edges(cells.top(), cells.bottom() - 1) {
                let (left, top) = self.cell_origin(x, y);
                for (dx, dy) in &outline {
                    low = (low.0.min(left + dx), low.1.min(top + dy));
                    high = (high.0.max(left + dx), high.1.max(top + dy));
                }
            }
        }
        [low.0, low.1, high.0 - low.0, high.1 - low.1]
    }

    /// A key by which to sort cells, so that each tile is drawn over those behind it. It follows
    /// the map's `renderorder` where Tiled does: on orthogonal and oblique maps.
    pub fn draw_order(&self, x: i32, y: i32) -> DrawOrder {
        let is_lowered = self.stagger.is_some_and(|stagger| stagger.is_lowered(x));
        let (x, y) = (i64::from(x), i64::from(y));
        if self.is_isometric() {
            return DrawOrder { line: x + y, is_lowered, along: x };
        }
        DrawOrder {
            line: if self.draws_upwards { -y } else { y },
            is_lowered,
            along: if self.draws_leftwards { -x } else { x },
        }
    }

    /// How many pixels higher a [level](Map::layer_level) is drawn than level 0. Only TileZed's
    /// `levelisometric` maps lift their levels.
    pub fn level_lift(&self, level: i32) -> f64 {
        match self.orientation {
            Orientation::LevelIsometric => f64::from(level) * LEVEL_HEIGHT * self.height,
            _ => 0.0,
        }
    }

    /// The length of a cell along each axis, in the units of objects' positions. Isometric maps
    /// measure both axes by the tile height.
    pub fn object_unit(&self) -> (f64, f64) {
        match self.orientation {
            Orientation::Isometric => (self.height, self.height),
            _ => (self.width, self.height),
        }
    }

    /// Where an object's position, or a point of its polygon, is in the picture.
    pub fn object_to_pixel(&self, (x, y): (f64, f64)) -> (f64, f64) {
        if self.stagger.is_some() {
            return (x, y);
        }
        let (across, down) = self.object_unit();
        self.project(x / across, y / down)
    }

    /// The position that puts an object at a point of the picture.
    pub fn pixel_to_object(&self, point: (f64, f64)) -> (f64, f64) {
        if self.stagger.is_some() {
            return point;
        }
        let (x, y) = self.unproject(point);
        let (across, down) = self.object_unit();
        (x * across, y * down)
    }

    /// The position of an object that stands at the origin of a cell.
    pub fn cell_to_object(&self, x: i32, y: i32) -> (f64, f64) {
        if let Some(stagger) = self.stagger {
            return stagger.origin(x, y);
        }
        let (across, down) = self.object_unit();
        (f64::from(x) * across, f64::from(y) * down)
    }

    /// The cell to which Tiled assigns an object's position.
    ///
    /// On staggered and hexagonal maps that is a nearby cell with the nearest centre, which close
    /// to an edge need not be the one that [`cell_at`](Self::cell_at) gives.
    pub fn object_to_cell(&self, position: (f64, f64)) -> (i32, i32) {
        let (across, down) = self.object_unit();
        let (x, y) = match self.stagger {
            Some(stagger) => stagger.nearest(position),
            None => (position.0 / across, position.1 / down),
        };
        (coordinate(x), coordinate(y))
    }
}

/// Rounds down to a coordinate that other coordinates can be added to.
fn coordinate(number: f64) -> i32 {
    (number.floor() as i32).clamp(Rect::EVERYWHERE.left(), Rect::EVERYWHERE.right())
}
