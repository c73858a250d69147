//! Drawing image layers.

use mapwright_tmx::{Layer, Orientation};

use super::painter::Painter;

impl Painter<'_> {
    pub(super) fn image_layer(&mut self, layer: &Layer) {
        let Some(image) = self.map.layer_image(layer, self.art.files) else { return };
        let Some(sprite) = self.art.backdrop(&image, self.tint) else { return };
        // Tiled measures from the left corner of an isometric map, and `Projection` from the top one.
        // An infinite map has that corner where its declared height puts it.
        let left = match self.map.orientation() {
            Orientation::Isometric => {
                let (_, rows) = self.map.size();
                let (cell_width, _) = self.projection.cell_size();
                -(f64::from(rows) * cell_width / 2.0).floor()
            }
            _ => 0.0,
        };
        let placed = self.canvas.at((left, 0.0));
        let is_set = |name| matches!(layer.attribute(name).as_deref(), Some("1" | "true"));
        match (is_set("repeatx"), is_set("repeaty")) {
            (false, false) => self.canvas.stamp(&sprite, placed),
            (across, down) => self.canvas.repeat(&sprite, placed, across, down),
        }
    }
}
