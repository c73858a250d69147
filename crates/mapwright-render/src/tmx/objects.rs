//! Drawing objects: a tile object as its tile, and any other as an outline.

use std::f64::consts::TAU;

use mapwright_tmx::{Layer, Object, Orientation, Rect, Shape};

use super::canvas::{Point, polygon, polyline};
use super::tiles::Painter;

impl Painter<'_> {
    pub(super) fn object_layer(&mut self, layer: &Layer, region: Option<Rect>) {
        for object in layer.objects() {
            let is_wanted = region.is_none_or(|cells| self.is_near(cells, object));
            if is_wanted && object.attribute("visible").as_deref() != Some("0") {
                self.object(object);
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

    fn object(&mut self, object: &Object) {
        let (x, y) = object.position();
        let [left, top, width, height] = self.map.object_bounds(object);
        let anchor = self.canvas.at(self.projection.object_to_pixel((x, y)));
        let placed = anchor.pre_rotate(object.rotation() as f32);
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        if !object.cell().is_empty() {
            let corner = placed.pre_translate((left - x) as f32, (top - y) as f32);
            let foot = corner.pre_translate(0.0, height as f32);
            if !self.tile(object.cell(), foot, Some((width, height)))
                && let Some(outline) = polygon(&corners)
            {
                self.stand_in(object.cell(), &outline, corner);
            }
            return;
        }
        let project = |points: &[Point]| {
            Vec::from_iter(points.iter().map(|&point| self.projection.object_to_pixel(point)))
        };
        let radii = (width / 2.0, height / 2.0);
        let outline = match object.shape() {
            Shape::Polygon(points) => polygon(&project(&points)),
            Shape::Polyline(points) => polyline(&project(&points)),
            _ if width == 0.0 && height == 0.0 => {
                polygon(&project(&ellipse((0.0, 0.0), (2.0, 2.0))))
            }
            Shape::Ellipse => polygon(&project(&ellipse(radii, radii))),
            _ => polygon(&project(&corners)),
        };
        if let Some(outline) = outline {
            self.canvas.trace(outline, placed);
        }
    }
}

/// Points and not curves, because they are then projected one by one.
fn ellipse((x, y): Point, (across, down): (f64, f64)) -> Vec<Point> {
    const STEPS: u32 = 32;
    let point = |step| {
        let (sin, cos) = (f64::from(step) / f64::from(STEPS) * TAU).sin_cos();
        (across * cos + x, down * sin + y)
    };
    (0..STEPS).map(point).collect()
}
