//! What is not edited does not change.

use mapwright_source::Encoding;
use mapwright_tmx::{Cell, Flips, LayerKind, Object, Orientation, Shape, Value};

use crate::{RICH, load, text};

#[test]
fn an_untouched_map_is_written_back_however_it_was_saved() {
    let forms = [
        RICH.to_owned(),
        RICH.replace('\n', "\r\n"),
        RICH.replace("\n ", "\n\t"),
        RICH.trim_end().to_owned(),
    ];
    let encodings = [
        Encoding::UTF_8,
        Encoding::UTF_8_BOM,
        Encoding::UTF_16_LE,
        Encoding::UTF_16_BE,
        Encoding::WINDOWS_1252,
    ];
    let clean = load(RICH);
    for bytes in forms.iter().flat_map(|form| encodings.map(|encoding| encoding.encode(form))) {
        let map = load(bytes.clone());
        assert_eq!(map.to_bytes().unwrap(), bytes);
        assert!(
            map.layers()
                .zip(clean.layers())
                .all(|(a, b)| a.tiles() == b.tiles() && a.name() == b.name())
        );
        assert_eq!(map.properties().get("notes"), Some("one\ntwo <3>".into()));
    }
}

#[test]
fn the_model_reads_what_the_text_says() {
    let map = load(RICH);
    let (ground, rocks) = (map.find_layer("Ground").unwrap(), map.find_tileset("rocks").unwrap());
    assert_eq!((map.size(), map.orientation()), ((3, 2), Orientation::LevelIsometric));
    assert_eq!(
        map.layers().map(|layer| layer.name()).collect::<Vec<_>>(),
        ["World", "Ground", "Old", "Things", "Sky"]
    );
    assert_eq!(map[ground].parent(), map.find_layer("World"));
    assert_eq!(map.cell(ground, 2, 0), Cell::new(rocks, 0).with_flips(Flips::HORIZONTAL));
    assert_eq!(map.cell(ground, 0, 1), Cell::EMPTY);
    assert_eq!(map[rocks].tile_class(1), "Boulder");
    assert_eq!(map.properties().get("stats").unwrap().to_string(), "{hp: 3}");
    let objects = map[map.find_layer("Things").unwrap()].objects();
    assert_eq!(objects[0].position(), (1.5, 20.0));
    assert_eq!(objects[2].shape(), Shape::Text("  two  spaces <kept>".to_owned()));
    assert_eq!(objects[3].shape(), Shape::Polygon(vec![(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)]));
    assert_eq!(size_of::<Cell>(), 4);
}

#[test]
fn a_changed_cell_changes_only_its_number() {
    let mut map = load(RICH);
    map.set_cell(
        map.find_layer("Ground").unwrap(),
        0,
        1,
        Cell::new(map.find_tileset("plants").unwrap(), 2),
    );
    assert_eq!(text(&map), RICH.replace("0, 4, 102", "3, 4, 102"));
}

#[test]
fn a_cell_changed_and_changed_back_leaves_the_text() {
    let mut map = load(RICH);
    let old = map.find_layer("Old").unwrap();
    let cell = map.cell(old, 0, 0);
    map.set_cell(old, 0, 0, Cell::EMPTY);
    assert!(
        text(&map).contains("<data><tile/><tile/><tile/><tile/><tile/><tile gid=\"1\"/></data>")
    );
    map.set_cell(old, 0, 0, cell);
    assert_eq!(text(&map), RICH);
}

#[test]
fn a_moved_object_changes_only_that_coordinate() {
    let mut map = load(RICH);
    let things = map.find_layer("Things").unwrap();
    let gate = map[things].objects()[0].id();
    map[things].object_mut(gate).unwrap().set_position(1.5, 24.0);
    assert_eq!(text(&map), RICH.replace("y=\"2e1\"", "y=\"24\""));
}

#[test]
fn new_parts_take_the_line_ends_and_indentation_of_the_file() {
    let original = RICH.replace("\n ", "\n\t").replace('\n', "\r\n");
    let mut map = load(original.clone());
    let (layer, mut door) = (map.add_layer(LayerKind::Objects, "Doors"), Object::new(1.0, 2.0));
    door.properties_mut().set("to", Value::Object(1));
    map.add_object(layer, door);
    let added = [
        "\t<objectgroup id=\"9\" name=\"Doors\">",
        "\t\t<object id=\"5\" x=\"1\" y=\"2\">",
        "\t\t\t<properties>",
        "\t\t\t\t<property name=\"to\" type=\"object\" value=\"1\"/>",
        "\t\t\t</properties>",
        "\t\t</object>",
        "\t</objectgroup>",
        "\t<bmp-image",
    ];
    let counted = original
        .replace("nextlayerid=\"9\" nextobjectid=\"5\"", "nextlayerid=\"10\" nextobjectid=\"6\"");
    assert_eq!(text(&map), counted.replace("\t<bmp-image", &added.join("\r\n")));
}

#[test]
fn saving_in_another_folder_rebases_relative_paths_only() {
    let mut map = load(RICH);
    map.set_path("out/deep/map.tmx");
    let moved = RICH
        .replace("\"../build/", "\"../../build/")
        .replace("\"scripts/", "\"../../maps/scripts/")
        .replace("\"plants.tsx", "\"../../maps/plants.tsx")
        .replace("\"art\\rocks", "\"../../maps/art/rocks")
        .replace("\"bush.tx", "\"../../maps/bush.tx");
    assert_eq!(text(&map), moved);
}

#[test]
fn saving_under_another_name_in_the_same_folder_keeps_paths_as_spelt() {
    let mut map = load(RICH);
    map.set_path("maps/../maps/other.tmx");
    assert_eq!(text(&map), RICH);
}

#[test]
fn an_ascii_file_that_declares_latin_1_gets_new_text_in_it() {
    let mut map = load(RICH.replace("UTF-8", "ISO-8859-1").replace('é', "e"));
    map.properties_mut().set("name", "é Ω");
    assert!(map.to_bytes().unwrap().windows(9).any(|part| part == b"\xE9 &#937;\""));
}
