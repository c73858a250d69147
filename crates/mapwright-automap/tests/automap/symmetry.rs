//! Mirrored and turned rules, and the plain rule maps that they expand to.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_automap::tmx::{Cell, Flips, LayerKind, Map, Object, Orientation, Shape, TilesetId};
use mapwright_automap::{Dialect, Matcher, Miss, Options, Rule, RuleSet, Stage, Transform};

use crate::codes;
use crate::scenario::Random;
use crate::sketch::{
    Sketch, applied, cell, map, objects, picture, run, tiled, tilezed, with_tilesets,
};

fn all_eight(rule_map: Map) -> Map {
    rule_map.with("Rotate", true).with("MirrorX", true)
}

/// Gives tiles counterparts, as in `('x', "MirrorX", 'y')`.
fn declaring(mut map: Map, counterparts: &[(char, &str, char)]) -> Map {
    let id = |symbol| cell(symbol).tile().unwrap().1;
    for &(tile, name, other) in counterparts {
        let tileset = map.tileset_mut(TilesetId::new(0).unwrap()).unwrap();
        tileset.tile_properties_mut(id(tile)).set(name, id(other) as i32);
    }
    map
}

fn cells(map: &Map, layer: &str) -> BTreeMap<(i32, i32), Cell> {
    let tiles = map.find_layer(layer).and_then(|layer| map[layer].tiles());
    tiles.into_iter().flat_map(|tiles| tiles.iter()).map(|(x, y, cell)| ((x, y), cell)).collect()
}

fn random_map(random: &mut Random, side: u32, symbols: &str) -> Map {
    let mut map = with_tilesets(Map::new((side, side), (16, 16)));
    let layer = map.add_layer(LayerKind::Tiles, "A");
    for (x, y) in map.extent().cells() {
        map.set_cell(layer, x, y, cell(random.pick(symbols.as_bytes()).into()));
    }
    map
}

/// The corners of every object, in order, from the middle of a map that is 21 cells across.
fn outlines(map: &Map, transform: Transform) -> Vec<Vec<(i32, i32)>> {
    let all = map.find_layer("O").into_iter().flat_map(|layer| map[layer].objects());
    let mut outlines: Vec<Vec<_>> = all
        .map(|object| {
            let (x, y) = object.position();
            let (width, height) = object.size();
            let points = match object.shape() {
                Shape::Polygon(points) => points,
                _ => vec![(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)],
            };
            let mut corners: Vec<_> = points
                .iter()
                .map(|(dx, dy)| transform.apply(((x + dx) as i32 - 168, (y + dy) as i32 - 168)))
                .collect();
            corners.sort_unstable();
            corners
        })
        .collect();
    outlines.sort();
    outlines
}

