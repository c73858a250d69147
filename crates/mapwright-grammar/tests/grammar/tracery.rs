//! Tracery's JSON, run and converted.

use mapwright_grammar::{Error, Grammar, Host, Limits, Options, convert_tracery};

use crate::{place, shares_of};

pub(crate) const TALE: &str = include_str!("../../samples/tale.json");

/// A grammar with this origin, and a few other symbols.
fn with_origin(rule: &str) -> String {
    format!(
        r##"{{"origin": {rule:?}, "pet": "owl", "pair": "x,y", "phrase": "it's an old ox", "none": [],
        "coin": ["h", "t"], "set": "[p:she]unseen", "two words": 2, "padded": " 007 ", "again": "#coin#"}}"##
    )
}

fn run(rule: &str) -> Result<String, Error> {
    Grammar::parse(with_origin(rule))?.expand(1)
}

#[track_caller]
fn assert_gives(cases: &[(&str, &str)]) {
    for (rule, wanted) in cases {
        assert_eq!(run(rule).unwrap(), *wanted, "{rule}");
    }
}

#[test]
fn text_stays_as_it_is_written() {
    assert_gives(&[
        (" a  <b> $c | 'd' [x:1]`e` ", " a  <b> $c | 'd' `e` "),
        (r"\#pet\# \[x\] \\", r"#pet# [x] \"),
        ("(#none#)#two words##padded.capitalize#", "()2 007 "),
    ]);
}

#[test]
fn modifiers_apply_in_order() {
    assert_gives(&[
        ("#pet.a.capitalize# #pet.capitalize.a# #pet.s# #pet.ed#", "An owl an Owl owls owled"),
        ("#phrase.capitalizeAll#; #phrase.s#", "It's An Old Ox; it's an old oxen"),
        ("#pair.firstS# #pet.inQuotes.comma# #pet.uppercase#", "xes,y \"owl\", OWL"),
        ("#phrase.replace(old,new).replace( an,)#", "it's new ox"),
    ]);
}

#[test]
fn pushes_stack_up_and_are_popped() {
    assert_gives(&[
        ("[x:1][x:2]#x#[x:POP]#x#", "21"),
        ("[pet:cat]#pet# [pet:POP]#pet# [pet:POP]#pet#", "cat owl owl"),
        ("#[pet:cat]pet# #pet#", "cat owl"),
        ("#[#set#]pet# #p#", "owl she"),
        ("[x:#pair#]#x# [y:[z:a:b]#z#]#y#", "x,y a:b"),
        ("[pet:#pet.a#]#pet.capitalize#", "An owl"),
    ]);
    assert_eq!(run("#[x:1]pet##x#").unwrap_err().code(), "undefined-rule");
}

#[test]
fn a_push_is_expanded_once_and_its_options_are_chosen_from_at_each_use() {
    let texts = |rule| shares_of(&with_origin(rule)).into_keys().collect::<Vec<_>>();
    assert_eq!(texts("[x:#coin#]#x##x#"), ["hh", "tt"]);
    assert_eq!(texts("[x:a,b]#x##x#"), ["aa", "ab", "ba", "bb"]);
    assert_eq!(texts("#pet#[pet:cat]"), ["owl"]);
}

#[test]
fn presets_start_rules_and_a_hosts_modifiers_work() {
    let host = Host::default()
        .value("place", "Ashby")
        .function("twice", |values, _| Ok(format!("{0}{0}", values[0]).into()));
    let json = r##"{"start": "[hero:Bram]#hero.twice# of #place#"}"##;
    let grammar = Grammar::compile(json, &host, &Limits::default()).unwrap();
    assert_eq!(grammar.warnings(), []);
    let options = Options::default().start("start").preset("hero", "Lu");
    assert_eq!(grammar.expander(&options).unwrap().expand().unwrap(), "LuLu of Ashby");
}

#[test]
fn faults_are_placed_in_the_json() {
    let first = |json: &str| match Grammar::parse(json) {
        Ok(grammar) => place(&grammar.warnings()[0]),
        Err(error) => place(error.primary()),
    };
    assert_eq!(first("{\"a\": \"\\n\\u00e9 #gone#\"}"), ("undefined-rule", 1, 18));
    assert_eq!(first("{\"a\": \"#b.plural#\", \"b\": \"\"}"), ("unknown-function", 1, 11));
    assert_eq!(first("{\"a\": \"room #9\"}"), ("stray-mark", 1, 13));
    assert_eq!(first("{\"a\": [\"x\",\n]}"), ("bad-tracery", 2, 1));
    assert_eq!(first("{\"a\": [\"x\", {\"b\": 1}]}"), ("bad-tracery", 1, 13));
    assert_eq!(
        run(&format!("{}{}", "[a:".repeat(999), "]".repeat(999))).unwrap_err().code(),
        "limit"
    );
}

#[test]
fn a_converted_grammar_gives_the_same_texts_with_the_same_odds() {
    let rules = [
        " a  <b> $c | 'd' `e` \\[3\\] \\# => #padded.a# \n#two words#",
        "[x:#coin#]#x#s #x.replace(h,\"  \")#",
        "[x:#coin#,c]#x##x#",
        "#[coin:#coin#]again##pet#",
    ];
    for json in rules.map(with_origin).iter().map(String::as_str).chain([TALE]) {
        let converted = convert_tracery(json, &Limits::default()).unwrap();
        assert_eq!(Grammar::parse(&converted).unwrap().warnings(), [], "{converted}");
        let (wanted, found) = (shares_of(json), shares_of(&converted));
        assert!(wanted.keys().eq(found.keys()), "{converted}\n{wanted:?}\n{found:?}");
        assert!(
            wanted.iter().all(|(text, share)| (share - found[text]).abs() < 0.02),
            "{converted}"
        );
    }
}

#[test]
fn a_symbol_with_two_values_is_not_converted() {
    for rule in
        ["[x:1]#x#[x:2]#x#", "#set##set##p#", "#again#[coin:h]#again#", "#[coin:h]pet##again#"]
    {
        let error = convert_tracery(with_origin(rule), &Limits::default()).unwrap_err();
        assert_eq!(place(error.primary()).0, "cannot-convert", "{rule}");
    }
}
