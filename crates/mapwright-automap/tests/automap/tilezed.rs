//! TileZed's reading of rule maps, as its manual describes it.

use mapwright_automap::tmx::{Map, Rect, Value};
use mapwright_automap::{Dialect, Options, RuleSet};

use crate::codes;
use crate::sketch::{Sketch, applied, map, objects, picture, run, tilezed};

fn names(map: &Map) -> Vec<&str> {
    map.layers().map(|layer| layer.name()).collect()
}

#[test]
fn a_blank_input_cell_wants_a_tile_that_the_pattern_does_not_use() {
    let rules = tilezed([map(&[("Regions", "aa"), ("Input_A", "a."), ("Output_B", "x.")])]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "aaba.a")])), "B"), ".x....");
}

#[test]
fn inputnot_refuses_its_tile_and_the_empty_cell() {
    let rules = tilezed([map(&[("Regions", "a"), ("InputNot_A", "a"), ("Output_B", "x")])]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "ab.")])), "B"), ".x.");
}

#[test]
fn regions_that_meet_at_a_corner_are_two_patterns() {
    let rules =
        tilezed([map(&[("Regions", "a./.a"), ("Input_A", "a./.b"), ("Output_B", "x./.y")])]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "ba")])), "B"), "yx");
}

#[test]
fn a_stage_reads_what_an_earlier_one_put_on_a_new_layer() {
    let stage = |from: &str, to: &str| {
        map(&[("Regions", "a"), (&format!("Input_{from}"), "a"), (&format!("Output_{to}"), "a")])
    };
    assert_eq!(
        picture(&applied(&tilezed([stage("A", "B"), stage("B", "C")]), map(&[("A", "ab")])), "C"),
        "a."
    );
}

#[test]
fn levels_pick_layers_and_place_new_ones() {
    let rules = tilezed([map(&[
        ("Regions", "a"),
        ("Input_Floor", "a"),
        ("Output_1_Floor", "x"),
        ("Output_0_Walls", "y"),
    ])]);
    let result = applied(&rules, map(&[("0_Floor", "ab"), ("1_Floor", "bb")]));
    assert_eq!(names(&result), ["0_Floor", "0_Walls", "1_Floor"]);
    assert_eq!(["0_Floor", "1_Floor"].map(|layer| picture(&result, layer)), ["ab", "xb"]);

    let mut version_2 = map(&[("Floor", "a")]);
    version_2.set_attribute("version", Some("2.0")).unwrap();
    let result = applied(&rules, version_2);
    let levels: Vec<_> = result
        .layers()
        .map(|layer| format!("{} {}", layer.name(), layer.attribute("level").unwrap_or_default()))
        .collect();
    assert_eq!(levels, ["Floor ", "Walls 0", "Floor 1"]);
}

#[test]
fn objects_match_by_place_size_name_and_properties() {
    let unit = |x| [x, 0.0, 1.0, 1.0];
    let rule_map = map(&[("Regions", "a"), ("Output_B", "x")]).with_object(
        "Input_O",
        "door",
        unit(0.0),
        &[("key", "*".into())],
    );
    let key = [("key", Value::from("brass"))];
    let target = map(&[("B", ".....")])
        .with_object("O", "door", unit(0.0), &key)
        .with_object("O", "door", unit(1.0), &[])
        .with_object("O", "gate", unit(2.0), &key)
        .with_object("O", "door", [3.0, 0.0, 0.5, 1.0], &key)
        .with_object("O", "door", unit(3.9995), &key);
    assert_eq!(picture(&applied(&tilezed([rule_map]), target), "B"), "x...x");
}

#[test]
fn an_object_with_no_size_on_a_grid_point_is_copied_once_with_its_attributes() {
    let mut rule_map = map(&[("Regions", "aa/a."), ("Input_A", "aa/a.")]).with_object(
        "Output_O",
        "point",
        [0.0; 4],
        &[],
    );
    rule_map = rule_map.with_object("Output_O", "tall", [0.0, 0.0, 1.0, 2.0], &[]);
    let layer = rule_map.find_layer("Output_O").unwrap();
    let point = rule_map[layer].objects()[0].id();
    rule_map
        .layer_mut(layer)
        .unwrap()
        .object_mut(point)
        .unwrap()
        .set_attribute("visible", Some("0"))
        .unwrap();
    let result = applied(&tilezed([rule_map]), map(&[("A", ".aa/.a.")]));
    assert_eq!(objects(&result, "O"), ["point 1,0", "tall 1,0"]);
    assert_eq!(
        result[result.find_layer("O").unwrap()].objects()[0].attribute("visible").as_deref(),
        Some("0")
    );
}

#[test]
fn a_placed_object_is_seen_by_the_next_position() {
    let unit = |x| [x, 0.0, 1.0, 1.0];
    let rule_map =
        map(&[("Regions", "aa"), ("Input_A", "aa")]).with_object("Input_O", "post", unit(0.0), &[]);
    let rules = tilezed([rule_map.with_object("Output_O", "post", unit(1.0), &[])]);
    let result = applied(&rules, map(&[("A", "aaaa")]).with_object("O", "post", unit(1.0), &[]));
    assert_eq!(objects(&result, "O"), ["post 1,0", "post 2,0", "post 3,0"]);
}

