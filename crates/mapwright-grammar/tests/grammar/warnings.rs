//! What loading warns of.

use mapwright_grammar::Grammar;

use crate::{assert_odds, expand, place};

fn warnings(text: &str) -> Vec<(&'static str, usize, usize)> {
    Grammar::parse(text).unwrap().warnings().iter().map(place).collect()
}

#[test]
fn a_rule_defined_again_replaces_the_first() {
    assert_eq!(warnings("<a> => <gone>\n<a> => 2"), [("redefined-rule", 2, 1)]);
    assert_odds("old\n<start> => a [3] | b", &[("a", 3.0), ("b", 1.0)]);
}

#[test]
fn an_undefined_rule_is_named_once_and_harmless_until_reached() {
    assert_eq!(
        warnings("<a> => <b> <b> `$c`"),
        [("undefined-rule", 1, 8), ("undefined-rule", 1, 17)]
    );
    assert_eq!(expand("fine\n<other> => <nowhere>"), "fine");
}

#[test]
fn a_near_miss_is_suggested() {
    for (text, help) in [
        ("<a> => <cost>\n<coast> => x", "did you mean `<coast>`?"),
        ("<a> => <town>\n$town => x", "did you mean `$town`?"),
    ] {
        assert_eq!(Grammar::parse(text).unwrap().warnings()[0].help(), Some(help));
    }
}

#[test]
fn a_rule_that_can_never_finish_is_found() {
    let endless = |text| warnings(text).iter().filter(|found| found.0 == "endless-rule").count();
    assert_eq!(endless("<a> => x <b>\n<b> => <a> | <b>\n<c> => <a> | y"), 2);
    assert_eq!(endless("<a> => <a> | x [0]"), 1);
    assert_eq!(endless("<a> => x [`<a>`] | y"), 1);
    assert_eq!(endless("<a> => `1 + <a>`"), 1);
    assert_eq!(endless("<a> => `Utils.randInt(2) ? <a> : 1`"), 0);
    assert_eq!(endless("<a> => <b> <b> | <a>\n<b> => x | y"), 0);
}

#[test]
fn an_alternative_with_nothing_in_it_is_empty() {
    assert_eq!(warnings("<a> => x | | ''"), [("empty-alternative", 1, 10)]);
    assert_odds("x | [2] |", &[("x", 1.0), ("", 3.0)]);
}

#[test]
fn a_line_that_seems_to_have_lost_its_bar_is_still_joined() {
    assert_eq!(warnings("<a> => x |\n   y\n   z"), [("missing-bar", 3, 4)]);
    assert_odds("x |\n   y\n   z", &[("x", 1.0), ("y z", 1.0)]);
    for deliberate in ["<a> => x |\n  y\n    z", "<a> => x\n  y\n  z", "<a> => x |\n  y\n  | z"] {
        assert_eq!(warnings(deliberate), []);
    }
}

#[test]
fn a_mistyped_head_does_not_vanish_into_the_rule_above() {
    for head in ["name => y", "<two words> => y", "$a-b => y", "<café> => y", "$a = y", "$a -> y"]
    {
        assert!(warnings(&format!("$a => x\n{head}")).contains(&("not-a-rule", 2, 1)), "{head}");
    }
    assert_eq!(warnings("<a> => x\n  if this then => that"), []);
}

#[test]
fn curly_quotes_in_place_of_straight_ones_are_named() {
    assert_eq!(warnings("<a> => ‘x | y’"), [("curly-quote", 1, 8)]);
    assert_eq!(warnings("<a> => the king’s “own” \\‘word’"), []);
}

#[test]
fn a_terminals_colour_code_is_named() {
    assert_eq!(warnings("<a> => x\n\x1b[32m# no comment now"), [("control-character", 2, 1)]);
}

#[test]
fn warnings_past_the_hundredth_are_counted() {
    let grammar = Grammar::parse(format!("<a> => x{}", " |".repeat(130))).unwrap();
    assert_eq!(grammar.warnings().len(), 101);
    assert_eq!(grammar.warnings()[100].message(), "not listed: 30 more warnings");
}

#[test]
fn a_remark_at_the_end_of_a_line_is_text_and_is_warned_of_once() {
    for remark in ["[9]  # mostly", "[9] #mostly", "[9] // mostly", "# mostly"] {
        assert_eq!(warnings(&format!("<a> => pebble {remark}")), [("late-comment", 1, 15)]);
    }
    assert_eq!(expand("pebble [9] # mostly"), "pebble [9] # mostly");
    assert_eq!(warnings("<a> => room #9, see [1] and C# \\# too"), []);
}

#[test]
fn a_reference_in_speech_is_warned_of() {
    for reference in ["<rank>", "$name", "<$name>", "<!rank>", "`Text.a(<rank>)`"] {
        let found = warnings(&format!("<a> => 'Hail, {reference}!'\n<rank> => x\n$name => y"));
        assert_eq!((found.len(), found[0].0), (1, "quoted-reference"), "{reference}");
    }
    assert_eq!(warnings("<a> => '<b> costs $5'"), []);
    assert_eq!(
        expand("\\'Hail, <rank>,' she said.\n<rank> => Captain"),
        "'Hail, Captain,' she said."
    );
}

#[test]
fn pasted_tracery_gets_a_hint() {
    assert_eq!(
        warnings("<a> => the #animal# and #animal.s#"),
        [("tracery-syntax", 1, 12), ("tracery-syntax", 1, 25)]
    );
    assert_eq!(warnings("<a> => x |\n  #animal# runs\n  y"), [("tracery-syntax", 2, 3)]);
    assert_eq!(warnings("<a> => #fff#000 \\#animal\\# '#animal#'"), []);
}

#[test]
fn a_name_may_start_with_a_digit_where_the_rule_exists() {
    assert_eq!(
        expand("<3-beat> <3> $1\n<3-beat> => <1> `<2>`\n<1> => cold\n<2> => harbour"),
        "cold harbour <3> $1"
    );
}
