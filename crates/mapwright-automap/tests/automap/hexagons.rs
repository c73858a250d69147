//! Rules that keep their shape on staggered and hexagonal maps.

use std::collections::BTreeSet;

use mapwright_automap::tmx::{LayerKind, Map, Object, Orientation};
use mapwright_automap::{Dialect, Miss, Options, Rule, RuleSet, Stage, StaggerAxis};

use crate::codes;
use crate::seams::assert_seamless;
use crate::sketch::{Sketch, applied, cell, map, picture, run, tiled, with_tilesets};

fn hexagonal(mut map: Map, axis: &str, index: &str) -> Map {
    map.set_orientation(Orientation::Hexagonal);
    for (name, value) in [("staggeraxis", axis), ("staggerindex", index), ("hexsidelength", "8")] {
        map.set_attribute(name, Some(value)).unwrap();
    }
    map
}

/// Where the tiles of `B` and the objects of `O` are on the screen, from the cell (`x`, `y`).
fn shape(map: &Map, prefix: &str, (x, y): (i32, i32)) -> BTreeSet<(i64, i64)> {
    let projection = map.projection();
    let layer = |name| &map[map.find_layer(&format!("{prefix}{name}")).unwrap()];
    let tiles = layer("B").tiles().unwrap().iter().map(|(x, y, _)| projection.cell_origin(x, y));
    let (left, top) = projection.cell_origin(x, y);
    let points = tiles.chain(layer("O").objects().iter().map(Object::position));
    points.map(|(x, y)| ((x - left) as i64, (y - top) as i64)).collect()
}

#[test]
fn output_has_the_drawn_shape_on_every_line_of_every_layout() {
    for (axis, drawn_index, index) in
        [("y", "odd", "odd"), ("y", "even", "odd"), ("x", "even", "even"), ("x", "odd", "even")]
    {
        let rule_map = map(&[("input_A", "..../.a../...."), ("output_B", "xx../x.xx/.xx.")])
            .with_object("output_O", "", [1.0, 1.0, 2.0, 1.5], &[])
            .with("KeepShape", true);
        let rule_map = hexagonal(rule_map, axis, drawn_index);
        let expected = shape(&rule_map, "output_", (1, 1));
        let rules = tiled([rule_map]);
        assert_eq!(rules.warnings(), []);
        let mut sets = vec![rules];
        if drawn_index == index {
            sets.push(
                RuleSet::from_maps(sets[0].expand().unwrap().rule_maps().to_vec(), Dialect::Tiled)
                    .unwrap(),
            );
        }
        for (number, rules) in sets.iter().enumerate() {
            for (x, y) in [(4, 4), (5, 4), (4, 5), (5, 5)] {
                let mut target =
                    hexagonal(with_tilesets(Map::new((10, 10), (16, 16))), axis, index);
                let layer = target.add_layer(LayerKind::Tiles, "A");
                target.set_cell(layer, x, y, cell('a'));
                let found = shape(&applied(rules, target), "", (x, y));
                assert_eq!(
                    found, expected,
                    "set {number}: {axis} {drawn_index} {index} at {x},{y}"
                );
            }
        }
    }
}

#[test]
fn input_keeps_its_shape_in_drawn_and_in_built_rules() {
    // The neighbour below and to the right.
    let drawn = hexagonal(
        map(&[("input_A", "a/b"), ("output_B", "x/.")]).with("KeepShape", true),
        "y",
        "odd",
    );
    let built = Rule::new()
        .when("A", (0, 0), cell('a'))
        .when("A", (0, 1), cell('b'))
        .put("B", (0, 0), cell('x'))
        .keep_shape(StaggerAxis::Y);
    let target = || hexagonal(map(&[("A", "a.a./b.ab/...b/a.../.b..")]), "y", "odd");
    let drawn = tiled([drawn]);
    for rules in [&drawn, &RuleSet::from_stages([Stage::new("").rule(built)]).unwrap()] {
        let outcome = run(rules, target());
        assert_eq!(picture(outcome.changes().after(), "B"), "x.../..x./..../x.../....");
        assert_eq!(outcome.warnings(), []);
    }
    let explanation = drawn.explain(&target(), 0, 1, &Options::default()).unwrap();
    assert!(matches!(
        explanation.near_misses()[0].why,
        Miss::Tile { cell: (0, 1), rule_cell: (0, 0), .. }
    ));
    let across = &mut hexagonal(target(), "x", "odd");
    assert_eq!(drawn.apply(across, &Options::default()).unwrap_err().code(), "unsupported-layout");
}

#[test]
fn a_rule_with_two_shapes_gets_a_warning() {
    let tall = || map(&[("input_A", "a/b"), ("output_B", "x/.")]);
    assert_eq!(codes(tiled([hexagonal(tall(), "y", "odd")]).warnings()), ["shape-changes"]);
    assert_eq!(tiled([hexagonal(tall().with("ModY", 2), "y", "odd")]).warnings(), []);
    assert_eq!(tiled([hexagonal(tall(), "x", "odd")]).warnings(), []);
    let target = hexagonal(map(&[("A", "a/b")]), "y", "odd");
    assert_eq!(codes(run(&tiled([tall()]), target).warnings()), ["shape-changes"]);
    assert_eq!(codes(tiled([tall().with("KeepShape", true)]).warnings()), ["invalid-property"]);
}

#[test]
fn a_kept_shape_is_the_same_in_windows_and_exact_edits() {
    for (axis, index) in [("y", "odd"), ("x", "even")] {
        let drawn = map(&[("input_A", "ab/a."), ("output_B", "x./yz")]).with("KeepShape", true);
        let blank = hexagonal(with_tilesets(Map::new((20, 20), (16, 16))), axis, index);
        let rules = tiled([hexagonal(drawn, axis, index)]);
        assert_seamless(&rules, blank, &[cell('a'), cell('a'), cell('b')]);
    }
}
