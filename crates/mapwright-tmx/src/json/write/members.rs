//! The members that an element has in today's JSON.

use std::borrow::Cow;

use super::{Members, Value};
use crate::data::chunk_area;
use crate::json::keys::{Absent, FLAG_SHAPES, Kind, LAYER_TYPES, POINT_SHAPES, SETTINGS, schema};
use crate::json::scan::number_length;
use crate::old_terrain;
use crate::rect::Rect;
use crate::tree::{Content, Element};

fn is_number(text: &str) -> bool {
    number_length(text.as_bytes()) == Some(text.len())
}

/// XML allows more spellings of a number than JSON does. What is no number stays text.
fn number(text: &str) -> Value<'_> {
    match text.trim().parse::<f64>() {
        _ if is_number(text) => Value::Raw(text.into()),
        Ok(number) if number.is_finite() => Value::Raw(number.to_string().into()),
        _ => Value::Text(text.into()),
    }
}

fn whole<'a>(number: i64) -> Value<'a> {
    Value::Raw(number.to_string().into())
}

fn flag<'a>(is_set: bool) -> Value<'a> {
    Value::Raw(if is_set { "true" } else { "false" }.into())
}

fn text(text: &str) -> Value<'_> {
    Value::Text(text.into())
}

/// An element's text, with XML's line ends read as XML reads them.
fn inner_text(element: &Element) -> Cow<'_, str> {
    match element.content() {
        Some(_) => element.text(),
        None => element.text().replace("\r\n", "\n").into(),
    }
}

fn parts<'a>(elements: &mut dyn Iterator<Item = &'a Element>) -> Value<'a> {
    Value::List(elements.map(Value::Part).collect())
}

/// The properties of `owner`, in file order.
pub(super) fn properties(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

/// The `value` of a property, a member or an item.
pub(super) fn value_of(entry: &Element) -> Value<'_> {
    let written = entry.get("value").map_or_else(|| inner_text(entry), Cow::from);
    match (entry.get("type"), written) {
        (Some("class"), _) => {
            let member = |member| {
                (Cow::from(Element::get(member, "name").unwrap_or_default()), member_value(member))
            };
            Value::Object(properties(entry).map(member).collect())
        }
        (Some("list"), _) => {
            Value::List(entry.elements().map(|item| Value::Object(members(item, false))).collect())
        }
        (Some("bool"), written) => {
            flag(!matches!(&*written.trim().to_lowercase(), "" | "0" | "false"))
        }
        (Some("int" | "float" | "object"), written) => match number(&written) {
            Value::Raw(number) => Value::Raw(number.into_owned().into()),
            _ => Value::Text(written),
        },
        (_, written) => Value::Text(written),
    }
}

/// A member has no `type`, so without the project only its fraction tells a float.
fn member_value(member: &Element) -> Value<'_> {
    match value_of(member) {
        Value::Raw(number)
            if member.get("type") == Some("float") && number.parse::<i64>().is_ok() =>
        {
            Value::Raw(format!("{number}.0").into())
        }
        other => other,
    }
}

/// `is_root` says that the element is a whole file.
pub(super) fn members(element: &Element, is_root: bool) -> Members<'_> {
    let mut out = Builder { element, members: Vec::new() };
    if matches!(element.name(), "property" | "item") {
        out.entry();
        return out.members;
    }
    out.attributes();
    out.list("properties", &mut properties(element));
    let holds = |child: &&Element| {
        SETTINGS.contains(&child.name()) && schema(element.name()).holds(child.name())
    };
    for child in element.elements().filter(holds) {
        out.set(child.name(), Value::Object(members(child, false)));
    }
    if let Some((kind, _)) = LAYER_TYPES.into_iter().find(|(_, name)| *name == element.name()) {
        out.set("type", text(kind));
    } else if is_root {
        out.set("type", text(element.name()));
    }
    out.children(is_root);
    out.members
}

struct Builder<'a> {
    element: &'a Element,
    members: Members<'a>,
}

impl<'a> Builder<'a> {
    fn set(&mut self, key: &'a str, value: Value<'a>) {
        self.members.retain(|(found, _)| found != key);
        self.members.push((key.into(), value));
    }

