//! The crate through its public API.

mod bad_input;
mod built_in;
mod checking;
mod choosing;
mod destination;
mod explaining;
mod extra_sets;
mod game_data;
mod language;
mod maps;
mod names;
mod original_manual;
mod planes;
mod position;
mod reach;
mod released;
mod set_algebra;
mod sets;
mod sparing;
mod untidy;
mod writing;

use mapwright_ran::{Diagnostic, Map, Options, Province, Theme, ThemedMap, WeightedSet};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn set(text: &str) -> WeightedSet {
    WeightedSet::parse(text).unwrap()
}

/// The text of a map with one province for each mask.
fn terrains(masks: impl IntoIterator<Item = u64>) -> String {
    masks.into_iter().zip(1..).map(|(mask, number)| format!("#terrain {number} {mask}\n")).collect()
}

#[track_caller]
fn apply_with(theme: &str, map: &str, options: &Options) -> ThemedMap {
    Theme::parse(theme).unwrap().apply(&Map::parse(map).unwrap(), options).unwrap()
}

#[track_caller]
fn apply(theme: &str, map: &str) -> ThemedMap {
    apply_with(theme, map, &Options::default())
}

/// What a theme makes of one province with this terrain.
#[track_caller]
fn province(theme: &str, mask: u64) -> Province {
    apply(theme, &terrains([mask])).provinces()[0].clone()
}

/// The text of the first plane.
#[track_caller]
fn text(themed: &ThemedMap) -> String {
    String::from_utf8(themed.to_files().unwrap()[0].bytes().to_vec()).unwrap()
}

/// Borders that join the provinces from 1 to `length` in a row.
fn chain(length: usize) -> String {
    (1..length).map(|at| format!("#neighbour {at} {}\n", at + 1)).collect()
}

/// A theme's errors and warnings.
fn diagnostics(theme: &str) -> Vec<Diagnostic> {
    match Theme::parse(theme) {
        Ok(theme) => theme.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

/// The line (0 for none) and code of each diagnostic.
fn places(found: &[Diagnostic]) -> Vec<(usize, &'static str)> {
    found.iter().map(|it| (it.location().map_or(0, |at| at.line()), it.code())).collect()
}
