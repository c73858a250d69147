//! Files in JSON form: reading them, and editing them without loss.

use mapwright_tmx::{
    Cell, Encoding, Flips, Format, Frame, LayerEncoding, LayerKind, Limits, Loader, Map, Object,
    Property, Shape, Template, Tileset, Value,
};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::{files, load, seeded, text};

pub(crate) const RICH_JSON: &str = include_str!("rich.tmj");

const PROJECT: &str = r#"{"propertyTypes": [{"name": "Stats", "type": "class", "members": [
    {"name": "icon", "type": "file", "value": ""}, {"name": "speed", "type": "float", "value": 0}]}]}"#;

fn parsed(map: &Map) -> Json {
    serde_json::from_str(&text(map)).unwrap()
}

fn gate(map: &mut Map) -> &mut Object {
    let layer = map.layers().last().unwrap();
    let (layer, object) = (layer.id(), layer.objects()[0].id());
    map[layer].object_mut(object).unwrap()
}

fn tileset(json: &str) -> Tileset {
    Loader::new(&files().with("a.tsj", json)).tileset("a.tsj").unwrap()
}

fn tileset_text(tileset: &Tileset) -> String {
    String::from_utf8(tileset.to_file_bytes()).unwrap()
}

#[test]
fn a_json_map_answers_like_a_tmx() {
    let mut map = load(RICH_JSON);
    let plants = map.find_tileset("plants").unwrap();
    assert_eq!((map.format(), map.tile_size()), (Format::Json, (16, 16)));
    let cell = map.cell(map.find_layer("Ground").unwrap(), 1, 1);
    assert_eq!(cell, Cell::new(plants, 2).with_flips(Flips::HORIZONTAL));
    let things = &map[map.find_layer("Café / bar").unwrap()];
    assert_eq!((things.is_visible(), things.opacity()), (false, 0.5));
    assert_eq!(things.objects()[1].name(), "bush");
    let gate = gate(&mut map);
    assert_eq!(
        (&*gate.class(), gate.shape()),
        ("Gate", Shape::Polygon(vec![(0.0, 0.0), (6.5, -2.0)]))
    );
    let values = ["count", "ratio"].map(|name| gate.properties().get(name).unwrap());
    assert_eq!(values, [Value::Int(-7), Value::Float(1.5)]);
}

#[test]
fn an_untouched_file_comes_back_however_it_was_saved() {
    let minified = serde_json::from_str::<Json>(RICH_JSON).unwrap().to_string();
    for saved in [RICH_JSON.to_owned(), RICH_JSON.replace('\n', "\r\n"), format!("\n {minified}")] {
        for encoding in
            [Encoding::UTF_8, Encoding::UTF_8_BOM, Encoding::UTF_16_LE, Encoding::WINDOWS_1252]
        {
            let bytes = encoding.encode(&saved);
            let mut map = load(bytes.clone());
            map.set_format(Format::Xml);
            map.set_format(Format::Json);
            assert_eq!(map.to_bytes().unwrap(), bytes);
        }
    }
}

#[test]
fn an_edit_changes_only_its_own_text() {
    let check = |edit: fn(&mut Map), old: &str, new: &str| {
        let mut map = load(RICH_JSON);
        edit(&mut map);
        assert!(RICH_JSON.contains(old));
        assert_eq!(text(&map), RICH_JSON.replacen(old, new, 1));
    };
    check(
        |map| map.set_cell(map.find_layer("Ground").unwrap(), 1, 0, Cell::EMPTY),
        "1, 2, 0",
        "1, 0, 0",
    );
    check(|map| gate(map).set_position(3.0, 4.5), "\"y\":4", "\"y\":4.5");
    check(|map| gate(map).set_class("Door"), "Gate", "Door");
    check(
        |map| gate(map).set_name("a\"b"),
        "[true],",
        "[true],\n                 \"name\":\"a\\\"b\",",
    );
    check(|map| gate(map).set_shape(&Shape::Polygon(vec![(0.0, 0.0), (6.5, 9.0)])), "-2", "9");
    check(
        |map| gate(map).properties_mut().set("ratio", 2.0),
        "\"value\":1.5",
        "\"type\":\"float\", \"value\":2",
    );
    let count =
        "{\"name\":\"count\", \"type\":\"int\", \"value\":\"-7\"}, \n                        ";
    check(|map| gate(map).properties_mut().remove("count"), count, "");
    check(
        |map| map.set_attribute("class", Some("Level")).unwrap(),
        "{ ",
        "{ \"class\":\"Level\",\n ",
    );
}

