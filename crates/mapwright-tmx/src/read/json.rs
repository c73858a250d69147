//! JSON tilesets and templates, turned into the elements that their XML forms have.

use mapwright_source::{Diagnostic, Error, Location, Source};
use serde_json::Value as Json;

use crate::codes;
use crate::properties::{PropertiesMut, Property, Value};
use crate::tree::Element;

fn parse(source: &Source) -> Result<Json, Error> {
    serde_json::from_str(source.text()).map_err(|cause| {
        let line = source.text().lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        let at = Location::new(
            cause.line().max(1),
            line,
            cause.column().saturating_sub(1)..cause.column(),
        );
        let problem = Diagnostic::error(codes::MALFORMED_JSON, format!("malformed JSON: {cause}"));
        problem.with_file(source.path()).with_location(at).into()
    })
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

/// An element with the members of `json` named in `keys` as attributes, and its properties.
fn element(name: &str, json: &Json, keys: &[&str]) -> Element {
    let mut element = Element::new(name);
    for &key in keys {
        match &json[key] {
            Json::String(text) => element.set(key, text),
            Json::Number(number) => element.set(key, number),
            Json::Bool(flag) => element.set(key, u8::from(*flag)),
            _ => {}
        }
    }
    for entry in items(&json["properties"]) {
        PropertiesMut(&mut element).insert(&property(entry));
    }
    element
}

fn property(json: &Json) -> Property {
    let text = |key: &str| json[key].as_str().map(String::from);
    let value = match (json["type"].as_str(), &json["value"]) {
        (Some("color"), Json::String(colour)) => Value::Color(colour.clone()),
        (Some("file"), Json::String(path)) => Value::File(path.clone()),
        (Some("float"), Json::Number(number)) => Value::Float(number.as_f64().unwrap_or(0.0)),
        (Some("object"), id) => Value::Object(id.as_u64().unwrap_or(0) as u32),
        (_, value) => untyped(value),
    };
    Property { name: text("name").unwrap_or_default(), value, custom_type: text("propertytype") }
}

fn untyped(json: &Json) -> Value {
    match json {
        Json::Null => Value::String(String::new()),
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => {
            number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or(0.0)), Value::Int)
        }
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(property).collect()),
        Json::Object(members) => Value::Class(
            members.iter().map(|(name, one)| Property::new(name, untyped(one))).collect(),
        ),
    }
}

fn add_image(owner: &mut Element, json: &Json) {
    if let Some(source) = json["image"].as_str() {
        let mut image = Element::new("image").with("source", source);
        if let Some(colour) = json["transparentcolor"].as_str() {
            image.set("trans", colour.trim_start_matches('#'));
        }
        if let (Some(width), Some(height)) =
            (json["imagewidth"].as_u64(), json["imageheight"].as_u64())
        {
            image = image.with("width", width).with("height", height);
        }
        owner.push(image);
    }
}

pub(super) fn tileset(source: &Source) -> Result<Element, Error> {
    let json = parse(source)?;
    if !json["tilewidth"].is_number() || json["type"] == "map" {
        return Err(source
            .error(0..1, codes::WRONG_KIND_OF_FILE, "this JSON file is not a tileset")
            .into());
    }
    let sizes = ["tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"];
    let mut root =
        element("tileset", &json, &[&["name", "class", "objectalignment"][..], &sizes].concat());
    if json["tileoffset"].is_object() {
        root.push(element("tileoffset", &json["tileoffset"], &["x", "y"]));
    }
    add_image(&mut root, &json);
    for entry in items(&json["tiles"]) {
        let mut tile =
            element("tile", entry, &["id", "type", "class", "x", "y", "width", "height"]);
        add_image(&mut tile, entry);
        root.push(tile);
    }
    Ok(root)
}

pub(super) fn template(source: &Source) -> Result<Element, Error> {
    let (json, mut root) = (parse(source)?, Element::new("template"));
    root.push(element("tileset", &json["tileset"], &["firstgid", "source"]));
    let json = &json["object"];
    if json.is_object() {
        let keys = ["name", "type", "class", "gid", "width", "height", "rotation", "visible"];
        let mut object = element("object", json, &keys);
        for shape in ["ellipse", "capsule", "point"].into_iter().filter(|shape| json[shape] == true)
        {
            object.push(Element::new(shape));
        }
        for shape in ["polygon", "polyline"].into_iter().filter(|shape| json[shape].is_array()) {
            let points = items(&json[shape]).map(|point| format!("{},{}", point["x"], point["y"]));
            object.push(Element::new(shape).with("points", points.collect::<Vec<_>>().join(" ")));
        }
        root.push(object);
    }
    Ok(root)
}
