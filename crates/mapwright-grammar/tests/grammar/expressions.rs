//! The language between backticks.

use mapwright_grammar::{Grammar, Host, Limits, Value};

use crate::{assert_odds, expand, failure, place, shares};

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expression, value) in cases {
        let rules = "\n$two => 2\n<word> => ' fen '\n$third => `1 / 3`\n<odd> => inf";
        assert_eq!(expand(&format!("`{expression}`{rules}")), *value, "{expression}");
    }
}

#[test]
fn operators_bind_as_in_javascript() {
    assert_values(&[
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("8 - 3 - 2", "3"),
        ("8 / 4 / 2", "1"),
        ("-7 % 4", "-3"),
        ("2 - -3", "5"),
        ("!0 + 1", "2"),
        ("1 < 2 == 1", "1"),
        ("1 || 0 && 0", "1"),
        ("0 ? 1 : 0 ? 2 : 3", "3"),
        ("1 ? 0 ? 1 : 2 : 3", "2"),
        ("(0 || 5) + (2 && 3) + (4 || 0) + (0 && 1) + (1 && 0)", "3"),
    ]);
}

#[test]
fn the_side_that_is_not_needed_is_skipped() {
    assert_values(&[("1 || <nowhere>", "1"), ("0 && 1 / 0", "0"), ("1 ? 2 : <nowhere>", "2")]);
}

#[test]
fn a_rule_is_a_number_if_it_reads_as_one() {
    assert_values(&[
        ("$two + <$two>", "4"),
        ("$two<<$two>", "0"),
        ("1<$two", "1"),
        ("<word> + <word>", "fenfen"),
        ("<word> + $two", "fen2"),
        ("<word> == \"fen\"", "1"),
        ("<word> != 2", "1"),
        ("<odd> + 1", "inf1"),
        ("$third * 3", "0.9999"),
        ("\"a | b\"", "a | b"),
    ]);
}

#[test]
fn numbers_print_to_four_decimals_with_halves_away_from_zero() {
    assert_values(&[
        ("2.0", "2"),
        ("2 / 3", "0.6667"),
        ("-1 / 4", "-0.25"),
        ("-0", "0"),
        ("-0.00004", "0"),
        ("0.00015", "0.0002"),
        ("-0.03125", "-0.0313"),
        ("99.99995", "100"),
        ("1e21", "1000000000000000000000"),
        ("1e-300", "0"),
    ]);
}

#[test]
fn functions_behave_as_in_javascript() {
    assert_values(&[
        ("Math.round(2.5)", "3"),
        ("Math.round(-2.5)", "-2"),
        ("Math.round(0.49999999999999994)", "0"),
        ("Math.floor(-1.5)", "-2"),
        ("Math.min(3, -1, 2)", "-1"),
        ("Text.cap(\"old mill\")", "Old mill"),
        ("Text.cap(\"(old)\")", "(Old)"),
        ("Text.cap(\"\")", ""),
    ]);
}

#[test]
fn random_integers_cover_exactly_their_range() {
    assert_odds("`Utils.randIntRange(-1, 1)`", &[("-1", 1.0), ("0", 1.0), ("1", 1.0)]);
    assert_odds("`Utils.randIntRange(1)`", &[("0", 1.0), ("1", 1.0)]);
    assert_odds("`Utils.randInt(2)`", &[("0", 1.0), ("1", 1.0)]);
    assert_odds("`Utils.randElement([1, \"b\", 1])`", &[("1", 2.0), ("b", 1.0)]);
}

#[test]
fn random_reals_are_uniform_and_exclude_the_top() {
    assert_odds("`Math.floor(Utils.rand(1, 3))`", &[("1", 1.0), ("2", 1.0)]);
    assert_odds("`Math.floor(Utils.randRange(2))`", &[("0", 1.0), ("1", 1.0)]);
    assert_odds("`Utils.rand(1, 1.0000000000000002) == 1`", &[("1", 1.0)]);
    assert!(shares("`Utils.rand(1, 3)`").len() > 10_000);
}

#[test]
fn wrong_types_empty_ranges_and_infinities_are_errors() {
    for expression in [
        "\"a\" * 2",
        "\"a\" < \"b\"",
        "-\"a\"",
        "\"a\" ? 1 : 2",
        "1 && \"a\"",
        "1 / 0",
        "1 / 0 > 0",
        "0 % 0",
        "1e999",
        "Math.sqrt(-1)",
        "Math.abs(\"a\")",
        "Utils.rand(3, 1)",
        "Utils.rand(1, 1)",
        "Utils.randInt(0)",
        "Utils.randIntRange(2, 1)",
        "Utils.randIntRange(1, 2.5)",
        "Utils.randIntRange(0, 1e300)",
    ] {
        assert_eq!(failure(&format!("`{expression}`")).code(), "bad-value", "{expression}");
    }
    assert_eq!(place(failure("`1 + 2 / 0`").primary()), ("bad-value", 1, 19));
}

#[test]
fn mistakes_in_an_expression_are_found_on_loading() {
    for (expression, code) in [
        ("", "bad-expression"),
        ("1 +", "bad-expression"),
        ("1 2", "bad-expression"),
        ("1 ? 2", "bad-expression"),
        ("\"open", "bad-expression"),
        ("width", "bad-expression"),
        ("[1, 2]", "bad-expression"),
        ("Math.max([1])", "bad-expression"),
        ("Utils.randElement(1)", "bad-expression"),
        ("Utils.randElement([])", "wrong-arguments"),
        ("Math.floor(1, 2)", "wrong-arguments"),
        ("process.exit(1)", "unknown-function"),
        ("“red”", "curly-quote"),
        ("\"red”", "curly-quote"),
    ] {
        let error = Grammar::parse(format!("<start> => a | `{expression}` [0]")).unwrap_err();
        assert_eq!(error.code(), code, "{expression}");
    }
    assert_eq!(failure("`Utils.rnad(1)`").primary().help(), Some("did you mean `Utils.rand`?"));
}

#[test]
fn a_host_function_gets_values_and_chance_and_may_fail() {
    let host = Host::default().function("Map.pick", |arguments, random| match arguments {
        [Value::Text(name), Value::Number(count)] => {
            Ok(format!("{name}{}", random.below(*count as u64)).into())
        }
        _ => Err("it takes a name and a count".into()),
    });
    let load = |text| Grammar::compile(text, &host, &Limits::default()).unwrap();
    let grammar = load("<start> => `Map.pick(\"isle\", 2)`");
    let mut seen: Vec<_> = (0..20).map(|seed| grammar.expand(seed).unwrap()).collect();
    seen.sort();
    seen.dedup();
    assert_eq!(seen, ["isle0", "isle1"]);
    let error = load("<start> => `Map.pick()`").expand(0).unwrap_err();
    assert_eq!(error.to_string(), "1:13: error: Map.pick: it takes a name and a count");
}
