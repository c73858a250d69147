//! Editing with the rules running, and undo.

use std::cell::Cell as Counter;
use std::path::Path;

use mapwright_automap::tmx::{LayerKind, Map, Object};
use mapwright_automap::{Dialect, Error, Files, Live, LoadOptions, MemoryFiles};
use proptest::prelude::*;

use crate::manifests::rule_map;
use crate::scenario::{Random, Scenario};
use crate::sketch::{Sketch, cell, map, objects, picture, tiled, tilezed};
use crate::{codes, seeded};

fn paint(layer: &str, x: i32, symbol: char) -> impl FnOnce(&mut Map) {
    move |map| map.set_cell(map.find_layer(layer).unwrap(), x, 0, cell(symbol))
}

#[test]
fn a_stroke_reruns_only_the_rules_that_read_its_layer_and_only_near_it() {
    let rules = tiled([
        map(&[("input_A", "a"), ("output_B", "x")]),
        map(&[("input_Z", "a"), ("output_C", "y")]),
    ]);
    let mut live = Live::new(map(&[("A", "a..a"), ("Z", "aaaa")]), rules);
    let stroke = live.edit(paint("A", 1, 'a')).unwrap();
    assert_eq!((picture(live.map(), "B"), live.map().find_layer("C")), (".x..".to_owned(), None));
    assert_eq!((stroke.changes().cell_count(), stroke.changes().layers().count()), (2, 1));
    live.edit(paint("A", 2, 'a')).unwrap();
    assert_eq!(picture(live.map(), "B"), ".xx.");
    assert_eq!(live.undo().unwrap().cell_count(), 2);
    live.apply_all().unwrap();
    assert_eq!((picture(live.map(), "C"), live.redo().is_none()), ("yyyy".to_owned(), true));
}

#[test]
fn adding_moving_and_removing_an_object_reruns_the_rules_that_read_objects() {
    let door = [0.0, 0.0, 1.0, 1.0];
    let marks = map(&[("Regions", "a"), ("Output_B", "x")]).with_object("Input_O", "", door, &[]);
    let clears =
        map(&[("Regions", "a"), ("Output_B", "y")]).with_object("InputNot_O", "", door, &[]);
    let mut target = map(&[("B", "....")]);
    let layer = target.add_layer(LayerKind::Objects, "O");
    let (mut live, mut object, mut id) =
        (Live::new(target, tilezed([marks, clears])), Object::new(0.0, 0.0), None);
    object.set_size(16.0, 16.0);
    live.edit(|map| id = map.add_object(layer, object)).unwrap();
    assert_eq!(picture(live.map(), "B"), "x...");
    live.edit(|map| {
        map.layer_mut(layer).unwrap().object_mut(id.unwrap()).unwrap().set_position(32.0, 0.0)
    })
    .unwrap();
    assert_eq!(picture(live.map(), "B"), "y.x.");
    live.edit(|map| map.layer_mut(layer).unwrap().retain_objects(|_| false)).unwrap();
    assert_eq!(picture(live.map(), "B"), "y.y.");
}

#[test]
fn repeated_strokes_pile_no_objects_up() {
    let rules = tiled([map(&[("input_A", "*")]).with_object(
        "output_O",
        "lamp",
        [0.25, 0.25, 0.5, 0.5],
        &[],
    )]);
    let mut live = Live::new(map(&[("A", ".")]), rules);
    "abc".chars().for_each(|symbol| drop(live.edit(paint("A", 0, symbol)).unwrap()));
    assert_eq!(objects(live.map(), "O"), ["lamp 0.25,0.25"]);
}

#[test]
fn renaming_a_layer_is_noticed_and_a_misfit_is_told_once() {
    let mut live =
        Live::new(map(&[("a", "...")]), tiled([map(&[("input_A", "a"), ("output_B", "x")])]));
    assert_eq!(codes(live.edit(paint("a", 0, 'a')).unwrap().warnings()), ["missing-input-layer"]);
    assert!(live.edit(paint("a", 1, 'a')).unwrap().warnings().is_empty());
    live.edit(|map| map.layer_mut(map.find_layer("a").unwrap()).unwrap().set_name("A")).unwrap();
    live.edit(paint("A", 2, 'a')).unwrap();
    assert_eq!(picture(live.map(), "B"), "..x");
}