#[test]
fn turning_the_map_and_automapping_commute_where_outputs_do_not_collide() {
    let mut compared = 0;
    for seed in 0..40 {
        let random = &mut Random(seed);
        // Three different tiles that are not in a line: no two images have the same input.
        let input = random.pick(&["ab?/c??/???", "a?b/???/?c?", "?a?/??b/c_?", "ab?/?*c/???"]);
        let mut rule_map = map(&[("input_A", input), ("output_B", "???/???/???")]).with_object(
            "output_O",
            "box",
            [0.25, 0.5, 1.5, 0.25],
            &[],
        );
        let output = rule_map.find_layer("output_B").unwrap();
        let drawn = random.pick(&Transform::ALL).flip_cell(cell('x'));
        rule_map.set_cell(output, random.below(3), random.below(3), drawn);
        let mut wedge = Object::new(20.0, 6.0);
        wedge.set_shape(&Shape::Polygon(vec![(0.0, 0.0), (9.0, 2.0), (1.0, 5.0)]));
        rule_map.add_object(rule_map.find_layer("output_O").unwrap(), wedge);
        let rules = tiled([all_eight(rule_map)]);

        let sketch = random_map(random, 21, "abcdefgh..");
        let outcome = run(&rules, sketch.clone());
        if outcome.match_count() == 0 || outcome.match_count() != outcome.changes().cell_count() {
            continue;
        }
        compared += 1;
        let result = outcome.changes().after();
        for transform in Transform::ALL {
            let moved = |(x, y): (i32, i32)| {
                let (x, y) = transform.apply((x - 10, y - 10));
                (x + 10, y + 10)
            };
            let mut turned = sketch.clone();
            let layer = turned.find_layer("A").unwrap();
            for (x, y) in sketch.extent().cells() {
                let (to_x, to_y) = moved((x, y));
                turned.set_cell(layer, to_x, to_y, sketch.cell(layer, x, y));
            }
            let turned = applied(&rules, turned);
            let expected = cells(result, "B")
                .into_iter()
                .map(|(at, cell)| (moved(at), transform.flip_cell(cell)));
            assert_eq!(cells(&turned, "B"), expected.collect(), "seed {seed}, {transform}");
            assert_eq!(
                outlines(&turned, Transform::AsDrawn),
                outlines(result, transform),
                "seed {seed}, {transform}"
            );
        }
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn the_properties_generate_their_group() {
    let images = |properties: &[&str]| {
        let rule_map = map(&[("input_A", "ab/c."), ("output_B", "x./..")]);
        tiled([properties.iter().fold(rule_map, |map, name| map.with(name, true))]).rule_maps()[0]
            .images(0)
    };
    use Transform::*;
    assert_eq!(images(&[]), [AsDrawn]);
    assert_eq!(images(&["MirrorY"]), [AsDrawn, MirrorY]);
    assert_eq!(images(&["MirrorX", "MirrorY"]), [AsDrawn, MirrorX, MirrorY, HalfTurn]);
    assert_eq!(images(&["Rotate"]), [AsDrawn, HalfTurn, Clockwise, Anticlockwise]);
    assert_eq!(images(&["Rotate", "MirrorY"]), Transform::ALL);
}

#[test]
fn equal_inputs_become_equally_likely_outputs_and_keep_their_probability() {
    let flower =
        map(&[("input_A", "a"), ("output_B", "x")]).with("Rotate", true).with("Probability", 0.4);
    let rules = tiled([flower]);
    let expanded =
        RuleSet::from_maps(rules.expand().unwrap().rule_maps().to_vec(), Dialect::Tiled).unwrap();
    for rules in [rules, expanded] {
        let meadow = applied(&rules, random_map(&mut Random(1), 100, "a"));
        let mut counts = BTreeMap::<_, i32>::new();
        for cell in cells(&meadow, "B").into_values() {
            *counts.entry(cell).or_default() += 1;
        }
        assert_eq!(counts.len(), 4);
        // Four standard deviations of 10,000 draws at 0.1.
        assert!(counts.values().all(|count| (count - 1000).abs() < 120), "{counts:?}");
    }
}

#[test]
fn equal_images_count_once() {
    let plain = declaring(
        map(&[("input_A", "a"), ("output_B", "x")]),
        &[('x', "Rotate", 'x'), ('x', "MirrorX", 'x')],
    );
    let rules = tiled([all_eight(plain)]);
    assert_eq!(rules.rule_maps()[0].images(0), [Transform::AsDrawn]);
    assert_eq!(run(&rules, map(&[("A", "aa")])).match_count(), 2);
}

#[test]
fn counterparts_are_followed_in_any_order_and_direction() {
    let coast = map(&[("input_A", "b/a"), ("output_B", "./n")]).with("Rotate", true);
    let lake = || map(&[("A", ".a./aba/.a.")]);
    let chain = declaring(
        coast.clone(),
        &[('w', "Rotate", 'n'), ('n', "Rotate", 'e'), ('e', "Rotate", 's')],
    );
    let result = applied(&tiled([chain]), lake());
    assert_eq!(picture(&result, "B"), ".s./e.w/.n.");
    assert!(cells(&result, "B").values().all(|cell| cell.flips() == Flips::NONE));

    let unturned = applied(&tiled([coast.with_on("output_B", "TurnTiles", false)]), lake());
    assert!(cells(&unturned, "B").values().all(|&tile| tile == cell('n')));
    assert!(unturned[unturned.find_layer("B").unwrap()].properties().is_empty());
}

#[test]
fn without_symmetry_turn_tiles_is_a_property_like_any_other() {
    let rule_map =
        map(&[("input_A", "a"), ("output_B", "x")]).with_on("output_B", "TurnTiles", true);
    let result = applied(
        &tiled([declaring(rule_map, &[('x', "Rotate", 'y'), ('y', "Rotate", 'y')])]),
        map(&[("A", "a")]),
    );
    assert!(result[result.find_layer("B").unwrap()].properties().get("TurnTiles").is_some());
}

#[test]
fn faulty_counterparts_are_errors_that_name_the_tile() {
    let rule_map = || map(&[("input_A", "ab"), ("output_B", "c.")]).with("MirrorX", true);
    let mut astray = rule_map();
    astray
        .tileset_mut(TilesetId::new(0).unwrap())
        .unwrap()
        .tile_properties_mut(2)
        .set("MirrorX", 99);
    let cycle =
        declaring(rule_map(), &[('c', "Rotate", 'd'), ('d', "Rotate", 'e'), ('e', "Rotate", 'c')]);
    let unpaired = declaring(rule_map(), &[('c', "MirrorX", 'd'), ('d', "MirrorX", 'e')]);
    for (rule_map, words) in
        [(astray, "names no tile"), (cycle, "contradict"), (unpaired, "contradict")]
    {
        let error = RuleSet::from_maps([rule_map], Dialect::Tiled).unwrap_err();
        let message = error.primary().message();
        assert!(message.contains("tile 2 of") && message.contains(words), "{error}");
    }
}

#[test]
fn misspelt_properties_get_a_guess() {
    let rule_map = || map(&[("input_A", "ab"), ("output_B", "x.")]);
    let table = [
        (rule_map().with("MirorX", true), "MirrorX"),
        (rule_map().with("NoiseScal", 4), "NoiseScale"),
        (rule_map().with("Rotate", true).with_on("output_B", "TurnTile", false), "TurnTiles"),
        (declaring(rule_map().with("Rotate", true), &[('x', "Rotat", 'y')]), "Rotate"),
    ];
    for (rule_map, meant) in table {
        assert_eq!(
            tiled([rule_map]).warnings()[0].help(),
            Some(&*format!("did you mean {meant}?"))
        );
    }
}

#[test]
fn images_share_their_claims_and_swap_their_steps() {
    let bridge = map(&[("input_A", "ab"), ("output_B", ".x")])
        .with("MirrorX", true)
        .with("NoOverlappingOutput", true);
    let rules = tiled([bridge]);
    for matcher in [Matcher::Fast, Matcher::Plain] {
        let outcome =
            rules.apply(&mut map(&[("A", "aba")]), &Options::default().matcher(matcher)).unwrap();
        assert_eq!(outcome.match_count(), 1);
    }
    assert_eq!(codes(rules.expand().unwrap().warnings()), ["not-in-tiled"]);

    let posts =
        map(&[("input_A", "a/b"), ("output_B", "x/.")]).with("Rotate", true).with("ModX", 2);
    assert_eq!(picture(&applied(&tiled([posts]), map(&[("A", "ab/ab/ab")])), "B"), "x./../x.");
}

#[test]
fn tilezed_rules_turn_with_their_objects_but_get_no_flips() {
    let rule_map = map(&[("Regions", "aa"), ("Input_A", "ab"), ("Output_B", ".x")])
        .with_object("Input_O", "key", [0.0, 0.0, 0.5, 1.0], &[])
        .with("MirrorX", "yes");
    let target = map(&[("A", "baba")]).with_object("O", "key", [1.5, 0.0, 0.5, 1.0], &[]);
    assert_eq!(cells(&applied(&tilezed([rule_map]), target), "B"), [((0, 0), cell('x'))].into());
}

#[test]
fn a_tile_object_is_turned_about_its_middle() {
    let mut rule_map = map(&[("input_A", "ab")]).with("Rotate", true);
    let layer = rule_map.add_layer(LayerKind::Objects, "output_O");
    let mut sign = Object::new(16.0, 16.0);
    sign.set_size(16.0, 16.0);
    sign.set_cell(cell('x'));
    rule_map.add_object(layer, sign);
    let result = applied(&tiled([rule_map]), map(&[("A", "a/b")]));
    // It stands on its bottom left corner, which a quarter turn makes the top left one.
    assert_eq!(objects(&result, "O"), [" 0,1"]);
    let placed = &result[result.find_layer("O").unwrap()].objects()[0];
    assert_eq!((placed.rotation(), placed.cell()), (90.0, cell('x')));
}

#[test]
fn explanations_name_the_image_and_the_drawn_cell() {
    let rules = tiled([map(&[("input_A", "..ab"), ("output_B", "..x.")]).with("Rotate", true)]);
    let explain =
        |picture| rules.explain(&map(&[("A", picture)]), 0, 0, &Options::default()).unwrap();
    let written = explain("a/b");
    assert_eq!(written.writes()[0].image, Transform::Clockwise);
    assert!(written.to_string().contains("(turned clockwise)"), "{written}");
    let missed = explain("a/c");
    let miss = &missed.near_misses()[0];
    assert_eq!(miss.image, Transform::Clockwise);
    assert!(matches!(miss.why, Miss::Tile { cell: (0, 1), rule_cell: (3, 0), .. }), "{miss:?}");
}

#[test]
fn staggered_maps_are_refused() {
    let staggered = |mut map: Map| {
        map.set_orientation(Orientation::Hexagonal);
        map
    };
    let rule_map = map(&[("input_A", "ab"), ("output_B", "x.")]).with("MirrorX", true);
    let error = RuleSet::from_maps([staggered(rule_map.clone())], Dialect::Tiled).unwrap_err();
    assert_eq!(error.code(), "unsupported-layout");
    let error = tiled([rule_map])
        .apply(&mut staggered(map(&[("A", "ab")])), &Options::default())
        .unwrap_err();
    assert_eq!(error.code(), "unsupported-layout");
}

#[test]
fn a_rust_rule_turns_as_a_drawn_one_does() {
    let drawn =
        declaring(map(&[("input_A", "ab/c?"), ("output_B", "x./.y")]), &[('x', "MirrorX", 'z')]);
    let letters = TilesetId::new(0).unwrap();
    let built = Rule::new()
        .when("A", (0, 0), cell('a'))
        .when("A", (1, 0), cell('b'))
        .when("A", (0, 1), cell('c'))
        .put("B", (0, 0), cell('x'))
        .put("B", (1, 1), cell('y'))
        .rotate(true)
        .mirror_y(true)
        .counterparts(letters, &drawn[letters]);
    let built = RuleSet::from_stages([Stage::new("").rule(built)]).unwrap();
    let target = random_map(&mut Random(2), 30, "abc");
    let expected = cells(&applied(&tiled([all_eight(drawn)]), target.clone()), "B");
    assert!(expected.len() > 100);
    assert_eq!(cells(&applied(&built, target), "B"), expected);
}

#[test]
fn expanded_rule_maps_give_the_same_results() {
    let mut compared = 0;
    for seed in 0..60 {
        let random = &mut Random(seed);
        let mut sketch = |symbols: &str| {
            let mut row = || {
                (0..7)
                    .map(|x| if x == 3 { '.' } else { random.pick(symbols.as_bytes()).into() })
                    .collect::<String>()
            };
            format!("{}/{}", row(), row())
        };
        let layers = [
            ("input_A", sketch("aab??*~")),
            ("input_A", sketch("b_....")),
            ("inputnot_A", sketch("c.....")),
            ("output_B", sketch("xy_..")),
            ("output_A", sketch("a.......")),
            ("regions", sketch("a")),
        ];
        let layers: Vec<_> = layers.iter().map(|(name, picture)| (*name, &**picture)).collect();
        let is_legacy = random.percent(30);
        let mut rule_map = map(&layers[..5 + usize::from(is_legacy)])
            .with_on("output_B", "depth", 3)
            .with_object("output_O", "lamp", [0.25, 0.25, 0.5, 1.0], &[]);
        for name in ["MirrorX", "MirrorY", "Rotate", "MatchInOrder", "OverflowBorder"] {
            rule_map = rule_map.with(name, random.percent(50));
        }
        let rules = tiled([rule_map.with("ModX", 1 + random.below(2))]);
        let plain =
            RuleSet::from_maps(rules.expand().unwrap().rule_maps().to_vec(), Dialect::Tiled)
                .unwrap();
        let target = random_map(random, 21, "aabc.");
        let result = |rules: &RuleSet, seed| {
            let mut map = target.clone();
            rules.apply(&mut map, &Options::default().seed(seed)).unwrap();
            let properties =
                map.find_layer("B").map(|layer| map[layer].properties().iter().count());
            (cells(&map, "A"), cells(&map, "B"), outlines(&map, Transform::AsDrawn), properties)
        };
        let expected = result(&rules, 0);
        // Equal inputs make a rule random, and then only the odds are the same.
        if (1..4).all(|seed| result(&rules, seed) == expected) {
            compared += usize::from(!expected.1.is_empty());
            assert_eq!(result(&plain, 0), expected, "seed {seed}");
            assert_eq!(plain.rule_maps()[0].images(0), [Transform::AsDrawn]);
        }
    }
    assert!(compared >= 20, "{compared}");
}

#[test]
fn the_islands_15_turned_rules_give_the_coast_of_its_47_plain_ones() {
    let [turned, plain] = ["samples/island", "tests/released/island"].map(|folder| {
        let rules = RuleSet::open(format!("{folder}/rules/coast.tmx")).unwrap();
        let mut map = Map::open(format!("{folder}/island.tmx")).unwrap();
        let (layer, sketch) =
            (map.find_layer("Sketch").unwrap(), map.find_tileset("sketch").unwrap());
        let mut results = Vec::new();
        for seed in 0..6 {
            let random = &mut Random(seed);
            for (x, y) in map.extent().cells() {
                map.set_cell(layer, x, y, Cell::new(sketch, random.pick(&[0, 1, 1, 2])));
            }
            results.push(cells(&applied(&rules, map.clone()), "Ground"));
        }
        (rules.rule_maps()[0].rules().len(), results)
    });
    assert_eq!((turned.0, plain.0), (15, 47));
    assert_eq!(turned.1, plain.1);
    assert_eq!(BTreeSet::from_iter(plain.1.iter().flat_map(BTreeMap::values)).len(), 47);
}

#[test]
fn a_rule_with_a_vast_object_is_not_drawn_out() {
    let rule_map = map(&[("regions", "aa"), ("input_A", "ab")])
        .with_object("output_O", "sky", [0.0, 0.0, 1e8, 1e8], &[])
        .with("Rotate", true);
    assert_eq!(tiled([rule_map]).expand().unwrap_err().code(), "cannot-expand");
}