    /// A list that is left out when it is empty.
    fn list(&mut self, key: &'a str, items: &mut dyn Iterator<Item = &'a Element>) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.set(key, parts(&mut items));
        }
    }

    fn entry(&mut self) {
        let entry = self.element;
        if entry.name() == "property" {
            self.set("name", text(entry.get("name").unwrap_or_default()));
        }
        if let Some(custom) = entry.get("propertytype") {
            self.set("propertytype", text(custom));
        }
        self.set("type", text(entry.get("type").unwrap_or("string")));
        self.set("value", value_of(entry));
    }

    fn attributes(&mut self) {
        let element = self.element;
        let schema = schema(element.name());
        // A reference to a file has only what it overrides.
        let is_reference = ["template", "source"]
            .iter()
            .any(|name| element.get(name).is_some_and(|path| !path.is_empty()));
        for key in schema.attributes {
            let default = match key.absent {
                Absent::Written(default) | Absent::Implied(default) if !is_reference => {
                    Some(default)
                }
                Absent::Written(default) if element.name() == "object" => Some(default),
                _ => None,
            };
            let is_class = key.name == "type" && schema.is_structural("class");
            let stated = if is_class { element.class() } else { element.get(key.name) };
            let Some(value) = stated.or(default) else { continue };
            let value = match key.kind {
                Kind::Text => text(value),
                Kind::Number => number(value),
                Kind::Flag => flag(!matches!(value.trim(), "" | "0" | "false")),
            };
            self.members.push((key.name.into(), value));
        }
        for (name, value) in element.attributes().filter(|(name, _)| !schema.knows(name)) {
            let is_raw = is_number(value) || matches!(value, "true" | "false");
            self.members
                .push((name.into(), if is_raw { Value::Raw(value.into()) } else { text(value) }));
        }
    }

    fn children(&mut self, is_root: bool) {
        let element = self.element;
        let is_layer = |child: &&Element| LAYER_TYPES.iter().any(|(_, name)| *name == child.name());
        let inside = |wrapper, name| element.all(wrapper).flat_map(move |list| list.all(name));
        match element.name() {
            "map" => {
                self.set("layers", parts(&mut element.elements().filter(is_layer)));
                self.set("tilesets", parts(&mut element.all("tileset")));
            }
            "group" => self.set("layers", parts(&mut element.elements().filter(is_layer))),
            "layer" => self.data(),
            "chunk" => self.set("data", cells(element)),
            "objectgroup" => self.set("objects", parts(&mut element.all("object"))),
            "imagelayer" => {
                self.set("image", text(""));
                self.image();
            }
            "object" => self.shape(),
            "text" => self.set("text", Value::Text(inner_text(element))),
            "tileset" => {
                self.image();
                self.list("tiles", &mut element.all("tile"));
                self.list("wangsets", &mut inside("wangsets", "wangset"));
                if is_root && element.get("version").is_none() {
                    self.set("version", text("1.10"));
                }
            }
            "tile" => {
                self.image();
                self.part("objectgroup");
                self.list("animation", &mut inside("animation", "frame"));
            }
            "wangset" => {
                self.set("colors", parts(&mut element.all("wangcolor")));
                self.set("wangtiles", parts(&mut element.all("wangtile")));
            }
            "wangtile" => {
                let colours = old_terrain::wang_id(element).map(|colour| whole(colour.into()));
                self.set("wangid", Value::List(colours.into()));
            }
            "template" => {
                self.part("tileset");
                self.part("object");
            }
            "world" => {
                self.set("maps", parts(&mut element.all("worldmap")));
                self.list("patterns", &mut element.all("pattern"));
            }
            _ => {}
        }
    }

    fn part(&mut self, name: &'a str) {
        if let Some(child) = self.element.child(name) {
            self.set(name, Value::Part(child));
        }
    }

    fn image(&mut self) {
        let Some(image) = self.element.child("image") else { return };
        self.set("image", text(image.get("source").unwrap_or_default()));
        for (key, name) in [("imagewidth", "width"), ("imageheight", "height")] {
            if let Some(length) = image.get(name) {
                self.set(key, number(length));
            }
        }
        if let Some(colour) = image.get("trans").filter(|colour| !colour.is_empty()) {
            let colour = format!("#{}", colour.trim_start_matches('#'));
            self.set("transparentcolor", Value::Text(colour.into()));
        }
    }

    fn shape(&mut self) {
        for child in self.element.elements() {
            match child.name() {
                "text" => self.set("text", Value::Object(members(child, false))),
                shape if FLAG_SHAPES.contains(&shape) => self.set(shape, flag(true)),
                shape if POINT_SHAPES.contains(&shape) => {
                    let pairs = child.get("points").unwrap_or_default().split_whitespace();
                    let point = |(x, y)| {
                        Value::Object(vec![("x".into(), number(x)), ("y".into(), number(y))])
                    };
                    self.set(
                        shape,
                        Value::List(
                            pairs.filter_map(|pair| pair.split_once(',')).map(point).collect(),
                        ),
                    );
                }
                _ => {}
            }
        }
    }

    fn data(&mut self) {
        let Some(data) = self.element.child("data") else { return };
        if data.get("encoding") == Some("base64") {
            self.set("encoding", text("base64"));
            self.set("compression", text(data.get("compression").unwrap_or_default()));
        }
        if data.child("chunk").is_none() && !data.raw_text().trim_ascii_start().is_empty() {
            return self.set("data", cells(data));
        }
        self.set("chunks", parts(&mut data.all("chunk")));
        // Tiled states the bounds in multiples of 16, and Phaser sizes the layer by them.
        let areas = data.all("chunk").filter_map(chunk_area);
        let bounds = areas.fold(Rect::default(), Rect::enclosing).rounded_out(16, 16);
        self.set("startx", whole(bounds.left().into()));
        self.set("starty", whole(bounds.top().into()));
        self.set("width", whole(bounds.width().into()));
        self.set("height", whole(bounds.height().into()));
    }
}

/// The `data` of a layer or chunk, whose text has been brought into JSON's form.
fn cells(block: &Element) -> Value<'_> {
    match block.content() {
        Some(Content::Rows(rows)) => Value::Rows(rows),
        Some(Content::Base64(text)) => Value::Base64(text),
        None if block.spelling().is_some_and(|spelling| spelling.has_quoted_tail()) => {
            Value::Base64(block.raw_text())
        }
        _ => Value::Gids(block.raw_text()),
    }
}
