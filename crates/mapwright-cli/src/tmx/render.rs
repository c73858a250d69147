//! Drawing a map.

use mapwright::source::{Diagnostic, Error, Files, Severity};
use mapwright::tmx::{Cell, Flips, Grid, Layer, Map, Object, Orientation, Rect, Shape};
use resvg::tiny_skia::{
    self, Color, FillRule, FilterQuality, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};

use super::art::{Art, stand_in};
use super::layout::{Layout, Point};
use crate::shell::{Disk, blank_picture, report};

/// How many cells' height one of TileZed's levels is above the last.
const LEVEL_HEIGHT: f64 = 3.0;

struct Painter<'a> {
    map: &'a Map,
    layout: Layout,
    art: Art<'a>,
    picture: Pixmap,
    scale: f64,
    /// Where the map's pixel (0, 0) is in the picture, for the layer being drawn, before scaling.
    origin: Point,
    opacity: f32,
}

pub(super) fn draw(
    disk: &Disk,
    map: &Map,
    region: Option<Rect>,
    scale: f64,
) -> Result<Pixmap, Error> {
    let cells = region.map_or(map.bounds(), |region| region.intersection(map.extent()));
    if cells.is_empty() {
        let why =
            if region.is_some() { "the region is outside the map" } else { "the map has no cells" };
        return Err(Diagnostic::error("nothing-to-draw", why).with_file(map.path()).into());
    }
    let layout = Layout::of(map);
    let mut layers: Vec<_> =
        map.layers().filter(|layer| owners(map, layer).all(Layer::is_visible)).collect();
    layers.sort_by_key(|layer| layout.level(layer));
    let lift = |layer: &Layer| f64::from(layout.level(layer)) * LEVEL_HEIGHT * layout.cell.1;
    let ((left, mut top), (right, mut bottom)) = layout.bounds(cells);
    if map.orientation() == Orientation::LevelIsometric {
        // Leaves room for the storeys in use, and for the walls on the highest.
        let lifts = || {
            layers
                .iter()
                .filter(|layer| layer.tiles().is_some_and(|tiles| !tiles.is_empty()))
                .map(|layer| lift(layer))
        };
        top -= lifts().fold(0.0, f64::max) + LEVEL_HEIGHT * layout.cell.1;
        bottom -= lifts().fold(0.0, f64::min);
    }
    let shrink = |found: Diagnostic| {
        found.with_file(map.path()).with_help("draw less with --scale or --region")
    };
    let mut picture = blank_picture((right - left) * scale, (bottom - top) * scale)
        .map_err(|error| error.map_diagnostics(shrink))?;
    map.attribute("backgroundcolor")
        .and_then(|text| colour(&text))
        .into_iter()
        .for_each(|colour| picture.fill(colour));

    let lifts: Vec<_> = layers.iter().map(|layer| lift(layer)).collect();
    let mut painter = Painter {
        map,
        layout,
        art: Art::new(disk),
        picture,
        scale,
        origin: (0.0, 0.0),
        opacity: 1.0,
    };
    for (layer, lift) in layers.into_iter().zip(lifts) {
        let shifted = |(x, y): Point, owner: &Layer| (x + owner.offset().0, y + owner.offset().1);
        painter.origin = owners(map, layer).fold((-left, -top - lift), shifted);
        painter.opacity =
            owners(map, layer).map(Layer::opacity).product::<f64>().clamp(0.0, 1.0) as f32;
        layer.tiles().into_iter().for_each(|tiles| painter.tiles(tiles, cells));
        for object in layer.objects() {
            let is_inside = region.is_none() || painter.layout.is_near(cells, object.position());
            if is_inside && object.attribute("visible").as_deref() != Some("0") {
                painter.object(object);
            }
        }
        let source = layer.image_source().filter(|source| !source.is_empty());
        if let Some(image) =
            source.and_then(|source| painter.art.image(&disk.resolve(map.path(), &source), None))
        {
            painter.stamp(&image, painter.at((0.0, 0.0)));
        }
    }
    if let [first, others @ ..] = &painter.art.failures[..] {
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(", as are those of {} more images", others.len())
        };
        report([&first
            .clone()
            .with_severity(Severity::Warning)
            .with_help(format!("its tiles are drawn as colours{more}"))]);
    }
    Ok(painter.picture)
}

/// A layer and the groups around it.
fn owners<'a>(map: &'a Map, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
    std::iter::successors(Some(layer), |layer| map.layer(layer.parent()?))
}

/// `#RRGGBB` or `#AARRGGBB`.
fn colour(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::from_rgba8(red, green, blue, if digits.len() == 8 { alpha } else { 255 }))
}

fn path(points: impl IntoIterator<Item = Point>, is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() {
            path.move_to(x as f32, y as f32)
        } else {
            path.line_to(x as f32, y as f32)
        }
    }
    if is_closed {
        path.close();
    }
    path.finish()
}

