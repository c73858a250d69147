//! The fast matcher gives what the plain one does, on any number of threads.

use mapwright_automap::tmx::{LayerKind, Map, Rect};
use mapwright_automap::{Dialect, Matcher, Options, RuleSet};
use proptest::prelude::*;

use crate::scenario::Scenario;
use crate::seeded;
use crate::sketch::{Sketch, cell, map, tiled, with_tilesets};

/// The file and the matches of each rule.
fn result(rules: &RuleSet, map: &Map, options: Options) -> (Vec<u8>, Vec<u64>) {
    let mut map = map.clone();
    let outcome = rules.apply(&mut map, &options).unwrap();
    (map.to_bytes().unwrap(), outcome.matches().map(|(_, count)| count).collect())
}

/// The first way in which the fast matcher's result is not the plain one's.
pub(crate) fn disagreement(Scenario { map, rules, options }: &Scenario) -> Option<String> {
    let [fast, plain] = [Matcher::Fast, Matcher::Plain]
        .map(|matcher| rules.apply(&mut map.clone(), &options.clone().matcher(matcher)).unwrap());
    let (fast_map, plain_map) = (fast.changes().after(), plain.changes().after());
    for layer in fast_map.layers().filter(|layer| layer.kind() == LayerKind::Tiles) {
        let name = layer.name();
        let Some(other) = plain_map.find_layer(name) else {
            return Some(format!("only the fast matcher makes the layer {name}"));
        };
        let grids = [layer.tiles().unwrap(), plain_map[other].tiles().unwrap()];
        let mut cells = grids.iter().flat_map(|grid| grid.iter());
        if grids[0] != grids[1]
            && let Some((x, y, _)) =
                cells.find(|&(x, y, _)| grids[0].get(x, y) != grids[1].get(x, y))
        {
            let [fast, plain] = grids.map(|grid| grid.get(x, y));
            return Some(format!("{name} {x},{y} is {fast:?}, and should be {plain:?}"));
        }
    }
    if let Some(((rule, count), (_, expected))) =
        fast.matches().zip(plain.matches()).find(|(fast, plain)| fast != plain)
    {
        return Some(format!("{rule} matched {count} times, and should {expected} times"));
    }
    let is_same = fast_map.to_bytes().unwrap() == plain_map.to_bytes().unwrap();
    (!is_same).then(|| "the layers, objects or properties differ".to_owned())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn matchers_agree_on_tiled_rules(seed: u64, side in prop::sample::select(vec![4, 20, 140])) {
        prop_assert_eq!(disagreement(&Scenario::new(seed, Dialect::Tiled, side)), None);
    }

    #[test]
    fn matchers_agree_on_tilezed_rules(seed: u64, side in prop::sample::select(vec![4, 20, 140])) {
        prop_assert_eq!(disagreement(&Scenario::new(seed, Dialect::TileZed, side)), None);
    }

    #[test]
    fn matchers_agree_on_regions_that_lie_far_apart(seed: u64, is_tiled: bool) {
        let scenario = Scenario::new(seed, if is_tiled { Dialect::Tiled } else { Dialect::TileZed }, 90);
        let options = scenario.options.region(Rect::new(0, 0, 80, 9)).region(Rect::new(9000, 9000, 3, 3));
        let scenario = Scenario { options, ..scenario };
        prop_assert_eq!(disagreement(&scenario), None);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_thread_count_changes_nothing(seed: u64, is_tiled: bool) {
        let Scenario { map, rules, options } = Scenario::new(seed, if is_tiled { Dialect::Tiled } else { Dialect::TileZed }, 700);
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| result(&rules, &map, options.clone()))
        });
        prop_assert!(one == five);
    }
}

#[test]
fn the_scenarios_do_match() {
    for dialect in [Dialect::Tiled, Dialect::TileZed] {
        let scenarios = (0..40).map(|seed| Scenario::new(seed, dialect, 40));
        let busy = scenarios.filter(|one| {
            result(&one.rules, &one.map, one.options.clone()).1.iter().sum::<u64>() > 0
        });
        assert!(busy.count() > 20);
    }
}

#[test]
fn matchers_agree_when_a_band_is_cut_into_windows() {
    let mut wide = with_tilesets(Map::new((9000, 70), (16, 16)));
    let layer = wide.add_layer(LayerKind::Tiles, "A");
    wide.extent().cells().for_each(|(x, y)| {
        wide.set_cell(layer, x, y, cell(if (x * 7 + y * y) % 5 < 3 { 'a' } else { 'b' }))
    });
    let rules = tiled([
        map(&[("input_A", "ab./.a."), ("output_A", "cde/f.g")]).with("OverflowBorder", true)
    ]);
    assert_eq!(disagreement(&Scenario { map: wide, rules, options: Options::default() }), None);
}
