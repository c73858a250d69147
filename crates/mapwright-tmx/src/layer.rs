//! Tile, object, image and group layers.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use mapwright_source::Error;

use crate::data::LayerEncoding;
use crate::grid::Grid;
use crate::ids::{LayerId, ObjectId};
use crate::object::Object;
use crate::properties::{Properties, PropertiesMut};
use crate::tree::{Element, Node};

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
///
/// ```
/// use mapwright_tmx::{LayerKind, Map};
///
/// let map = Map::open("samples/garden.tmx")?;
/// let ground = map.layers().find(|layer| layer.kind() == LayerKind::Tiles).unwrap();
/// assert_eq!((ground.name(), ground.is_visible()), ("Ground", true));
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) id: LayerId,
    pub(crate) parent: Option<LayerId>,
    /// Shared by a layer and its clones alone, so that a map can tell when one has been replaced.
    pub(crate) lineage: usize,
    pub(crate) kind: LayerKind,
    /// For a tile layer this includes the data as it was read.
    pub(crate) xml: Arc<Element>,
    pub(crate) tiles: Option<Tiles>,
    /// In file order, which is also the order of their handles.
    objects: Arc<Vec<Object>>,
    lent: Option<LentObject>,
}

/// Who the object was that [`Layer::object_mut`] last gave out. The caller may have assigned
/// another object to it, which must then take over that identity.
#[derive(Clone, Debug)]
struct LentObject {
    index: usize,
    id: ObjectId,
    file_id: Option<u32>,
    /// The objects with that mended, for readers who come before the next edit can do it.
    mended: OnceLock<Arc<Vec<Object>>>,
}

impl LentObject {
    fn is_replaced(&self, objects: &[Object]) -> bool {
        (objects[self.index].id, objects[self.index].file_id) != (self.id, self.file_id)
    }

    fn mend(&self, objects: &mut Arc<Vec<Object>>) {
        let object = &mut Arc::make_mut(objects)[self.index];
        object.id = self.id;
        object.file_id = self.file_id;
        object.is_new = true;
    }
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
        static LAYERS_MADE: AtomicUsize = AtomicUsize::new(0);
        Self {
            id,
            parent,
            lineage: LAYERS_MADE.fetch_add(1, Ordering::Relaxed),
            kind,
            xml: Arc::new(xml),
            tiles: None,
            objects: Arc::default(),
            lent: None,
        }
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
        self.xml.get("name").unwrap_or_default()
    }

    /// Renames the layer.
    pub fn set_name(&mut self, name: &str) {
        self.xml_mut().set("name", name);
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
        self.xml.child("image")?.get("source").map(Cow::from)
    }

    /// Sets the picture of an image layer, and its width and height in pixels. It has no effect on
    /// other layers.
    pub fn set_image(&mut self, source: &str, (width, height): (u32, u32)) {
        if self.kind == LayerKind::Image {
            let image = self.xml_mut().child_or_push("image");
            image.set("source", source);
            image.set("width", width);
            image.set("height", height);
        }
    }

    /// Like [`set_image`](Self::set_image), but keeps the size. A first picture gets 0x0: Tiled
    /// measures it anyway, and some readers refuse an image without a size.
    pub fn set_image_source(&mut self, source: &str) {
        if self.xml.child("image").is_none() {
            self.set_image(source, (0, 0));
        } else if self.kind == LayerKind::Image {
            self.xml_mut().child_or_push("image").set("source", source);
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
        let Some(lent) = self.lent.as_ref().filter(|lent| lent.is_replaced(&self.objects)) else {
            return &self.objects;
        };
        lent.mended.get_or_init(|| {
            let mut objects = Arc::clone(&self.objects);
            lent.mend(&mut objects);
            objects
        })
    }

    pub(crate) fn objects_mut(&mut self) -> &mut Vec<Object> {
        if let Some(lent) = self.lent.take().filter(|lent| lent.is_replaced(&self.objects)) {
            lent.mend(&mut self.objects);
        }
        Arc::make_mut(&mut self.objects)
    }

    /// The handle of the last object, which is the highest.
    pub(crate) fn last_object_id(&self) -> Option<ObjectId> {
        match &self.lent {
            Some(lent) if lent.index + 1 == self.objects.len() => Some(lent.id),
            _ => self.objects.last().map(Object::id),
        }
    }

    /// The object with this handle.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        let objects = self.objects();
        Some(&objects[objects.binary_search_by_key(&id, Object::id).ok()?])
    }

    /// The object with this handle, for editing. Another object that is assigned to it takes over
    /// its handle and its `id` in the file.
    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let index = self.objects_mut().binary_search_by_key(&id, Object::id).ok()?;
        let file_id = self.objects[index].file_id;
        self.lent = Some(LentObject { index, id, file_id, mended: OnceLock::new() });
        Some(&mut Arc::make_mut(&mut self.objects)[index])
    }

    /// Removes the objects for which `keep` is false.
    pub fn retain_objects(&mut self, keep: impl FnMut(&Object) -> bool) {
        self.objects_mut().retain(keep);
    }

    /// The layers directly inside a group.
    pub(crate) fn children(&self) -> impl Iterator<Item = LayerId> {
        self.xml.children().iter().filter_map(|node| match node {
            Node::Layer(child) => Some(*child),
            _ => None,
        })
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
        self.xml.get(name).map(Cow::from)
    }

    /// Sets or, with `None`, removes an XML attribute such as `visible`, `locked` or `opacity`.
    ///
    /// # Errors
    ///
    /// `invalid-attribute` for `id`, `name`, `width` and `height`, and for a name that XML does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        self.xml_mut().set_by_user(name, value, &["id", "name", "width", "height"])
    }

    pub(crate) fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }
}