impl Painter<'_> {
    /// From pixels around a point of the map to pixels of the picture.
    fn at(&self, (x, y): Point) -> Transform {
        let (x, y) = ((x + self.origin.0) * self.scale, (y + self.origin.1) * self.scale);
        Transform::from_row(self.scale as f32, 0.0, 0.0, self.scale as f32, x as f32, y as f32)
    }

    fn stamp(&mut self, image: &Pixmap, transform: Transform) {
        let quality =
            if self.scale < 1.0 { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let paint = PixmapPaint { opacity: self.opacity, quality, ..PixmapPaint::default() };
        self.picture.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
    }

    fn tiles(&mut self, tiles: &Grid, cells: Rect) {
        let mut shown: Vec<_> = tiles.iter().filter(|&(x, y, _)| cells.contains(x, y)).collect();
        shown.sort_unstable_by_key(|&(x, y, _)| self.layout.order(x, y));
        let outline = path(self.layout.outline(), true);
        for (x, y, cell) in shown {
            let (left, top) = self.layout.corner(x, y);
            let foot = self.at((left, top + self.layout.cell.1));
            if !self.tile(cell, foot, None)
                && let Some(outline) = &outline
            {
                self.stand_in(cell, outline, self.at((left, top)));
            }
        }
    }

    /// Draws a tile with its bottom left corner at `foot`, unless its picture is missing.
    fn tile(&mut self, cell: Cell, foot: Transform, size: Option<Point>) -> bool {
        let Some((tileset, id)) = cell.tile() else { return false };
        let Some(image) = self.art.tile(self.map, tileset, id) else { return false };
        let (has, (dx, dy)) = (|flip| cell.flips().contains(flip), self.map[tileset].tile_offset());
        let is_hexagonal = self.map.orientation() == Orientation::Hexagonal;
        let mut natural = (image.width() as f32, image.height() as f32);
        let mut shape = Transform::from_translate(-natural.0 / 2.0, -natural.1 / 2.0);
        if has(Flips::DIAGONAL) && !is_hexagonal {
            (shape, natural) = (
                shape.post_concat(Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0)),
                (natural.1, natural.0),
            );
        }
        let (width, height) = size.map_or(natural, |(width, height)| (width as f32, height as f32));
        let sign = |flip| if has(flip) { -1.0 } else { 1.0 };
        shape = shape.post_scale(
            sign(Flips::HORIZONTAL) * width / natural.0,
            sign(Flips::VERTICAL) * height / natural.1,
        );
        if is_hexagonal {
            shape = shape.post_rotate(
                60.0 * f32::from(has(Flips::DIAGONAL)) + 120.0 * f32::from(has(Flips::HEX_120)),
            );
        }
        self.stamp(
            &image,
            foot.pre_concat(
                shape.post_translate(dx as f32 + width / 2.0, dy as f32 - height / 2.0),
            ),
        );
        true
    }

    fn stand_in(&mut self, cell: Cell, outline: &Path, transform: Transform) {
        if let Some((tileset, id)) = cell.tile() {
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color(stand_in(self.map[tileset].name(), id, self.opacity));
            self.picture.fill_path(outline, &paint, FillRule::Winding, transform, None);
        }
    }

    /// Draws a tile object as its tile, and any other as an outline.
    fn object(&mut self, object: &Object) {
        let (position, [left, top, width, height]) =
            (object.position(), self.map.object_bounds(object));
        let anchor = self.layout.object_point(position);
        let placed = self.at(anchor).pre_rotate(object.rotation() as f32);
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        if !object.cell().is_empty() {
            let corner =
                placed.pre_translate((left - position.0) as f32, (top - position.1) as f32);
            if !self.tile(
                object.cell(),
                corner.pre_translate(0.0, height as f32),
                Some((width, height)),
            ) {
                path(corners, true)
                    .into_iter()
                    .for_each(|outline| self.stand_in(object.cell(), &outline, corner));
            }
            return;
        }
        let around = |(across, down): Point| {
            (0..32)
                .map(move |step| (f64::from(step) / 32.0 * std::f64::consts::TAU).sin_cos())
                .map(move |(y, x)| (across * x, down * y))
        };
        let (points, is_closed) = match object.shape() {
            Shape::Polygon(points) => (points, true),
            Shape::Polyline(points) => (points, false),
            _ if width == 0.0 && height == 0.0 => (around((2.0, 2.0)).collect(), true),
            Shape::Ellipse => (
                around((width / 2.0, height / 2.0))
                    .map(|(x, y)| (x + width / 2.0, y + height / 2.0))
                    .collect(),
                true,
            ),
            _ => (corners.to_vec(), true),
        };
        let outline =
            path(points.into_iter().map(|point| self.layout.object_point(point)), is_closed);
        let Some(outline) = outline.and_then(|outline| outline.transform(placed)) else { return };
        // A light line on a dark one shows on any ground.
        for (grey, width) in [(0.0, 3.0), (1.0, 1.0)] {
            let shader = tiny_skia::Shader::SolidColor(
                Color::from_rgba(grey, grey, grey, 0.7 * self.opacity).unwrap_or(Color::BLACK),
            );
            let (paint, stroke) =
                (Paint { shader, ..Paint::default() }, Stroke { width, ..Stroke::default() });
            self.picture.stroke_path(&outline, &paint, &stroke, Transform::identity(), None);
        }
    }
}
