//! JSON to tree.

mod layers;
mod properties;
mod tilesets;

use std::borrow::Cow;
use std::sync::Arc;

use mapwright_source::{Error, Source};

pub(crate) use properties::Classes;

use super::keys::{Absent, Kind, MOST_KEYS, SETTINGS, schema};
use super::scan::{Json, Tape};
use crate::codes;
use crate::limits::Limits;
use crate::tree::{Element, FieldsBuilder, Spelling, check_size, is_attribute_name};

/// More unknown keys than this stay in the text, but do not become attributes.
const MOST_UNKNOWN_KEYS: usize = 64;

/// The root element, which must be a `map`, `tileset`, `template` or `world` as `root_name` says.
/// `classes` is only called for a file that has a value of a class.
pub(crate) fn parse(
    source: &Arc<Source>,
    root_name: &str,
    limits: &Limits,
    classes: &mut dyn FnMut() -> Arc<Classes>,
) -> Result<Element, Error> {
    check_size(source)?;
    let tape = Tape::of(source, limits)?;
    let json = tape.root();
    // Files that scripts write often lack the keys by which Tiled tells their kind.
    let has = |key| json.get(key).is_some();
    let is_expected = match kind_of(json) {
        Some(kind) => kind == root_name,
        None if root_name == "map" => has("layers"),
        None if root_name == "tileset" => has("tilewidth") && !has("layers"),
        None if root_name == "world" => has("maps") || has("patterns"),
        None => true,
    };
    if !is_expected {
        let message = format!("this JSON file is not a {root_name}");
        return Err(source.error(0..1, codes::WRONG_KIND_OF_FILE, message).into());
    }
    let mut reader =
        Reader { source, scratch: FieldsBuilder::default(), find_classes: classes, classes: None };
    match root_name {
        "map" => reader.map(json),
        "tileset" => Ok(reader.tileset(json)),
        "template" => Ok(reader.template(json)),
        _ => Ok(reader.world(json)),
    }
}

/// The name of the root element that a file stands for, by Tiled's rules.
pub(crate) fn kind_of(root: Json) -> Option<&'static str> {
    let stated = root.text("type").unwrap_or_default();
    let has = |key| root.get(key).is_some();
    match ["map", "tileset", "template", "world"].into_iter().find(|kind| *kind == stated) {
        Some(kind) => Some(kind),
        None if has("orientation") => Some("map"),
        None if has("name") && has("tilewidth") && has("tileheight") => Some("tileset"),
        None => None,
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    scratch: FieldsBuilder,
    find_classes: &'a mut dyn FnMut() -> Arc<Classes>,
    classes: Option<Arc<Classes>>,
}

/// An element that has its attributes, with the members that are still to be read.
struct Started<'a> {
    element: Element,
    rest: Vec<(Cow<'a, str>, Json<'a>)>,
}

impl<'a> Started<'a> {
    fn get(&self, key: &str) -> Option<Json<'a>> {
        self.rest.iter().rfind(|(found, _)| found == key).map(|&(_, value)| value)
    }

    fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key)?.scalar()
    }

    /// The objects in the list under `key`.
    fn objects(&self, key: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Json::items).filter(|item| item.is_object())
    }
}