#[test]
fn an_edit_may_give_a_value_and_one_that_fails_is_taken_back() {
    let mut live = Live::new(map(&[("A", ".")]), tiled([]));
    let (added, _) =
        live.try_edit(|map| Ok::<_, Error>(map.add_layer(LayerKind::Tiles, "B"))).unwrap();
    let failed = live.try_edit(|map| {
        map.remove_layer(added);
        map.set_attribute("width", None)
    });
    assert!(failed.is_err() && live.map().layer(added).is_some());
}

struct Counting(MemoryFiles, Counter<usize>);

impl Files for Counting {
    fn read(&self, path: &Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
        self.1.update(|reads| reads + 1);
        self.0.read(path, max_bytes)
    }
}

#[test]
fn a_broken_manifest_is_tried_once_and_again_on_reload() {
    let mut files = Counting(MemoryFiles::new().with("rules.txt", "rule.tmx"), Counter::new(0));
    let mut live = Live::load(map(&[("A", "..")]), &files, &LoadOptions::default());
    let reads = files.1.get();
    live.edit(paint("A", 0, 'a')).unwrap();
    assert_eq!(
        (live.rules().unwrap_err().code(), files.1.get(), picture(live.map(), "A")),
        ("missing-file", reads, "a.".to_owned())
    );
    files.0.insert("rule.tmx", rule_map());
    live.reload(&files).unwrap();
    live.edit(paint("A", 1, 'a')).unwrap();
    assert_eq!(picture(live.map(), "B"), ".x");
}

#[test]
fn the_history_forgets_its_oldest_steps() {
    let mut live = Live::new(map(&[("A", "...")]), tiled([])).history(2);
    (0..3).for_each(|x| drop(live.edit(paint("A", x, 'a')).unwrap()));
    assert_eq!(
        (std::iter::from_fn(|| live.undo()).count(), picture(live.map(), "A")),
        (2, "a..".to_owned())
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn undo_restores_every_byte_and_redo_repeats_the_result(seed: u64, is_tiled: bool) {
        let Scenario { map, rules, options } = Scenario::new(seed, if is_tiled { Dialect::Tiled } else { Dialect::TileZed }, 24);
        let map = Map::parse(String::from_utf8(map.to_bytes().unwrap()).unwrap()).unwrap();
        let (random, layer) = (&mut Random(seed), map.find_layer("A").unwrap());
        let mut states = vec![map.to_bytes().unwrap()];
        let mut live = Live::new(map, rules).options(options);
        for _ in 0..6 {
            let step = match random.percent(25) {
                true => live.apply_all(),
                false => live.edit(|map| map.set_cell(layer, random.below(6), random.below(6), random.cell("ab."))),
            };
            states.extend((!step.unwrap().changes().is_empty()).then(|| live.map().to_bytes().unwrap()));
        }
        for state in states.iter().rev().skip(1) {
            prop_assert!(live.undo().is_some() && live.map().to_bytes().unwrap() == *state);
        }
        for state in &states[1..] {
            prop_assert!(live.redo().is_some() && live.map().to_bytes().unwrap() == *state);
        }
    }

    #[test]
    fn a_whole_run_is_one_undo_step(seed: u64) {
        let Scenario { mut map, rules, options } = Scenario::new(seed, Dialect::Tiled, 24);
        let before = map.to_bytes().unwrap();
        let outcome = rules.apply(&mut map, &options).unwrap();
        let after = map.to_bytes().unwrap();
        prop_assert!(outcome.changes().undo(&mut map).is_ok() && map.to_bytes().unwrap() == before);
        prop_assert!(outcome.changes().redo(&mut map).is_ok() && map.to_bytes().unwrap() == after);
    }
}