#[test]
fn overlap_is_judged_for_each_target_layer() {
    let rule_map =
        map(&[("Regions", "aa"), ("Input_A", "aa"), ("Output1_B", "xy"), ("Output2_C", "xy")]);
    let result = applied(
        &tilezed([rule_map.with("NoOverlappingRules", true)]),
        map(&[("A", &"a".repeat(200))]),
    );
    let [b, c] = ["B", "C"].map(|layer| picture(&result, layer));
    assert!(!b.contains("xx") && !c.contains("xx"));
    assert!(b.chars().zip(c.chars()).any(|(b, c)| b != '.' && c != '.'));
}

#[test]
fn radii_add_up_from_one_rule_map_to_the_next() {
    let stage = |to: &str| {
        map(&[("Regions", "a"), ("Input_A", "a"), (&format!("Output_{to}"), "x")])
            .with("AutomappingRadius", 1)
    };
    let mut target = map(&[("A", "aaaaaaa")]);
    tilezed([stage("B"), stage("C")])
        .apply(&mut target, &Options::default().region(Rect::new(3, 0, 1, 1)))
        .unwrap();
    assert_eq!(["B", "C"].map(|layer| picture(&target, layer)), ["..xxx..", ".xxxxx."]);
}

#[test]
fn an_edit_triggers_an_input_that_is_named_with_its_level() {
    let rules = tilezed([map(&[("Regions", "a"), ("Input_0_Floor", "a"), ("Output_B", "x")])]);
    for (edited, matches) in [("Floor", 1), ("0_Floor", 1), ("1_Floor", 0)] {
        let outcome = rules.apply(
            &mut map(&[("0_Floor", "a"), ("1_Floor", "a")]),
            &Options::default().edited(edited),
        );
        assert_eq!(outcome.unwrap().match_count(), matches, "{edited}");
    }
}

#[test]
fn tile_properties_of_the_rule_map_win_in_a_shared_tileset() {
    let with_kind = |mut map: Map, kind: &str| {
        let letters = map.find_tileset("letters").unwrap();
        map.tileset_mut(letters).unwrap().tile_properties_mut(3).set("kind", kind);
        map
    };
    let rules = tilezed([with_kind(map(&[("Regions", "a"), ("Input_A", "a")]), "rule")]);
    let result = applied(&rules, with_kind(map(&[("A", "b")]), "map"));
    assert_eq!(
        result.tilesets().next().unwrap().1.tile_properties(3).get("kind"),
        Some("rule".into())
    );
}

#[test]
fn an_invalid_value_warns_and_takes_the_default() {
    let rule_map =
        map(&[("Regions", "a"), ("Input_A", "a"), ("Output_B", "x")]).with("DeleteTiles", "no");
    let rules =
        tilezed([rule_map.with("automappingradius", "far").with("NoOverlapingRules", true)]);
    assert_eq!(
        codes(rules.warnings()),
        ["invalid-property", "unknown-property", "invalid-property"]
    );
    assert_eq!(rules.warnings()[1].help(), Some("did you mean NoOverlappingRules?"));
    assert_eq!(
        (
            rules.rule_maps()[0].radius(),
            run(&rules, map(&[("A", "b"), ("B", "z")])).changes().is_empty()
        ),
        (0, true)
    );
}

#[test]
fn a_pattern_with_no_input_cells_warns_and_is_ignored() {
    let rules = tilezed([map(&[
        ("RegionsInput", "a.."),
        ("RegionsOutput", "a.a"),
        ("Input_A", "a.."),
        ("Output_B", "x.y"),
    ])]);
    assert_eq!(codes(rules.warnings()), ["incomplete-rule"]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "abb/bbb/bbb")])), "B"), "x../.../...");
}

#[test]
fn each_kind_of_invalid_rule_map_is_named() {
    for (layers, expected) in [
        (&["Input_A"][..], &["no-input-regions", "no-output-regions"][..]),
        (&["Regions", "Output_A"], &["no-input-layer"]),
        (&["Regions", "RegionsInput", "Input_A"], &["regions-repeated"]),
        (&["Regions", "Input_A", "OutputGround"], &["no-underscore"]),
        (&["Regions", "Input_A", "Ouput_Ground"], &["unknown-layer"]),
    ] {
        let layers: Vec<_> = layers.iter().map(|&name| (name, "a")).collect();
        let error = RuleSet::from_maps([map(&layers)], Dialect::TileZed).unwrap_err();
        assert_eq!(codes(error.diagnostics()), expected);
        assert!(
            layers.len() < 3
                || expected == ["regions-repeated"]
                || error.to_string().contains("\"output_Ground\"?")
        );
    }
}
