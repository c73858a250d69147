//! Moving all parts of a rule together: its input, its output and its objects.

use mapwright_tmx::{Map, Object, Rect, Shape};

use super::counterparts::TileTurn;
use super::plain::{ObjectPattern, RuleSpec};
use crate::geometry::{Geometry, Measure};
use crate::region::{Region, enclosing, one_cell};
use crate::stagger::Stagger;
use crate::transform::Transform;

type Point = (f64, f64);

/// Where the objects of a rule are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub map: &'a Map,
    pub measure: Measure,
}

/// A transform of the rule at `place`, which keeps the top left corner of its box where it is.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub transform: Transform,
    pub place: Rect,
}

impl Turn {
    /// What is added to a transformed cell to bring the box back.
    fn correction(self) -> (i32, i32) {
        let place = self.place;
        let first = self.transform.apply((place.left(), place.top()));
        let last = self.transform.apply((place.right() - 1, place.bottom() - 1));
        (place.left() - first.0.min(last.0), place.top() - first.1.min(last.1))
    }

    fn cell(self, cell: (i32, i32)) -> (i32, i32) {
        let (x, y) = self.transform.apply(cell);
        let (dx, dy) = self.correction();
        (x + dx, y + dy)
    }

    /// The drawn cell that ends up at (`x`, `y`).
    pub(crate) fn source_of(self, (x, y): (i32, i32)) -> (i32, i32) {
        let (dx, dy) = self.correction();
        self.transform.inverse().apply((x - dx, y - dy))
    }

    fn rect(self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return rect;
        }
        let corners = [(rect.left(), rect.top()), (rect.right() - 1, rect.bottom() - 1)];
        enclosing(corners.map(|corner| self.cell(corner)).map(|(x, y)| one_cell(x, y)))
    }

    /// A point that is measured in cells. Cells turn about their middles.
    fn point(self, (x, y): Point) -> Point {
        let (x, y) = self.transform.apply_to_vector((x - 0.5, y - 0.5));
        let (dx, dy) = self.correction();
        (x + 0.5 + f64::from(dx), y + 0.5 + f64::from(dy))
    }

    /// Moves a rule whose input tiles have been turned already, and turns those of its output.
    pub(super) fn rule(self, spec: &mut RuleSpec, tiles: TileTurn, frame: Frame) {
        move_cells(spec, &|cell| self.cell(cell));
        spec.input_box = self.rect(spec.input_box);
        spec.output_region = spec.output_region.map(|rect| self.rect(rect));
        spec.settings.step = self.transform.swap(spec.settings.step);
        spec.settings.offset = self.transform.swap(spec.settings.offset);
        for pattern in spec.patterns_mut() {
            self.pattern(pattern);
        }
        let by_default = spec.settings.turns_outputs;
        for output in spec.outputs_mut() {
            let may_flip = output.turns_tiles.unwrap_or(by_default);
            for tile in &mut output.tiles {
                tile.cell = tiles.cell(tile.cell, may_flip);
            }
            for claim in &mut output.claims {
                *claim = self.rect(*claim);
            }
            for object in &mut output.objects {
                self.object(object, tiles, may_flip, frame);
            }
        }
    }

    fn pattern(self, pattern: &mut ObjectPattern) {
        let (x, y) = pattern.position;
        let near = self.point((x, y));
        if let Shape::Polygon(points) | Shape::Polyline(points) = &mut pattern.shape {
            for point in points {
                *point = self.transform.apply_to_vector(*point);
            }
            pattern.position = near;
        } else {
            let far = self.point((x + pattern.size.0, y + pattern.size.1));
            pattern.position = (near.0.min(far.0), near.1.min(far.1));
        }
        pattern.size = self.transform.swap(pattern.size);
    }

    fn object(self, object: &mut Object, tiles: TileTurn, may_flip: bool, frame: Frame) {
        // Through cells and back, since a quarter turn exchanges a cell's width and height.
        let geometry = Geometry::of(frame.map, frame.measure);
        let in_pixels = |(x, y): Point| (x * geometry.unit.0, y * geometry.unit.1);
        let turned = |point| in_pixels(self.point(geometry.in_cells(point)));
        let (x, y) = object.position();
        let drawn_rotation = object.rotation();
        let mut rotation =
            if self.transform.is_reflection() { 0.0 - drawn_rotation } else { drawn_rotation };

        let mut shape = object.shape();
        let position = if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
            for point in points {
                *point = in_pixels(self.transform.apply_to_vector(geometry.in_cells(*point)));
            }
            object.set_shape(&shape);
            turned((x, y))
        } else {
            // Every other shape is a box, whose middle is moved.
            let [left, top, width, height] = geometry.bounds(frame.map, object);
            let mut to_middle = (left - x + width / 2.0, top - y + height / 2.0);
            let (dx, dy) = rotated(to_middle, drawn_rotation);
            let middle = turned((x + dx, y + dy));
            if !object.cell().is_empty() {
                rotation += self.tile_of_object(object, tiles, may_flip);
            } else if self.transform.swaps_axes()
                && matches!(shape, Shape::Rectangle | Shape::Ellipse | Shape::Capsule)
            {
                let (width, height) =
                    in_pixels(self.transform.swap(geometry.in_cells((width, height))));
                object.set_size(width, height);
                to_middle = (width / 2.0, height / 2.0);
            }
            let (dx, dy) = rotated(to_middle, rotation);
            (middle.0 - dx, middle.1 - dy)
        };
        object.set_position(position.0, position.1);
        if rotation != drawn_rotation {
            object.set_rotation(rotation);
        }
    }

    /// Turns the tile of an object, and gives the degrees by which the object must then rotate.
    /// Objects have no diagonal flip, so a quarter turn is their rotation.
    fn tile_of_object(self, object: &mut Object, tiles: TileTurn, may_flip: bool) -> f64 {
        let cell = object.cell();
        let counterpart = tiles.counterparts.find(cell, self.transform);
        let (new, degrees) = match counterpart {
            Some(counterpart) => (counterpart, 0.0),
            None if !may_flip => (cell, 0.0),
            None if self.transform == Transform::Anticlockwise => (cell, -90.0),
            None if self.transform.swaps_axes() => {
                (self.transform.then(Transform::Anticlockwise).flip_cell(cell), 90.0)
            }
            None => (self.transform.flip_cell(cell), 0.0),
        };
        if new != cell {
            object.set_cell(new);
        }
        degrees
    }
}

