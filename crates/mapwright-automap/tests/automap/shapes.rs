//! The fast matcher gives what the plain one does on the shapes for which it has a way of its own.

use mapwright_automap::tmx::{Cell, LayerKind, Map, Rect, TilesetId};
use mapwright_automap::{Accept, Border, Options, Rule, RuleSet, Stage};
use proptest::prelude::*;

use crate::equivalence::disagreement;
use crate::scenario::{Random, Scenario};
use crate::seeded;
use crate::sketch::with_tilesets;

fn tile(id: i32) -> Cell {
    Cell::new(TilesetId::new(0).unwrap(), id as u32)
}

/// Covers `areas` of the layer A with the first `kinds` tiles.
fn painted(map: Map, random: &mut Random, areas: &[Rect], kinds: i32) -> Map {
    let mut map = with_tilesets(map);
    let layer = map.add_layer(LayerKind::Tiles, "A");
    for (x, y) in areas.iter().flat_map(|area| area.cells()) {
        let cell = if random.percent(5) { Cell::EMPTY } else { tile(random.below(kinds)) };
        map.set_cell(layer, x, y, cell);
    }
    map
}

fn full(random: &mut Random, (width, height): (u32, u32), kinds: i32) -> Map {
    painted(Map::new((width, height), (16, 16)), random, &[Rect::new(0, 0, width, height)], kinds)
}

/// A rule that reads A, and writes to some of `outputs` in and around what it reads.
fn small_rule(random: &mut Random, kinds: i32, outputs: &[&str]) -> Rule {
    let mut rule = Rule::new().when("A", (0, 0), tile(random.below(kinds)));
    for _ in 0..random.below(4) {
        let (offset, cells) = ((random.below(3), random.below(2)), [tile(random.below(kinds))]);
        let accept =
            if random.percent(75) { Accept::any_of(cells) } else { Accept::none_of(cells) };
        rule = if offset == (0, 0) { rule } else { rule.when("A", offset, accept) };
    }
    for variant in 0..random.pick(&[1, 1, 1, 3]) {
        rule = if variant == 0 { rule } else { rule.variant(1.0) };
        for _ in 0..=random.below(2) {
            let offset = (random.pick(&[-1, 0, 0, 1, 1, 2]), random.pick(&[-1, 0, 0, 0, 1]));
            let cell = if random.percent(10) { Cell::EMPTY } else { tile(random.below(kinds + 1)) };
            rule = rule.put(random.pick(outputs), offset, cell);
        }
    }
    rule.no_overlap(random.percent(15)).chance(random.pick(&[1.0, 1.0, 1.0, 0.5]))
}

/// A rule whose cells each accept a few tiles of their own.
fn choosy_rule(random: &mut Random, kinds: i32, most: i32) -> Rule {
    let mut rule = Rule::new();
    for offset in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let cells = Vec::from_iter((0..most).map(|_| tile(random.below(kinds))));
        let accept = match random.below(if offset.1 == 0 { 1 } else { 20 }) {
            1 => Accept::none_of(cells),
            2 => Accept::none_of(cells.into_iter().chain([Cell::EMPTY])),
            _ => Accept::any_of(cells),
        };
        rule = rule.when("A", offset, accept);
    }
    rule
}

fn check(map: Map, stage: Stage, options: Options) -> Result<(), TestCaseError> {
    let rules = RuleSet::from_stages([stage]).unwrap();
    let matches = rules.apply(&mut map.clone(), &options).unwrap().match_count();
    prop_assume!(matches > 0);
    prop_assert_eq!(disagreement(&Scenario { map, rules, options }), None);
    Ok(())
}

