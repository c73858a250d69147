//! Automapping, through the public API.

mod advice;
mod bad_input;
mod cache;
mod equivalence;
mod exact;
mod explain;
mod hexagons;
mod in_code;
mod live;
mod manifests;
mod noise;
mod randomness;
mod reach;
mod rebuild;
mod recorded;
mod released;
mod reports;
mod scatter;
mod scenario;
mod seams;
mod shapes;
mod sketch;
mod symmetry;
mod terrain;
mod tiled;
mod tilezed;
mod windows;
mod worlds;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    Config { cases, rng_seed, failure_persistence, max_shrink_iters: 64, ..Config::default() }
}

fn codes(diagnostics: &[mapwright_automap::Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|found| found.code()).collect()
}
