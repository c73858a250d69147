//! Custom properties of maps, layers, tilesets, tiles and objects.

use std::fmt;

use crate::tree::{Element, Node};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text. A value that does not parse as its declared type is also read as text.
    String(String),
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// True or false.
    Bool(bool),
    /// `#AARRGGBB`, or empty for none.
    #[doc(alias = "Colour")]
    Color(String),
    /// A path, relative to the file that holds the property.
    File(String),
    /// The [`file_id`](crate::Object::file_id) of an object, or 0 for none.
    Object(u32),
    /// The members that are set.
    Class(Vec<Property>),
    /// The items, whose names are empty.
    List(Vec<Property>),
}

impl Value {
    fn type_name(&self) -> &'static str {
        match self {
            Self::String(_) => "string",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Bool(_) => "bool",
            Self::Color(_) => "color",
            Self::File(_) => "file",
            Self::Object(_) => "object",
            Self::Class(_) => "class",
            Self::List(_) => "list",
        }
    }
}

/// A simple value as the file spells it; a class or list as its parts in brackets.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |parts: &[Property], show: fn(&Property) -> String| {
            parts.iter().map(show).collect::<Vec<_>>().join(", ")
        };
        match self {
            Self::String(text) | Self::Color(text) | Self::File(text) => f.write_str(text),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Bool(flag) => flag.fmt(f),
            Self::Object(id) => id.fmt(f),
            Self::Class(members) => {
                write!(
                    f,
                    "{{{}}}",
                    join(members, |member| format!("{}: {}", member.name, member.value))
                )
            }
            Self::List(items) => write!(f, "[{}]", join(items, |item| item.value.to_string())),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(&str => String, String => String, i32 => Int, i64 => Int, f64 => Float, bool => Bool);

/// A named value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// The name.
    pub name: String,
    /// The value.
    pub value: Value,
    /// The project's class or enum that the value belongs to.
    pub custom_type: Option<String>,
}

impl Property {
    /// A property with no custom type.
    pub fn new(name: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { name: name.into(), value: value.into(), custom_type: None }
    }

    fn read(element: &Element) -> Self {
        let text = element.get("value").map(String::from);
        let text = text.unwrap_or_else(|| element.text().replace("\r\n", "\n"));
        let typed = match element.get("type") {
            Some("int") => text.trim().parse().ok().map(Value::Int),
            Some("float") => text.trim().parse().ok().map(Value::Float),
            Some("bool") => {
                Some(Value::Bool(!matches!(&*text.trim().to_lowercase(), "" | "0" | "false")))
            }
            Some("color") => Some(Value::Color(text.clone())),
            Some("file") => Some(Value::File(text.clone())),
            Some("object") => text.trim().parse().ok().map(Value::Object),
            Some("class") => Some(Value::Class(Properties::of(element).iter().collect())),
            Some("list") => Some(Value::List(element.elements().map(Self::read).collect())),
            _ => None,
        };
        Self {
            name: element.get("name").unwrap_or_default().to_owned(),
            value: typed.unwrap_or(Value::String(text)),
            custom_type: element.get("propertytype").map(String::from),
        }
    }

    /// Gives `element` this type and value.
    fn write(&self, element: &mut Element) {
        match self.value.type_name() {
            "string" => element.unset("type"),
            name => element.set("type", name),
        }
        match &self.custom_type {
            Some(name) => element.set("propertytype", name),
            None => element.unset("propertytype"),
        }
        element.children_mut().clear();
        element.clear_text();
        match &self.value {
            Value::Class(members) => {
                element.unset("value");
                for member in members {
                    PropertiesMut(element).insert(member);
                }
            }
            Value::List(items) => {
                element.unset("value");
                for item in items {
                    let mut child = Element::new("item");
                    item.write(&mut child);
                    element.push(child);
                }
            }
            simple => element.set("value", simple),
        }
    }
}

