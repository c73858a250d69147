//! Adding, changing and removing the parts of a map.

use std::sync::Arc;

use mapwright_source::Error;

use super::TilesetEntry;
use crate::layer::Tiles;
use crate::rebase::Rebase;
use crate::xml::{Element, Node};
use crate::{
    Cell, Grid, Layer, LayerEncoding, LayerId, LayerKind, Map, Object, ObjectId, PropertiesMut,
    Tileset, TilesetId,
};

/// Where a layer goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Just above this layer, in the same group.
    Above(LayerId),
    /// Just below this layer, in the same group.
    Below(LayerId),
    /// At the top of this group.
    Inside(LayerId),
    /// Above all layers, in no group.
    Top,
}

impl Map {
    /// Changes one cell. Outside the map, or on a layer without tiles, it does nothing.
    pub fn set_cell(&mut self, layer: LayerId, x: i32, y: i32, cell: Cell) {
        if let Some(grid) = self.tiles_mut(layer) {
            grid.set(x, y, cell);
        }
    }

    /// The cells of a tile layer, for editing.
    pub fn tiles_mut(&mut self, layer: LayerId) -> Option<&mut Grid> {
        self.layer_mut(layer)?.tiles_mut()
    }

    /// The layer with this handle, for editing.
    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.layers.get_mut(id.0 as usize)?.as_mut().map(Arc::make_mut)
    }

    /// Adds an empty layer above all others. A tile layer is stored as the topmost one is, or
    /// else as CSV.
    pub fn add_layer(&mut self, kind: LayerKind, name: &str) -> LayerId {
        let id = LayerId(self.layers.len() as u32);
        let mut xml = Element::new(kind.tag()).with("name", name);
        let file_id = self.counters.layer_id.take();
        if let Some(file_id) = file_id {
            xml.set_first("id", file_id);
        }
        // The editors that write no ids also give object layers a size.
        if kind == LayerKind::Tiles || (kind == LayerKind::Objects && file_id.is_none()) {
            xml = xml.with("width", self.size().0).with("height", self.size().1);
        }
        let mut layer = Layer::new(id, None, kind, xml);
        if kind == LayerKind::Tiles {
            let encoding = self.layers().filter_map(Layer::encoding).last();
            let encoding = encoding.unwrap_or(LayerEncoding::Csv);
            layer.tiles = Some(Tiles { grid: Grid::new(self.extent()), encoding, pristine: false });
        }
        self.layers.push(Some(Arc::new(layer)));
        self.attach(id, None, Place::Top);
        id
    }

    /// Moves a layer. Fails if a handle is not of this map, if [`Place::Inside`] names no group,
    /// or if a group would end up inside itself.
    pub fn move_layer(&mut self, id: LayerId, place: Place) -> Result<(), Error> {
        let refuse =
            |why: &str| Error::new("invalid-place", format!("cannot move the layer: {why}"));
        let known = |id| self.layer(id).ok_or_else(|| refuse("the map has no such layer"));
        known(id)?;
        let parent = match place {
            Place::Above(other) | Place::Below(other) if other == id => return Ok(()),
            Place::Above(other) | Place::Below(other) => known(other)?.parent,
            Place::Inside(group) if known(group)?.kind == LayerKind::Group => Some(group),
            Place::Inside(_) => return Err(refuse("only a group holds layers")),
            Place::Top => None,
        };
        if std::iter::successors(parent, |&group| self[group].parent).any(|group| group == id) {
            return Err(refuse("a group cannot be inside itself"));
        }
        self.detach(id);
        self.attach(id, parent, place);
        if let Some(layer) = self.layer_mut(id) {
            layer.parent = parent;
        }
        Ok(())
    }

    /// Removes a layer, and for a group all that is in it.
    pub fn remove_layer(&mut self, id: LayerId) {
        if self.layer(id).is_some() {
            self.detach(id);
            let mut doomed = vec![id];
            while let Some(id) = doomed.pop() {
                let layer = self.layers[id.0 as usize].take();
                let children = layer.iter().flat_map(|layer| &layer.xml.children);
                doomed.extend(children.filter_map(|node| match node {
                    Node::Layer(child) => Some(*child),
                    _ => None,
                }));
            }
        }
    }

    fn holder_mut(&mut self, parent: Option<LayerId>) -> &mut Element {
        match parent.and_then(|group| self.layers[group.0 as usize].as_mut()) {
            Some(group) => Arc::make_mut(group).xml_mut(),
            None => Arc::make_mut(&mut self.xml),
        }
    }

    fn detach(&mut self, id: LayerId) {
        self.holder_mut(self[id].parent).children.retain(|node| *node != Node::Layer(id));
    }

    fn attach(&mut self, id: LayerId, parent: Option<LayerId>, place: Place) {
        let holder = self.holder_mut(parent);
        let index_of = |other| holder.children.iter().position(|node| *node == Node::Layer(other));
        let index = match place {
            Place::Above(other) => index_of(other).map(|index| index + 1),
            Place::Below(other) => index_of(other),
            Place::Inside(_) | Place::Top => None,
        };
        let after_last = || after(holder, |node| matches!(node, Node::Layer(_) | Node::Tileset(_)));
        holder.insert(index.unwrap_or_else(after_last), Node::Layer(id));
    }

    /// Appends an object to an object layer, with a new handle and, if the map numbers its
    /// objects, the next `id`. Gives `None` for any other layer.
    ///
    /// The object's cell and paths must be in this map's terms.
    pub fn add_object(&mut self, layer: LayerId, mut object: Object) -> Option<ObjectId> {
        self.layer(layer).filter(|layer| layer.kind == LayerKind::Objects)?;
        let id = ObjectId(self.counters.object_handle);
        self.counters.object_handle += 1;
        (object.id, object.file_id, object.is_new) = (id, self.counters.object_id.take(), true);
        Arc::make_mut(&mut self.layer_mut(layer)?.objects).push(object);
        Some(id)
    }

    /// Appends a tileset: a reference to it if it has a file of its own, or else a copy. It may
    /// come from a map in another folder. Fails if the map has [`TilesetId::MAX_COUNT`] already.
    pub fn add_tileset(&mut self, tileset: &Tileset) -> Result<TilesetId, Error> {
        let id = self.free_tileset_ids().next().ok_or_else(|| {
            Error::new(
                "limit",
                format!("a map cannot have more than {} tilesets", TilesetId::MAX_COUNT),
            )
        })?;
        self.__add_tileset_as(id, tileset);
        Ok(id)
    }

    /// The handle of a removed tileset comes last, so that a cell kept from before does not come
    /// to mean another tileset until all other handles are used up.
    pub(crate) fn free_tileset_ids(&self) -> impl Iterator<Item = TilesetId> {
        let removed = (0..self.tilesets.len()).filter(|&index| self.tilesets[index].is_none());
        (self.tilesets.len()..TilesetId::MAX_COUNT).chain(removed).filter_map(TilesetId::new)
    }

    #[doc(hidden)]
    pub fn __add_tileset_as(&mut self, id: TilesetId, tileset: &Tileset) {
        let mut tileset = tileset.clone();
        let reference = tileset.path().map(|path| {
            let source = Rebase::new("".as_ref(), self.path()).path(&path.to_string_lossy());
            Element::new("tileset").with("source", source)
        });
        if reference.is_none() {
            let xml = Arc::make_mut(&mut tileset.xml);
            xml.reindent();
            Rebase::new(&tileset.holder, self.path()).element(xml);
            tileset.holder = self.path().to_owned();
        }
        let entries = Arc::make_mut(&mut self.tilesets);
        entries.resize(entries.len().max(id.index() + 1), None);
        entries[id.index()] = Some(TilesetEntry { tileset, reference, first_gid: None });
        let xml = self.xml_mut();
        xml.insert(after(xml, |node| matches!(node, Node::Tileset(_))), Node::Tileset(id));
    }

    /// Removes a tileset. Fails while a cell or an object uses it.
    pub fn remove_tileset(&mut self, id: TilesetId) -> Result<(), Error> {
        let Some(tileset) = self.tileset(id) else { return Ok(()) };
        if crate::write::ids_in_use(self).get(id.index()).is_some_and(|&ids| ids > 0) {
            let message = format!("the tileset {:?} is still in use", tileset.name());
            return Err(Error::new("tileset-in-use", message));
        }
        Arc::make_mut(&mut self.tilesets)[id.index()] = None;
        self.xml_mut().children.retain(|node| *node != Node::Tileset(id));
        Ok(())
    }

    /// The tileset with this handle, for editing. Changes to an external one are not part of the
    /// map's file: save them with [`Tileset::to_bytes`].
    pub fn tileset_mut(&mut self, id: TilesetId) -> Option<&mut Tileset> {
        Some(&mut Arc::make_mut(&mut self.tilesets).get_mut(id.index())?.as_mut()?.tileset)
    }

    /// Changes how every tile layer is stored.
    pub fn set_encoding(&mut self, encoding: LayerEncoding) {
        for layer in self.layers.iter_mut().flatten() {
            Arc::make_mut(layer).set_encoding(encoding);
        }
    }

    /// The custom properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(self.xml_mut())
    }

    /// Sets or, with `None`, removes an XML attribute such as `class` or `staggeraxis`.
    ///
    /// Fails for the sizes, `infinite` and the id counters, and for a name that XML does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let sizes = ["width", "height", "tilewidth", "tileheight"];
        let managed = [&sizes[..], &["infinite", "nextlayerid", "nextobjectid"]].concat();
        self.xml_mut().set_by_user(name, value, &managed)
    }

    /// Makes a map without ids, as old Tiled wrote them, number the objects that are added to it.
    #[doc(hidden)]
    pub fn __number_new_objects(&mut self) {
        self.counters.object_id.next.get_or_insert(1);
    }

    pub(crate) fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }
}

/// The index after the last child that `picks`, or else after the settings that open a map.
fn after(holder: &Element, picks: impl Fn(&Node) -> bool) -> usize {
    let opens = |node: &&Node| matches!(node, Node::Element(child) if matches!(child.name(), "properties" | "editorsettings"));
    let last = holder.children.iter().rposition(picks);
    last.map_or_else(|| holder.children.iter().take_while(opens).count(), |index| index + 1)
}
