//! The picture that is being drawn, and the few ways of putting paint on it.

use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};

/// A place in the map's pixels, as `Projection` gives them.
pub(super) type Point = (f64, f64);

pub(super) struct Canvas {
    pub pixels: Pixmap,
    pub scale: f64,
    /// Where the map's pixel (0, 0) is in the picture, for the layer being drawn, before scaling.
    pub origin: Point,
    pub opacity: f32,
}

impl Canvas {
    /// From pixels around a point of the map to pixels of the picture.
    ///
    /// The sum is made in `f64`, since `f32` has no fractions left far out on an infinite map.
    pub(super) fn at(&self, (x, y): Point) -> Transform {
        let (x, y) = ((x + self.origin.0) * self.scale, (y + self.origin.1) * self.scale);
        Transform::from_row(self.scale as f32, 0.0, 0.0, self.scale as f32, x as f32, y as f32)
    }

    pub(super) fn stamp(&mut self, image: &Pixmap, transform: Transform) {
        let quality =
            if self.scale < 1.0 { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let paint = PixmapPaint { opacity: self.opacity, quality, ..PixmapPaint::default() };
        self.pixels.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
    }

    /// Fills whole pixels only, so that no seam shows between neighbouring cells.
    pub(super) fn fill(&mut self, shape: &Path, colour: Color, transform: Transform) {
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color(colour);
        self.pixels.fill_path(shape, &paint, FillRule::Winding, transform, None);
    }

    /// Draws a light line on a dark one, which shows on any ground. It is as thin at every scale.
    pub(super) fn trace(&mut self, shape: Path, transform: Transform) {
        let Some(shape) = shape.transform(transform) else { return };
        for (mut colour, width) in [(Color::BLACK, 3.0), (Color::WHITE, 1.0)] {
            colour.set_alpha(0.7 * self.opacity);
            let mut paint = Paint::default();
            paint.set_color(colour);
            let stroke = Stroke { width, ..Stroke::default() };
            self.pixels.stroke_path(&shape, &paint, &stroke, Transform::identity(), None);
        }
    }
}

pub(super) fn polyline(points: &[Point]) -> Option<Path> {
    lines(points).finish()
}

pub(super) fn polygon(points: &[Point]) -> Option<Path> {
    let mut path = lines(points);
    path.close();
    path.finish()
}

fn lines(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() {
            path.move_to(x as f32, y as f32);
        } else {
            path.line_to(x as f32, y as f32);
        }
    }
    path
}
