//! The pictures of tiles, cut from their images when they are first needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use mapwright::source::{Diagnostic, Error, read_bytes};
use mapwright::tmx::{Map, TilesetId};
use resvg::tiny_skia::{Color, ColorU8, IntRect, Pixmap};

use crate::shell::{Disk, blank_picture};

const MAX_IMAGE_BYTES: u64 = 1 << 28;

/// A file, and the colour in it that is transparent.
type ImageKey = (PathBuf, Option<[u8; 3]>);

pub(super) struct Art<'a> {
    disk: &'a Disk,
    images: HashMap<ImageKey, Option<Rc<Pixmap>>>,
    tiles: HashMap<(TilesetId, u32), Option<Rc<Pixmap>>>,
    pub failures: Vec<Diagnostic>,
}

impl<'a> Art<'a> {
    pub(super) fn new(disk: &'a Disk) -> Self {
        Self { disk, images: HashMap::new(), tiles: HashMap::new(), failures: Vec::new() }
    }

    pub(super) fn image(
        &mut self,
        path: &Path,
        transparent: Option<[u8; 3]>,
    ) -> Option<Rc<Pixmap>> {
        let entry = self.images.entry((path.to_owned(), transparent)).or_insert_with(|| {
            let decoded = decode(self.disk, path, transparent);
            decoded.map(Rc::new).map_err(|error| self.failures.push(error.primary().clone())).ok()
        });
        entry.clone()
    }

    pub(super) fn tile(&mut self, map: &Map, tileset: TilesetId, id: u32) -> Option<Rc<Pixmap>> {
        if let Some(known) = self.tiles.get(&(tileset, id)) {
            return known.clone();
        }
        let cut = map[tileset].tile_image(id).and_then(|(image, area)| {
            let area = IntRect::from_xywh(area.left(), area.top(), area.width(), area.height())?;
            self.image(image.path()?, image.transparent_color())?.clone_rect(area).map(Rc::new)
        });
        self.tiles.entry((tileset, id)).or_insert(cut).clone()
    }
}

fn decode(disk: &Disk, path: &Path, transparent: Option<[u8; 3]>) -> Result<Pixmap, Error> {
    let unreadable =
        |cause| Error::new("picture", format!("cannot decode {}: {cause}", path.display()));
    let image = image::load_from_memory(&read_bytes(disk, path, MAX_IMAGE_BYTES)?)
        .map_err(unreadable)?
        .into_rgba8();
    let mut picture = blank_picture(image.width().into(), image.height().into())?;
    for (pixel, &image::Rgba([red, green, blue, alpha])) in
        picture.pixels_mut().iter_mut().zip(image.pixels())
    {
        let alpha = if transparent == Some([red, green, blue]) { 0 } else { alpha };
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(picture)
}

/// A colour that depends only on the tileset's name and the tile's id. Tiles of one tileset share
/// a quarter of the colour wheel, so that the picture shows which tileset is where.
pub(super) fn stand_in(name: &str, id: u32, opacity: f32) -> Color {
    // Steps of the golden ratio keep neighbouring numbers far apart.
    let scatter = |number: u32| number.wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
    let tileset =
        name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let (hue, lightness) = (scatter(tileset) + scatter(id) / 4.0, 0.4 + 0.09 * (id % 5) as f32);
    let channel = |shift: f32| {
        lightness + 0.16 * (((hue + shift).fract() * 12.0 - 6.0).abs() - 3.0).clamp(-1.0, 1.0)
    };
    Color::from_rgba(channel(0.0), channel(2.0 / 3.0), channel(1.0 / 3.0), opacity)
        .unwrap_or(Color::BLACK)
}
