//! Cavern settings: parse, print and parse again.

#![no_main]

use mapwright_cavern::{Settings, Source};
use mapwright_fuzz::accepted;

fn run(input: &[u8]) -> Option<()> {
    let settings = accepted(Settings::parse(Source::decode("a.toml", input)))?;
    accepted(settings.validate());
    let again = Settings::parse(settings.to_string()).expect("printed settings can be read");
    assert_eq!(again, settings);
    Some(())
}

mapwright_fuzz::target!(run);
