//! Grammars and Tracery's JSON: parse, convert and expand. A seed must give the same text each time.

#![no_main]

use mapwright_fuzz::{accepted, show};
use mapwright_grammar::{Grammar, Limits, Options, Source, convert_tracery};

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_firings(500).max_steps(5_000).max_output_bytes(1 << 14);
    let grammar = accepted(Grammar::parse_with(Source::decode("a.grammar", input), &limits))?;
    show(grammar.warnings());
    if let Some(converted) = accepted(convert_tracery(Source::decode("a.json", input), &limits)) {
        Grammar::parse_with(converted, &limits).expect("a converted grammar can be read");
    }

    let mut expander = accepted(grammar.expander(&Options::default().seed(1)))?;
    show(expander.warnings());
    let first = accepted(expander.expand());
    for _ in 0..3 {
        accepted(expander.expand());
    }
    expander.reseed(1);
    assert_eq!(expander.expand().ok(), first);
    Some(())
}

mapwright_fuzz::target!(run);
