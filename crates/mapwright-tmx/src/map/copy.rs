//! Copying layers, within a map or between maps.

use std::sync::Arc;

use mapwright_source::Error;
use rustc_hash::FxHashMap;

use super::edit::Place;
use super::{Counters, Map};
use crate::cell::Cell;
use crate::codes;
use crate::grid::Grid;
use crate::ids::{LayerId, TilesetId};
use crate::layer::{Layer, Tiles};
use crate::paths::Rebase;
use crate::rect::Rect;
use crate::tree::{Element, Node};

/// Makes copies of layers that fit one map, and numbers their objects.
pub(super) struct Copier {
    pub counters: Counters,
    size: (u32, u32),
    extent: Rect,
    /// The `id` of each object that was copied, and that of its copy.
    new_ids: FxHashMap<u32, u32>,
}

impl Copier {
    pub(super) fn new(map: &Map, counters: Counters) -> Self {
        Self { counters, size: map.size(), extent: map.extent(), new_ids: FxHashMap::default() }
    }

    /// The copy is in no group, and has no layers inside.
    pub(super) fn copy(&mut self, original: &Layer, id: LayerId, file_id: Option<u32>) -> Layer {
        let mut xml = Element::clone(&original.xml);
        xml.children_mut().retain(|node| !matches!(node, Node::Layer(_)) && !node.is("data"));
        xml.clear_text();
        xml.reindent();
        xml.set_id(file_id);
        if original.tiles.is_some() {
            xml = xml.with("width", self.size.0).with("height", self.size.1);
        }
        let mut copy = Layer::new(id, None, original.kind, xml);
        copy.tiles = original.tiles.as_ref().map(|tiles| Tiles {
            grid: tiles.grid.cut_to(self.extent),
            encoding: tiles.encoding,
            pristine: false,
        });
        for object in original.objects() {
            let mut twin = object.clone();
            self.counters.number(&mut twin);
            self.new_ids.extend(object.file_id.zip(twin.file_id));
            copy.objects_mut().push(twin);
        }
        copy
    }

    /// Makes the properties that refer to a copied object refer to its copy.
    pub(super) fn redirect_references(&self, layer: &mut Layer) {
        let redirect = |element: &Element| {
            if !matches!(element.name(), "property" | "item") || element.get("type")? != "object" {
                return None;
            }
            let new_id = self.new_ids.get(&element.number("value")?)?;
            Some(element.clone().with("value", new_id))
        };
        Element::rewrite(&mut layer.xml, &redirect);
        for object in layer.objects_mut() {
            Element::rewrite(&mut object.xml, &redirect);
        }
    }
}

impl Map {
    /// Puts a copy of a layer of the map `from` above all others, and for a group all that is in
    /// it. To copy within one map, pass a clone.
    ///
    /// Tilesets that the copy needs are added, paths are rewritten, and cells outside this map
    /// are dropped. Objects get new ids, and references among them follow.
    ///
    /// ```
    /// use mapwright_tmx::Map;
    ///
    /// let garden = Map::open("samples/garden.tmx")?;
    /// let mut map = Map::new(garden.size(), garden.tile_size());
    /// let ground = map.copy_layer(&garden, garden.find_layer("Ground").unwrap())?;
    /// assert!(map.find_tileset("plants").is_some() && !map.cell(ground, 0, 0).is_empty());
    /// # Ok::<(), mapwright_tmx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `invalid-place` if `from` has no such layer, `unknown-tileset` if it lacks a tileset that
    /// the layer uses, and `limit` if this map has no room for one. The map is then unchanged.
    pub fn copy_layer(&mut self, from: &Map, id: LayerId) -> Result<LayerId, Error> {
        let original = from.layer(id).ok_or_else(|| {
            Error::new(codes::INVALID_PLACE, "cannot copy the layer: the map has no such layer")
        })?;
        let mut map = self.clone();
        map.settle();
        let first = map.layer_handles();
        let mut copier = Copier::new(&map, map.counters);
        map.copy_tree(from, original, None, &mut copier);
        map.counters = copier.counters;

        let rebase = Rebase::new(&from.header.base, &self.header.base);
        let mut tilesets = TilesetMatcher { from, known: FxHashMap::default() };
        for index in first as usize..map.layers.len() {
            let Some(mut layer) = map.layers[index].take().map(Arc::unwrap_or_clone) else {
                continue;
            };
            copier.redirect_references(&mut layer);
            rebase.tree(&mut layer.xml);
            for object in layer.objects_mut() {
                rebase.tree(&mut object.xml);
                object.cell = tilesets.cell(&mut map, object.cell)?;
            }
            if let Some(grid) = layer.tiles_mut() {
                let mut matched = Grid::new(grid.extent());
                for (x, y, cell) in grid.iter() {
                    matched.set(x, y, tilesets.cell(&mut map, cell)?);
                }
                *grid = matched;
            }
            map.layers[index] = Some(Arc::new(layer));
        }
        *self = map;
        Ok(LayerId(first))
    }

    fn copy_tree(
        &mut self,
        from: &Map,
        original: &Layer,
        parent: Option<LayerId>,
        copier: &mut Copier,
    ) {
        let id = LayerId(self.layer_handles());
        let file_id = copier.counters.layer_id.take();
        let mut copy = copier.copy(original, id, file_id);
        copy.parent = parent;
        self.layers.push(Some(Arc::new(copy)));
        self.attach(id, parent, Place::Top);
        for child in original.children() {
            self.copy_tree(from, &from[child], Some(id), copier);
        }
    }
}

/// Finds, or adds, the tilesets of the map `from` in another.
struct TilesetMatcher<'a> {
    from: &'a Map,
    known: FxHashMap<TilesetId, TilesetId>,
}

impl TilesetMatcher<'_> {
    fn cell(&mut self, map: &mut Map, cell: Cell) -> Result<Cell, Error> {
        let Some((theirs, _)) = cell.tile() else { return Ok(cell) };
        let ours = match self.known.get(&theirs) {
            Some(&ours) => ours,
            None => self.tileset(map, theirs)?,
        };
        cell.in_tileset(ours).ok_or_else(|| {
            Error::new(codes::LIMIT, "only a map's first 128 tilesets can have ids above 65,535")
        })
    }

    fn tileset(&mut self, map: &mut Map, theirs: TilesetId) -> Result<TilesetId, Error> {
        let wanted = self.from.tileset(theirs).ok_or_else(|| {
            Error::new(
                codes::UNKNOWN_TILESET,
                "the layer uses a tileset that its map does not have",
            )
        })?;
        // The same handle comes first, for a map that lists one tileset twice.
        let found = std::iter::once(theirs)
            .chain(map.tilesets().map(|(id, _)| id))
            .find(|&id| map.tileset(id).is_some_and(|ours| ours.has_same_tiles(wanted)));
        let ours = match found {
            Some(ours) => ours,
            None => map.add_tileset(wanted)?,
        };
        self.known.insert(theirs, ours);
        Ok(ours)
    }
}
