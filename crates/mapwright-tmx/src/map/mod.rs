//! A whole map: its size, tilesets and layers.

mod converting;
mod copy;
mod edit;
mod geometry;
pub(crate) mod levels;
mod loan;
mod moving;
mod objects;
pub(crate) mod projection;
mod stagger;
mod tilesets;
pub(crate) mod usage;

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::Diagnostic;

pub use edit::Place;
pub use geometry::Orientation;
use loan::Loan;

use crate::cell::Cell;
use crate::file_format::FileFormat;
use crate::ids::{LayerId, ObjectId, TilesetId};
use crate::layer::Layer;
use crate::object::Object;
use crate::paths::BaseFile;
use crate::properties::Properties;
use crate::rect::Rect;
use crate::tileset::Tileset;
use crate::tree::{Element, Node};

/// A Tiled map.
///
/// Cloning one is cheap whatever its size: the clones share all that neither has changed.
///
/// ```
/// use mapwright_tmx::{Cell, LayerKind, Map, Tileset};
///
/// let mut map = Map::new((20, 15), (16, 16));
/// let terrain = map.add_tileset(&Tileset::new("terrain", (16, 16), "terrain.png", (64, 64)))?;
/// let ground = map.add_layer(LayerKind::Tiles, "Ground");
/// map.set_cell(ground, 3, 4, Cell::new(terrain, 9));
/// let file = map.to_bytes()?;
/// assert!(file.starts_with(b"<?xml"));
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) header: Arc<Header>,
    /// The `<map>` element, with a placeholder for each tileset and top-level layer.
    pub(crate) xml: Arc<Element>,
    /// By handle; a removed one leaves a gap.
    pub(crate) tilesets: Arc<Vec<Option<TilesetEntry>>>,
    /// By handle too. Read them through [`Self::layer`], and [`Self::settle`] before writing.
    layers: Vec<Option<Arc<Layer>>>,
    counters: Counters,
    loan: Option<Loan>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub base: Arc<BaseFile>,
    pub file: FileFormat,
    pub size: (u32, u32),
    pub tile_size: (u32, u32),
    pub infinite: bool,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TilesetEntry {
    pub tileset: Tileset,
    pub reference: Option<Reference>,
    /// As read. A tileset that was added gets one when the map is written.
    pub first_gid: Option<u32>,
}

/// How the map's file names an external tileset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub element: Arc<Element>,
    /// The file that it leads to. The tileset may have been given another since.
    pub identity: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Counters {
    pub object_handle: u64,
    pub layer_id: Counter,
    pub object_id: Counter,
}

/// The next free `id` of layers or objects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Counter {
    /// `None` in a map that numbers nothing of this kind.
    pub next: Option<u32>,
    pub advanced: bool,
}

impl Counters {
    /// Gives an object that joins the map its handle and its `id`.
    fn number(&mut self, object: &mut Object) {
        object.id = ObjectId(self.object_handle);
        object.file_id = self.object_id.take();
        object.is_new = true;
        self.object_handle += 1;
    }
}

impl Counter {
    fn take(&mut self) -> Option<u32> {
        let id = self.next?;
        *self = Self { next: Some(id.saturating_add(1)), advanced: true };
        Some(id)
    }
}

impl Map {
    /// An empty orthogonal map of `size` cells, each `tile_size` pixels, both (width, height).
    pub fn new(size: (u32, u32), tile_size: (u32, u32)) -> Self {
        let cut = Rect::new(0, 0, size.0, size.1);
        Self::blank((cut.width(), cut.height()), tile_size, false)
    }

    /// An empty orthogonal map with no edges.
    pub fn infinite(tile_size: (u32, u32)) -> Self {
        Self::blank((16, 16), tile_size, true)
    }

    fn blank(size: (u32, u32), tile_size: (u32, u32), infinite: bool) -> Self {
        let xml = Element::new("map")
            .with("version", "1.10")
            .with("orientation", "orthogonal")
            .with("renderorder", "right-down")
            .with("width", size.0)
            .with("height", size.1)
            .with("tilewidth", tile_size.0)
            .with("tileheight", tile_size.1)
            .with("infinite", u8::from(infinite))
            .with("nextlayerid", 1)
            .with("nextobjectid", 1);
        let header = Header {
            base: Arc::default(),
            file: FileFormat::default(),
            size,
            tile_size,
            infinite,
            warnings: Vec::new(),
        };
        let first = Counter { next: Some(1), advanced: false };
        let counters = Counters { object_handle: 1, layer_id: first, object_id: first };
        Self::from_parts(header, xml, Vec::new(), Vec::new(), counters)
    }

