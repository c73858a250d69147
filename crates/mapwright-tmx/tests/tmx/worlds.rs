//! `.world` files.

use mapwright_tmx::{Loader, MemoryFiles, World, WorldPattern};

const WORLD: &str = r#"{
    "maps": [
        { "fileName": "../town.tmx", "x": -64, "y": 0, "width": 64, "height": 32, "note": [1] },
        { "fileName": "field-0-0.tmx", "x": 7, "y": 7 }
    ],
    "patterns": [
        { "regexp": "field-(-?\\d+)-(\\d+)\\.tmx", "multiplierX": 320, "multiplierY": 240, "offsetY": 5 }
    ],
    "type": "world"
}
"#;

fn open(text: impl Into<Vec<u8>>) -> Result<World, mapwright_tmx::Error> {
    let mut files = MemoryFiles::new().with("maps/all.world", text);
    for name in ["field-0-0.tmx", "field--1-2.tmx", "other.tmx"] {
        files.insert(format!("maps/{name}"), "");
    }
    Loader::new(&files).world("maps/all.world")
}

#[test]
fn listed_maps_come_first_and_patterns_place_the_rest() {
    let world = open(WORLD).unwrap();
    let maps: Vec<_> =
        world.maps().iter().map(|map| (map.path.clone(), map.position, map.size)).collect();
    let expected = [
        ("town.tmx".into(), (-64, 0), Some((64, 32))),
        ("maps/field-0-0.tmx".into(), (7, 7), None),
        ("maps/field--1-2.tmx".into(), (-320, 485), Some((320, 240))),
    ];
    assert_eq!(maps, expected);
    assert_eq!(world.to_bytes(), WORLD.as_bytes());
}

#[test]
fn an_edit_of_a_world_changes_only_its_own_text() {
    let mut world = open(WORLD).unwrap();
    world.place_map("town.tmx", (-99, 0), Some((64, 32)));
    assert_eq!(world.to_bytes(), WORLD.replace("-64", "-99").as_bytes());
    assert!(world.remove_map("maps/field-0-0.tmx") && !world.remove_map("maps/field--1-2.tmx"));
    world.place_map("maps/other.tmx", (1, 2), None);
    world.set_patterns(&[WorldPattern::new(r"d-(\d)-(\d)", (10, 10))]).unwrap();
    let again = open(world.to_bytes()).unwrap();
    let positions: Vec<_> = again.maps().iter().map(|map| map.position).collect();
    assert_eq!((positions, again.patterns()), (vec![(-99, 0), (1, 2), (0, 0)], world.patterns()));
}

#[test]
fn a_pattern_that_cannot_place_maps_is_refused() {
    for (old, new) in [("(-?", "-?"), ("(\\\\d+)", "\\\\d+"), ("240", "2000000000")] {
        assert_eq!(open(WORLD.replace(old, new)).unwrap_err().code(), "invalid-world", "{new}");
    }
    assert_eq!(open(r#"{"type": "map"}"#).unwrap_err().code(), "wrong-kind-of-file");
}
