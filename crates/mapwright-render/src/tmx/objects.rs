//! Drawing objects: a tile object as its tile, and any other as an outline.

use std::f64::consts::TAU;

use mapwright_tmx::{Layer, Object, Orientation, Rect, Shape};
use resvg::tiny_skia::{Color, Path, Transform};

use super::area::Point;
use super::canvas::{polygon, polyline};
use super::layers;
use super::painter::Painter;
use super::tiles::Tile;

pub(super) fn is_visible(object: &Object) -> bool {
    !matches!(object.attribute("visible").as_deref(), Some("0" | "false"))
}

impl<'a> Painter<'a> {
    pub(super) fn object_layer(&mut self, layer: &'a Layer, region: Option<Rect>) {
        let is_wanted = |object: &&Object| {
            is_visible(object) && region.is_none_or(|cells| self.is_near(cells, object))
        };
        let mut objects = Vec::from_iter(layer.objects().iter().filter(is_wanted));
        if layer.attribute("draworder").as_deref() != Some("index") {
            // The sort is stable, so objects of one height keep the file's order.
            objects.sort_by(|a, b| a.position().1.total_cmp(&b.position().1));
        }
        let colour = layer.attribute("color").and_then(|text| layers::colour(&text));
        let layer_opacity = self.canvas.opacity;
        for object in objects {
            let opacity = object.attribute("opacity").and_then(|text| text.parse::<f32>().ok());
            self.canvas.opacity = layer_opacity * opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            let anchor = self.canvas.at(self.projection.object_to_pixel(object.position()));
            let placed = anchor.pre_rotate(object.rotation() as f32);
            if let Some((tileset, id, flips)) = self.map.object_tile(object) {
                self.tile_object(object, Tile { tileset, id, flips }, placed);
            } else if let Some(outline) = self.outline(object) {
                self.canvas.trace(outline, colour.unwrap_or(Color::WHITE), placed);
            }
        }
    }

    /// Whether an object stands in `cells` or next to them. That matters on isometric maps, whose
    /// pictures have room beside the cells; on others the picture's edges leave the rest out.
    fn is_near(&self, cells: Rect, object: &Object) -> bool {
        if !matches!(self.map.orientation(), Orientation::Isometric | Orientation::LevelIsometric) {
            return true;
        }
        let (x, y) = object.position();
        let (across, down) = self.projection.object_unit();
        let within =
            |at: f64, first: i32, end: i32| f64::from(first) - 1.0 <= at && at <= f64::from(end);
        within(x / across, cells.left(), cells.right())
            && within(y / down, cells.top(), cells.bottom())
    }

    /// A tile stands upright on any map: only its position is projected.
    fn tile_object(&mut self, object: &Object, tile: Tile<'a>, placed: Transform) {
        let (x, y) = object.position();
        let [left, top, width, height] = self.map.object_bounds(object);
        let corner = placed.pre_translate((left - x) as f32, (top - y) as f32);
        let foot = corner.pre_translate(0.0, height as f32);
        if !self.tile(tile, foot, Some((width, height)))
            && let Some(outline) = polygon(&rectangle(width, height))
        {
            self.stand_in(tile, &outline, corner);
        }
    }

    /// The shape around the object's position. It lies on the ground, so each point is projected.
    fn outline(&self, object: &Object) -> Option<Path> {
        const DOT_RADII: (f64, f64) = (2.0, 2.0);
        let project = |points: Vec<Point>| {
            Vec::from_iter(points.into_iter().map(|point| self.projection.object_to_pixel(point)))
        };
        let (width, height) = object.size();
        let radii = (width / 2.0, height / 2.0);
        let points = match object.shape() {
            Shape::Polyline(points) => return polyline(&project(points)),
            Shape::Polygon(points) => points,
            Shape::Point => ellipse((0.0, 0.0), DOT_RADII),
            _ if width == 0.0 && height == 0.0 => ellipse((0.0, 0.0), DOT_RADII),
            Shape::Ellipse => ellipse(radii, radii),
            Shape::Capsule => capsule(width, height),
            // Text stands upright, as a tile does.
            Shape::Text(_) => return polygon(&rectangle(width, height)),
            _ => rectangle(width, height),
        };
        polygon(&project(points))
    }
}

fn rectangle(width: f64, height: f64) -> Vec<Point> {
    vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
}

/// The number of points that stand for a whole circle.
const STEPS: u32 = 32;

/// A point of the unit circle, clockwise from the right.
fn on_circle(step: u32) -> Point {
    let (sin, cos) = (f64::from(step) / f64::from(STEPS) * TAU).sin_cos();
    (cos, sin)
}

fn ellipse((x, y): Point, (across, down): (f64, f64)) -> Vec<Point> {
    (0..STEPS).map(on_circle).map(|(dx, dy)| (across * dx + x, down * dy + y)).collect()
}

/// A quarter circle in each corner, as large as fits.
fn capsule(width: f64, height: f64) -> Vec<Point> {
    const QUARTER: u32 = STEPS / 4;
    let radius = width.min(height) / 2.0;
    let (right, bottom) = (width - radius, height - radius);
    let centres = [(right, bottom), (radius, bottom), (radius, radius), (right, radius)];
    let mut points = Vec::new();
    for (corner, (x, y)) in (0..).zip(centres) {
        let arc = (corner * QUARTER..=(corner + 1) * QUARTER).map(on_circle);
        points.extend(arc.map(|(dx, dy)| (x + radius * dx, y + radius * dy)));
    }
    points
}
