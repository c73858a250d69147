//! After any edits, undos and reloads, the exact live mode shows what a whole run would.

use mapwright_automap::tmx::{Cell, Change, LayerKind, Map, Object, Rect};
use mapwright_automap::{
    ExactLive, Limits, LoadOptions, MemoryFiles, Options, Rule, RuleSet, Stage,
};
use proptest::prelude::*;

use crate::scenario::{Random, Scenario};
use crate::seams::{dialect, difference, everything, rules, scenario};
use crate::seeded;
use crate::sketch::{Sketch, cell, map, objects, picture, tiled};

fn random_edit(random: &mut Random, map: &mut Map) {
    let area = map.bounds().enclosing(Rect::new(0, 0, 1, 1));
    let place = random.rect(area);
    let name = random.pick(&["A", "A", "A", "B", "C"]);
    let Some(layer) = map.find_layer(name) else {
        map.add_layer(LayerKind::Tiles, name);
        return;
    };
    match random.below(20) {
        0 => map.remove_layer(layer),
        1 | 2 => {
            *map = map.clone().with_object(
                "O",
                "thing",
                [place.left().into(), place.top().into(), 1.0, 1.0],
                &[],
            )
        }
        3 => {
            if let Some(things) = map.find_layer("O") {
                map[things].retain_objects(|_| random.percent(50));
            }
        }
        4..=6 => map.tiles_mut(layer).unwrap().fill(place, random.cell("ab.")),
        _ => {
            for _ in 0..=random.below(3) {
                let place = random.rect(area);
                map.set_cell(layer, place.left(), place.top(), random.cell("abc."));
            }
        }
    }
}

