//! Tilesets, embedded in a map or in files of their own.

mod image;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{DiskFiles, Error, Files, MemoryFiles};

pub use image::Image;

use crate::xml::{Element, Node};
use crate::{Loader, Properties, PropertiesMut, Rect};

/// A handle to a tileset of one map and its clones. A map that has just been read numbers its
/// tilesets from 0, in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TilesetId(pub(crate) u16);

impl TilesetId {
    /// How many tilesets one map can have.
    pub const MAX_COUNT: usize = 2047;

    /// The handle with this number, if it is below [`MAX_COUNT`](Self::MAX_COUNT). A map gives out its own
    /// handles; this is for cells that belong to no map.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::MAX_COUNT { Some(Self(index as u16)) } else { None }
    }

    /// The handle's number, for use as an index into a table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of tiles: one image cut into a grid (an atlas), or one image for each tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    pub(crate) xml: Arc<Element>,
    /// The file that the paths in `xml` are relative to.
    pub(crate) holder: PathBuf,
    /// For an external tileset, the rest of its file.
    pub(crate) file: Option<Arc<crate::write::Wrapping>>,
    pub(crate) is_loaded: bool,
    name: Arc<str>,
    image: Option<Image>,
    /// For each `<tile>`, its own image and its place counted from the last child, which a
    /// `<properties>` element coming or going at the front does not change.
    tiles: Arc<BTreeMap<u32, (usize, Option<Image>)>>,
}

impl Tileset {
    /// An atlas, to embed with [`Map::add_tileset`](crate::Map::add_tileset). `image` is relative
    /// to the working folder, like the path of a map. Sizes are (width, height) in pixels.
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
        Self::read(xml, Path::new(""), &MemoryFiles::new())
    }

    /// Reads a TSX or JSON tileset from disk. [`Loader::tileset`] reads from anywhere else.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(&DiskFiles).tileset(path)
    }

    pub(crate) fn read(xml: Element, holder: &Path, files: &dyn Files) -> Self {
        let image_of = |owner: &Element| Some(Image::read(owner.child("image")?, holder, files));
        let tiles = xml.elements().rev().enumerate().filter(|(_, child)| child.name() == "tile");
        let tiles = tiles.filter_map(|(at, tile)| Some((tile.number("id")?, (at, image_of(tile)))));
        Self {
            holder: holder.to_owned(),
            file: None,
            is_loaded: true,
            name: xml.get("name").unwrap_or_default().as_ref().into(),
            image: image_of(&xml),
            tiles: Arc::new(tiles.collect()),
            xml: Arc::new(xml),
        }
    }

    /// The name. Several tilesets of a map may have the same.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file of an external tileset.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|_| &*self.holder)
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
        self.image.as_ref()
    }

    /// Columns and rows of an atlas whose size is known.
    fn layout(&self) -> Option<(u32, u32)> {
        let (image, tile) = (self.image.as_ref()?.size?, self.tile_size());
        let (margin, spacing) = (self.margin(), self.spacing());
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
        if let Some((_, Some(image))) = self.tiles.get(&tile_id) {
            let (tile, (width, height)) = (self.tile(tile_id)?, image.size.unwrap_or_default());
            let (x, y) = (tile.number("x").unwrap_or(0), tile.number("y").unwrap_or(0));
            let size = (tile.number("width"), tile.number("height"));
            return Some((
                image,
                Rect::new(x, y, size.0.unwrap_or(width), size.1.unwrap_or(height)),
            ));
        }
        let ((columns, rows), (width, height)) = (self.layout()?, self.tile_size());
        let row = tile_id.checked_div(columns).filter(|&row| row < rows)?;
        let start = |index: u32, length: u32| {
            let step = index.checked_mul(length.checked_add(self.spacing())?)?;
            i32::try_from(step.checked_add(self.margin())?).ok()
        };
        let area = Rect::new(start(tile_id % columns, width)?, start(row, height)?, width, height);
        Some((self.image.as_ref()?, area))
    }

    fn tile(&self, tile_id: u32) -> Option<&Element> {
        match self.xml.children.iter().nth_back(self.tiles.get(&tile_id)?.0) {
            Some(Node::Element(tile)) if tile.name() == "tile" => Some(tile),
            _ => None,
        }
    }

    /// A tile's class, which may be empty.
    pub fn tile_class(&self, tile_id: u32) -> Cow<'_, str> {
        let tile = self.tile(tile_id);
        tile.and_then(|tile| tile.get("type").or_else(|| tile.get("class"))).unwrap_or_default()
    }

    /// A tile's custom properties.
    pub fn tile_properties(&self, tile_id: u32) -> Properties<'_> {
        Properties::layered(self.tile(tile_id), None)
    }

    /// A tile's custom properties, for editing.
    pub fn tile_properties_mut(&mut self, tile_id: u32) -> PropertiesMut<'_> {
        let xml = Arc::make_mut(&mut self.xml);
        if !self.tiles.contains_key(&tile_id) {
            let later = self.tiles.range(tile_id..).next().map(|(_, entry)| entry.0);
            let wang_sets = || xml.elements().rev().position(|child| child.name() == "wangsets");
            let behind = later.or_else(wang_sets).map_or(0, |place| place + 1);
            let tile = Node::Element(Element::new("tile").with("id", tile_id));
            xml.insert(xml.children.len().saturating_sub(behind), tile);
            let tiles = Arc::make_mut(&mut self.tiles);
            tiles.values_mut().filter(|entry| entry.0 >= behind).for_each(|entry| entry.0 += 1);
            tiles.insert(tile_id, (behind, None));
        }
        match xml.children.iter_mut().nth_back(self.tiles[&tile_id].0) {
            Some(Node::Element(tile)) => PropertiesMut(tile),
            _ => unreachable!("the index lists only tiles that exist"),
        }
    }

    /// The tileset's own custom properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::of(&self.xml)
    }

    /// The tileset's own custom properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(Arc::make_mut(&mut self.xml))
    }

    /// Any XML attribute of the tileset, such as `objectalignment`.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.xml.get(name)
    }
}
