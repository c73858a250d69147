//! Adding, changing and removing layers and objects.

use std::sync::Arc;

use mapwright_source::Error;

use super::Map;
use crate::cell::Cell;
use crate::codes;
use crate::data::LayerEncoding;
use crate::grid::Grid;
use crate::ids::{LayerId, ObjectId};
use crate::layer::{Layer, LayerKind, Tiles};
use crate::object::Object;
use crate::properties::PropertiesMut;
use crate::tree::{Element, Node};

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
        self.edit_layer(layer)?.tiles_mut()
    }

    /// Adds an empty layer above all others. A tile layer is stored as the topmost one is, or
    /// else as CSV.
    pub fn add_layer(&mut self, kind: LayerKind, name: &str) -> LayerId {
        self.settle();
        let id = LayerId(self.layer_handles());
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

    /// Moves a layer.
    ///
    /// # Errors
    ///
    /// `invalid-place` if a handle is not of this map, if [`Place::Inside`] names no group, or if
    /// a group would end up inside itself.
    pub fn move_layer(&mut self, id: LayerId, place: Place) -> Result<(), Error> {
        self.settle();
        let refuse =
            |why: &str| Error::new(codes::INVALID_PLACE, format!("cannot move the layer: {why}"));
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
        if let Some(layer) = self.edit_layer(id) {
            layer.parent = parent;
        }
        Ok(())
    }

    /// Removes a layer, and for a group all that is in it.
    pub fn remove_layer(&mut self, id: LayerId) {
        self.settle();
        if self.layer(id).is_some() {
            self.detach(id);
            self.drop_layers(vec![id]);
        }
    }

    /// Frees the slots of these layers, and of all that is in them.
    pub(super) fn drop_layers(&mut self, mut doomed: Vec<LayerId>) {
        while let Some(id) = doomed.pop() {
            if let Some(layer) = self.layers[id.0 as usize].take() {
                doomed.extend(layer.children());
            }
        }
    }

    /// The element of a group, or else that of the map.
    fn parent_xml_mut(&mut self, parent: Option<LayerId>) -> &mut Element {
        match parent.and_then(|group| self.layers[group.0 as usize].as_mut()) {
            Some(group) => Arc::make_mut(group).xml_mut(),
            None => Arc::make_mut(&mut self.xml),
        }
    }

    fn detach(&mut self, id: LayerId) {
        let parent = self.parent_xml_mut(self[id].parent);
        parent.children_mut().retain(|node| *node != Node::Layer(id));
    }

    pub(super) fn attach(&mut self, id: LayerId, parent: Option<LayerId>, place: Place) {
        let parent = self.parent_xml_mut(parent);
        let index_of =
            |other| parent.children().iter().position(|node| *node == Node::Layer(other));
        let index = match place {
            Place::Above(other) => index_of(other).map(|index| index + 1),
            Place::Below(other) => index_of(other),
            Place::Inside(_) | Place::Top => None,
        };
        let after_last = || after(parent, |node| matches!(node, Node::Layer(_) | Node::Tileset(_)));
        parent.insert(index.unwrap_or_else(after_last), Node::Layer(id));
    }

    /// Appends an object to an object layer, with a new handle and, if the map numbers its
    /// objects, the next `id`. Gives `None` for any other layer.
    ///
    /// The object's cell and paths must be in this map's terms.
    pub fn add_object(&mut self, layer: LayerId, mut object: Object) -> Option<ObjectId> {
        self.settle();
        if self.layer(layer)?.kind != LayerKind::Objects {
            return None;
        }
        self.counters.number(&mut object);
        let id = object.id;
        self.edit_layer(layer)?.objects_mut().push(object);
        Some(id)
    }

    /// Changes how every tile layer is stored.
    pub fn set_encoding(&mut self, encoding: LayerEncoding) {
        self.settle();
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
    /// # Errors
    ///
    /// `invalid-attribute` for the sizes, `infinite` and the id counters, and for a name that XML
    /// does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let sizes = ["width", "height", "tilewidth", "tileheight"];
        let managed = [&sizes[..], &["infinite", "nextlayerid", "nextobjectid"]].concat();
        self.xml_mut().set_by_user(name, value, &managed)
    }

    /// Makes a map without ids, as old Tiled wrote them, number the objects that are added to it.
    pub(crate) fn number_new_objects(&mut self) {
        self.settle();
        self.counters.object_id.next.get_or_insert(1);
    }

    pub(crate) fn skip_object_ids_of(&mut self, other: &Self) {
        self.settle();
        let theirs = other.counters();
        self.counters.object_handle = self.counters.object_handle.max(theirs.object_handle);
        if theirs.object_id.next > self.counters.object_id.next {
            self.counters.object_id = theirs.object_id;
        }
    }

    pub(crate) fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }
}

/// The index after the last child that `picks`, or else after the settings that open a map.
pub(super) fn after(parent: &Element, picks: fn(&Node) -> bool) -> usize {
    let is_setting = |node: &&Node| node.is("properties") || node.is("editorsettings");
    match parent.children().iter().rposition(picks) {
        Some(last) => last + 1,
        None => parent.children().iter().take_while(is_setting).count(),
    }
}