/// Clockwise, and exact for whole quarter turns.
fn rotated((x, y): Point, degrees: f64) -> Point {
    let (mut sine, mut cosine) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 {
        sine = sine.round();
        cosine = cosine.round();
    }
    (x * cosine - y * sine, x * sine + y * cosine)
}

/// Moves a rule to the next line of a staggered map, in the same shape.
pub(super) fn to_next_line(spec: &mut RuleSpec, stagger: Stagger, frame: Frame) {
    let moved = |rect: Rect| rect.cells().map(move |cell| stagger.next(cell));
    let drawn = spec.place();
    let corner = (spec.input_box.left(), spec.input_box.top());
    move_cells(spec, &|cell| stagger.next(cell));
    // The cells of the input may fill only part of their box, and differently so on the new lines.
    let cells = spec.inputs.iter().flat_map(|input| &input.cells);
    let tested = enclosing(cells.map(|cell| one_cell(cell.x, cell.y)));
    spec.input_box =
        if tested.is_empty() { Region::of_cells(moved(spec.input_box)).bounds() } else { tested };
    spec.output_region =
        Region::of_cells(spec.output_region.cells().map(|cell| stagger.next(cell)));

    let geometry = Geometry::of(frame.map, frame.measure);
    let [from, to] = [corner, stagger.next(corner)].map(|(x, y)| geometry.origin(x, y));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    for pattern in spec.patterns_mut() {
        let (across, down) = geometry.in_cells((dx, dy));
        pattern.position = (pattern.position.0 + across, pattern.position.1 + down);
    }
    for output in spec.outputs_mut() {
        // An object can claim far more cells than any rule has.
        let claims = output.claims.iter().map(|claim| claim.intersection(drawn));
        output.claims = Region::of_cells(claims.flat_map(moved)).rects().to_vec();
        for object in &mut output.objects {
            let (x, y) = object.position();
            object.set_position(x + dx, y + dy);
        }
    }
}

fn move_cells(spec: &mut RuleSpec, to: &dyn Fn((i32, i32)) -> (i32, i32)) {
    for cell in spec.inputs.iter_mut().flat_map(|input| &mut input.cells) {
        (cell.x, cell.y) = to((cell.x, cell.y));
    }
    for tile in spec.outputs_mut().flat_map(|output| &mut output.tiles) {
        (tile.x, tile.y) = to((tile.x, tile.y));
    }
}
