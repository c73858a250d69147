//! Tilesets, in today's form and in those before Tiled 1.5.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Reader, Started, add_image, number_text};
use crate::json::scan::Json;
use crate::old_terrain;
use crate::tree::Element;

/// What a tileset says about one tile. Before Tiled 1.2, that was in three places.
#[derive(Default)]
struct OldTile<'a> {
    entry: Option<Json<'a>>,
    properties: Option<Json<'a>>,
    types: Option<Json<'a>>,
}

/// The members of an object whose keys are tile ids.
fn by_id<'a>(object: Option<Json<'a>>) -> impl Iterator<Item = (u32, Json<'a>)> {
    let members = object.into_iter().flat_map(Json::members);
    members.filter_map(|member| Some((member.key.parse().ok()?, member.value)))
}

/// A list of numbers as XML has it.
fn with_commas(list: Json) -> String {
    let numbers: Vec<Cow<str>> =
        list.items().map(|item| number_text(item).unwrap_or_default()).collect();
    numbers.join(",")
}

impl Reader<'_> {
    pub(super) fn tileset(&mut self, json: Json) -> Element {
        let mut tileset = self.start("tileset", json);
        add_image(&mut tileset);
        // The old terrains are gathered apart, so that only their Wang set joins the tree.
        let mut terrain = Element::new("tileset");
        for json in tileset.objects("tiles") {
            let tile = self.tile(json, None, &mut terrain);
            tileset.element.push(self.finish(tile, json));
        }
        self.add_keyed_tiles(&mut tileset, &mut terrain);
        for json in tileset.objects("terrains") {
            let kind = self.start("terrain", json).element;
            terrain.child_or_insert("terraintypes", 0).push(kind);
        }
        for json in tileset.objects("wangsets") {
            terrain.child_or_insert("wangsets", 0).push(self.wang_set(json));
        }
        old_terrain::modernise(&mut terrain);
        if let Some(sets) = terrain.child("wangsets") {
            tileset.element.push(sets.clone());
        }
        self.finish(tileset.element, json)
    }

    fn add_keyed_tiles(&mut self, tileset: &mut Started, terrain: &mut Element) {
        let mut tiles: BTreeMap<u32, OldTile> = BTreeMap::new();
        for (id, json) in by_id(tileset.get("tiles")) {
            tiles.entry(id).or_default().entry = Some(json);
        }
        for (id, json) in by_id(tileset.get("tileproperties")) {
            tiles.entry(id).or_default().properties = Some(json);
        }
        for (id, json) in by_id(tileset.get("tilepropertytypes")) {
            tiles.entry(id).or_default().types = Some(json);
        }
        for (id, old) in tiles {
            let mut tile = match old.entry {
                Some(json) => self.tile(json, Some(id), terrain),
                None => Element::new("tile").with("id", id),
            };
            if let Some(properties) = old.properties {
                self.add_properties(&mut tile, properties, old.types);
            }
            tileset.element.push(tile);
        }
    }

    fn tile(&mut self, json: Json, id: Option<u32>, terrain: &mut Element) -> Element {
        let mut tile = self.start("tile", json);
        if let Some(id) = id {
            tile.element.set_id(Some(id));
        }
        add_image(&mut tile);
        if let Some(json) = tile.get("objectgroup").filter(|json| json.is_object()) {
            let mut group = self.start("objectgroup", json);
            for object in group.objects("objects") {
                group.element.push(self.object(object, false));
            }
            tile.element.push(self.finish(group.element, json));
        }
        for frame in tile.objects("animation") {
            tile.element.child_or_push("animation").push(self.simple("frame", frame));
        }
        if let (Some(id), Some(corners)) = (tile.element.get("id"), tile.get("terrain")) {
            terrain.push(Element::new("tile").with("id", id).with("terrain", with_commas(corners)));
        }
        tile.element
    }

    fn wang_set(&mut self, json: Json) -> Element {
        let mut set = self.start("wangset", json);
        let lists = [
            ("colors", "wangcolor"),
            ("edgecolors", "wangedgecolor"),
            ("cornercolors", "wangcornercolor"),
        ];
        for (key, name) in lists {
            for colour in set.objects(key) {
                set.element.push(self.simple(name, colour));
            }
        }
        for json in set.objects("wangtiles") {
            let mut tile = self.start("wangtile", json);
            tile.element.set("wangid", tile.get("wangid").map(with_commas).unwrap_or_default());
            set.element.push(self.finish(tile.element, json));
        }
        self.finish(set.element, json)
    }
}
