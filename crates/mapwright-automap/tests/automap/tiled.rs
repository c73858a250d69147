//! Tiled's reading of rule maps.

use mapwright_automap::Options;
use mapwright_automap::tmx::{Flips, LayerKind, Map, Rect, Tileset, Value};

use crate::sketch::{Sketch, applied, cell, map, objects, picture, run, tiled, with_tilesets};

/// Where a rule with these one-cell inputs matches on `a`, `b`, `c` and an empty cell.
fn accepted(inputs: &[(&str, &str)]) -> String {
    let rules = tiled([map(&[inputs, &[("output_B", "x")]].concat())]);
    picture(&applied(&rules, map(&[("A", "abc."), ("B", "....")])), "B")
}

#[test]
fn special_tiles_and_inputnot_shape_what_a_cell_accepts() {
    assert_eq!(accepted(&[("input_A", "a"), ("input_A", "b")]), "xx..");
    assert_eq!(accepted(&[("inputnot_A", "a")]), ".xxx");
    assert_eq!(accepted(&[("input_A", "*")]), "xxx.");
    assert_eq!(accepted(&[("input_A", "_")]), "...x");
    assert_eq!(accepted(&[("input_A", "?")]), "xxxx");
    assert_eq!(accepted(&[("input_A", "a"), ("input_A", "!")]), ".xxx");
    assert_eq!(accepted(&[("input_A", "a"), ("input_A", "*")]), "x...");
    assert_eq!(accepted(&[("input1_A", "a"), ("input2_A", "c")]), "x.x.");
    assert_eq!(accepted(&[("input_Absent", "_")]), "xxxx");
}

#[test]
fn other_is_whatever_the_rule_does_not_use() {
    let rules = tiled([map(&[("input_A", "a~"), ("output_B", ".x")])]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "aaba.")])), "B"), "..x.x");
}

#[test]
fn flips_count_unless_the_layer_ignores_them() {
    let mut target = map(&[("A", "aa")]);
    target.set_cell(target.find_layer("A").unwrap(), 1, 0, cell('a').with_flips(Flips::HORIZONTAL));
    let rule_map = map(&[("input_A", "a"), ("output_B", "x")]);
    assert_eq!(picture(&applied(&tiled([rule_map.clone()]), target.clone()), "B"), "x.");
    assert_eq!(
        picture(
            &applied(&tiled([rule_map.with_on("input_A", "IgnoreHorizontalFlip", true)]), target),
            "B"
        ),
        "xx"
    );
}

#[test]
fn a_rule_sees_its_own_writes_only_in_order() {
    let spread = map(&[("input_A", "ab"), ("output_A", ".a")]);
    assert_eq!(picture(&applied(&tiled([spread.clone()]), map(&[("A", "abbb")])), "A"), "aabb");
    assert_eq!(
        picture(&applied(&tiled([spread.with("MatchInOrder", true)]), map(&[("A", "abbb")])), "A"),
        "aaaa"
    );
}

#[test]
fn each_border_shows_something_else_outside_the_map() {
    let matches = |left: &str, property: &str| {
        let rules = tiled([
            map(&[("input_A", &format!("{left}a")), ("output_B", ".x")]).with(property, true)
        ]);
        run(&rules, map(&[("A", "acb")])).changes().cell_count()
    };
    for (property, expected) in [
        ("Disabled", [0; 3]),
        ("MatchOutsideMap", [1, 0, 0]),
        ("OverflowBorder", [0, 1, 0]),
        ("WrapBorder", [0, 0, 1]),
    ] {
        assert_eq!(["_", "a", "b"].map(|left| matches(left, property)), expected, "{property}");
    }
}

#[test]
fn a_rectangle_sets_options_for_the_rules_that_it_covers() {
    let options = [("ModX", 2.into()), ("OffsetX", 1.into())];
    let rule_map = map(&[("input_A", "a.a"), ("output_B", "x.y")]).with_object(
        "rule_options",
        "",
        [2.0, 0.0, 1.0, 1.0],
        &options,
    );
    assert_eq!(picture(&applied(&tiled([rule_map]), map(&[("A", "aaaaa")])), "B"), "xyxyx");
}

#[test]
fn outputs_of_one_rule_can_be_kept_apart() {
    let rules =
        tiled([map(&[("input_A", "aa"), ("output_B", "xy")]).with("NoOverlappingOutput", true)]);
    assert_eq!(picture(&applied(&rules, map(&[("A", "aaaaa/.aaaa")])), "B"), "xyxy./.xyxy");
}

#[test]
fn delete_tiles_clears_outputs_under_the_inputs() {
    let rule_map = map(&[("input_A", "a"), ("output_B", "x")]).with_object(
        "output_O",
        "new",
        [0.0, 0.0, 1.0, 1.0],
        &[],
    );
    let target =
        map(&[("A", "ab."), ("B", "zzz")]).with_object("O", "gone", [1.0, 0.0, 1.0, 1.0], &[]);
    let result = applied(
        &tiled([rule_map.with("DeleteTiles", true)]),
        target.with_object("O", "kept", [2.0, 0.0, 1.0, 1.0], &[]),
    );
    assert_eq!(
        (picture(&result, "B"), objects(&result, "O")),
        ("x.z".to_owned(), vec!["kept 2,0".to_owned(), "new 0,0".to_owned()])
    );
}

