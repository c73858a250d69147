//! The collision shapes of tiles, and where they lie in a map.

use std::sync::Arc;

use mapwright_source::Error;

use crate::cell::{Cell, Flips};
use crate::codes;
use crate::ids::{LayerId, ObjectId};
use crate::map::{Map, Orientation};
use crate::object::{Object, Shape};
use crate::tileset::{Tileset, child_in_order};
use crate::tree::Node;

type Point = (f64, f64);

/// One collision shape of a tile, placed in a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The shape as the tileset has it, with its name, class and properties.
    pub object: Object,
    /// In the pixels of the map's [picture](crate::Projection): the points of a polygon or
    /// polyline, a single point, or else the four corners of the shape's turned box.
    pub points: Vec<(f64, f64)>,
}

impl Tileset {
    /// A tile's collision shapes, in pixels from the top left corner of its picture.
    pub fn tile_collisions(&self, tile_id: u32) -> Vec<Object> {
        let group = self.tile(tile_id).and_then(|tile| tile.child("objectgroup"));
        let mut objects = Vec::new();
        for node in group.iter().flat_map(|group| group.children()) {
            if let Node::Element(element) = node
                && element.name() == "object"
            {
                objects.push(Object::of(Arc::clone(element), ObjectId(objects.len() as u64 + 1)));
            }
        }
        objects
    }

    /// Replaces a tile's collision shapes. They cannot show tiles.
    ///
    /// # Errors
    ///
    /// `invalid-attribute` if a position or size is not a finite number.
    pub fn set_tile_collisions(&mut self, tile_id: u32, shapes: &[Object]) -> Result<(), Error> {
        if shapes.iter().any(Object::has_bad_number) {
            let message = "a collision shape has a position or size that is not a finite number";
            return Err(Error::new(codes::INVALID_ATTRIBUTE, message));
        }
        if self.tile_collisions(tile_id) == shapes {
            return Ok(());
        }
        let tile = self.tile_mut(tile_id);
        if shapes.is_empty() {
            tile.remove("objectgroup");
            return Ok(());
        }
        if tile.child("objectgroup").is_none() {
            child_in_order(tile, "objectgroup").set("draworder", "index");
        }
        let group = child_in_order(tile, "objectgroup");
        group.remove("object");
        let mut highest_id = shapes.iter().filter_map(Object::file_id).max().unwrap_or(0);
        for (index, shape) in shapes.iter().enumerate() {
            let mut shape = shape.clone();
            let is_taken = shapes[..index].iter().any(|earlier| earlier.file_id == shape.file_id);
            if shape.file_id.is_none() || is_taken {
                highest_id = highest_id.saturating_add(1);
                shape.file_id = Some(highest_id);
            }
            group.insert(group.children().len(), Node::Element(shape.element(0)));
        }
        Ok(())
    }
}

impl Map {
    /// The collision shapes of the tile in one cell, where that tile is drawn. They follow its
    /// flips, its tileset's offset and render size, and the offsets of the layer and its groups.
    pub fn cell_collisions(&self, layer: LayerId, x: i32, y: i32) -> Vec<Collision> {
        let cell = self.cell(layer, x, y);
        let Some((tileset, tile_id)) =
            cell.tile().and_then(|(id, tile)| Some((self.tileset(id)?, tile)))
        else {
            return Vec::new();
        };
        let placement = Placement::new(self, tileset, cell);
        let mut anchor = self.projection().tile_anchor(x, y);
        for owner in std::iter::successors(self.layer(layer), |inner| self.layer(inner.parent?)) {
            anchor = (anchor.0 + owner.offset().0, anchor.1 + owner.offset().1);
        }
        let place = |object: Object| {
            let points = outline(&object).into_iter().map(|point| placement.place(point));
            Collision {
                points: points.map(|(x, y)| (anchor.0 + x, anchor.1 + y)).collect(),
                object,
            }
        };
        tileset.tile_collisions(tile_id).into_iter().map(place).collect()
    }
}

/// The points of a shape, in the pixels of its tile.
fn outline(object: &Object) -> Vec<Point> {
    let (width, height) = object.size();
    let points = match object.shape() {
        Shape::Polygon(points) | Shape::Polyline(points) => points,
        Shape::Point => vec![(0.0, 0.0)],
        _ => vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
    };
    let (left, top) = object.position();
    let turned = points.into_iter().map(|point| turn(point, object.rotation()));
    turned.map(|(x, y)| (left + x, top + y)).collect()
}

/// Clockwise around the origin. `libm` gives the same bits on every platform.
fn turn((x, y): Point, degrees: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    (x * cos - y * sin, x * sin + y * cos)
}

/// From the pixels of a tile to pixels from the anchor of its cell.
struct Placement {
    size: Point,
    scale: Point,
    flips: Flips,
    is_hexagonal: bool,
    /// Where the middle of the tile goes.
    centre: Point,
}

impl Placement {
    fn new(map: &Map, tileset: &Tileset, cell: Cell) -> Self {
        let area = cell.tile().and_then(|(_, id)| tileset.tile_image(id)).map(|(_, area)| area);
        let size = area.map_or(tileset.tile_size(), |area| (area.width(), area.height()));
        let size = (f64::from(size.0.max(1)), f64::from(size.1.max(1)));
        let says = |name, value| tileset.attribute(name).is_some_and(|text| text == value);
        let grid = (f64::from(map.tile_size().0), f64::from(map.tile_size().1));
        let mut drawn = if says("tilerendersize", "grid") { grid } else { size };
        let mut scale = (drawn.0 / size.0, drawn.1 / size.1);
        if says("fillmode", "preserve-aspect-fit") {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let is_hexagonal = map.orientation() == Orientation::Hexagonal;
        if cell.flips().contains(Flips::DIAGONAL) && !is_hexagonal {
            drawn = (drawn.1, drawn.0);
        }
        let (dx, dy) = tileset.tile_offset();
        let centre =
            (f64::from(dx) * scale.0 + drawn.0 / 2.0, f64::from(dy) * scale.1 - drawn.1 / 2.0);
        Self { size, scale, flips: cell.flips(), is_hexagonal, centre }
    }

    fn place(&self, point: Point) -> Point {
        let has = |flip| self.flips.contains(flip);
        let mut x = (point.0 - self.size.0 / 2.0) * self.scale.0;
        let mut y = (point.1 - self.size.1 / 2.0) * self.scale.1;
        if has(Flips::DIAGONAL) && !self.is_hexagonal {
            std::mem::swap(&mut x, &mut y);
        }
        if has(Flips::HORIZONTAL) {
            x = -x;
        }
        if has(Flips::VERTICAL) {
            y = -y;
        }
        if self.is_hexagonal {
            let sixths = u8::from(has(Flips::DIAGONAL)) + 2 * u8::from(has(Flips::HEX_120));
            (x, y) = turn((x, y), 60.0 * f64::from(sixths));
        }
        (self.centre.0 + x, self.centre.1 + y)
    }
}
