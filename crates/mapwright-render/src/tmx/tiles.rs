//! Drawing tiles, in layers and as objects.

use mapwright_tmx::{Cell, Flips, Grid, Map, Orientation, Projection, Rect};
use resvg::tiny_skia::{Path, Transform};

use super::art::{self, Art};
use super::canvas::{Canvas, Point, polygon};

/// All that drawing a map needs.
pub(super) struct Painter<'a> {
    pub map: &'a Map,
    pub projection: Projection,
    pub art: Art<'a>,
    pub canvas: Canvas,
}

impl Painter<'_> {
    pub(super) fn tile_layer(&mut self, tiles: &Grid, cells: Rect) {
        let mut shown: Vec<_> = tiles.iter().filter(|&(x, y, _)| cells.contains(x, y)).collect();
        shown.sort_unstable_by_key(|&(x, y, _)| self.projection.draw_order(x, y));
        let outline = polygon(&self.projection.outline());
        for (x, y, cell) in shown {
            let foot = self.canvas.at(self.projection.tile_anchor(x, y));
            if !self.tile(cell, foot, None)
                && let Some(outline) = &outline
            {
                self.stand_in(cell, outline, self.canvas.at(self.projection.cell_origin(x, y)));
            }
        }
    }

    /// Draws a tile with its bottom left corner at `foot`. Returns whether it has a picture.
    pub(super) fn tile(&mut self, cell: Cell, foot: Transform, size: Option<Point>) -> bool {
        let Some((tileset, id)) = cell.tile() else { return false };
        let Some(image) = self.art.tile(self.map, tileset, id) else { return false };
        let has = |flip| cell.flips().contains(flip);
        // There the diagonal flag means a turn of 60 degrees.
        let is_hexagonal = self.projection.orientation() == Orientation::Hexagonal;
        let (mut across, mut down) = (image.width() as f32, image.height() as f32);
        // The tile is flipped and turned about its middle.
        let mut shape = Transform::from_translate(-across / 2.0, -down / 2.0);
        if has(Flips::DIAGONAL) && !is_hexagonal {
            shape = shape.post_concat(Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0));
            std::mem::swap(&mut across, &mut down);
        }
        let (width, height) = size.map_or((across, down), |(w, h)| (w as f32, h as f32));
        let sign = |flip| if has(flip) { -1.0 } else { 1.0 };
        shape = shape.post_scale(
            sign(Flips::HORIZONTAL) * width / across,
            sign(Flips::VERTICAL) * height / down,
        );
        if is_hexagonal {
            let turns = u8::from(has(Flips::DIAGONAL)) + 2 * u8::from(has(Flips::HEX_120));
            shape = shape.post_rotate(60.0 * f32::from(turns));
        }
        let (dx, dy) = self.map[tileset].tile_offset();
        shape = shape.post_translate(dx as f32 + width / 2.0, dy as f32 - height / 2.0);
        self.canvas.stamp(&image, foot.pre_concat(shape));
        true
    }

    /// Fills the place of a tile that has no picture.
    pub(super) fn stand_in(&mut self, cell: Cell, outline: &Path, transform: Transform) {
        if let Some((tileset, id)) = cell.tile() {
            let name = self.map.tileset(tileset).map_or("", |tileset| tileset.name());
            self.canvas.fill(outline, art::stand_in(name, id, self.canvas.opacity), transform);
        }
    }
}
