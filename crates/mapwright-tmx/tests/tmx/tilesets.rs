//! Tilesets, templates and the gids between them.

use std::path::Path;

use mapwright_tmx::{Cell, Limits, Loader, Map, MemoryFiles, Rect, Tileset, Value};

use crate::{PLANTS, RICH, files, load, text};

#[test]
fn an_instance_answers_with_its_templates_values() {
    let map = load(RICH);
    let bush = &map[map.find_layer("Things").unwrap()].objects()[1];
    assert_eq!((&*bush.name(), &*bush.class(), bush.size()), ("bush", "Plant", (16.0, 32.0)));
    assert_eq!(bush.cell(), Cell::new(map.find_tileset("plants").unwrap(), 2));
    let properties: Vec<_> =
        bush.properties().iter().map(|one| format!("{}={}", one.name, one.value)).collect();
    assert_eq!(properties, ["age=old", "berries=5"]);
    assert_eq!(map.object_bounds(bush), [16.0, 0.0, 16.0, 32.0]);
}

#[test]
fn one_error_names_every_missing_file_unless_they_are_allowed() {
    let only_map = MemoryFiles::new().with("my maps/café.tmx", RICH);
    let error = Map::load(&only_map, "my maps/café.tmx", &Limits::default()).unwrap_err();
    assert_eq!(error.missing_files(), ["my maps/plants.tsx", "my maps/bush.tx"].map(Path::new));
    assert_eq!(error.primary().location().unwrap().line(), 15);
    let map = Loader::new(&only_map).allow_missing(true).map("my maps/café.tmx").unwrap();
    assert_eq!((map.warnings().len(), text(&map)), (2, RICH.to_owned()));
}

#[test]
fn a_json_tileset_reads_like_a_tsx() {
    let json = r#"{"name": "walls", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2,
        "image": "art/walls.png", "imagewidth": 30, "imageheight": 20, "tileoffset": {"x": 0, "y": 4},
        "tiles": [{"id": 4, "type": "Door", "properties": [{"name": "hp", "type": "int", "value": 3}]}]}"#;
    let tileset = Loader::new(&MemoryFiles::new().with("sets/walls.tsj", json))
        .tileset("sets/walls.tsj")
        .unwrap();
    assert_eq!((tileset.name(), tileset.tile_count(), tileset.tile_offset()), ("walls", 6, (0, 4)));
    let (image, area) = tileset.tile_image(4).unwrap();
    assert_eq!(
        (image.path(), area),
        (Some(Path::new("sets/art/walls.png")), Rect::new(11, 11, 8, 8))
    );
    assert_eq!(
        (&*tileset.tile_class(4), tileset.tile_properties(4).get("hp")),
        ("Door", Some(Value::Int(3)))
    );
}

#[test]
fn an_atlas_is_counted_from_its_image_if_that_can_be_measured() {
    let files =
        MemoryFiles::new().with("plants.tsx", PLANTS.replace("width=\"64\"", "width=\"32\""));
    let count =
        |files: &MemoryFiles| Loader::new(files).tileset("plants.tsx").unwrap().tile_count();
    assert_eq!(count(&files), 2);
    assert_eq!(count(&files.with("plants.png", include_bytes!("../../samples/plants.png"))), 4);
}

#[test]
fn a_tsx_is_written_back_with_only_its_edits() {
    let mut tileset = Loader::new(&files()).tileset("maps/plants.tsx").unwrap();
    assert_eq!(tileset.to_bytes(), PLANTS.as_bytes());
    for id in [2, 0, 3] {
        tileset.tile_properties_mut(id).set("n", i64::from(id));
    }
    tileset.properties_mut().set("own", true);
    let again = Loader::new(&MemoryFiles::new().with("a.tsx", tileset.to_bytes()))
        .tileset("a.tsx")
        .unwrap();
    for one in [&tileset, &again] {
        assert_eq!(
            [0, 1, 2, 3].map(|id| one.tile_properties(id).get("n")),
            [Some(0.into()), None, Some(2.into()), Some(3.into())]
        );
    }
}

#[test]
fn an_added_tileset_leaves_room_for_the_highest_id_before_it() {
    let mut map = load(RICH.replace("<tile id=\"1\"", "<tile id=\"40\""));
    let extra =
        map.add_tileset(&Tileset::new("extra", (16, 16), "art/extra.png", (16, 16))).unwrap();
    map.set_cell(map.find_layer("Ground").unwrap(), 0, 0, Cell::new(extra, 0));
    let written = text(&map);
    assert!(written.contains("<tileset firstgid=\"142\" name=\"extra\""), "{written}");
    assert!(
        written.contains("source=\"../art/extra.png\"") && written.contains("142, 2, 2147483749")
    );
}

#[test]
fn a_tile_that_would_run_into_the_next_tileset_renumbers_the_gids() {
    let mut map = load(RICH);
    map.set_cell(
        map.find_layer("Old").unwrap(),
        1,
        0,
        Cell::new(map.find_tileset("plants").unwrap(), 150),
    );
    let again = load(text(&map));
    for (ours, theirs) in map.layers().zip(again.layers()) {
        assert_eq!(ours.tiles(), theirs.tiles());
        assert!(ours.objects().iter().zip(theirs.objects()).all(|(a, b)| a.cell() == b.cell()));
    }
}

#[test]
fn only_an_unused_tileset_can_be_removed() {
    let mut map = load(RICH);
    assert_eq!(
        map.remove_tileset(map.find_tileset("rocks").unwrap()).unwrap_err().code(),
        "tileset-in-use"
    );
    let spare = map.add_tileset(&Tileset::new("spare", (16, 16), "a.png", (16, 16))).unwrap();
    map.remove_tileset(spare).unwrap();
    assert_eq!(text(&map), RICH);
}

#[test]
fn a_tile_that_only_a_template_names_moves_no_gids() {
    let template =
        r#"<template><tileset firstgid="1" source="plants.tsx"/><object gid="500"/></template>"#;
    let files = files().with("maps/bush.tx", template).with("maps/map.tmx", RICH);
    assert_eq!(text(&Map::load(&files, "maps/map.tmx", &Limits::default()).unwrap()), RICH);
}

#[test]
fn a_missing_tileset_can_be_allowed_while_nothing_uses_it() {
    let open = |gid| {
        let map = crate::with_data(&format!(r#"<data encoding="csv">5,5,5,{gid}</data>"#))
            .replace("<layer", r#"<tileset firstgid="20" source="gone.tsx"/><layer"#);
        Loader::new(&files()).allow_unused_missing(true).parse_map(&map.into())
    };
    assert_eq!(open(6).unwrap().warnings()[0].code(), "missing-file");
    assert_eq!(open(21).unwrap_err().missing_files(), [Path::new("gone.tsx")]);
}
