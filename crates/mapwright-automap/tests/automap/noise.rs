//! Rules that apply in smooth patches.

use std::collections::BTreeSet;
use std::ops::Range;

use mapwright_automap::tmx::{LayerKind, Map};
use mapwright_automap::{Matcher, Miss, Options, Rule, RuleSet, Stage};

use crate::codes;
use crate::sketch::{Sketch, cell, map, tiled, tilezed, with_tilesets};

fn meadow(side: u32) -> Map {
    let mut map = with_tilesets(Map::new((side, side), (16, 16)));
    let layer = map.add_layer(LayerKind::Tiles, "A");
    let all = map.extent();
    map.tiles_mut(layer).unwrap().fill(all, cell('a'));
    map
}

fn built(scale: f64, range: Range<f64>, seed: i32) -> RuleSet {
    let rule = Rule::new().when("A", (0, 0), cell('a')).put("B", (0, 0), cell('x'));
    RuleSet::from_stages([Stage::new("").rule(rule.noise(scale, range).noise_seed(seed))]).unwrap()
}

fn covered(rules: &RuleSet, side: u32, options: &Options) -> BTreeSet<(i32, i32)> {
    let outcome = rules.apply(&mut meadow(side), options).unwrap();
    outcome.changes().cells().map(|change| (change.x, change.y)).collect()
}

#[test]
fn a_range_covers_its_share_of_the_map() {
    for (seed, range) in (0..).zip([0.0..0.05, 0.0..0.3, 0.3..0.5, 0.45..0.55, 0.2..1.0, 0.9..1.0])
    {
        let share = covered(&built(3.0, range.clone(), seed), 200, &Options::default()).len()
            as f64
            / 40_000.0;
        assert!((share - (range.end - range.start)).abs() < 0.02, "{range:?} covers {share}");
    }
}

#[test]
fn patches_are_as_large_as_the_scale_says() {
    let mean_run = |scale| {
        let cells = covered(&built(scale, 0.0..0.5, 0), 160, &Options::default());
        cells.len() as f64
            / cells.iter().filter(|&&(x, y)| !cells.contains(&(x - 1, y))).count() as f64
    };
    for scale in [4.0, 12.0] {
        assert!(
            (0.7 * scale..2.0 * scale).contains(&mean_run(scale)),
            "{scale}: {}",
            mean_run(scale)
        );
    }
}

#[test]
fn rules_with_one_scale_and_seed_share_their_field() {
    let options = Options::default().seed(3);
    let low = covered(&built(6.0, 0.0..0.4, 1), 40, &options);
    let drawn = |layers: &[(&str, &str)]| {
        map(layers).with("NoiseScale", 6).with("NoiseMin", 0.4).with("NoiseSeed", 1)
    };
    let tiled = tiled([drawn(&[("input_A", "a"), ("output_B", "y")])]);
    let high = covered(&tiled, 40, &options);
    assert!(low.is_disjoint(&high) && low.len() + high.len() == 1600);
    assert_eq!(covered(&tiled, 40, &options.clone().matcher(Matcher::Plain)), high);
    let tilezed = tilezed([drawn(&[("Regions", "a"), ("Input_A", "a"), ("Output_B", "y")])]);
    assert_eq!(covered(&tilezed, 40, &options), high);
    assert_ne!(covered(&built(6.0, 0.0..0.4, 2), 40, &options), low);
    assert_ne!(covered(&built(6.0, 0.0..0.4, 1), 40, &options.clone().seed(4)), low);

    let &(x, y) = low.first().unwrap();
    assert_eq!(
        tiled.explain(&meadow(40), x, y, &options).unwrap().near_misses()[0].why,
        Miss::Noise
    );
}

#[test]
fn noise_follows_world_positions() {
    let rules = built(5.0, 0.0..0.5, 0);
    let whole = covered(&rules, 40, &Options::default().origin(-20, -20));
    let quarter =
        whole.iter().filter(|&&(x, y)| x >= 20 && y >= 20).map(|&(x, y)| (x - 20, y - 20));
    assert_eq!(covered(&rules, 20, &Options::default()), quarter.collect());
}

#[test]
fn settings_that_cannot_work_are_told() {
    let rule_map = || map(&[("input_A", "a"), ("output_B", "x")]);
    assert_eq!(codes(tiled([rule_map().with("NoiseScale", 0)]).warnings()), ["invalid-property"]);
    assert_eq!(codes(tiled([rule_map().with("NoiseMin", 30)]).warnings()), ["never-matches"]);
    let rule = Rule::new().when("A", (0, 0), cell('a')).noise(f64::NAN, 0.0..0.5);
    assert_eq!(
        RuleSet::from_stages([Stage::new("").rule(rule)]).unwrap_err().code(),
        "invalid-rule"
    );
}
