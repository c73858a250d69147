//! `StartDistance`, `TerrainCoast` and `Plane`, and what the summary says of each start.

use mapwright_ran::{Limits, Map, MemoryFiles, Options, Province, Theme, ThemedMap};

use crate::{apply, chain, terrains};

/// A row of four from the start, with a gate from its second to a row of three, and one apart.
fn two_planes(theme: &str) -> ThemedMap {
    let first =
        format!("#domversion 600\n{}{}#start 1\n#gate 2 7", terrains([0, 0, 0, 4]), chain(4));
    let second = format!("{}{}#gate 3 7", terrains([0, 0, 4, 0]), chain(3));
    let files = MemoryFiles::new().with("w.map", first).with("w_plane2.map", second);
    let map = Map::load(&files, "w.map", &Limits::default()).unwrap();
    Theme::parse(theme).unwrap().apply(&map, &Options::default().include_starts(true)).unwrap()
}

fn with_lab(theme: &str) -> Vec<u32> {
    two_planes(theme)
        .provinces()
        .iter()
        .filter(|province| province.lab)
        .map(Province::number)
        .collect()
}

#[test]
fn distance_counts_borders_and_gates_and_is_unset_without_a_way() {
    let distances: Vec<_> =
        two_planes("").provinces().iter().map(Province::start_distance).collect();
    assert_eq!(distances, [Some(0), Some(1), Some(2), Some(3), Some(4), Some(3), Some(2), None]);
    assert_eq!(with_lab("#Lab_StartDistance(2) = {1}"), [3, 7]);
    assert_eq!(with_lab("#Lab_StartDistance({0, 4-4000000000}) = {1}"), [1, 5]);
}

#[test]
fn the_nearest_start_counts() {
    let themed = apply("", &(chain(6) + "#start 1\n#specstart 5 5"));
    let distances: Vec<_> =
        themed.provinces().iter().filter_map(Province::start_distance).collect();
    assert_eq!(distances, [0, 1, 2, 1, 0, 1]);
}

#[test]
fn a_coast_is_land_beside_a_sea_but_not_behind_a_gate_from_one() {
    assert_eq!(with_lab("#Lab_TerrainCoast(1) = {1}"), [3, 6]);
    assert_eq!(with_lab("#Lab_TerrainCoast(0) = {1}"), [1, 2, 4, 5, 7, 8]);
}

#[test]
fn planes_count_from_one() {
    assert_eq!(with_lab("#Lab_Plane(2) = {1}"), [5, 6, 7, 8]);
}

#[test]
fn the_summary_counts_what_is_within_two_steps_of_each_start() {
    let theme = r#"#Fort_StartDistance(1) = {1}
        #KnownMagicSiteNumber_StartDistance(2) = {1}
        #KnownMagicSite = {"Oasis"}
        #CommanderNumber_TerrainSwamp(1) = {2}
        #CommanderType = {34}
        #UnitsNumber = {1}
        #UnitsType = {18}
        #UnitsSize = {5}"#;
    let map = terrains([0, 0, 32, 0, 0, 32, 0, 0])
        + &chain(8)
        + "#start 1\n#start 5\n#landname 5 \"Fen\"";
    let mut themed = apply(theme, &map);
    themed.provinces_mut().reverse();
    let summary = themed.summary();
    assert_eq!(summary.surroundings()[1].provinces(), [3, 4, 6, 7]);
    let expected = r#"within two steps of each start:
  start 1: 2 of 2 themed, 2 commanders, 10 units, 1 fort, 1 site
  start 5 "Fen": 4 of 4 themed, 4 commanders, 20 units, 2 forts, 2 sites"#;
    assert!(summary.to_string().ends_with(expected), "{summary}");
    assert_eq!(two_planes("").summary().surroundings()[0].provinces(), [2, 3, 7]);
}

#[test]
fn starts_past_the_most_that_are_listed_are_counted() {
    let summary = apply("", &terrains([1 << 25; 300])).summary();
    assert!(summary.to_string().ends_with("not listed: 44 more"));
}
