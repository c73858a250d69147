//! The pictures of one map's tiles, cut from their images and tinted when they are first needed.

use std::collections::{BTreeSet, HashMap};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Files, Severity};
use mapwright_tmx::{Image, Tileset};
use resvg::tiny_skia::{Color, IntRect, Pixmap};

use super::area::Area;
use super::images::{self, Images};
use super::layers::Tint;
use crate::codes;
use crate::limits::Limits;

/// A tile or an image, ready to be drawn.
pub(super) struct Sprite {
    pub pixels: Arc<Pixmap>,
    /// The box around the pixels that are not transparent, if there are any.
    pub ink: Option<Area>,
    /// Whether every pixel is opaque or transparent, as in most pixel art.
    pub is_cut_out: bool,
}

impl Sprite {
    fn new(mut pixels: Arc<Pixmap>, tint: Tint) -> Self {
        if tint != Tint::NONE {
            tint.apply(Arc::make_mut(&mut pixels));
        }
        let mut ink = None;
        for (y, row) in pixels.pixels().chunks_exact(pixels.width() as usize).enumerate() {
            let first = row.iter().position(|pixel| pixel.alpha() > 0);
            let last = row.iter().rposition(|pixel| pixel.alpha() > 0);
            if let Some((first, last)) = first.zip(last) {
                let run = [first, y, last + 1 - first, 1].map(|number| number as f64);
                ink = Some(Area::from(run).joined(ink));
            }
        }
        let is_cut_out = pixels.pixels().iter().all(|pixel| matches!(pixel.alpha(), 0 | 255));
        Self { pixels, ink, is_cut_out }
    }

    pub(super) fn size(&self) -> (f32, f32) {
        (self.pixels.width() as f32, self.pixels.height() as f32)
    }
}

/// A template's tileset has no handle in the map, so tilesets are told apart by their addresses.
#[derive(PartialEq, Eq, Hash)]
struct TileKey {
    tileset: *const Tileset,
    id: u32,
    tint: Tint,
}

pub(super) struct Art<'a> {
    pub files: &'a dyn Files,
    shared: &'a Images,
    limits: &'a Limits,
    images: HashMap<*const Image, Option<Arc<Pixmap>>>,
    tiles: HashMap<TileKey, Option<Rc<Sprite>>>,
    /// One for each image that could not be read.
    failures: Vec<Diagnostic>,
    /// The tileset's name and the id of each tile that has no picture, although no image failed.
    missing_tiles: BTreeSet<(&'a str, u32)>,
    pub has_animations: bool,
    /// Whether a cell has the handle of a tileset that is not in the map. Only code can paint one.
    pub has_foreign_cells: bool,
}

impl<'a> Art<'a> {
    pub(super) fn new(files: &'a dyn Files, shared: &'a Images, limits: &'a Limits) -> Self {
        Self {
            files,
            shared,
            limits,
            images: HashMap::new(),
            tiles: HashMap::new(),
            failures: Vec::new(),
            missing_tiles: BTreeSet::new(),
            has_animations: false,
            has_foreign_cells: false,
        }
    }

    /// The whole of an image.
    pub(super) fn backdrop(&mut self, image: &Image, tint: Tint) -> Option<Sprite> {
        Some(Sprite::new(self.read(image)?, tint))
    }

    pub(super) fn tile(&mut self, tileset: &'a Tileset, id: u32, tint: Tint) -> Option<Rc<Sprite>> {
        let key = TileKey { tileset: ptr::from_ref(tileset), id, tint };
        if let Some(known) = self.tiles.get(&key) {
            return known.clone();
        }
        let sprite = self.cut(tileset, id).map(|cut| Rc::new(Sprite::new(Arc::new(cut), tint)));
        self.tiles.insert(key, sprite.clone());
        sprite
    }

    fn cut(&mut self, tileset: &'a Tileset, mut id: u32) -> Option<Pixmap> {
        if let Some(frame) = tileset.tile_animation(id).first() {
            self.has_animations = true;
            id = frame.tile_id;
        }
        let Some((image, area)) = tileset.tile_image(id) else {
            // A tileset that was not found has its warning from the map, and an atlas whose size is
            // unknown gets one by failing to be read.
            if tileset.is_loaded()
                && tileset.image().is_none_or(|atlas| self.image(atlas).is_some())
            {
                self.missing_tiles.insert((tileset.name(), id));
            }
            return None;
        };
        let pixels = self.image(image)?;
        // A store of files need not measure images, and a collection need not declare their sizes.
        let side = |given: u32, whole: u32| if given == 0 { whole } else { given };
        let (width, height) =
            (side(area.width(), pixels.width()), side(area.height(), pixels.height()));
        let area = IntRect::from_xywh(area.left(), area.top(), width, height);
        let cut = area.and_then(|area| pixels.clone_rect(area));
        if cut.is_none() {
            self.missing_tiles.insert((tileset.name(), id));
        }
        cut
    }

    fn image(&mut self, image: &'a Image) -> Option<Arc<Pixmap>> {
        if let Some(known) = self.images.get(&ptr::from_ref(image)) {
            return known.clone();
        }
        let pixels = self.read(image);
        self.images.insert(ptr::from_ref(image), pixels.clone());
        pixels
    }

    fn read(&mut self, image: &Image) -> Option<Arc<Pixmap>> {
        let transparent = image.transparent_color();
        let pixels = match (image.path(), image.data()) {
            (Some(path), _) => self.shared.get(self.files, path, transparent, self.limits),
            (None, Some(file)) => {
                images::decode(&file, "an embedded image", transparent, self.limits).map(Arc::new)
            }
            (None, None) => Err(Error::new(codes::PICTURE, "an image has neither a file nor data")),
        };
        if let Err(error) = &pixels
            && !self.failures.contains(error.primary())
        {
            self.failures.push(error.primary().clone());
        }
        pixels.ok()
    }

    /// One warning for all images that could not be read, and one for all tiles without a picture.
    /// A project without its art has hundreds.
    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        if let Some((first, others)) = self.failures.split_first() {
            let mut help = "its tiles are drawn as colours".to_owned();
            if !others.is_empty() {
                help += &format!(", as are those of {} more images", others.len());
            }
            if let Some(cure) = first.help() {
                help += &format!("; {cure}");
            }
            warnings.push(first.clone().with_severity(Severity::Warning).with_help(help));
        }
        if let Some((tileset, id)) = self.missing_tiles.first() {
            let message = format!("the tileset {tileset:?} has no picture for tile {id}");
            let mut help = "it is drawn as a colour".to_owned();
            if self.missing_tiles.len() > 1 {
                help += &format!(", as are {} more tiles", self.missing_tiles.len() - 1);
            }
            warnings.push(Diagnostic::warning(codes::MISSING_TILE, message).with_help(help));
        }
        if self.has_foreign_cells {
            let message = "some cells use a tileset that the map does not have, and are left out";
            warnings.push(Diagnostic::warning(codes::NOT_DRAWN, message));
        }
        warnings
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
