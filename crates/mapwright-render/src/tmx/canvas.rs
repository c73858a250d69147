//! The picture that is being drawn, and the few ways of putting paint on it.
//!
//! A canvas also notes how far the paint reaches. One without pixels does only that, so the size of
//! a picture is found by the same code that draws it.

use resvg::tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, Paint, Path, PathBuilder, Pattern, Pixmap,
    PixmapPaint, Rect, SpreadMode, Stroke, Transform,
};

use super::area::{Area, Point};
use super::art::Sprite;

/// The width of an object's outline, in pixels of the picture.
const OUTLINE_WIDTH: f32 = 3.0;

pub(super) struct Canvas {
    pub pixels: Option<Pixmap>,
    /// The part of the map's plane that the picture shows.
    view: Area,
    scale: f64,
    /// How far the layer that is being drawn is moved, in the map's pixels.
    pub shift: Point,
    pub opacity: f32,
    pub blend_mode: BlendMode,
    /// The box around all paint so far, in pixels of the picture.
    painted: Option<Area>,
}

impl Canvas {
    pub(super) fn new(pixels: Option<Pixmap>, view: Area, scale: f64) -> Self {
        let blend_mode = BlendMode::default();
        Self { pixels, view, scale, shift: (0.0, 0.0), opacity: 1.0, blend_mode, painted: None }
    }

    /// From pixels around a point of the map to pixels of the picture.
    ///
    /// The sum is made in `f64`, since `f32` has no fractions left far out on an infinite map.
    pub(super) fn at(&self, (x, y): Point) -> Transform {
        let x = (x + self.shift.0 - self.view.left) * self.scale;
        let y = (y + self.shift.1 - self.view.top) * self.scale;
        Transform::from_row(self.scale as f32, 0.0, 0.0, self.scale as f32, x as f32, y as f32)
    }

    /// What the picture shows of the layer that is being drawn, before that is moved.
    pub(super) fn view_of_layer(&self) -> Area {
        self.view.moved((-self.shift.0, -self.shift.1))
    }

    /// The box around all paint so far, on or off the picture, in the map's plane.
    pub(super) fn reach(&self) -> Option<Area> {
        Some(self.painted?.scaled(1.0 / self.scale).moved((self.view.left, self.view.top)))
    }

    fn note(&mut self, area: Option<Area>, transform: Transform) {
        if let Some(area) = area.and_then(|area| area.transformed(transform)) {
            self.painted = Some(area.joined(self.painted));
        }
    }

    pub(super) fn stamp(&mut self, sprite: &Sprite, transform: Transform) {
        self.note(sprite.ink, transform);
        let Some(pixels) = &mut self.pixels else { return };
        let (x, y) = (transform.tx as i32, transform.ty as i32);
        let is_on_pixels = transform == Transform::from_translate(x as f32, y as f32);
        let is_plain = self.opacity == 1.0 && self.blend_mode == BlendMode::SourceOver;
        if sprite.is_cut_out && is_on_pixels && is_plain {
            copy_opaque(&sprite.pixels, pixels, (x.into(), y.into()));
            return;
        }
        let paint = PixmapPaint {
            opacity: self.opacity,
            blend_mode: self.blend_mode,
            quality: quality(transform),
        };
        pixels.draw_pixmap(0, 0, Pixmap::as_ref(&sprite.pixels), &paint, transform, None);
    }

    /// Repeats a sprite to the edges of the picture, across or down or both. It has no end, so it
    /// does not count as sticking out.
    pub(super) fn repeat(
        &mut self,
        sprite: &Sprite,
        transform: Transform,
        across: bool,
        down: bool,
    ) {
        let Some(pixels) = &mut self.pixels else { return };
        let span = |repeats: bool, start: f32, length: f32, whole: u32| {
            if repeats { (0.0, whole as f32) } else { (start, length * self.scale as f32) }
        };
        let (width, height) = sprite.size();
        let (left, width) = span(across, transform.tx, width, pixels.width());
        let (top, height) = span(down, transform.ty, height, pixels.height());
        let source = Pixmap::as_ref(&sprite.pixels);
        let shader =
            Pattern::new(source, SpreadMode::Repeat, quality(transform), self.opacity, transform);
        let paint =
            Paint { shader, blend_mode: self.blend_mode, anti_alias: false, ..Paint::default() };
        if let Some(band) = Rect::from_xywh(left, top, width, height) {
            pixels.fill_rect(band, &paint, Transform::identity(), None);
        }
    }

    /// Fills whole pixels only, so that no seam shows between neighbouring cells.
    pub(super) fn fill(&mut self, shape: &Path, colour: Color, transform: Transform) {
        self.note(Some(shape.bounds().into()), transform);
        if let Some(pixels) = &mut self.pixels {
            let mut paint =
                Paint { anti_alias: false, blend_mode: self.blend_mode, ..Paint::default() };
            paint.set_color(colour);
            pixels.fill_path(shape, &paint, FillRule::Winding, transform, None);
        }
    }

    /// Draws a coloured line on a dark one, which shows on any ground. It is as thin at every scale.
    pub(super) fn trace(&mut self, shape: Path, colour: Color, transform: Transform) {
        let Some(shape) = shape.transform(transform) else { return };
        self.note(Some(shape.bounds().into()), Transform::identity());
        for (mut colour, width) in [(Color::BLACK, OUTLINE_WIDTH), (colour, 1.0)] {
            colour.apply_opacity(0.7 * self.opacity);
            self.stroke(&shape, colour, width);
        }
    }

    /// Draws along a path that is in pixels of the picture.
    pub(super) fn stroke(&mut self, shape: &Path, colour: Color, width: f32) {
        if let Some(pixels) = &mut self.pixels {
            let mut paint = Paint::default();
            paint.set_color(colour);
            let stroke = Stroke { width, ..Stroke::default() };
            pixels.stroke_path(shape, &paint, &stroke, Transform::identity(), None);
        }
    }
}

/// Gives what blending would for a sprite without half transparent pixels, and fast enough to
/// redraw a window while the user paints.
fn copy_opaque(sprite: &Pixmap, picture: &mut Pixmap, (left, top): (i64, i64)) {
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let sprite_width = i64::from(sprite.width());
    let (source, target) = (sprite.pixels(), picture.pixels_mut());
    for y in top.max(0)..height.min(top + i64::from(sprite.height())) {
        for x in left.max(0)..width.min(left + sprite_width) {
            let pixel = source[((y - top) * sprite_width + x - left) as usize];
            if pixel.is_opaque() {
                target[(y * width + x) as usize] = pixel;
            }
        }
    }
}

/// Pixel art must stay sharp when it is enlarged, but would lose whole lines when it is reduced.
fn quality(transform: Transform) -> FilterQuality {
    /// A turn alone can come out a hair under 1.
    const FULL_SIZE: f32 = 0.9999;
    let across = transform.sx.hypot(transform.ky);
    let down = transform.kx.hypot(transform.sy);
    if across.min(down) < FULL_SIZE { FilterQuality::Bilinear } else { FilterQuality::Nearest }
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
