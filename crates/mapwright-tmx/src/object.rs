//! The objects of an object layer.

use std::borrow::Cow;
use std::sync::Arc;

use mapwright_source::Error;

use crate::cell::Cell;
use crate::ids::ObjectId;
use crate::properties::{Properties, PropertiesMut};
use crate::tileset::Tileset;
use crate::tree::Element;

/// The form of an object. Points are in pixels from the object's position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle, or a tile if the object has a [cell](Object::cell).
    Rectangle,
    /// An ellipse that fills the object's size.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed outline.
    Polygon(Vec<(f64, f64)>),
    /// An open line.
    Polyline(Vec<(f64, f64)>),
    /// A text box.
    Text(String),
}

const SHAPE_TAGS: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

impl Shape {
    fn read(object: &Element) -> Option<Self> {
        let element = object.elements().find(|child| SHAPE_TAGS.contains(&child.name()))?;
        let points = || {
            let text = element.get("points").unwrap_or_default();
            let pairs = text.split_whitespace().filter_map(|pair| pair.split_once(','));
            pairs.filter_map(|(x, y)| x.parse().ok().zip(y.parse().ok())).collect()
        };
        Some(match element.name() {
            "ellipse" => Self::Ellipse,
            "capsule" => Self::Capsule,
            "point" => Self::Point,
            "polygon" => Self::Polygon(points()),
            "polyline" => Self::Polyline(points()),
            _ => Self::Text(element.text().replace("\r\n", "\n")),
        })
    }

    fn write(&self, object: &mut Element) {
        let tag = match self {
            Self::Rectangle => "",
            Self::Ellipse => "ellipse",
            Self::Capsule => "capsule",
            Self::Point => "point",
            Self::Polygon(_) => "polygon",
            Self::Polyline(_) => "polyline",
            Self::Text(_) => "text",
        };
        object.remove_where(&|child| child.name() != tag && SHAPE_TAGS.contains(&child.name()));
        if !tag.is_empty() && object.child(tag).is_none() {
            object.push(Element::new(tag));
        }
        match (self, object.child_mut(tag)) {
            (Self::Polygon(points) | Self::Polyline(points), Some(element)) => {
                let pairs: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
                element.set("points", pairs.join(" "));
            }
            (Self::Text(text), Some(element)) => element.set_text(text),
            _ => {}
        }
    }
}

/// What a template file gives its instances.
#[derive(Debug, PartialEq)]
pub(crate) struct Inherited {
    pub object: Arc<Element>,
    /// The template's tileset, and its tile as a cell of tileset 0.
    pub tile: Option<(Tileset, Cell)>,
}

/// A shape or tile placed at a pixel position.
///
/// An instance of a template answers with the template's values where it has none of its own.
/// Clones share their text, so thousands of copies are cheap.
///
/// ```
/// use mapwright_tmx::{LayerKind, Map, Object, Shape};
///
/// let mut pond = Object::new(32.0, 48.0);
/// pond.set_shape(&Shape::Ellipse);
/// pond.set_size(64.0, 40.0);
/// let mut map = Map::new((20, 15), (16, 16));
/// let things = map.add_layer(LayerKind::Objects, "Things");
/// let id = map.add_object(things, pond).unwrap();
/// assert_eq!(map[things].object(id).unwrap().file_id(), Some(1));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub(crate) id: ObjectId,
    pub(crate) file_id: Option<u32>,
    pub(crate) position: (f64, f64),
    pub(crate) cell: Cell,
    /// The cell comes from the template, so no gid is written.
    pub(crate) inherits_cell: bool,
    /// The object was added to its layer, so it takes the indentation of its new place.
    pub(crate) is_new: bool,
    pub(crate) xml: Arc<Element>,
    pub(crate) template: Option<Arc<Inherited>>,
}

impl Object {
    /// A rectangle with no name and no size, to give to [`Map::add_object`](crate::Map::add_object).
    /// A map cannot be saved while an object's position or size is not a finite number.
    pub fn new(x: f64, y: f64) -> Self {
        Self {
            id: ObjectId::default(),
            file_id: None,
            position: (x, y),
            cell: Cell::EMPTY,
            inherits_cell: false,
            is_new: true,
            xml: Arc::new(Element::new("object").with("x", x).with("y", y)),
            template: None,
        }
    }

    /// An object that is in no map, and has no tile.
    pub(crate) fn of(xml: Arc<Element>, id: ObjectId) -> Self {
        Self {
            id,
            file_id: xml.number("id"),
            position: (xml.number("x").unwrap_or(0.0), xml.number("y").unwrap_or(0.0)),
            cell: Cell::EMPTY,
            inherits_cell: true,
            is_new: false,
            xml,
            template: None,
        }
    }

    /// The object's handle, which it gets when it is added to a map.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// The `id` in the file, which [`Value::Object`](crate::Value::Object) refers to. Old maps and
    /// TileZed's have none.
    pub fn file_id(&self) -> Option<u32> {
        self.file_id
    }

