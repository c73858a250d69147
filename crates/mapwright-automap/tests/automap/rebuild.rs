//! A rebuild makes the generated layers afresh, and touches nothing that comes out the same.

use mapwright_automap::tmx::{Loader, Map, Rect, Value};
use mapwright_automap::{MemoryFiles, Options, RuleSet};
use proptest::prelude::*;

use crate::scenario::Scenario;
use crate::seams::{content, difference, scenario};
use crate::sketch::{Sketch, applied, cell, map, objects, picture, tiled};
use crate::{codes, seeded};

fn rebuild() -> Options {
    Options::default().rebuild(true)
}

fn reopened(map: &Map) -> Map {
    let files = MemoryFiles::new().with("map.tmx", map.to_bytes().unwrap());
    Loader::new(&files).allow_missing(true).map("map.tmx").unwrap()
}

/// B is written and then read, and C is read and then written.
fn two_stages() -> RuleSet {
    tiled([
        map(&[("input_A", "a"), ("input_C", "?"), ("output_B", "b")]),
        map(&[("input_B", "b"), ("output_C", "c")]),
    ])
}

#[test]
fn the_first_rule_map_to_name_a_layer_decides_its_side() {
    let stale = map(&[("A", "a."), ("B", ".b"), ("C", ".c"), ("Notes", "nn")]);
    let table = [
        (rebuild(), "B", ["b.", "cc", "nn"]),
        (rebuild().painted("B"), "", ["bb", "cc", "nn"]),
        (rebuild().generated("C").generated("Notes"), "B C Notes", ["b.", "c.", ".."]),
    ];
    for (options, generated, expected) in table {
        let mut map = stale.clone();
        let outcome = two_stages().apply(&mut map, &options).unwrap();
        assert_eq!(outcome.generated_layers().collect::<Vec<_>>().join(" "), generated);
        assert_eq!(["B", "C", "Notes"].map(|name| picture(&map, name)), expected);
    }
}

#[test]
fn a_locked_layer_is_spared_and_a_misspelt_one_is_told() {
    let mut stale = map(&[("A", "a."), ("B", ".b"), ("C", "..")]);
    let layer = stale.find_layer("B").unwrap();
    stale[layer].set_attribute("locked", Some("1")).unwrap();
    let outcome = two_stages().apply(&mut stale, &rebuild().painted("b")).unwrap();
    assert_eq!(picture(&stale, "B"), ".b");
    assert!(codes(outcome.warnings()).contains(&"unknown-role-layer"));
}

#[test]
fn objects_come_out_in_order_with_their_references_and_then_stay() {
    let rules = tiled([map(&[("input_A", "a")])
        .with_object("output_O", "switch", [0.0, 0.0, 1.0, 1.0], &[("opens", Value::Object(2))])
        .with_object("output_P", "door", [0.0, 0.0, 1.0, 1.0], &[])]);
    let mut map = applied(&rules, map(&[("A", "a.aa")]));
    let [sketch, switches, doors] = ["A", "O", "P"].map(|name| map.find_layer(name).unwrap());
    map.set_cell(sketch, 1, 0, cell('a'));
    map.set_cell(sketch, 3, 0, cell('.'));
    map[doors].retain_objects(|_| false);
    rules.apply(&mut map, &rebuild()).unwrap();
    assert_eq!(objects(&map, "O"), ["switch 0,0", "switch 1,0", "switch 2,0"]);
    assert_eq!(map[switches].objects()[0].file_id(), Some(1));
    for (switch, door) in map[switches].objects().iter().zip(map[doors].objects()) {
        assert_eq!(switch.properties().get("opens"), door.file_id().map(Value::Object));
    }
    let mut again = reopened(&map);
    assert!(rules.apply(&mut again, &rebuild()).unwrap().changes().is_empty());
    assert_eq!(again.to_bytes().unwrap(), map.to_bytes().unwrap());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_rebuild_is_a_run_on_empty_layers_and_a_second_changes_no_byte(seed: u64, is_tiled: bool) {
        let Scenario { mut map, rules, options } = scenario(seed, is_tiled, false, 20);
        // Rules that rewrite a painted layer need not come to rest, so all that is written is generated.
        let written: Vec<_> = rules.rule_maps().iter().flat_map(|rule_map| rule_map.output_layers()).collect();
        let mut fresh = map.clone();
        let mut rebuild = options.clone().rebuild(true);
        for name in written {
            rebuild = rebuild.generated(name);
            if let Some(layer) = fresh.find_layer(name) {
                fresh[layer].retain_objects(|_| false);
                if let Some(tiles) = fresh.tiles_mut(layer) {
                    tiles.fill(tiles.bounds(), cell('.'));
                }
            }
        }
        rules.apply(&mut fresh, &options).unwrap();
        rules.apply(&mut map, &rebuild).unwrap();
        let [found, expected] = [&map, &fresh].map(|map| content(map, (0, 0), Rect::EVERYWHERE));
        prop_assert_eq!(difference(&found, &expected), None);
        prop_assert_eq!(objects(&map, "O"), objects(&fresh, "O"));

        let first = map.to_bytes().unwrap();
        prop_assert!(rules.apply(&mut map, &rebuild).unwrap().changes().is_empty());
        prop_assert!(map.to_bytes().unwrap() == first);
    }
}
