//! Damaged grammars give an error or a text, never a panic.

use mapwright_grammar::{Grammar, Limits, Options, convert_tracery};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::tracery::TALE;
use crate::{EVERY_FEATURE, PLACES};

const SCRAPS: [&str; 31] = [
    "", "`", "'", "\"", "\\", "|", "[", "]", "<", ">", "$", "=>", "\n", "\r", "#", "(", ")", "?",
    ":", "-", "é", "‘", "\u{A0}", "<start>", "$town", "[0]", "1e308", "&&", "<!town>", ".s", ",",
];

/// Every error but a missing start rule has a place, and every text is tidy.
fn check(text: &str) {
    let limits = Limits::default().max_firings(2_000);
    match Grammar::parse_with(text, &limits).and_then(|grammar| grammar.expand(3)) {
        Ok(made) => assert!(!made.contains("  ") && made.trim_matches(' ') == made, "{made:?}"),
        Err(error) if error.primary().message().contains("to start from") => {}
        Err(error) => assert!(error.primary().location().is_some(), "{error}"),
    }
}

#[test]
fn a_grammar_may_be_cut_off_anywhere() {
    for (end, _) in EVERY_FEATURE.char_indices() {
        check(&EVERY_FEATURE[..end]);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 1_000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_grammar_may_be_edited_at_random(
        sample in select(&[EVERY_FEATURE, PLACES]),
        edits in prop::collection::vec((any::<Index>(), 0..4_usize, select(&SCRAPS)), 1..6),
    ) {
        let mut text = sample.to_owned();
        for (at, removed, scrap) in edits {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + removed), scrap);
        }
        check(&text);
    }

    #[test]
    fn a_tracery_rule_may_be_any_punctuation(rule in r"([#\[\]:,.()\\ é'`|$<]|hero|name|POP|\.a|\.replace){0,12}") {
        let json = TALE.replacen('{', &format!("{{\"odd\": {rule:?},"), 1);
        let made = Grammar::parse(&json).and_then(|grammar| grammar.expander(&Options::default().start("odd"))?.expand());
        if let Err(error) = made {
            assert!(error.primary().location().is_some(), "{error}");
        }
        if let Ok(converted) = convert_tracery(&json, &Limits::default()) {
            Grammar::parse(converted).unwrap();
        }
    }

    #[test]
    fn a_rule_may_be_nothing_but_punctuation(scraps in prop::collection::vec(select(&SCRAPS), 0..16)) {
        check(&format!("<start> => {}", scraps.concat()));
        check(&format!("<start> => `{}`\n$town => 2", scraps.concat()));
    }
}
