//! Tile, object, image and group layers.

use std::borrow::Cow;
use std::sync::Arc;

use mapwright_source::Error;

use crate::xml::Element;
use crate::{Grid, LayerEncoding, Object, ObjectId, Properties, PropertiesMut};

/// A handle to a layer of one map and its clones. It stays valid while other layers come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LayerId(pub(crate) u32);

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of cells.
    Tiles,
    /// Freely placed objects.
    Objects,
    /// One image.
    Image,
    /// Other layers.
    Group,
}

impl LayerKind {
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::Tiles => "layer",
            Self::Objects => "objectgroup",
            Self::Image => "imagelayer",
            Self::Group => "group",
        }
    }

    pub(crate) fn of_tag(tag: &str) -> Option<Self> {
        let all = [Self::Tiles, Self::Objects, Self::Image, Self::Group];
        all.into_iter().find(|kind| kind.tag() == tag)
    }
}

/// One layer of a [`Map`](crate::Map).
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) id: LayerId,
    pub(crate) parent: Option<LayerId>,
    pub(crate) kind: LayerKind,
    pub(crate) name: Arc<str>,
    /// For a tile layer this includes the data as it was read.
    pub(crate) xml: Arc<Element>,
    pub(crate) tiles: Option<Tiles>,
    /// In file order, which is also the order of their handles.
    pub(crate) objects: Arc<Vec<Object>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    pub grid: Grid,
    pub encoding: LayerEncoding,
    /// The grid is known to equal the data in the XML.
    pub pristine: bool,
}

impl Layer {
    pub(crate) fn new(id: LayerId, parent: Option<LayerId>, kind: LayerKind, xml: Element) -> Self {
        let name = xml.get("name").unwrap_or_default().as_ref().into();
        Self { id, parent, kind, name, xml: Arc::new(xml), tiles: None, objects: Arc::default() }
    }

    /// The layer's handle.
    pub fn id(&self) -> LayerId {
        self.id
    }

    /// The group that the layer is in.
    pub fn parent(&self) -> Option<LayerId> {
        self.parent
    }

    /// What the layer holds.
    pub fn kind(&self) -> LayerKind {
        self.kind
    }

    /// The name. Several layers may have the same.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Renames the layer.
    pub fn set_name(&mut self, name: &str) {
        self.xml_mut().set("name", name);
        self.name = name.into();
    }

    /// Whether the layer itself is shown. A hidden group hides it too.
    pub fn is_visible(&self) -> bool {
        self.xml.flag("visible").unwrap_or(true)
    }

    /// Whether the layer itself is locked against editing.
    pub fn is_locked(&self) -> bool {
        self.xml.flag("locked").unwrap_or(false)
    }

    /// From 0 (invisible) to 1.
    pub fn opacity(&self) -> f64 {
        self.xml.number("opacity").unwrap_or(1.0)
    }

    /// How far the layer is drawn from its place, in pixels.
    pub fn offset(&self) -> (f64, f64) {
        (self.xml.number("offsetx").unwrap_or(0.0), self.xml.number("offsety").unwrap_or(0.0))
    }

    /// The path of an image layer's picture, relative to the map.
    pub fn image_source(&self) -> Option<Cow<'_, str>> {
        self.xml.child("image")?.get("source")
    }

    /// Sets the picture of an image layer. It has no effect on other layers.
    pub fn set_image_source(&mut self, source: &str) {
        if self.kind == LayerKind::Image {
            match self.xml_mut().child_mut("image") {
                Some(image) => image.set("source", source),
                None => self.xml_mut().push(Element::new("image").with("source", source)),
            }
        }
    }

    /// The cells of a tile layer.
    pub fn tiles(&self) -> Option<&Grid> {
        Some(&self.tiles.as_ref()?.grid)
    }

    /// The cells of a tile layer, for editing.
    pub fn tiles_mut(&mut self) -> Option<&mut Grid> {
        let tiles = self.tiles.as_mut()?;
        tiles.pristine = false;
        Some(&mut tiles.grid)
    }

    /// How a tile layer's cells are stored in the file.
    pub fn encoding(&self) -> Option<LayerEncoding> {
        Some(self.tiles.as_ref()?.encoding)
    }

    /// Changes how a tile layer is stored. It has no effect on other layers.
    pub fn set_encoding(&mut self, encoding: LayerEncoding) {
        if let Some(tiles) = self.tiles.as_mut().filter(|tiles| tiles.encoding != encoding) {
            tiles.encoding = encoding;
            tiles.pristine = false;
        }
    }

    /// The objects of an object layer, in file order. Other layers have none.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The object with this handle.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        Some(&self.objects[self.objects.binary_search_by_key(&id, Object::id).ok()?])
    }

    /// The object with this handle, for editing.
    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let index = self.objects.binary_search_by_key(&id, Object::id).ok()?;
        Some(&mut Arc::make_mut(&mut self.objects)[index])
    }

    /// Removes the objects for which `keep` is false.
    pub fn retain_objects(&mut self, keep: impl FnMut(&Object) -> bool) {
        Arc::make_mut(&mut self.objects).retain(keep);
    }

    /// The custom properties.
    pub fn properties(&self) -> Properties<'_> {
        Properties::of(&self.xml)
    }

    /// The custom properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(self.xml_mut())
    }

    /// Any XML attribute of the layer, such as `tintcolor` or TileZed's `level`.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.xml.get(name)
    }

    /// Sets or, with `None`, removes an XML attribute such as `visible`, `locked` or `opacity`.
    ///
    /// Fails for `id`, `name`, `width` and `height`, and for a name that XML does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        self.xml_mut().set_by_user(name, value, &["id", "name", "width", "height"])
    }

    pub(crate) fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }
}