    /// `tilesets` and `layers` are in the order of their handles.
    pub(crate) fn from_parts(
        header: Header,
        xml: Element,
        tilesets: Vec<TilesetEntry>,
        layers: Vec<Layer>,
        counters: Counters,
    ) -> Self {
        Self {
            header: Arc::new(header),
            xml: Arc::new(xml),
            tilesets: Arc::new(tilesets.into_iter().map(Some).collect()),
            layers: layers.into_iter().map(|layer| Some(Arc::new(layer))).collect(),
            counters,
            loan: None,
        }
    }

    /// The file that the map's paths are relative to. Empty for a map made in memory, whose paths
    /// are relative to the working folder.
    pub fn path(&self) -> &Path {
        &self.header.base.path
    }

    /// What was odd about the file.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.header.warnings
    }

    /// Width and height in cells. They bound nothing in an infinite map.
    pub fn size(&self) -> (u32, u32) {
        self.header.size
    }

    /// Width and height of a cell in pixels.
    pub fn tile_size(&self) -> (u32, u32) {
        self.header.tile_size
    }

    /// Whether cells may lie anywhere, at negative positions too.
    pub fn is_infinite(&self) -> bool {
        self.header.infinite
    }

    /// The cells of a finite map, or the smallest rectangle around the tiles of an infinite one.
    pub fn bounds(&self) -> Rect {
        if !self.is_infinite() {
            return self.extent();
        }
        let grids = self.layers().filter_map(Layer::tiles);
        grids.fold(Rect::default(), |bounds, grid| bounds.enclosing(grid.bounds()))
    }

    /// The cells that can hold a tile.
    pub fn extent(&self) -> Rect {
        let (width, height) = self.size();
        if self.is_infinite() { Rect::EVERYWHERE } else { Rect::new(0, 0, width, height) }
    }

    /// Every layer in file order, which is bottom to top. A group comes before its children.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        let mut pending = vec![self.xml.children().iter()];
        std::iter::from_fn(move || {
            loop {
                match pending.last_mut()?.next() {
                    Some(&Node::Layer(id)) => {
                        pending.push(self[id].xml.children().iter());
                        return Some(&self[id]);
                    }
                    Some(_) => {}
                    None => drop(pending.pop()),
                }
            }
        })
    }

    /// One more than the highest layer handle that was ever given out.
    pub(crate) fn layer_handles(&self) -> u32 {
        self.layers.len() as u32
    }

    /// The first layer with this name, in any group.
    pub fn find_layer(&self, name: &str) -> Option<LayerId> {
        self.layers().find(|layer| layer.name() == name).map(Layer::id)
    }

    /// The cell at (`x`, `y`) of a tile layer. Empty for any other layer.
    pub fn cell(&self, layer: LayerId, x: i32, y: i32) -> Cell {
        self.layer(layer).and_then(Layer::tiles).map_or(Cell::EMPTY, |grid| grid.get(x, y))
    }

    /// Every tileset with its handle, in file order.
    pub fn tilesets(&self) -> impl Iterator<Item = (TilesetId, &Tileset)> {
        self.xml.children().iter().filter_map(|node| match *node {
            Node::Tileset(id) => Some((id, self.tileset(id)?)),
            _ => None,
        })
    }

    /// The tileset with this handle. `map[id]` is the same, and panics if there is none.
    pub fn tileset(&self, id: TilesetId) -> Option<&Tileset> {
        Some(&self.entry(id)?.tileset)
    }

    pub(crate) fn entry(&self, id: TilesetId) -> Option<&TilesetEntry> {
        self.tilesets.get(id.index())?.as_ref()
    }

    /// The first tileset with this name.
    pub fn find_tileset(&self, name: &str) -> Option<TilesetId> {
        self.tilesets().find(|(_, tileset)| tileset.name() == name).map(|(id, _)| id)
    }

    /// The custom properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::of(&self.xml)
    }

    /// Any XML attribute of the map, such as `version`, `staggeraxis` or `backgroundcolor`.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.xml.get(name).map(Cow::from)
    }

    /// The names of the map's child elements other than tilesets and layers, such as TileZed's
    /// `bmp-image`. They are written back as they are.
    pub fn other_elements(&self) -> impl Iterator<Item = &str> {
        self.xml.elements().map(Element::name)
    }
}

/// # Panics
///
/// If the map has no such layer. [`Map::layer`] does not.
impl Index<LayerId> for Map {
    type Output = Layer;

    fn index(&self, id: LayerId) -> &Layer {
        self.layer(id).expect("the map has no such layer")
    }
}

/// # Panics
///
/// If the map has no such layer. [`Map::layer_mut`] does not.
impl IndexMut<LayerId> for Map {
    fn index_mut(&mut self, id: LayerId) -> &mut Layer {
        self.layer_mut(id).expect("the map has no such layer")
    }
}

/// # Panics
///
/// If the map has no such tileset. [`Map::tileset`] does not.
impl Index<TilesetId> for Map {
    type Output = Tileset;

    fn index(&self, id: TilesetId) -> &Tileset {
        self.tileset(id).expect("the map has no such tileset")
    }
}
