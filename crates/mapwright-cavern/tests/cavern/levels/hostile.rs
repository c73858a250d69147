use mapwright_cavern::{Settings, Source, Text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SETTINGS: &str = include_str!("../../../samples/every-setting.toml");
const PIECES: [&str; 20] = [
    "",
    "\n",
    "}",
    "{",
    ",",
    "/",
    ":",
    "::",
    "(",
    "((",
    ")",
    "[",
    "=",
    "-",
    "\"",
    "#",
    " ",
    "\u{e9}",
    "999999999",
    "0",
];

/// `text` with a few stretches replaced by punctuation or by another part of itself, and cut short.
fn mutated(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    // The last lines hold the script, which has the most ways to go wrong.
    let place = prop_oneof![0..text.len(), text.len() - 150..text.len()];
    let change = (place, 0..6usize, 0..PIECES.len() * 2, 0..text.len() - 30);
    (prop::collection::vec(change, 1..4), prop::option::weighted(0.1, 0..text.len())).prop_map(
        move |(changes, cut)| {
            let mut bytes = text.as_bytes().to_vec();
            for (at, length, piece, from) in changes {
                let new = PIECES
                    .get(piece)
                    .map_or(&text.as_bytes()[from..from + piece / 2], |it| it.as_bytes());
                bytes.splice(
                    at.min(bytes.len())..(at + length).min(bytes.len()),
                    new.iter().copied(),
                );
            }
            bytes.truncate(cut.unwrap_or(usize::MAX));
            bytes
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_damaged_level_is_refused_or_checks_draws_and_writes(bytes in mutated(SMALL)) {
        if let Ok(level) = Level::parse(Source::decode("a.dat", bytes)) {
            prop_assert!(level.check().findings().iter().all(|it| it.location().is_some()));
            prop_assert!(level.to_svg().ends_with("</svg>\n"));
            let again = Level::parse(Source::decode("a.dat", level.to_bytes())).unwrap();
            let (first, second) = (level.to_string(), again.to_string());
            prop_assert_eq!(first.lines().zip(second.lines()).find(|it| it.0 != it.1), None);
        }
    }

    #[test]
    fn damaged_settings_are_refused_at_a_line_or_else_survive_writing(bytes in mutated(SETTINGS)) {
        match Settings::parse(Source::decode("a.toml", bytes)) {
            Ok(read) => prop_assert_eq!(Settings::parse(read.to_string()).unwrap(), read),
            Err(error) => prop_assert!(error.primary().location().is_some()),
        }
    }
}

#[test]
fn deep_and_explosive_scripts_end() {
    let nested = format!("Run::;\n{}return;", "((1<2))".repeat(50_000));
    let chained: String =
        (0..20_000).map(|n| format!("C{n}::;\nC{0};\nC{0};\n\n", n + 1)).collect();
    for (script, winnable) in
        [(nested, false), (format!("if(time:1)[C0]\n{chained}C20000::;\nOpened+=1;"), true)]
    {
        let mut level = small();
        level.set_text(Text::Script, &format!("int Opened\n{script}")).unwrap();
        assert_eq!(level.check().is_winnable(), winnable);
    }
}
