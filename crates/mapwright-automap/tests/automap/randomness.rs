//! Random choices have the editors' odds, and stay put.

use mapwright_automap::tmx::{Map, Rect};
use mapwright_automap::{Options, RuleSet};

use crate::sketch::{Sketch, applied, cell, map, picture, tiled, tilezed};

fn field(width: usize, height: usize) -> Map {
    map(&[("A", &vec!["a".repeat(width); height].join("/"))])
}

/// The shares of 40,000 cells are within four standard deviations.
#[track_caller]
fn assert_shares(rules: &RuleSet, layer: &str, shares: &[(char, f64)]) {
    let result = picture(&applied(rules, field(200, 200)), layer);
    for &(symbol, share) in shares {
        let found = result.matches(symbol).count() as f64 / 40_000.0;
        assert!(
            (found - share).abs() <= 4.0 * (share * (1.0 - share) / 40_000.0).sqrt(),
            "{symbol}: {found}"
        );
    }
}

fn three_outputs(more: &[(&str, &str)]) -> Map {
    map(&[&[("input_A", "a"), ("output1_A", "x"), ("output2_A", "y"), ("output3_A", ".")], more]
        .concat())
}

#[test]
fn indexes_are_drawn_by_weight_and_a_blank_one_never() {
    assert_shares(
        &tiled([three_outputs(&[]).with_on("output1_A", "Probability", 3)]),
        "A",
        &[('x', 0.75), ('y', 0.25)],
    );
}

#[test]
fn legacy_rule_maps_draw_blank_indexes_too() {
    let rules = tiled([three_outputs(&[("regions", "a")]).with_on("output1_A", "Probability", 2)]);
    assert_shares(&rules, "A", &[('x', 0.5), ('y', 0.25), ('a', 0.25)]);
}

#[test]
fn tilezed_draws_every_index_equally() {
    let third = 1.0 / 3.0;
    assert_shares(
        &tilezed([three_outputs(&[("regions", "a")])]),
        "A",
        &[('x', third), ('y', third), ('a', third)],
    );
}

#[test]
fn the_empty_index_goes_with_every_draw() {
    let rules = tiled([three_outputs(&[("output_B", "z")]).with_on("output1_A", "Probability", 3)]);
    assert_shares(&rules, "B", &[('z', 1.0)]);
    assert_shares(&rules, "A", &[('x', 0.75), ('y', 0.25)]);
}

#[test]
fn probability_is_the_chance_of_each_position_and_rules_draw_independently() {
    let chance = |rule_map: Map, x, chance: f64| {
        rule_map.with_object(
            "rule_options",
            "",
            [x, 0.0, 1.0, 1.0],
            &[("Probability", chance.into())],
        )
    };
    assert_shares(
        &tiled([chance(map(&[("input_A", "a"), ("output_A", "x")]), 0.0, 0.3)]),
        "A",
        &[('x', 0.3)],
    );
    let layered =
        chance(chance(map(&[("input_A", "a.a.a"), ("output_B", "x.y.z")]), 2.0, 0.25), 4.0, 0.1);
    assert_shares(&tiled([layered]), "B", &[('z', 0.1), ('y', 0.225), ('x', 0.675)]);
    let twice = map(&[("input_A", "a.a"), ("output_B", "x.x")]).with("Probability", 0.5);
    assert_shares(&tiled([twice]), "B", &[('x', 0.75)]);
}

fn drawn(rules: &RuleSet, mut target: Map, options: &Options) -> String {
    rules.apply(&mut target, options).unwrap();
    picture(&target, "B")
}

fn coin(input: &str, heads: &str, tails: &str) -> RuleSet {
    tiled([map(&[("input_A", input), ("output1_B", heads), ("output2_B", tails)])])
}

#[test]
fn only_the_seed_and_if_asked_the_file_name_reshuffle() {
    let (rules, options) = (coin("a", "x", "y"), Options::default());
    let usual = drawn(&rules, field(64, 1), &options);
    assert_eq!(drawn(&coin("b.a", "z.x", "..y"), field(64, 1), &options), usual, "another rule");
    let mut repainted = field(64, 1);
    repainted.set_cell(repainted.find_layer("A").unwrap(), 0, 0, cell('b'));
    assert_eq!(drawn(&rules, repainted, &options)[1..], usual[1..], "another corner");
    assert_eq!(
        drawn(&rules, field(64, 1), &options.clone().region(Rect::new(32, 0, 32, 1)))[32..],
        usual[32..],
        "a region"
    );
    assert_eq!(
        drawn(&rules, field(32, 1), &options.clone().origin(32, 0)),
        usual[32..],
        "a tile of the world"
    );

    let mut named = field(64, 1);
    named.set_path("other.tmx");
    assert_eq!(drawn(&rules, named.clone(), &options), usual);
    assert_ne!(drawn(&rules, named, &options.clone().vary_by_file_name(true)), usual);
    assert_ne!(drawn(&rules, field(64, 1), &options.seed(1)), usual);
}
