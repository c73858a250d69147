//! Editing an object in the form that it has, since the game that reads it may know no other.

use std::borrow::Cow;

use super::members::{members, properties, value_of};
use super::{Members, Value};
use crate::json::scan::Json;
use crate::tree::Element;

/// The members of `element`, in the form of the text `old`.
pub(super) fn members_like<'a>(element: &'a Element, is_root: bool, old: Json) -> Members<'a> {
    let mut members = members(element, is_root);
    if matches!(element.name(), "object" | "tile") && old.get("class").is_some() {
        for (key, _) in members.iter_mut().filter(|(key, _)| key == "type") {
            *key = "class".into();
        }
    }
    if old.get("properties").is_some_and(Json::is_object) {
        members.retain(|(key, _)| key != "properties");
        members.push(("properties".into(), by_name(element, value_of)));
        members.push(("propertytypes".into(), by_name(element, type_of)));
    }
    let has_keyed_tiles = match old.get("tiles") {
        Some(tiles) => tiles.is_object(),
        None => old.get("tileproperties").is_some(),
    };
    if element.name() == "tileset" && has_keyed_tiles {
        members.retain(|(key, _)| key != "tiles");
        members.push(("tiles".into(), by_id(element, tile_entry)));
        members.push(("tileproperties".into(), by_id(element, |tile| by_name(tile, value_of))));
        members.push(("tilepropertytypes".into(), by_id(element, |tile| by_name(tile, type_of))));
    }
    members
}

/// The old keys that say the same as `key`, and so must go when it changes.
pub(super) fn replaced_by(key: &str) -> &'static [&'static str] {
    match key {
        "wangsets" => &["terrains"],
        "chunks" => &["data"],
        "data" => &["chunks"],
        "tiles" => &["tileproperties", "tilepropertytypes"],
        _ => &[],
    }
}

fn type_of(property: &Element) -> Value<'_> {
    Value::Text(property.get("type").unwrap_or("string").into())
}

fn by_name<'a>(owner: &'a Element, value: fn(&'a Element) -> Value<'a>) -> Value<'a> {
    let member =
        |property: &'a Element| (property.get("name").unwrap_or_default().into(), value(property));
    Value::Object(properties(owner).map(member).collect())
}

fn by_id<'a>(tileset: &'a Element, value: fn(&'a Element) -> Value<'a>) -> Value<'a> {
    let member = |tile: &'a Element| (Cow::from(tile.get("id").unwrap_or_default()), value(tile));
    let members = tileset.all("tile").map(member);
    Value::Object(members.filter(|(_, value)| *value != Value::Object(Vec::new())).collect())
}

fn tile_entry(tile: &Element) -> Value<'_> {
    let mut members = members(tile, false);
    members.retain(|(key, _)| key != "id" && key != "properties");
    Value::Object(members)
}
