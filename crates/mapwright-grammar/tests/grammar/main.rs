//! The grammar language, through the public API.

mod bad_input;
mod choices;
mod english;
mod expressions;
mod files;
mod limits;
mod released;
mod text;
mod tracery;
mod unrepeated;
mod warnings;

use std::collections::BTreeMap;

use mapwright_grammar::{Diagnostic, Error, Grammar, Options};

const EVERY_FEATURE: &str = include_str!("../../samples/every-feature.grammar");
const PLACES: &str = include_str!("../../samples/places.grammar");

/// The expansion of a grammar whose start rule has this right side.
#[track_caller]
fn expand(start: &str) -> String {
    Grammar::parse(format!("<start> => {start}")).unwrap().expand(1).unwrap()
}

/// The error from loading or expanding such a grammar.
#[track_caller]
fn failure(start: &str) -> Error {
    Grammar::parse(format!("<start> => {start}")).and_then(|grammar| grammar.expand(1)).unwrap_err()
}

/// The share of each output in many expansions.
fn shares(start: &str) -> BTreeMap<String, f64> {
    shares_of(&format!("<start> => {start}"))
}

fn shares_of(text: &str) -> BTreeMap<String, f64> {
    const DRAWS: u32 = 20_000;
    let grammar = Grammar::parse(text).unwrap();
    let mut expander = grammar.expander(&Options::default()).unwrap();
    let mut shares = BTreeMap::new();
    for _ in 0..DRAWS {
        *shares.entry(expander.expand().unwrap()).or_default() += 1.0 / f64::from(DRAWS);
    }
    shares
}

/// `weights` lists every possible output, in any order.
#[track_caller]
fn assert_odds(start: &str, weights: &[(&str, f64)]) {
    let (shares, total) = (shares(start), weights.iter().map(|(_, weight)| weight).sum::<f64>());
    assert_eq!(shares.len(), weights.len(), "{shares:?}");
    for (text, weight) in weights {
        assert!((shares[*text] - weight / total).abs() < 0.015, "{text}: {shares:?}");
    }
}

/// The code, line and column.
fn place(found: &Diagnostic) -> (&'static str, usize, usize) {
    let at = found.location().unwrap();
    (found.code(), at.line(), at.column())
}