    /// The name, which may be empty.
    pub fn name(&self) -> Cow<'_, str> {
        self.attribute("name").unwrap_or_default()
    }

    /// Renames the object.
    pub fn set_name(&mut self, name: &str) {
        self.xml_mut().set("name", name);
    }

    /// The class, called type in TileZed and older Tiled. It may be empty.
    /// [`Map::object_class`](crate::Map::object_class) also looks at the object's tile.
    pub fn class(&self) -> Cow<'_, str> {
        self.owners().find_map(Element::class).unwrap_or_default().into()
    }

    /// Changes the class.
    pub fn set_class(&mut self, class: &str) {
        self.xml_mut().set_class(class);
    }

    /// (x, y) in pixels: the top left corner, or for a tile its tileset's alignment point.
    pub fn position(&self) -> (f64, f64) {
        self.position
    }

    /// Moves the object.
    pub fn set_position(&mut self, x: f64, y: f64) {
        self.position = (x, y);
    }

    /// Width and height in pixels, as stored. See also [`Map::object_bounds`](crate::Map::object_bounds).
    pub fn size(&self) -> (f64, f64) {
        (self.number("width"), self.number("height"))
    }

    /// Resizes the object.
    pub fn set_size(&mut self, width: f64, height: f64) {
        for (name, value) in [("width", width), ("height", height)] {
            if self.number(name) != value {
                self.xml_mut().set(name, value);
            }
        }
    }

    /// Degrees clockwise around the position.
    pub fn rotation(&self) -> f64 {
        self.number("rotation")
    }

    /// Turns the object.
    pub fn set_rotation(&mut self, degrees: f64) {
        if self.rotation() != degrees {
            self.xml_mut().set("rotation", degrees);
        }
    }

    /// The form.
    pub fn shape(&self) -> Shape {
        self.owners().find_map(Shape::read).unwrap_or(Shape::Rectangle)
    }

    /// Changes the form.
    pub fn set_shape(&mut self, shape: &Shape) {
        if self.shape() != *shape {
            shape.write(self.xml_mut());
        }
    }

    /// The tile that the object shows. A template's tile counts if the map has its tileset.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Makes the object show a tile, or none.
    pub fn set_cell(&mut self, cell: Cell) {
        self.inherits_cell &= cell == self.cell;
        self.cell = cell;
    }

    /// The custom properties. [`Map::object_properties`](crate::Map::object_properties) adds those
    /// of the object's tile.
    pub fn properties(&self) -> Properties<'_> {
        Properties::layered([None, self.template_xml(), Some(&self.xml)])
    }

    /// The object's own properties, for editing.
    pub fn properties_mut(&mut self) -> PropertiesMut<'_> {
        PropertiesMut(self.xml_mut())
    }

    /// Any other XML attribute of the object, such as `template`, `visible` or `opacity`.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        if MANAGED.contains(&name) {
            return None;
        }
        self.owners().find_map(|xml| xml.get(name)).map(Cow::from)
    }

    /// Sets or, with `None`, removes an XML attribute such as `rotation` or `visible`.
    ///
    /// # Errors
    ///
    /// `invalid-attribute` for `id`, `gid`, `x` and `y`, and for a name that XML does not allow.
    pub fn set_attribute(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        self.xml_mut().set_by_user(name, value, &MANAGED)?;
        if name == "template" {
            self.template = None;
            self.inherits_cell = false;
        }
        Ok(())
    }

    fn number(&self, name: &str) -> f64 {
        self.owners().find_map(|xml| xml.number(name)).unwrap_or(0.0)
    }

    fn owners(&self) -> impl Iterator<Item = &Element> {
        std::iter::once(&*self.xml).chain(self.template_xml())
    }

    pub(crate) fn template_xml(&self) -> Option<&Element> {
        Some(&self.template.as_ref()?.object)
    }

    /// Whether an edit has left a number that is not finite. What was read is left as it is.
    pub(crate) fn has_bad_number(&self) -> bool {
        let is_bad = |&(x, y): &(f64, f64)| !x.is_finite() || !y.is_finite();
        if self.xml.spelling().is_some_and(|spelling| !spelling.is_edited()) {
            let was_read =
                |name, now: f64| self.xml.number(name).unwrap_or(0.0_f64).total_cmp(&now).is_eq();
            let (x, y) = self.position;
            return is_bad(&self.position) && !(was_read("x", x) && was_read("y", y));
        }
        let points = match self.shape() {
            Shape::Polygon(points) | Shape::Polyline(points) => points,
            _ => Vec::new(),
        };
        [self.position, self.size(), (self.rotation(), 0.0)].iter().chain(&points).any(is_bad)
    }

    /// The object's element, with the values that live in its fields. `gid` stands for its cell.
    pub(crate) fn element(&self, gid: u32) -> Arc<Element> {
        let mut element = Arc::clone(&self.xml);
        if self.is_new {
            Arc::make_mut(&mut element).reindent();
        }
        if element.number("id") != self.file_id {
            Arc::make_mut(&mut element).set_id(self.file_id);
        }
        if !self.inherits_cell && element.number("gid").unwrap_or(0) != gid {
            let element = Arc::make_mut(&mut element);
            if gid == 0 { element.unset("gid") } else { element.set("gid", gid) }
        }
        for (name, value) in [("x", self.position.0), ("y", self.position.1)] {
            if element.number(name).unwrap_or(0.0_f64).total_cmp(&value).is_ne() {
                Arc::make_mut(&mut element).set(name, value);
            }
        }
        element
    }

    pub(crate) fn xml_mut(&mut self) -> &mut Element {
        Arc::make_mut(&mut self.xml)
    }
}

/// Attributes whose values live in the fields of [`Object`] until it is written.
const MANAGED: [&str; 4] = ["id", "gid", "x", "y"];