#[test]
fn what_is_added_has_every_key_that_engines_expect() {
    let mut map = Map::new((2, 1), (8, 8));
    map.set_format(Format::Json);
    let plants =
        map.add_tileset(&Loader::new(&files()).tileset("maps/plants.tsx").unwrap()).unwrap();
    map.embed_tilesets();
    let ground = map.add_layer(LayerKind::Tiles, "a");
    map.set_cell(ground, 1, 0, Cell::new(plants, 3));
    let things = map.add_layer(LayerKind::Objects, "b");
    map.add_object(things, Object::new(1.0, 2.5));
    let expected = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "infinite": false,
        "compressionlevel": -1, "nextlayerid": 3, "nextobjectid": 2,
        "tilesets": [{
            "firstgid": 1, "name": "plants", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 4,
            "margin": 0, "spacing": 0, "image": "maps/plants.png", "imagewidth": 64, "imageheight": 16
        }],
        "layers": [
            {"type": "tilelayer", "id": 1, "name": "a", "x": 0, "y": 0, "width": 2, "height": 1,
             "visible": true, "opacity": 1, "data": [0, 4]},
            {"type": "objectgroup", "id": 2, "name": "b", "x": 0, "y": 0, "visible": true, "opacity": 1,
             "draworder": "topdown", "objects": [{"id": 1, "name": "", "type": "", "x": 1, "y": 2.5,
             "width": 0, "height": 0, "rotation": 0, "opacity": 1, "visible": true}]}
        ]
    });
    assert_eq!(parsed(&map), expected);
}

#[test]
fn unknown_keys_follow_a_copy_and_are_named_when_xml_drops_them() {
    let mut map = load(RICH_JSON);
    map.copy_layer(&map.clone(), map.layers().last().unwrap().id()).unwrap();
    assert_eq!(parsed(&map)["layers"][2]["objects"][0]["mine"], json!([true]));
    let lost: Vec<_> =
        map.set_format(Format::Xml).iter().map(|found| found.message().to_owned()).collect();
    assert_eq!(
        lost,
        ["generator", "mine"]
            .map(|key| format!("the key {key:?} has no XML form, and is left out"))
    );
}

