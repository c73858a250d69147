//! Custom properties of maps, layers, tilesets, tiles and objects.

use std::fmt;

use crate::xml::{Element, Node};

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
                write!(f, "{{{}}}", join(members, |one| format!("{}: {}", one.name, one.value)))
            }
            Self::List(items) => write!(f, "[{}]", join(items, |one| one.value.to_string())),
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
        let typed = match element.get("type").as_deref() {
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
            name: element.get("name").unwrap_or_default().into_owned(),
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
        element.children.clear();
        element.tail = None;
        match &self.value {
            Value::Class(members) => {
                element.unset("value");
                members.iter().for_each(|member| PropertiesMut(element).insert(member));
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
#[derive(Clone, Copy)]
pub struct Properties<'a> {
    own: Option<&'a Element>,
    inherited: Option<&'a Element>,
}

fn entries(owner: Option<&Element>) -> impl DoubleEndedIterator<Item = &Element> {
    let lists = owner.into_iter().flat_map(Element::elements);
    let entries = lists.filter(|list| list.name() == "properties").flat_map(Element::elements);
    entries.filter(|entry| entry.name() == "property")
}

fn is_named(entry: &Element, name: &str) -> bool {
    entry.get("name").unwrap_or_default() == name
}

impl<'a> Properties<'a> {
    pub(crate) fn of(owner: &'a Element) -> Self {
        Self::layered(Some(owner), None)
    }

    pub(crate) fn layered(own: Option<&'a Element>, inherited: Option<&'a Element>) -> Self {
        Self { own, inherited }
    }

    /// The value of the property with exactly this name.
    pub fn get(self, name: &str) -> Option<Value> {
        let mut all = entries(self.inherited).chain(entries(self.own));
        all.rfind(|entry| is_named(entry, name)).map(|entry| Property::read(entry).value)
    }

    /// Every property. Those that an object has only from its template come first.
    pub fn iter(self) -> impl Iterator<Item = Property> + 'a {
        let inherited = entries(self.inherited).map(Property::read);
        let overridden = move |name: &str| entries(self.own).any(|entry| is_named(entry, name));
        inherited
            .filter(move |one| !overridden(&one.name))
            .chain(entries(self.own).map(Property::read))
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        entries(self.inherited).chain(entries(self.own)).next().is_none()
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
        if self.0.child("properties").is_none() {
            self.0.insert(0, Node::Element(Element::new("properties")));
        }
        let lists = self.0.elements_mut().filter(|list| list.name() == "properties");
        let named = |entry: &&mut Element| is_named(entry, &property.name);
        if let Some(entry) = lists.flat_map(Element::elements_mut).filter(named).last() {
            if Property::read(entry) != *property {
                property.write(entry);
            }
        } else if let Some(list) = self.0.child_mut("properties") {
            let mut entry = Element::new("property").with("name", &property.name);
            property.write(&mut entry);
            let earlier =
                |other: &&Element| *other.get("name").unwrap_or_default() < *property.name;
            list.insert(list.elements().take_while(earlier).count(), Node::Element(entry));
        }
    }

    /// Removes a property.
    pub fn remove(&mut self, name: &str) {
        for list in self.0.elements_mut().filter(|list| list.name() == "properties") {
            list.remove_where(|entry| is_named(entry, name));
        }
        if let Some(Node::Element(first)) = self.0.children.first()
            && first.name() == "properties"
            && first.children.is_empty()
        {
            self.0.children.remove(0);
        }
    }
}
