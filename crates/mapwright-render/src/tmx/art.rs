//! The pictures of one map's tiles, cut from their images when they are first needed.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Files, Severity};
use mapwright_tmx::{Map, TilesetId};
use resvg::tiny_skia::{Color, IntRect, Pixmap};

use super::images::Images;
use crate::limits::Limits;

pub(super) struct Art<'a> {
    files: &'a dyn Files,
    images: &'a Images,
    limits: &'a Limits,
    tiles: HashMap<(TilesetId, u32), Option<Rc<Pixmap>>>,
    /// One for each image that could not be read.
    failures: Vec<Diagnostic>,
}

impl<'a> Art<'a> {
    pub(super) fn new(files: &'a dyn Files, images: &'a Images, limits: &'a Limits) -> Self {
        Self { files, images, limits, tiles: HashMap::new(), failures: Vec::new() }
    }

    pub(super) fn image(
        &mut self,
        path: &Path,
        transparent: Option<[u8; 3]>,
    ) -> Option<Arc<Pixmap>> {
        let image = self.images.get(self.files, path, transparent, self.limits);
        if let Err(error) = &image
            && !self.failures.contains(error.primary())
        {
            self.failures.push(error.primary().clone());
        }
        image.ok()
    }

    pub(super) fn tile(&mut self, map: &Map, tileset: TilesetId, id: u32) -> Option<Rc<Pixmap>> {
        if let Some(known) = self.tiles.get(&(tileset, id)) {
            return known.clone();
        }
        let cut = self.cut(map, tileset, id).map(Rc::new);
        self.tiles.insert((tileset, id), cut.clone());
        cut
    }

    fn cut(&mut self, map: &Map, tileset: TilesetId, id: u32) -> Option<Pixmap> {
        let (image, area) = map.tileset(tileset)?.tile_image(id)?;
        let area = IntRect::from_xywh(area.left(), area.top(), area.width(), area.height())?;
        self.image(image.path()?, image.transparent_color())?.clone_rect(area)
    }

    /// One warning for all the images that could not be read. A project without its art has hundreds.
    pub(super) fn warning(&self) -> Option<Diagnostic> {
        let (first, others) = self.failures.split_first()?;
        let mut help = "its tiles are drawn as colours".to_owned();
        if !others.is_empty() {
            help += &format!(", as are those of {} more images", others.len());
        }
        Some(first.clone().with_severity(Severity::Warning).with_help(help))
    }
}

/// A colour that depends only on the tileset's name and the tile's id. Tiles of one tileset share
/// a quarter of the colour wheel, so that the picture shows which tileset is where.
pub(super) fn stand_in(name: &str, id: u32, opacity: f32) -> Color {
    // Steps of the golden ratio keep neighbouring numbers far apart.
    let scatter = |number: u32| number.wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
    let tileset =
        name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let hue = scatter(tileset) + scatter(id) / 4.0;
    let lightness = 0.4 + 0.09 * (id % 5) as f32;
    let channel = |shift: f32| {
        lightness + 0.16 * (((hue + shift).fract() * 12.0 - 6.0).abs() - 3.0).clamp(-1.0, 1.0)
    };
    Color::from_rgba(channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0), opacity)
        .unwrap_or(Color::BLACK)
}
