//! Weights, one-time rules, presets and seeds.

use mapwright_grammar::{Grammar, Host, Limits, Options};

use crate::{PLACES, assert_odds, expand, failure, shares};

#[test]
fn alternatives_come_as_often_as_their_weights_say() {
    assert_odds("a | b | c", &[("a", 1.0), ("b", 1.0), ("c", 1.0)]);
    assert_odds("a [3] | b[.5] | c [0] | d", &[("a", 3.0), ("b", 0.5), ("d", 1.0)]);
    assert_odds("a [`1 + 2`] | b [`0`] | c [2] | d", &[("a", 3.0), ("c", 2.0), ("d", 1.0)]);
    assert_odds(
        "a [9] | b | c [7] | d [2] | e",
        &[("a", 9.0), ("b", 1.0), ("c", 7.0), ("d", 2.0), ("e", 1.0)],
    );
    assert_odds("a [1] [3] | '' [1]", &[("a [1]", 3.0), ("", 1.0)]);
}

#[test]
fn a_weight_of_zero_is_never_chosen_even_beside_a_tiny_one() {
    assert_odds("a [`5e-324`] | b [`0`]", &[("a", 1.0)]);
}

#[test]
fn weights_are_worked_out_in_order_at_every_firing() {
    let counter = std::sync::atomic::AtomicU32::new(0);
    let next = move || counter.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    let host = Host::default().function("next", move |_, _| Ok(f64::from(next()).into()));
    let text = "<start> => <x><x> `next()`\n<x> => a [`next() == 0`] | b [`next() == 3`]";
    let grammar = Grammar::compile(text, &host, &Limits::default()).unwrap();
    assert_eq!(grammar.expand(0).unwrap(), "ab 4");
}

#[test]
fn bad_weights_are_errors() {
    for start in ["a [-1] | b", "a [0] | b [0]", "a [`-1`] | b [5]", "a [`0`]", "a [`\"x\"`]"] {
        assert_eq!(failure(start).code(), "bad-weight", "{start}");
    }
    assert_eq!(failure("a [`1e308`] | b [`1e308`]").code(), "bad-weight");
}

#[test]
fn a_one_time_rule_holds_for_one_expansion() {
    let odds = [("18 18", 1.0), ("19 19", 1.0), ("20 20", 1.0)];
    assert_odds("<line> <line>\n$width => 18 | 19 | 20\n<line> => $width", &odds);
}

#[test]
fn an_ordinary_rule_chooses_afresh_each_time() {
    assert_odds("<x><x>\n<x> => a | b", &[("aa", 1.0), ("ab", 1.0), ("ba", 1.0), ("bb", 1.0)]);
}

#[test]
fn a_rule_may_use_itself() {
    let shares = shares("<lines>\n<lines> => 'L' | 'L' <lines>");
    assert!((shares["L L L"] - 0.125).abs() < 0.01);
}

#[test]
fn a_one_time_rule_cannot_need_its_own_value() {
    assert_eq!(failure("$a\n$a => x <b>\n<b> => $a").code(), "circular-rule");
    assert_eq!(failure("$a\n$a => x [`$a`]").code(), "circular-rule");
}

#[test]
fn a_one_time_value_first_made_in_an_expression_is_remembered() {
    assert_eq!(expand("`$a * 2` $a\n$a => 4"), "8 4");
}

#[test]
fn a_preset_beats_the_grammar_which_beats_the_host() {
    let host = ["a", "b", "c"].iter().fold(Host::default(), |host, name| host.value(name, "host"));
    let text = "<start> => $a $b $c\n$b => own\n$c => own";
    let grammar = Grammar::compile(text, &host, &Limits::default()).unwrap();
    assert_eq!(grammar.warnings(), []);
    let mut expander = grammar.expander(&Options::default().preset("$c", "<start>")).unwrap();
    for _ in 0..2 {
        assert_eq!(expander.expand().unwrap(), "host own <start>");
    }
}

#[test]
fn a_misspelt_preset_is_a_warning() {
    let grammar = Grammar::parse("<start> => $land\n$land => tan").unwrap();
    let expander = grammar.expander(&Options::default().preset("lnad", "red")).unwrap();
    assert_eq!(expander.warnings()[0].help(), Some("did you mean `$land`?"));
}

#[test]
fn a_seed_gives_the_same_text_everywhere() {
    let grammar = Grammar::parse(PLACES).unwrap();
    let mut expander = grammar.expander(&Options::default().seed(1)).unwrap();
    let first = expander.expand().unwrap();
    assert_eq!(first, "Skisby Beacon of Skisby, near the Grey Fell");
    assert_ne!(expander.expand().unwrap(), first);
    expander.reseed(1);
    assert_eq!(expander.expand().unwrap(), first);
}

#[test]
fn an_expander_is_as_good_as_new_after_an_error() {
    let grammar = Grammar::parse("<start> => x $a\n$a => fine | <missing>").unwrap();
    let mut expander = grammar.expander(&Options::default()).unwrap();
    let mut buffer = String::from("old");
    let mut outcomes: Vec<_> = (0..50)
        .map(|_| (expander.expand_into(&mut buffer).map_err(|error| error.code()), buffer.clone()))
        .collect();
    outcomes.sort();
    outcomes.dedup();
    assert_eq!(outcomes, [(Ok(()), "x fine".into()), (Err("undefined-rule"), String::new())]);
}

#[test]
fn threads_share_one_grammar() {
    let grammar = Grammar::parse(PLACES).unwrap();
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| grammar.expand(9)).join().unwrap());
    assert_eq!(elsewhere, grammar.expand(9));
}

#[test]
fn drawing_by_rule_keeps_the_other_choices_under_a_preset() {
    let rules = "<start> => $first <digit> `$first == 1 ? $extra : 0` <digit> `Utils.rand(9)`
        $first => 1 | 2\n$extra => `Utils.randInt(1000) * 0`\n<digit> => 1 | 2 | 3 [`2`] | 4";
    let changed = |text: &str| {
        let grammar = Grammar::parse(text).unwrap();
        let rest =
            |options: Options| grammar.expander(&options).unwrap().expand().unwrap().split_off(1);
        let seeds = (0..50).map(|seed| Options::default().seed(seed));
        seeds.filter(|seed| rest(seed.clone()) != rest(seed.clone().preset("first", "2"))).count()
    };
    assert_eq!(changed(&format!("@draws-by-rule\n{rules}")), 0);
    assert_eq!(changed(rules), 50);
}

#[test]
fn drawing_by_rule_keeps_the_odds_and_the_rules_independent() {
    let shares =
        crate::shares_of("@draws-by-rule\n<start> => <a><a><b>\n<a> => x | y\n<b> => x | y");
    assert_eq!(shares.len(), 8);
    assert!(shares.values().all(|share| (share - 0.125).abs() < 0.01), "{shares:?}");
}
