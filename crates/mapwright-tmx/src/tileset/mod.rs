//! Tilesets, embedded in a map or in files of their own.

mod edit;
mod file;
pub(crate) mod tiles;
pub(crate) mod wang;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Files, MemoryFiles};

pub(crate) use edit::child_in_order;

use crate::file_format::FileFormat;
use crate::format::Format;
use crate::image::Image;
use crate::paths::BaseFile;
use crate::properties::{Properties, PropertiesMut};
use crate::rect::Rect;
use crate::tree::{Element, Node};

/// A set of tiles: one image cut into a grid (an atlas), or one image for each tile.
///
/// ```
/// use mapwright_tmx::{Rect, Tileset};
///
/// let plants = Tileset::open("samples/plants.tsx")?;
/// let (image, area) = plants.tile_image(1).unwrap();
/// assert_eq!((image.size(), area), (Some((64, 16)), Rect::new(16, 0, 16, 16)));
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    /// The `<tileset>` element, with a placeholder for each of `tiles`.
    xml: Arc<Element>,
    /// The file that the paths are relative to: the tileset's own, or its map.
    pub(crate) base: Arc<BaseFile>,
    /// How an external tileset is stored.
    pub(crate) file: Option<Arc<FileFormat>>,
    /// The form that a tileset without a file takes when it gets one.
    format_if_saved: Format,
    pub(crate) is_loaded: bool,
    image: Option<Arc<Image>>,
    tiles: Arc<BTreeMap<u32, Tile>>,
}

/// A tile that has an entry of its own.
#[derive(Clone, Debug, PartialEq)]
struct Tile {
    xml: Arc<Element>,
    image: Option<Arc<Image>>,
    /// The pixels of `image` that the tile shows.
    area: Rect,
}

impl Tile {
    fn new(xml: Arc<Element>, image: Option<Arc<Image>>) -> Self {
        let mut tile = Self { xml, image, area: Rect::default() };
        tile.measure();
        tile
    }

    fn measure(&mut self) {
        let Some(image) = &self.image else { return };
        let (width, height) = image.size().unwrap_or_default();
        self.area = Rect::new(
            self.xml.number("x").unwrap_or(0),
            self.xml.number("y").unwrap_or(0),
            self.xml.number("width").unwrap_or(width),
            self.xml.number("height").unwrap_or(height),
        );
    }
}

impl Tileset {
    /// An atlas, to embed with [`Map::add_tileset`](crate::Map::add_tileset) or to give a file with
    /// [`set_path`](Self::set_path). `image` is relative to the working folder, like the path of a
    /// map. Sizes are (width, height) in pixels.
    pub fn new(name: &str, tile_size: (u32, u32), image: &str, image_size: (u32, u32)) -> Self {
        let fit = |length: u32, tile: u32| u64::from(length.checked_div(tile).unwrap_or(0));
        let columns = fit(image_size.0, tile_size.0);
        let mut xml = Element::new("tileset")
            .with("name", name)
            .with("tilewidth", tile_size.0)
            .with("tileheight", tile_size.1)
            .with("tilecount", columns * fit(image_size.1, tile_size.1))
            .with("columns", columns);
        let picture = Element::new("image").with("source", image);
        xml.push(picture.with("width", image_size.0).with("height", image_size.1));
        Self::read(xml, Arc::default(), &MemoryFiles::new())
    }

    pub(crate) fn read(mut xml: Element, base: Arc<BaseFile>, files: &dyn Files) -> Self {
        let image_of = |owner: &Element| Image::read(owner, &base.path, files).map(Arc::new);
        let mut tiles = BTreeMap::new();
        for node in xml.children_mut() {
            // Of several entries for one tile, the first counts and the others are only kept.
            if let Node::Element(tile) = node
                && tile.name() == "tile"
                && let Some(id) = tile.number("id").filter(|id| !tiles.contains_key(id))
            {
                tiles.insert(id, Tile::new(Arc::clone(tile), image_of(tile)));
                *node = Node::Tile(id);
            }
        }
        let image = image_of(&xml);
        Self {
            xml: Arc::new(xml),
            base,
            file: None,
            format_if_saved: Format::Xml,
            is_loaded: true,
            image,
            tiles: Arc::new(tiles),
        }
    }

    /// The name. Several tilesets of a map may have the same.
    pub fn name(&self) -> &str {
        self.xml.get("name").unwrap_or_default()
    }

    /// The file of an external tileset.
    pub fn path(&self) -> Option<&Path> {
        self.file.is_some().then_some(&*self.base.path)
    }

    /// False for an external tileset whose file was not found: only its path is known, and its
    /// name is that of the file.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Width and height of a tile in pixels.
    pub fn tile_size(&self) -> (u32, u32) {
        (self.xml.number("tilewidth").unwrap_or(0), self.xml.number("tileheight").unwrap_or(0))
    }