fn any_border() -> impl Strategy<Value = Border> {
    prop::sample::select(vec![Border::Closed, Border::Empty, Border::Overflow, Border::Wrap])
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rules_that_rewrite_their_input_at_any_border(seed: u64, border in any_border(), in_order: bool) {
        let random = &mut Random(seed);
        let size = (random.pick(&[2, 5, 64, 130]), random.pick(&[1, 4, 33, 70]));
        let map = full(random, size, 2);
        let mut options = Options::default();
        for _ in 0..random.pick(&[0, 0, 2]) {
            options = options.region(random.rect(map.extent()));
        }
        let rules = Vec::from_iter((0..4).map(|_| small_rule(random, 2, &["A", "A", "B"])));
        check(map, Stage::new("").border(border).match_in_order(in_order).rules(rules), options)?;
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn islands_in_an_infinite_map(seed: u64) {
        let random = &mut Random(seed);
        // Some lie close enough to affect each other, or to grow together.
        let mut islands = vec![Rect::new(-300, -70, 9, 9), Rect::new(200, 60, 70, 5)];
        islands.extend((0..4).map(|_| Rect::new(random.below(50), random.below(30), 8, 6)));
        let map = painted(Map::infinite((16, 16)), random, &islands, 3);
        let rules = Vec::from_iter((0..4).map(|_| small_rule(random, 3, &["A", "A", "B"])));
        check(map, Stage::new("").match_in_order(true).rules(rules), Options::default())?;
    }

    #[test]
    fn many_different_sets_of_few_tiles(seed: u64, border in any_border(), in_order: bool) {
        let random = &mut Random(seed);
        let map = full(random, (70, 20), 9);
        let rules = Vec::from_iter((0..30).map(|_| {
            choosy_rule(random, 8, 3).put(random.pick(&["A", "B"]), (1, 0), tile(random.below(9)))
        }));
        let stage = Stage::new("").border(border).match_in_order(in_order).rules(rules);
        check(map, stage, Options::default())?;
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn maps_that_are_large_enough_for_threads(seed: u64, border in any_border()) {
        let random = &mut Random(seed);
        let map = full(random, (1100, 240), 3);
        let apart = Vec::from_iter((0..3).map(|_| small_rule(random, 3, &["B"]).no_overlap(true)));
        check(map.clone(), Stage::new("").border(border).rules(apart), Options::default())?;
        let own = Vec::from_iter((0..9).map(|_| small_rule(random, 3, &["A"])));
        check(map, Stage::new("").border(border).match_in_order(true).rules(own), Options::default())?;
    }
}

#[test]
fn a_thousand_small_rules_whether_they_match_seldom_or_often() {
    // The rules in fifties are too few to be looked up by cell, and much quicker than plain ones.
    for (kinds, border) in [(90, Border::Wrap), (90, Border::Empty), (12, Border::Closed)] {
        let random = &mut Random(kinds as u64);
        let map = full(random, (130, 130), kinds + 1);
        let rules = Vec::from_iter((0..1500).map(|number| {
            let rule = choosy_rule(random, kinds, 6).put("B", (0, 0), tile(number));
            rule.put("B", (random.below(3), 1), tile(number))
                .every((random.pick(&[1, 1, 2]), 1), (0, 0))
        }));
        let results = [rules.len(), 50].map(|count| {
            let stages = rules
                .chunks(count)
                .map(|rules| Stage::new("").border(border).rules(rules.to_vec()));
            let mut map = map.clone();
            let outcome =
                RuleSet::from_stages(stages).unwrap().apply(&mut map, &Options::default());
            let counts = Vec::from_iter(outcome.unwrap().matches().map(|(_, count)| count));
            (map.to_bytes().unwrap(), counts)
        });
        assert!(results[0].1.iter().sum::<u64>() > 100);
        assert!(results[0] == results[1], "{kinds} kinds, {border:?}");
    }
}

#[test]
fn chunks_with_hundreds_of_different_tiles_are_read_and_written() {
    let random = &mut Random(1);
    let map = full(random, (100, 20), 600);
    let rules = (0..20).map(|_| {
        let low = Accept::any_of((0..300).map(|_| tile(random.below(600))));
        Rule::new().when("A", (0, 0), low).put("A", (random.below(2), 0), tile(random.below(900)))
    });
    let stage = Stage::new("").rules(Vec::from_iter(rules));
    for stage in [stage.clone(), stage.match_in_order(true)] {
        check(map.clone(), stage, Options::default()).unwrap();
    }
}