/// The custom properties of something, in file order.
///
/// ```
/// use mapwright_tmx::{Map, Value};
///
/// let mut map = Map::new((8, 8), (16, 16));
/// map.properties_mut().set("gravity", 9.8);
/// assert_eq!(map.properties().get("gravity"), Some(Value::Float(9.8)));
/// ```
#[derive(Clone, Copy)]
pub struct Properties<'a> {
    /// An object's tile, its template and itself. The later ones override the earlier.
    owners: [Option<&'a Element>; 3],
}

fn entries(owner: &Element) -> impl DoubleEndedIterator<Item = &Element> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

fn name_of(entry: &Element) -> &str {
    entry.get("name").unwrap_or_default()
}

impl<'a> Properties<'a> {
    pub(crate) fn of(owner: &'a Element) -> Self {
        Self::layered([None, None, Some(owner)])
    }

    pub(crate) fn layered(owners: [Option<&'a Element>; 3]) -> Self {
        Self { owners }
    }

    /// The value of the property with exactly this name.
    pub fn get(self, name: &str) -> Option<Value> {
        let mut all = self.owners.into_iter().flatten().flat_map(entries);
        all.rfind(|entry| name_of(entry) == name).map(|entry| Property::read(entry).value)
    }

    /// Every property. Those that an object only inherits come first.
    pub fn iter(self) -> impl Iterator<Item = Property> + 'a {
        let mut found: Vec<&Element> = Vec::new();
        for owner in self.owners.into_iter().flatten() {
            found.retain(|&earlier| !entries(owner).any(|own| name_of(own) == name_of(earlier)));
            found.extend(entries(owner));
        }
        found.into_iter().map(Property::read)
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.owners.into_iter().flatten().flat_map(entries).next().is_none()
    }
}

impl fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Changes the custom properties of something.
#[derive(Debug)]
pub struct PropertiesMut<'a>(pub(crate) &'a mut Element);

impl PropertiesMut<'_> {
    /// Adds or replaces a property that has no custom type.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.insert(&Property::new(name, value));
    }

    /// Adds or replaces a property. A new one goes where Tiled would sort it.
    pub fn insert(&mut self, property: &Property) {
        if let Some(entry) = self.entry_mut(&property.name) {
            if Property::read(entry) != *property {
                property.write(entry);
            }
            return;
        }
        let mut entry = Element::new("property").with("name", &property.name);
        property.write(&mut entry);
        let list = self.0.child_or_insert("properties", 0);
        let earlier = list.elements().take_while(|other| name_of(other) < &*property.name).count();
        list.insert(earlier, entry.into());
    }

    /// Removes a property.
    pub fn remove(&mut self, name: &str) {
        for index in 0..self.0.children().len() {
            if self.0.children()[index].is("properties")
                && let Some(list) = self.0.element_mut(index)
            {
                list.remove_where(&|entry| name_of(entry) == name);
            }
        }
        let first = self.0.children().first().and_then(Node::element);
        if first.is_some_and(|list| list.name() == "properties" && list.children().is_empty()) {
            self.0.children_mut().remove(0);
        }
    }

    /// Makes `properties` the only ones. Those that stay the same keep their text.
    pub(crate) fn replace_all(&mut self, properties: &[Property]) {
        let old: Vec<_> = Properties::of(self.0).iter().collect();
        for gone in old.iter().filter(|old| properties.iter().all(|new| new.name != old.name)) {
            self.remove(&gone.name);
        }
        for property in properties {
            self.insert(property);
        }
    }

    /// The last entry with this name, which is the one that counts.
    fn entry_mut(&mut self, name: &str) -> Option<&mut Element> {
        let is_entry = |node: &Node| node.element().is_some_and(|entry| name_of(entry) == name);
        let mut lists = self.0.children().iter().enumerate().rev();
        let (list, entry) = lists.find_map(|(index, node)| {
            let list = node.element().filter(|list| list.name() == "properties")?;
            Some((index, list.children().iter().rposition(is_entry)?))
        })?;
        self.0.element_mut(list)?.element_mut(entry)
    }
}
