//! Drawing tiles, in layers and as objects.

use mapwright_tmx::{Flips, Layer, Map, Orientation, Rect, Tileset};
use resvg::tiny_skia::{Path, Transform};

use super::canvas::polygon;
use super::painter::Painter;
use super::{art, layers};

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flips: Flips,
}

/// How many pixels from its cell a tile of the map can show, however it is flipped or turned.
pub(super) fn reach(map: &Map) -> f64 {
    let span = |(width, height): (u32, u32)| f64::from(width) + f64::from(height);
    let of_tileset = |tileset: &Tileset| {
        let images = tileset.described_tiles().filter_map(|id| tileset.tile_image(id));
        let spans = images.map(|(_, part)| span((part.width(), part.height())));
        let (dx, dy) = tileset.tile_offset();
        spans.fold(span(tileset.tile_size()), f64::max)
            + span((dx.unsigned_abs(), dy.unsigned_abs()))
    };
    let most = map.tilesets().map(|(_, tileset)| of_tileset(tileset)).fold(0.0, f64::max);
    most + span(map.tile_size())
}

impl<'a> Painter<'a> {
    /// The cells of the current layer whose tiles can show in the viewport, if there is one.
    fn cells_in_view(&self) -> Option<Rect> {
        let reach = self.tile_reach?;
        let view = self.canvas.view_of_layer();
        let mut cells = Rect::new(0, 0, 0, 0);
        for x in [view.left - reach, view.right + reach] {
            for y in [view.top - reach, view.bottom + reach] {
                let (column, row) = self.projection.cell_at((x, y));
                cells = cells.enclosing(Rect::new(column, row, 1, 1));
            }
        }
        Some(cells)
    }

    pub(super) fn tile_layer(&mut self, layer: &Layer, region: Option<Rect>) {
        let Some(tiles) = layer.tiles() else { return };
        let map = self.map;
        // Old maps can give a layer a place of its own, in cells.
        let place = |name| layers::number(layer, name).unwrap_or(0.0) as i32;
        let (left, top) = (place("x"), place("y"));
        let placed =
            tiles.iter().map(|(x, y, cell)| (x.saturating_add(left), y.saturating_add(top), cell));
        let in_view = self.cells_in_view();
        let is_wanted = |x, y| [region, in_view].iter().flatten().all(|cells| cells.contains(x, y));
        let mut shown = Vec::from_iter(placed.filter(|&(x, y, _)| is_wanted(x, y)));
        shown.sort_unstable_by_key(|&(x, y, _)| self.projection.draw_order(x, y));
        let outline = polygon(&self.projection.outline());
        let is_fitted = |set: &Tileset| set.attribute("tilerendersize").as_deref() == Some("grid");
        let fitted =
            Vec::from_iter(map.tilesets().filter(|(_, set)| is_fitted(set)).map(|(id, _)| id));
        let (cell_width, cell_height) = map.tile_size();
        for (x, y, cell) in shown {
            let Some((handle, id)) = cell.tile() else { continue };
            let Some(tileset) = map.tileset(handle) else {
                self.art.has_foreign_cells = true;
                continue;
            };
            let tile = Tile { tileset, id, flips: cell.flips() };
            let size = fitted.contains(&handle).then_some((cell_width.into(), cell_height.into()));
            let foot = self.canvas.at(self.projection.tile_anchor(x, y));
            if !self.tile(tile, foot, size)
                && let Some(outline) = &outline
            {
                self.stand_in(tile, outline, self.canvas.at(self.projection.cell_origin(x, y)));
            }
        }
    }

    /// Draws a tile with its bottom left corner at `foot`, at its own size or at the one given.
    /// Returns whether it has a picture.
    pub(super) fn tile(
        &mut self,
        tile: Tile<'a>,
        foot: Transform,
        size: Option<(f64, f64)>,
    ) -> bool {
        let Some(sprite) = self.art.tile(tile.tileset, tile.id, self.tint) else { return false };
        let (own_width, own_height) = sprite.size();
        let (mut width, mut height) = size.map_or(sprite.size(), |(w, h)| (w as f32, h as f32));
        let (mut across, mut down) = (width / own_width, height / own_height);
        if across != down
            && tile.tileset.attribute("fillmode").as_deref() == Some("preserve-aspect-fit")
        {
            across = across.min(down);
            down = across;
        }
        // The tile is scaled, flipped and turned about its middle.
        let mut shape =
            Transform::from_translate(-own_width / 2.0, -own_height / 2.0).post_scale(across, down);
        let has = |flip| tile.flips.contains(flip);
        // There the diagonal flag means a turn of 60 degrees.
        let is_hexagonal = self.projection.orientation() == Orientation::Hexagonal;
        if has(Flips::DIAGONAL) && !is_hexagonal {
            shape = shape.post_concat(Transform::from_row(0.0, 1.0, 1.0, 0.0, 0.0, 0.0));
            std::mem::swap(&mut width, &mut height);
        }
        let sign = |flip| if has(flip) { -1.0 } else { 1.0 };
        shape = shape.post_scale(sign(Flips::HORIZONTAL), sign(Flips::VERTICAL));
        if is_hexagonal {
            let turns = u8::from(has(Flips::DIAGONAL)) + 2 * u8::from(has(Flips::HEX_120));
            shape = shape.post_rotate(60.0 * f32::from(turns));
        }
        // The tileset's offset grows with the tile, but is not flipped with it.
        let (dx, dy) = tile.tileset.tile_offset();
        shape =
            shape.post_translate(dx as f32 * across + width / 2.0, dy as f32 * down - height / 2.0);
        self.canvas.stamp(&sprite, foot.pre_concat(shape));
        true
    }

    /// Fills the place of a tile that has no picture.
    pub(super) fn stand_in(&mut self, tile: Tile, outline: &Path, transform: Transform) {
        let colour = art::stand_in(tile.tileset.name(), tile.id, self.canvas.opacity);
        self.canvas.fill(outline, colour, transform);
    }
}