/// A number as XML would have it. In JSON, 8.0 and 8 are the same.
fn number_text(json: Json<'_>) -> Option<Cow<'_, str>> {
    let text = json.scalar()?;
    let may_be_whole = text.ends_with('0') && text.contains('.')
        || text.bytes().any(|byte| matches!(byte, b'e' | b'E'));
    if may_be_whole
        && let Ok(number) = text.parse::<f64>()
        && number.fract() == 0.0
        && number.abs() < 1e15
    {
        return Some(number.to_string().into());
    }
    Some(text)
}

fn attribute_text(kind: Kind, json: Json<'_>) -> Option<Cow<'_, str>> {
    match (kind, json.raw()) {
        (Kind::Flag, "true") => Some("1".into()),
        (Kind::Flag, "false") => Some("0".into()),
        (Kind::Text, _) => json.scalar(),
        _ => number_text(json),
    }
}

impl Reader<'_> {
    /// The element for `json`, with its attributes, settings and properties.
    fn start<'a>(&mut self, name: &str, json: Json<'a>) -> Started<'a> {
        self.start_with(name, json, false)
    }

    /// With `keeps_defaults`, an attribute is kept also if XML would leave it out.
    fn start_with<'a>(&mut self, name: &str, json: Json<'a>, keeps_defaults: bool) -> Started<'a> {
        let schema = schema(name);
        let mut values = [None; MOST_KEYS];
        let mut rest = Vec::new();
        for member in json.members() {
            // Tiled 1.9 alone called the type of an object or tile its class, and that key wins.
            let is_type = member.key == "class" && matches!(name, "object" | "tile");
            match schema.position(&member.key) {
                Some(index) => values[index] = Some(member.value),
                None if is_type => rest.insert(0, (member.key, member.value)),
                None => rest.push((member.key, member.value)),
            }
        }
        if let Some((_, class)) = rest.first().filter(|(key, _)| key == "class")
            && let Some(index) = schema.position("type")
        {
            values[index] = Some(*class);
        }
        // In an instance of a template, a default is an override.
        let is_instance = name == "object"
            && schema.position("template").is_some_and(|index| values[index].is_some());
        self.scratch.reset(name);
        for (key, value) in schema.attributes.iter().zip(values) {
            let Some(text) = value.and_then(|value| attribute_text(key.kind, value)) else {
                continue;
            };
            let is_implied = matches!(key.absent, Absent::Implied(default) if default == text);
            if !is_implied || keeps_defaults || is_instance {
                self.scratch.push(key.name, &text);
            }
        }
        let unknown =
            rest.iter().filter(|(key, _)| !schema.is_structural(key) && is_attribute_name(key));
        for (key, value) in unknown.take(MOST_UNKNOWN_KEYS) {
            if let Some(text) = value.scalar()
                && !self.scratch.has(key)
            {
                self.scratch.push(key, &text);
            }
        }
        let mut started =
            Started { element: Element::from_parts(self.scratch.finish(), Vec::new()), rest };
        if started.rest.is_empty() {
            return started;
        }
        for setting in SETTINGS {
            if let Some(json) =
                started.get(setting).filter(|json| json.is_object() && schema.holds(setting))
            {
                let child = self.start(setting, json).element;
                started.element.push(child);
            }
        }
        if let Some(properties) = started.get("properties")
            && schema.is_structural("properties")
        {
            let types = started.get("propertytypes");
            self.add_properties(&mut started.element, properties, types);
        }
        started
    }

    /// Marks a finished element as read from `json`. Any later change is an edit.
    fn finish(&self, mut element: Element, json: Json) -> Element {
        if !element.children().is_empty() {
            element.children_mut().shrink_to_fit();
        }
        element.spelt(Spelling::json(self.source, json.span(), None))
    }

    /// An element with nothing but attributes and properties.
    fn simple(&mut self, name: &str, json: Json) -> Element {
        let element = self.start(name, json).element;
        self.finish(element, json)
    }

    fn template(&mut self, json: Json) -> Element {
        let mut template = self.start("template", json);
        if let Some(tileset) = template.get("tileset").filter(|json| json.is_object()) {
            template.element.push(self.tileset(tileset));
        }
        if let Some(object) = template.get("object").filter(|json| json.is_object()) {
            template.element.push(self.object(object, true));
        }
        self.finish(template.element, json)
    }

    fn world(&mut self, json: Json) -> Element {
        let mut world = self.start("world", json);
        for (key, name) in [("maps", "worldmap"), ("patterns", "pattern")] {
            for item in world.objects(key) {
                world.element.push(self.simple(name, item));
            }
        }
        self.finish(world.element, json)
    }
}

/// Adds the `<image>` that JSON spreads over four keys of its owner.
fn add_image(owner: &mut Started) {
    let Some(source) = owner.text("image").filter(|source| !source.is_empty()) else { return };
    let mut image = Element::new("image").with("source", source);
    if let Some(colour) = owner.text("transparentcolor") {
        image.set("trans", colour.trim_start_matches('#'));
    }
    for (key, name) in [("imagewidth", "width"), ("imageheight", "height")] {
        if let Some(length) = owner.get(key).and_then(number_text) {
            image.set(name, length);
        }
    }
    owner.element.push(image);
}