fn first_fault(seed: u64, is_tiled: bool, is_bounded: bool) -> Option<String> {
    let Scenario { map, rules: first_rules, options } = scenario(seed, is_tiled, is_bounded, 28);
    let mut live = ExactLive::new(map, first_rules, &options).unwrap();
    let random = &mut Random(seed ^ 7);
    for step in 0..10 {
        let before = live.map().clone();
        let changes = match random.below(20) {
            0..=2 => live.undo().unwrap(),
            3 => live.redo().unwrap(),
            4 => Some(
                live.edit_without_history(|map| random_edit(random, map))
                    .unwrap()
                    .changes()
                    .clone(),
            ),
            5 if step % 2 == 0 => Some(
                live.set_rules(rules(random, dialect(is_tiled), is_bounded))
                    .unwrap()
                    .changes()
                    .clone(),
            ),
            _ => Some(live.edit(|map| random_edit(random, map)).unwrap().changes().clone()),
        };
        let mut fresh = live.painted().clone();
        live.rules().apply(&mut fresh, &options).unwrap();
        if let Some(fault) = difference(&everything(live.map()), &everything(&fresh)) {
            return Some(format!("step {step}: {fault}"));
        }
        let mut ids: Vec<_> =
            live.map().layers().flat_map(|layer| layer.objects()).map(Object::file_id).collect();
        ids.sort_unstable();
        if ids.windows(2).any(|pair| pair[0] == pair[1]) {
            return Some(format!("step {step}: two objects have one id"));
        }
        if changes.is_some_and(|changes| changes.redo(&mut before.clone()).is_err()) {
            return Some(format!("step {step}: the changes do not start from the result before"));
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_within_a_bounded_reach_equal_a_whole_run(seed: u64, is_tiled: bool) {
        prop_assert_eq!(first_fault(seed, is_tiled, true), None);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn edits_under_any_rules_equal_a_whole_run(seed: u64, is_tiled: bool) {
        prop_assert_eq!(first_fault(seed, is_tiled, false), None);
    }
}

/// Each `a` of layer A gets a `b` on layer B, and a lamp.
fn lamps_rule_map() -> Map {
    map(&[("input_A", "a"), ("output_B", "b")]).with_object(
        "output_O",
        "lamp",
        [0.0, 0.0, 1.0, 1.0],
        &[],
    )
}

fn lamps(row: &str) -> ExactLive {
    ExactLive::new(map(&[("A", row)]), tiled([lamps_rule_map()]), &Options::default()).unwrap()
}

fn paint(x: i32, symbol: char) -> impl FnOnce(&mut Map) {
    move |map| map.set_cell(map.find_layer("A").unwrap(), x, 0, cell(symbol))
}

#[test]
fn an_edit_changes_only_what_differs_and_tries_only_what_is_near() {
    let mut live = lamps(&"a".repeat(200));
    let layer = live.map().find_layer("O").unwrap();
    let gone = live.map()[layer].objects()[100].id();
    let outcome = live.edit(paint(100, '.')).unwrap();
    assert_eq!(outcome.changes().objects().collect::<Vec<_>>(), [(layer, gone, Change::Removed)]);
    assert_eq!(outcome.changes().cell_count(), 2);
    assert!(outcome.match_count() < 10);
}

#[test]
fn a_rule_that_rewrites_a_painted_layer_starts_from_the_paint_each_time() {
    let rules = tiled([map(&[("input_A", "ab"), ("output_A", "c.")])]);
    let mut live = ExactLive::new(map(&[("A", "ab")]), rules, &Options::default()).unwrap();
    assert_eq!(picture(live.map(), "A"), "cb");
    live.edit(paint(1, 'd')).unwrap();
    assert_eq!(picture(live.map(), "A"), "ad");
}

#[test]
fn a_drag_is_one_step_and_a_loaded_chunk_outlives_its_undo() {
    let mut live = lamps(".....");
    live.begin_step();
    live.edit(paint(0, 'a')).unwrap();
    live.edit_without_history(paint(4, 'a')).unwrap();
    live.edit(|map| _ = map.add_layer(LayerKind::Tiles, "Notes")).unwrap();
    live.edit_without_history(paint(3, 'a')).unwrap();
    live.edit(paint(1, 'a')).unwrap();
    live.end_step();
    live.edit(paint(2, 'a')).unwrap();

    live.undo().unwrap();
    assert_eq!(picture(live.map(), "B"), "bb.bb");
    live.undo().unwrap();
    assert_eq!(picture(live.map(), "B"), "...bb");
    assert_eq!(objects(live.map(), "O"), ["lamp 4,0", "lamp 3,0"]);
    assert_eq!(live.map().find_layer("Notes"), None);
    assert!(live.undo().unwrap().is_none());
    live.redo().unwrap();
    assert_eq!(picture(live.map(), "B"), "bb.bb");
}

#[test]
fn undo_and_redo_bring_back_each_painted_map() {
    for seed in 0..12 {
        let Scenario { map, rules, options } = scenario(seed, true, true, 12);
        let mut live = ExactLive::new(map, rules, &options).unwrap();
        let random = &mut Random(seed);
        let mut states = vec![everything(live.painted())];
        for step in 0..8 {
            live.edit(|map| {
                random_edit(random, map);
                if step % 3 == 0 {
                    map.properties_mut().set("step", step);
                }
            })
            .unwrap();
            states.push(everything(live.painted()));
        }
        let mut walked = vec![everything(live.painted())];
        while live.undo().unwrap().is_some() {
            walked.insert(0, everything(live.painted()));
        }
        walked.dedup();
        states.dedup();
        assert_eq!(walked, states, "seed {seed}");
        while live.redo().unwrap().is_some() {}
        assert_eq!(Some(&everything(live.painted())), states.last(), "seed {seed}");
    }
}

#[test]
fn opening_a_current_map_keeps_its_objects() {
    let saved = lamps("a.a").into_map();
    let again =
        ExactLive::new(saved.clone(), lamps("a").rules().clone(), &Options::default()).unwrap();
    assert_eq!(again.map().to_bytes().unwrap(), saved.to_bytes().unwrap());
    assert_eq!(objects(again.painted(), "O"), [""; 0]);
}

#[test]
fn a_reload_takes_back_old_output_and_keeps_joined_stages() {
    let files = |output| {
        let rule_map = map(&[("input_A", "a"), ("output_B", output)]);
        MemoryFiles::new().with("rules.tmx", rule_map.to_bytes().unwrap())
    };
    let options = LoadOptions::default().keep_going(true);
    let mark = Rule::new().when("B", (0, 0), cell('c')).put("C", (0, 0), cell('z'));
    let rules = RuleSet::load(&files("b"), "rules.tmx", &options)
        .unwrap()
        .followed_by([Stage::new("mark").rule(mark)])
        .unwrap();
    let mut live = ExactLive::new(map(&[("A", "a.")]), rules, &Options::default()).unwrap();
    live.edit(paint(1, 'a')).unwrap();
    live.reload(&files("c")).unwrap();
    live.undo().unwrap();
    assert_eq!([picture(live.map(), "B"), picture(live.map(), "C")], ["c.", "z."]);
    assert!(live.reload(&MemoryFiles::new()).is_err());
    assert_eq!(live.rules().rule_maps().len(), 2);
}

#[test]
fn an_edit_that_passes_a_limit_is_taken_back() {
    let rule_map = lamps_rule_map();
    let files = MemoryFiles::new().with("rules.tmx", rule_map.to_bytes().unwrap());
    let options = LoadOptions::default().keep_going(true).limits(Limits::default().max_objects(1));
    let rules = RuleSet::load(&files, "rules.tmx", &options).unwrap();
    let mut live =
        ExactLive::new(map(&[("A", "a...................")]), rules, &Options::default()).unwrap();
    assert!(live.edit(paint(19, 'a')).is_err());
    assert_eq!(live.painted().cell(live.map().find_layer("A").unwrap(), 19, 0), Cell::EMPTY);
}

#[test]
fn another_seed_gives_its_whole_run_and_keeps_the_undo_steps() {
    let island = Map::open("samples/island/island.tmx").unwrap();
    let rules = RuleSet::for_map(&island).unwrap();
    let sketch = island.find_layer("Sketch").unwrap();
    let mut live = ExactLive::new(island, rules.clone(), &Options::default()).unwrap();
    live.edit(|painted| painted.set_cell(sketch, 1, 1, Cell::EMPTY)).unwrap();

    assert!(!live.set_seed(7).unwrap().changes().is_empty());
    assert!(live.undo().unwrap().is_some());
    let mut fresh = live.painted().clone();
    rules.apply(&mut fresh, &Options::default().seed(7)).unwrap();
    for layer in fresh.layers() {
        assert_eq!(live.map()[layer.id()].tiles(), layer.tiles(), "{}", layer.name());
    }
}