#[test]
fn members_of_a_class_take_their_types_from_the_project() {
    let members = |map: &mut Map| gate(map).properties().get("stats").unwrap();
    let untyped = vec![Property::new("icon", "a.png"), Property::new("speed", 2)];
    assert_eq!(members(&mut load(RICH_JSON)), Value::Class(untyped));

    let project = files()
        .with("maps/a.tmj", RICH_JSON)
        .with("game.tiled-project", PROJECT)
        .with("._game.tiled-project", "\0");
    let mut map = Loader::new(&project).map("maps/a.tmj").unwrap();
    map.set_path("a.tmj");
    let typed = vec![
        Property::new("icon", Value::File("maps/a.png".to_owned())),
        Property::new("speed", 2.0),
    ];
    assert_eq!(members(&mut map), Value::Class(typed));
    assert!(text(&map).contains(r#"{"icon":"maps/a.png", "speed":2}"#));
}

#[test]
fn an_infinite_layer_without_chunks_gets_them_when_it_is_edited() {
    let json = RICH_JSON
        .replace("\"infinite\":false", "\"infinite\":true")
        .replace("\"id\":1,", "\"id\":1, \"startx\":-20,");
    let mut map = load(json.clone());
    let ground = map.find_layer("Ground").unwrap();
    let first = map.cell(ground, -20, 0);
    assert!(!first.is_empty() && text(&map) == json);
    map.set_cell(ground, 1, 17, first);
    map.set_encoding(LayerEncoding::Zlib);
    let layer = &parsed(&map)["layers"][0];
    assert_eq!(
        (&layer["data"], &layer["startx"], &layer["width"]),
        (&Json::Null, &json!(-32), &json!(48))
    );
    assert_eq!(load(text(&map))[ground].tiles(), map[ground].tiles());
}

#[test]
fn a_tileset_from_before_1_2_is_edited_in_its_own_form() {
    let json = include_str!("old.tsj");
    let mut old = tileset(json);
    assert_eq!(
        (old.tile_properties(1).get("wet"), old.tile_probability(1)),
        (Some(true.into()), 0.5)
    );
    old.properties_mut().set("depth", "5");
    old.tile_properties_mut(1).set("wet", false);
    old.set_tile_probability(1, 0.25);
    assert_eq!(
        tileset_text(&old),
        json.replace("\"4\"", "\"5\"").replace("true", "false").replace("0.5", "0.25")
    );

    let mut sets = old.wang_sets();
    assert_eq!(sets[0].tiles[0].wang_id, [0, 1, 0, 0, 0, 0, 0, 1]);
    sets[0].name = "Beach".to_owned();
    old.set_wang_sets(&sets);
    old.set_tile_animation(3, &[Frame::new(1, 50)]);
    let again = tileset(&tileset_text(&old));
    assert_eq!((again.wang_sets(), again.tile_animation(3).len()), (sets, 1));
}

#[test]
fn a_template_is_edited_converted_and_placed() {
    let mut loader_files = files();
    let mut bush = Loader::new(&loader_files).template("maps/bush.tx").unwrap();
    bush.object_mut().set_name("hedge");
    bush.set_path("templates/hedge.tj");
    assert!(bush.set_format(Format::Json).is_empty());
    loader_files.insert(bush.path(), bush.to_bytes().unwrap());
    let hedge = Loader::new(&loader_files).template("templates/hedge.tj").unwrap();
    assert_eq!(hedge.to_bytes().unwrap(), bush.to_bytes().unwrap());

    let mut map = load(RICH_JSON);
    let things = map.layers().last().unwrap().id();
    map.add_object(things, map.instantiate(&hedge, 1.0, 2.0).unwrap());
    let expected = json!({"id": 3, "template": "../templates/hedge.tj", "x": 1, "y": 2});
    assert_eq!(parsed(&map)["layers"][1]["objects"][2], expected);
    let again = Loader::new(&loader_files.with(map.path(), text(&map))).map(map.path()).unwrap();
    let objects = again[things].objects();
    assert_eq!((&*objects[2].name(), objects[2].cell()), ("hedge", objects[1].cell()));

    let mut fresh = Template::new(Object::new(0.0, 0.0));
    fresh.set_tile(hedge.tile().unwrap().0, 1, Flips::VERTICAL).unwrap();
    let tx = String::from_utf8(fresh.to_bytes().unwrap()).unwrap();
    assert!(
        tx.contains(r#"source="maps/plants.tsx""#) && tx.contains(r#"gid="1073741826""#),
        "{tx}"
    );
}

#[test]
fn bad_json_names_the_line_and_the_cause() {
    for (old, new, code, line) in [
        ("1, 2, 0", "1, 2", "mis-sized-layer", 6),
        ("1, 2, 0", "1,, 0", "damaged-layer", 6),
        ("1, 2, 0", "1, -2, 0", "damaged-layer", 6),
        ("\"tilelayer\"", "\"tiles\"", "json-map", 12),
        ("\"id\":2,", "\"id\":2", "malformed-json", 18),
        ("\"Ground\"", "“Ground”", "malformed-json", 10),
        ("\"tileheight\":16", "\"tileheight\":1.5", "invalid-attribute", 44),
    ] {
        let error = Map::parse(RICH_JSON.replacen(old, new, 1)).unwrap_err();
        assert_eq!(
            (error.code(), error.primary().location().unwrap().line()),
            (code, line),
            "{error}"
        );
    }
    let commented =
        Map::parse(mapwright_tmx::Source::new("a.tmj", format!("// mine\n{RICH_JSON}")));
    assert_eq!(commented.unwrap_err().code(), "malformed-json");
    let package = Map::parse(r#"{"name": "game", "version": "1.0"}"#).unwrap_err();
    assert_eq!(package.code(), "wrong-kind-of-file");
}

#[test]
fn a_slip_in_typing_json_gets_its_fix() {
    for (old, new, fix) in [
        ("\"width\":3\n}", "\"width\":3,\r\n}", Some("remove the comma")),
        ("[true]", "[true, ]", Some("remove the comma")),
        ("\"id\":2,", "\"id\":2, // the bar", Some("no comments")),
        ("\"id\":2,", "\"é\":2 /* the bar */,", Some("no comments")),
        ("\"Ground\"", "“Ground”", Some("straight")),
        ("[true]", "[true}", None),
    ] {
        let error = Map::parse(RICH_JSON.replacen(old, new, 1)).unwrap_err();
        match (error.primary().help(), fix) {
            (Some(help), Some(fix)) => assert!(help.contains(fix), "{error}"),
            (help, fix) => assert_eq!(help, fix, "{error}"),
        }
    }
}

#[test]
fn a_gid_below_every_tileset_is_empty_with_a_warning() {
    let map =
        load(RICH_JSON.replace("\"firstgid\":1", "\"firstgid\":2").replace("2, 0,", "2.0, 0,"));
    assert_eq!(map.warnings()[0].code(), "unknown-gid");
    assert_eq!(map.layers().next().unwrap().tiles().unwrap().iter().count(), 2);
}

#[test]
fn the_limits_hold_for_json() {
    let limits = Limits::default;
    for limits in [limits().max_elements(10), limits().max_depth(3), limits().max_cells(5)] {
        assert_eq!(Map::parse_with(RICH_JSON, &limits).unwrap_err().code(), "limit");
    }
    assert_eq!(Map::parse(format!("{{\"a\":{}", "[".repeat(100_000))).unwrap_err().code(), "limit");
    let values = format!("{{\"a\":[{}0]}}", "0,".repeat(1000));
    assert_eq!(Map::parse_with(values, &limits().max_elements(10)).unwrap_err().code(), "limit");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_mutated_json_map_is_refused_or_written_back_and_still_editable(
        at in any::<prop::sample::Index>(), length in 0..6_usize, new in "[-0-9\"\\[\\]{}:,.e\\\\ ]{0,3}",
    ) {
        let mut json = RICH_JSON.to_owned();
        let start = 1 + at.index(json.len() - 1);
        json.replace_range(start..json.len().min(start + length), &new);
        let is_json = serde_json::from_str::<Json>(&json).is_ok();
        match Map::parse(&json) {
            Err(error) => prop_assert!(!is_json || error.code() != "malformed-json"),
            Ok(mut map) => {
                prop_assert!(is_json, "{}", json);
                prop_assert_eq!(text(&map), json);
                map.set_encoding(LayerEncoding::Base64);
                map.set_path("elsewhere/a.tmj");
                for format in [Format::Json, Format::Xml] {
                    map.set_format(format);
                    let again = Map::parse(text(&map)).unwrap();
                    prop_assert!(map.layers().zip(again.layers()).all(|(a, b)| a.tiles() == b.tiles()));
                }
            }
        }
    }
}
