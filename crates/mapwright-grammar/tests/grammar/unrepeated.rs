//! `<!name>`, and distinct results.

use std::collections::BTreeSet;

use mapwright_grammar::{Grammar, Options};

use crate::{assert_odds, expand, shares};

#[test]
fn each_draw_goes_by_the_weights_that_are_left() {
    // After a, for instance, b has 2 of the 3 that are left.
    let odds = [
        ("ab", 3.0 * 2.0 / 3.0),
        ("ac", 3.0 * 1.0 / 3.0),
        ("ba", 2.0 * 3.0 / 4.0),
        ("bc", 2.0 * 1.0 / 4.0),
        ("ca", 1.0 * 3.0 / 5.0),
        ("cb", 1.0 * 2.0 / 5.0),
    ];
    assert_odds("<!x><!x>\n<x> => a [3] | b [2] | c | d [0]", &odds);
    assert_odds("<!x>`<!x>`\n<x> => a [`3`] | b [2] | c | d [`0`]", &odds);
}

#[test]
fn the_odds_hold_once_a_very_heavy_alternative_is_used() {
    assert_odds("<!x><!x>\n<x> => a [1000000000] | b [3] | c", &[("ab", 3.0), ("ac", 1.0)]);
}

#[test]
fn drawing_starts_again_when_all_are_used() {
    let odds = [("abab", 9.0), ("abba", 3.0), ("baab", 3.0), ("baba", 1.0)];
    assert_odds("<!x><!x><!x><!x>\n<x> => a [3] | b", &odds);
    assert_odds("<!x><!x><!x><!x>\n<x> => a [`3`] | b | c [`0`]", &odds);
}

#[test]
fn each_expansion_starts_afresh_and_a_plain_reference_uses_nothing_up() {
    assert_odds("<!x>\n<x> => a [3] | b", &[("a", 3.0), ("b", 1.0)]);
    assert_eq!(shares("<x><!x>\n<x> => a | b").len(), 4);
}

#[test]
fn a_word_that_is_listed_twice_does_not_repeat() {
    assert_odds("<!x> <!x>\n<x> => cats | cats | dogs", &[("cats dogs", 2.0), ("dogs cats", 1.0)]);
}

#[test]
fn without_such_a_rule_it_is_text() {
    assert_eq!(expand("<!DOCTYPE> <!x> <!-- y -->\n$x => a"), "<!DOCTYPE> <!x> <!-- y -->");
    let grammar = Grammar::parse("<start> => <!DOCTYPE> <!animl>").unwrap();
    assert_eq!(
        grammar.warnings().iter().map(crate::place).collect::<Vec<_>>(),
        [("not-a-reference", 1, 23)]
    );
}

#[test]
fn distinct_results_are_all_found_and_then_run_out() {
    let grammar = Grammar::parse("<start> => <d><d> | rare [0.001]\n<d> => 1 | 2 | 3 | 4").unwrap();
    let mut expander = grammar.expander(&Options::default()).unwrap();
    let found: BTreeSet<String> = (0..17).map(|_| expander.expand_distinct().unwrap()).collect();
    assert_eq!(found.len(), 17);
    let error = expander.expand_distinct().unwrap_err();
    assert!(error.code() == "too-few-results" && error.to_string().contains("only 17"), "{error}");
    expander.reseed(0);
    assert!(found.contains(&expander.expand_distinct().unwrap()));
}
