//! Terrains and Wang sets as Tiled wrote them up to 1.4, turned into today's Wang sets.

use crate::tree::{Element, Node};

/// Terrains had no colours of their own.
const COLOURS: [&str; 6] = ["#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff", "#ff00d8"];

/// The colours of a `<wangtile>`: eight numbers, or in old files eight hexadecimal digits of which
/// the last is the top edge.
pub(crate) fn wang_id(tile: &Element) -> [u8; 8] {
    let text = tile.get("wangid").unwrap_or_default().trim();
    if let Some(packed) =
        text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok())
    {
        return std::array::from_fn(|index| (packed >> (4 * index) & 0xF) as u8);
    }
    let mut numbers = text.split(',').map(|number| number.trim().parse().unwrap_or(0));
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

pub(crate) fn set_wang_id(tile: &mut Element, colours: [u8; 8]) {
    tile.set("wangid", colours.map(|colour| colour.to_string()).join(","));
}

/// Rewrites the old forms in a `<tileset>`. It changes nothing in one that has none.
pub(crate) fn modernise(tileset: &mut Element) {
    let is_old =
        |set: &Element| set.child("wangedgecolor").or(set.child("wangcornercolor")).is_some();
    if tileset.child("wangsets").is_some_and(|sets| sets.elements().any(is_old)) {
        let sets = tileset.child_or_push("wangsets");
        for node in sets.children_mut() {
            if let Some(old) = node.element().filter(|set| is_old(set)) {
                *node = joined(old).into();
            }
        }
    }
    if let Some(terrains) = tileset.child("terraintypes") {
        let set = corner_set(terrains, tileset);
        tileset.remove("terraintypes");
        if set.child("wangcolor").is_some() {
            tileset.child_or_push("wangsets").insert(0, set.into());
        }
        for index in 0..tileset.children().len() {
            if let Some(tile) = tileset.element_mut(index) {
                tile.unset("terrain");
            }
        }
    }
}

/// A new element with the attributes and properties of `old`.
fn renamed(old: &Element, name: &str) -> Element {
    let mut new = Element::new(name);
    for (attribute, value) in old.attributes() {
        new.set(attribute, value);
    }
    new.children_mut().extend(old.all("properties").cloned().map(Node::from));
    new.reindent();
    new
}

/// Edges and corners once had a list of colours each. In the joint list, the edges come first.
fn joined(old: &Element) -> Element {
    let edges = old.all("wangedgecolor").count();
    let kind = match (edges, old.child("wangcornercolor")) {
        (0, _) => "corner",
        (_, None) => "edge",
        _ => "mixed",
    };
    let mut set = renamed(old, "wangset").with("type", kind);
    for colour in old.all("wangedgecolor").chain(old.all("wangcornercolor")) {
        set.push(renamed(colour, "wangcolor"));
    }
    // A set could list a tile again in a flipped state, which today's sets cannot.
    let is_flipped = |tile: &Element| {
        ["hflip", "vflip", "dflip"].iter().any(|flip| tile.flag(flip) == Some(true))
    };
    for old_tile in old.all("wangtile").filter(|tile| !is_flipped(tile)) {
        let mut colours = wang_id(old_tile);
        for corner in colours.iter_mut().skip(1).step_by(2).filter(|corner| **corner != 0) {
            *corner = corner.saturating_add(u8::try_from(edges).unwrap_or(u8::MAX));
        }
        let mut tile =
            Element::new("wangtile").with("tileid", old_tile.get("tileid").unwrap_or("0"));
        set_wang_id(&mut tile, colours);
        set.push(tile);
    }
    set
}

fn corner_set(terrains: &Element, tileset: &Element) -> Element {
    let mut set =
        Element::new("wangset").with("name", "Terrains").with("type", "corner").with("tile", -1);
    for (terrain, colour) in terrains.all("terrain").zip(COLOURS.iter().cycle()) {
        set.push(renamed(terrain, "wangcolor").with("color", colour).with("probability", 1));
    }
    for old_tile in tileset.all("tile") {
        let (Some(id), Some(corners)) = (old_tile.get("id"), old_tile.get("terrain")) else {
            continue;
        };
        // Terrains count from 0, and a corner without one is blank or -1.
        let colour =
            |terrain: &str| terrain.trim().parse::<u8>().map_or(0, |index| index.saturating_add(1));
        let mut corners = corners.split(',').map(colour);
        let [top_left, top_right, bottom_left, bottom_right] =
            std::array::from_fn(|_| corners.next().unwrap_or(0));
        let colours = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left];
        if colours != [0; 8] {
            let mut tile = Element::new("wangtile").with("tileid", id);
            set_wang_id(&mut tile, colours);
            set.push(tile);
        }
    }
    set
}
