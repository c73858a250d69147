//! Pointing out cells in a map's picture.

use std::collections::BTreeSet;

use mapwright_tmx::{LayerId, Map, Rect};
use resvg::tiny_skia::{BlendMode, Color};

use super::canvas::{Canvas, polygon};
use super::layers;

/// Cells to point out, such as those that a run of the automapper would change. Each is washed
/// and outlined in one colour, over all layers, so that its tiles still show.
///
/// ```
/// use mapwright_render::DiskFiles;
/// use mapwright_render::tmx::{Marks, Options, draw};
///
/// let map = mapwright_tmx::Map::new((4, 4), (16, 16));
/// let options = Options::default().mark(Marks::new([255, 0, 0], [(1, 0), (2, 3)]));
/// let picture = draw(&DiskFiles, &map, &options)?;
/// assert_eq!(picture.pixel(24, 8), Some([255, 0, 0, 77]));
/// assert_eq!(picture.pixel(8, 8), Some([0, 0, 0, 0]));
/// # Ok::<(), mapwright_render::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Marks {
    colour: [u8; 3],
    cells: BTreeSet<(i32, i32)>,
    layer: Option<LayerId>,
}

impl Marks {
    /// Marks of this red, green and blue on the cells (x, y). A cell that is named twice is marked
    /// once, and one that the picture does not show is not marked.
    pub fn new(colour: [u8; 3], cells: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self { colour, cells: cells.into_iter().collect(), layer: None }
    }

    /// Moves the marks as this layer is moved: by its offset and, in TileZed's maps, its level.
    #[must_use]
    pub fn on_layer(mut self, layer: LayerId) -> Self {
        self.layer = Some(layer);
        self
    }

    pub(super) fn draw(&self, map: &Map, region: Option<Rect>, canvas: &mut Canvas) {
        const WASH_ALPHA: u8 = 77;
        let projection = map.projection();
        let Some(outline) = polygon(&projection.outline()) else { return };
        canvas.blend_mode = BlendMode::default();
        canvas.shift = (0.0, 0.0);
        if let Some(layer) = self.layer.and_then(|id| map.layer(id)) {
            let (x, y) = layers::offset(map, layer);
            canvas.shift = (x, y - layers::lift(map, layer));
        }
        let [red, green, blue] = self.colour;
        for &(x, y) in
            self.cells.iter().filter(|&&(x, y)| region.is_none_or(|cells| cells.contains(x, y)))
        {
            let place = canvas.at(projection.cell_origin(x, y));
            canvas.fill(&outline, Color::from_rgba8(red, green, blue, WASH_ALPHA), place);
            if let Some(edge) = outline.clone().transform(place) {
                canvas.stroke(&edge, Color::from_rgba8(red, green, blue, 255), 1.0);
            }
        }
    }
}