    /// Pixels between the tiles of an atlas.
    pub fn spacing(&self) -> u32 {
        self.xml.number("spacing").unwrap_or(0)
    }

    /// Pixels around the tiles of an atlas.
    pub fn margin(&self) -> u32 {
        self.xml.number("margin").unwrap_or(0)
    }

    /// How far tiles are drawn from their place, in pixels.
    pub fn tile_offset(&self) -> (i32, i32) {
        let along = |axis| self.xml.child("tileoffset").and_then(|offset| offset.number(axis));
        (along("x").unwrap_or(0), along("y").unwrap_or(0))
    }

    /// The image of an atlas.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_deref()
    }

    /// Columns and rows of an atlas whose size is known.
    fn layout(&self) -> Option<(u32, u32)> {
        let image = self.image()?.size()?;
        let tile = self.tile_size();
        let margin = self.margin();
        let spacing = self.spacing();
        let fit = |length: u32, tile: u32| {
            let room = length.saturating_add(spacing).saturating_sub(margin);
            room.checked_div(tile.saturating_add(spacing))
        };
        fit(image.0, tile.0).zip(fit(image.1, tile.1))
    }

    /// The number of tiles. An atlas is counted from its image where that can be measured, as
    /// Tiled does. The ids of other tilesets may have gaps, and so exceed the count.
    pub fn tile_count(&self) -> u32 {
        match (&self.image, self.layout()) {
            (_, Some((columns, rows))) => columns.saturating_mul(rows),
            (Some(_), None) => self.xml.number("tilecount").unwrap_or(0),
            (None, None) => self.tiles.len() as u32,
        }
    }

    /// The number of gids that the tileset needs.
    pub(crate) fn id_span(&self) -> u32 {
        let described = self.tiles.keys().next_back().map_or(0, |id| id.saturating_add(1));
        self.tile_count().max(described).max(self.xml.number("tilecount").unwrap_or(0)).max(1)
    }

    /// The ids of the tiles that have an entry of their own, with properties, an image or the like.
    pub fn described_tiles(&self) -> impl Iterator<Item = u32> {
        self.tiles.keys().copied()
    }

    /// The image that shows a tile, and the pixels of it that do.
    pub fn tile_image(&self, tile_id: u32) -> Option<(&Image, Rect)> {
        if let Some(Tile { image: Some(image), area, .. }) = self.tiles.get(&tile_id) {
            return Some((image, *area));
        }
        let (columns, rows) = self.layout()?;
        let (width, height) = self.tile_size();
        let row = tile_id.checked_div(columns).filter(|&row| row < rows)?;
        let start = |index: u32, length: u32| {
            let step = index.checked_mul(length.checked_add(self.spacing())?)?;
            i32::try_from(step.checked_add(self.margin())?).ok()
        };
        let area = Rect::new(start(tile_id % columns, width)?, start(row, height)?, width, height);
        Some((self.image()?, area))
    }

    pub(crate) fn tile(&self, tile_id: u32) -> Option<&Element> {
        Some(&self.tiles.get(&tile_id)?.xml)
    }

    /// A tile's entry, which is made if it has none.
    fn entry_mut(&mut self, tile_id: u32) -> &mut Tile {
        if !self.tiles.contains_key(&tile_id) {
            let later = self.tiles.range(tile_id..).next().map(|(&id, _)| Node::Tile(id));
            let children = self.xml.children();
            let index = match later {
                Some(later) => children.iter().position(|node| *node == later),
                // Wang sets follow the tiles.
                None => children.iter().rposition(|node| !node.is("wangsets")).map(|last| last + 1),
            };
            self.xml_mut().insert(index.unwrap_or(0), Node::Tile(tile_id));
        }
        let blank = || Tile::new(Arc::new(Element::new("tile").with("id", tile_id)), None);
        Arc::make_mut(&mut self.tiles).entry(tile_id).or_insert_with(blank)
    }

    pub(crate) fn tile_mut(&mut self, tile_id: u32) -> &mut Element {
        Arc::make_mut(&mut self.entry_mut(tile_id).xml)
    }

    fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }

    /// A tile's class, which may be empty.
    pub fn tile_class(&self, tile_id: u32) -> Cow<'_, str> {
        self.tile(tile_id).and_then(Element::class).unwrap_or_default().into()
    }

    /// A tile's custom properties.
    pub fn tile_properties(&self, tile_id: u32) -> Properties<'_> {
        Properties::layered([self.tile(tile_id), None, None])
    }

    /// A tile's custom properties, for editing.
    pub fn tile_properties_mut(&mut self, tile_id: u32) -> PropertiesMut<'_> {
        PropertiesMut(self.tile_mut(tile_id))
    }

    /// The tileset's own custom properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::of(&self.xml)
    }

    /// The tileset's own custom properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(self.xml_mut())
    }

    /// Any XML attribute of the tileset, such as `objectalignment`.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.xml.get(name).map(Cow::from)
    }
}
