//! Rules, references, quotes and whitespace.

use mapwright_grammar::{Grammar, Options};

use crate::{EVERY_FEATURE, assert_odds, expand, failure, place};

#[test]
fn the_sample_of_every_feature_keeps_its_meaning() {
    let grammar = Grammar::parse(EVERY_FEATURE).unwrap();
    assert_eq!(grammar.warnings(), []);
    let lines = [
        "Ashby Ashbyshire and \"Crowton\" < $ <no reference> ",
        "a | <b> it's | ` $town [x] café ",
        "always yes ",
        "7 -1 2.5 0.6667 1000 3.1416 1 0 ab ",
        "1 0 4 0 x 1 2 -1 2 3 1 3 É ASHBY a \"b\" ",
        "An Hour of Wolves fled",
    ];
    assert_eq!(grammar.expand(5).unwrap(), lines.join("\n"));
}

#[test]
fn whitespace_of_any_kind_becomes_one_space() {
    assert_eq!(expand("  a \t b\u{A0}\n\n   c  "), "a b c");
    assert_eq!(expand("<e> a <e> <e> b <e>\n<e> => ''"), "a b");
    assert_eq!(expand("'a   b' \\  c"), "a b c");
}

#[test]
fn pieces_that_touch_are_joined() {
    assert_eq!(expand("<a><a>s`1`$b.\n<a> => x\n$b => y"), "xxs1y.");
}

#[test]
fn text_of_any_length_is_copied_whole() {
    for text in (1..24).flat_map(|length| ["x".repeat(length), "é".repeat(length)]) {
        assert_eq!(expand(&format!("{text}<a>{text}\n<a> => {text}")), text.repeat(3));
    }
}

#[test]
fn a_quote_opens_only_at_a_word_and_only_if_it_closes_there() {
    for (written, text) in [
        ("'L' x 'LL'", "L x LL"),
        ("'a|b `c` \\n [2]'", "a|b `c` \\n [2]"),
        ("the king's men's", "the king's men's"),
        ("'tis the king's", "'tis the king's"),
        ("'one\n line'", "'one line'"),
        ("('a')", "('a')"),
        ("'a',", "a,"),
        ("$',", "$',"),
    ] {
        assert_eq!(expand(written), text);
    }
    assert_odds("a|'b'", &[("a", 1.0), ("b", 1.0)]);
}

#[test]
fn double_quotes_are_kept_and_protect_nothing() {
    assert_eq!(expand("\"<hue>\"\n<hue> => black"), "\"black\"");
    assert_odds("\"a|b\"", &[("\"a", 1.0), ("b\"", 1.0)]);
}

#[test]
fn a_backslash_takes_the_next_character_as_it_is() {
    assert_eq!(expand(r"\<a> \$b \| \\ \'c' d\ne \[2]"), "<a> $b | \\ 'c' d\ne [2]");
    assert_eq!(expand("a\\"), "a\\");
    assert_eq!(expand("a\\\r\n"), "a\\");
}

#[test]
fn signs_that_begin_no_reference_are_text() {
    let text = "$ $ $ $5 1 < 2 > 0 <1a> <a b> ...(etc)... [B(1)] [3] # x";
    assert_eq!(expand(text), text);
    assert_odds("x $ | y $\u{A0}", &[("x $", 1.0), ("y $", 1.0)]);
}

#[test]
fn a_one_time_name_is_the_longest_one_and_has_no_hyphen() {
    assert_eq!(expand("$ab $a-b <$a>b <a-b>\n$a => 1\n$ab => 2\n<a-b> => 3"), "2 1-b 1b 3");
}

#[test]
fn names_differ_by_case_and_by_kind() {
    assert_eq!(expand("<x> <X> $x\n<x> => 1\n<X>=>2\n  $x  => 3"), "1 2 3");
}

#[test]
fn produced_text_is_not_read_again() {
    assert_eq!(expand("`\"<\" + \"a>\"` <b>a>\n<a> => no\n<b> => <"), "<a> <a>");
}

#[test]
fn the_start_rule_may_be_spelt_in_any_way() {
    let grammar = Grammar::parse("<a> => rule\n$a => once").unwrap();
    assert_eq!(grammar.rule_names().collect::<Vec<_>>(), ["<a>", "$a"]);
    for (start, text) in [("a", "rule"), ("<a>", "rule"), ("$a", "once"), ("<$a>", "once")] {
        let mut expander = grammar.expander(&Options::default().start(start)).unwrap();
        assert_eq!(expander.expand().unwrap(), text);
    }
}

#[test]
fn a_missing_start_rule_is_named_with_those_that_exist() {
    let error = Grammar::parse("<Border> => x").unwrap().expand(0).unwrap_err();
    assert_eq!(error.code(), "undefined-rule");
    assert!(error.primary().help().unwrap().contains("<Border>"));
}

#[test]
fn errors_give_their_line_and_column() {
    let before = Grammar::parse("# comment\n\n  names\n<start> => a").unwrap_err();
    assert_eq!(place(before.primary()), ("text-before-rule", 3, 3));
    assert_eq!(place(failure("é `1 + 2\n<b> => `3`").primary()), ("unclosed-backtick", 1, 14));
    assert_eq!(place(failure("<a>\n# é\n<a> => x <b>").primary()), ("undefined-rule", 3, 10));
}

#[test]
fn each_broken_rule_is_reported() {
    let lines: Vec<_> =
        failure("`(`\n<a> => b [-1]\n<c> => `f()`").diagnostics().iter().map(place).collect();
    assert_eq!(
        lines,
        [("bad-expression", 1, 14), ("bad-weight", 2, 10), ("unknown-function", 3, 9)]
    );
}
