//! Manic Miners levels: parse, check, write and read again. A second writing must equal the first.

#![no_main]

use mapwright_cavern::{Level, Limits, Settings, Source};
use mapwright_fuzz::{accepted, show};

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_side(64).max_play_steps(100_000);
    let level = accepted(Level::parse_with(Source::decode("a.dat", input), &limits))?;
    show(level.warnings());
    show(level.check_with(&limits).findings());
    accepted(Settings::recorded_in(&level));

    let written = level.to_bytes();
    let again = Level::parse(Source::decode("a.dat", &*written)).expect("a written level is read");
    assert!(again.tiles().eq(level.tiles()));
    assert_eq!(again.units().len(), level.units().len());
    assert_eq!(again.to_string(), level.to_string());
    Some(())
}

mapwright_fuzz::target!(run);
