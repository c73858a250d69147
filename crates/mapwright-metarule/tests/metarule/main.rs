//! The library, through its public API.

mod bad_input;
mod blocks;
mod cases;
mod check;
mod conflicts;
mod dsl;
mod errors;
mod expressions;
mod group;
mod limits;
mod orientations;
mod queries;
mod released;
mod rul2_files;
mod symmetry_of_rules;
mod tags;
mod untidy;

use mapwright_metarule::{Error, Metarules};
use proptest::test_runner::{Config, RngSeed};

/// Five lines of declarations, so that what follows starts on line 6.
const HEAD: &str = "\
network Dirtroad, Rail : symmetrical
network Mis, Rhw4 : asymmetrical
tile Dirtroad~NS = 0x57000000,0,0
tile Mis~NS = 0x57020000,0,0
tile Rhw4~NS = 0x57030000,0,0
";

fn with_head(text: &str) -> Result<Metarules, Error> {
    Metarules::parse(format!("{HEAD}{text}"))
}

/// The rules of a text, one a line, with the loops unrolled.
#[track_caller]
fn unrolled(text: &str) -> String {
    with_head(text).unwrap().rules().map(|rule| format!("{rule}\n")).collect()
}

/// The code and line of each diagnostic.
fn places(error: &Error) -> Vec<(&'static str, usize)> {
    let line = |found: &mapwright_metarule::Diagnostic| found.location().map_or(0, |at| at.line());
    error.diagnostics().iter().map(|found| (found.code(), line(found))).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