#[test]
fn copies_of_objects_refer_to_each_other() {
    let rule_map = map(&[("input_A", "a")])
        .with_object("output_O", "lever", [0.0, 0.0, 0.5, 0.5], &[("opens", Value::Object(2))])
        .with_object("output_O", "door", [0.5, 0.5, 0.5, 0.5], &[]);
    let result = applied(&tiled([rule_map]), map(&[("A", "a.a")]));
    assert_eq!(objects(&result, "O"), ["lever 0,0", "door 0.5,0.5", "lever 2,0", "door 2.5,0.5"]);
    let copies = result[result.find_layer("O").unwrap()].objects();
    assert_eq!(copies[2].properties().get("opens"), copies[3].file_id().map(Value::Object));
}

#[test]
fn layers_and_tilesets_are_added_only_if_the_result_uses_them() {
    let mut rule_map = map(&[("input_A", "a.b"), ("output_Used", "..."), ("output_Unused", "...")]);
    for (name, x) in [("Unused", 2), ("Used", 0)] {
        let tileset = rule_map.add_tileset(&Tileset::new(name, (16, 16), name, (16, 16))).unwrap();
        let layer = rule_map.find_layer(&format!("output_{name}")).unwrap();
        rule_map.set_cell(layer, x, 0, mapwright_automap::tmx::Cell::new(tileset, 0));
    }
    let result =
        applied(&tiled([rule_map.with_on("output_Used", "solid", true)]), map(&[("A", "a")]));
    let result = Map::parse(String::from_utf8(result.to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(result.layers().map(|layer| layer.name()).collect::<Vec<_>>(), ["A", "Used"]);
    assert_eq!(
        result.tilesets().map(|(_, one)| one.name()).collect::<Vec<_>>(),
        ["letters", "AutoMap Rules", "Used"]
    );
    let used = result.find_layer("Used").unwrap();
    assert_eq!(
        result.cell(used, 0, 0).tile(),
        result.find_tileset("Used").map(|tileset| (tileset, 0))
    );
    assert_eq!(result[used].properties().get("solid"), Some(true.into()));
}

#[test]
fn a_region_lets_output_out_and_a_selection_does_not() {
    let rules = tiled([map(&[("input_A", "a?"), ("output_B", "xy")])]);
    for (selection, expected) in [(false, "xxy.."), (true, ".x...")] {
        let mut target = map(&[("A", "aaaaa"), ("B", ".....")]);
        rules
            .apply(
                &mut target,
                &Options::default().region(Rect::new(1, 0, 1, 1)).selection(selection),
            )
            .unwrap();
        assert_eq!(picture(&target, "B"), expected);
    }
}

#[test]
fn an_edit_runs_only_the_rule_maps_that_follow_from_it() {
    let stage = |from: &str, to: &str| {
        map(&[(&format!("input_{from}"), "a"), (&format!("output_{to}"), "a")])
    };
    let rules = tiled([stage("A", "B"), stage("B", "C"), stage("Z", "D")]);
    let mut target = map(&[("A", "a"), ("Z", "a")]);
    rules.apply(&mut target, &Options::default().edited("A")).unwrap();
    assert_eq!(target.layers().map(|layer| layer.name()).collect::<Vec<_>>(), ["A", "Z", "B", "C"]);
}

fn far_apart() -> Map {
    let mut target = with_tilesets(Map::infinite((16, 16)));
    let layer = target.add_layer(LayerKind::Tiles, "A");
    for at in [-1_000_000, 1_000_000] {
        target.set_cell(layer, at, at, cell('a'));
    }
    target
}

#[test]
fn the_space_between_far_apart_chunks_is_skipped() {
    let rule_map = map(&[("input_A", "_a"), ("output_A", "x.")]);
    for rule_map in [rule_map.clone(), rule_map.with("MatchInOrder", true)] {
        let outcome = run(&tiled([rule_map.clone(), rule_map]), far_apart());
        let cells: Vec<_> = outcome.changes().cells().map(|change| (change.x, change.y)).collect();
        assert_eq!(cells, [(-1_000_001, -1_000_000), (999_999, 1_000_000)]);
    }
}

#[test]
fn a_rule_that_would_fill_that_space_meets_the_limit() {
    let fills = map(&[("input_A", "_"), ("output_B", "x")]);
    let mut target = far_apart();
    assert_eq!(tiled([fills]).apply(&mut target, &Options::default()).unwrap_err().code(), "limit");
    assert_eq!(target.to_bytes().unwrap(), far_apart().to_bytes().unwrap());
}
