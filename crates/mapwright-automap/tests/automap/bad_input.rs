//! Damaged and hostile rule sets.

use mapwright_automap::tmx::{LayerKind, Map};
use mapwright_automap::{Dialect, Limits, LoadOptions, MemoryFiles, Options, RuleSet};
use proptest::prelude::*;

use crate::manifests::rule_map;
use crate::seeded;
use crate::sketch::{Sketch, cell, map, picture, run, tiled, tilezed, with_tilesets};

fn limited(rule_map: &Map, limits: Limits) -> Result<RuleSet, mapwright_automap::Error> {
    RuleSet::load(
        &MemoryFiles::new().with("r.tmx", rule_map.to_bytes().unwrap()),
        "r.tmx",
        &LoadOptions::default().limits(limits),
    )
}

#[test]
fn lists_that_double_at_every_level_or_nest_without_end_meet_a_limit() {
    for (levels, repeats) in [(40, 2), (200, 1)] {
        let lists = (0..levels)
            .map(|level| (format!("{level}.txt"), format!("{}.txt\n", level + 1).repeat(repeats)));
        let files = lists
            .fold(MemoryFiles::new(), |files, (name, text)| files.with(name, text))
            .with(format!("{levels}.txt"), "");
        assert_eq!(
            RuleSet::load(&files, "0.txt", &LoadOptions::default()).unwrap_err().code(),
            "limit"
        );
    }
}

#[test]
fn rules_that_cover_too_much_meet_a_limit() {
    let huge = map(&[("input_A", "a")]).with_object("output_O", "", [0.0, 0.0, 1e12, 1e12], &[]);
    let long = map(&[("input_A", &"a".repeat(2000)), ("output_B", "x")]);
    for rule_map in [huge, long] {
        assert_eq!(RuleSet::from_maps([rule_map], Dialect::Tiled).unwrap_err().code(), "limit");
    }
}

#[test]
fn a_run_that_places_too_many_objects_meets_a_limit() {
    let rules = limited(
        &map(&[("input_A", "a")]).with_object("output_O", "", [0.0, 0.0, 1.0, 1.0], &[]),
        Limits::default().max_objects(2),
    );
    assert_eq!(
        rules.unwrap().apply(&mut map(&[("A", "aaa")]), &Options::default()).unwrap_err().code(),
        "limit"
    );
}

#[test]
fn a_rule_that_spreads_through_empty_space_meets_a_limit() {
    let spreads = map(&[("input_A", "a./.."), ("output_A", ".a/a.")]).with("MatchInOrder", true);
    let mut target = with_tilesets(Map::infinite((16, 16)));
    let layer = target.add_layer(LayerKind::Tiles, "A");
    for at in [0, 1_000_000] {
        target.set_cell(layer, at, at, cell('a'));
    }
    let rules = limited(&spreads, Limits::default().max_empty_positions(100_000)).unwrap();
    assert_eq!(rules.apply(&mut target, &Options::default()).unwrap_err().code(), "limit");
}

#[test]
fn a_huge_radius_costs_nothing_outside_the_map() {
    let wide = || {
        map(&[("regions", "a"), ("input_A", "a"), ("output_B", "x")])
            .with("AutomappingRadius", i32::MAX)
    };
    for rules in [
        tilezed([wide(), wide(), wide()]),
        tiled([wide().with("MatchOutsideMap", true).with("DeleteTiles", true)]),
    ] {
        assert_eq!(picture(run(&rules, map(&[("A", "ab")])).changes().after(), "B"), "x.");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn mutated_manifests_and_rule_maps_load_and_run_or_are_refused(
        edits in prop::collection::vec((any::<bool>(), any::<prop::sample::Index>(), 0..6_usize, "[-0-9_\\[\\]*./\n\"]{0,8}"), 1..4),
        is_tiled: bool,
    ) {
        let mut texts = [b"[*.tmx]\nr.tmx\n# c\nrules.txt.tmx\n".to_vec(), include_bytes!("../../samples/island/rules/details.tmx").to_vec()];
        for (in_rule_map, at, length, new) in edits {
            let text = &mut texts[usize::from(in_rule_map)];
            let start = at.index(text.len());
            text.splice(start..text.len().min(start + length), new.bytes());
        }
        let [list, mutated] = texts;
        let files = MemoryFiles::new().with("rules.txt", list).with("r.tmx", mutated).with("rules.txt.tmx", rule_map());
        let options = LoadOptions::default().keep_going(true).dialect(if is_tiled { Dialect::Tiled } else { Dialect::TileZed });
        let mut target = map(&[("Sketch", "abc/cde"), ("A", "aaa")]);
        target.set_path("map.tmx");
        match RuleSet::load(&files, "rules.txt", &options).and_then(|rules| rules.apply(&mut target, &Options::default())) {
            Ok(_) => prop_assert!(Map::parse(String::from_utf8(target.to_bytes().unwrap()).unwrap()).is_ok()),
            Err(error) => prop_assert!([".txt", ".tmx"].iter().any(|file| error.to_string().contains(file)), "{}", error),
        }
    }
}

#[test]
fn a_rule_map_that_is_painted_with_another_maps_tileset_is_refused() {
    for dialect in [Dialect::Tiled, Dialect::TileZed] {
        let mut rule_map = Map::new((1, 1), (16, 16));
        for name in ["regions", "input_A", "output_B"] {
            let layer = rule_map.add_layer(LayerKind::Tiles, name);
            rule_map.set_cell(layer, 0, 0, cell('a'));
        }
        assert_eq!(RuleSet::from_maps([rule_map], dialect).unwrap_err().code(), "unknown-tileset");
    }
}
