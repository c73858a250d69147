//! Units, sites and items by name.

use mapwright_ran::{Commander, Limits, Map, MemoryFiles, Options, Theme};

use crate::{apply, diagnostics, places, province, set, terrains, text};

const ONE_COMMANDER: &str = "#CommanderNumber = {1}\n";

#[test]
fn names_take_weights_and_set_operations_as_numbers_do() {
    for (expression, expected) in [
        (r#"{"b"<x2>, "a", 7, "b",}"#, r#"{7,"a","b"<x3>}"#),
        (r#"{"a", "b"}<x2> U {"b", 1}"#, r#"{1,"a"<x2>,"b"<x3>}"#),
        (r#"{"a"<x5>, "b"} ^ {"a"<x3>, 0-4000000000}"#, r#"{"a"<x3>}"#),
        (r#"{"a", "b", "c"<x0>} \ {"a", "B"}"#, r#"{"b"}"#),
        (r#"{"Odd, {name} -- é", "216"} -- "c""#, r#"{"216","Odd, {name} -- é"}"#),
    ] {
        assert_eq!(set(expression).to_string(), expected);
        assert_eq!(set(expression), set(expected));
    }
    assert_eq!(set(r#"{"a"}"#) | set(r#"{"b", "a"}"#), set(r#"{"a"<x2>, "b"}"#));
    assert_eq!(set(r#"{"a"<x3>, 1}"#).odds_table(), "1: 1 in 4 (25.0%)\n\"a\": 3 in 4 (75.0%)\n");
}

#[test]
fn an_expression_may_mix_a_themes_names_with_its_own() {
    let theme = Theme::parse(r#"#Kings = {"Troll King", "Sea King"}"#).unwrap();
    let evaluated = theme.evaluate(r#"Kings \ {"Sea King"} U {"Elf"}"#).unwrap();
    assert_eq!(evaluated.to_string(), r#"{"Elf","Troll King"}"#);
}

#[test]
fn names_are_drawn_by_weight_whatever_else_the_theme_names() {
    let rule = r#"#CommanderType = {"Troll"<x3>, "Ogre", "Elf"<x2>, 7<x2>}"#;
    let leaders = |theme: String| -> Vec<String> {
        let themed = apply(&theme, &terrains([0; 800]));
        themed.provinces().iter().map(|province| province.commanders[0].to_string()).collect()
    };
    let drawn = leaders(format!("{ONE_COMMANDER}{rule}"));
    let count = |unit| drawn.iter().filter(|line| line.contains(unit)).count();
    // Exact, because a seed keeps its result. The odds give 300, 100, 200 and 200.
    assert_eq!(["Troll", "Ogre", "Elf", "7"].map(count), [292, 119, 203, 186]);
    assert_eq!(leaders(format!("#Spare = {{\"Ogre\", \"Ape\"}}\n{ONE_COMMANDER}{rule}")), drawn);
}

#[test]
fn a_constraint_takes_a_name_and_a_key_of_its_name_map_for_the_same_item() {
    let is_followed = |drawn: &str, asked: &str| {
        let theme = format!(
            r#"{ONE_COMMANDER}#CommanderType = {{"Elf"}}
               %MagicItemNames = {{1 => "Sword", 2 => "Sword", 3 => "Axe"}}
               #MagicItemNumber = {{1}}
               #MagicItem = {{{drawn}}}
               #RandomEquip_MagicItem({asked}) = {{1}}"#
        );
        province(&theme, 0).commanders[0].random_equip.is_some()
    };
    assert!(is_followed("1", r#""Sword""#) && is_followed(r#""Sword""#, "2"));
    assert!(!is_followed("3", r#""Sword""#) && !is_followed("1", "2"));
}

#[test]
fn a_name_where_none_can_stand_is_an_error_with_advice() {
    for (theme, code, advice) in [
        (r#"#Fort = {"Castle"}"#, "bad-value", "go by name"),
        (r#"#Lab_Terrain({4, "Sea"}) = {1}"#, "bad-value", "go by name"),
        (r#"#A = "Troll""#, "syntax", "names go in braces"),
        ("#A = {Troll King}", "syntax", "in double quotes"),
        ("#A = {'Troll'}", "syntax", "in double quotes"),
        (r#"#A = {"a"-"b"}"#, "syntax", "only two numbers"),
        (r#"#A = {"Troll}"#, "syntax", "must end on the line"),
        ("#A = {“Troll”}", "curly-quotes", "straight"),
        (r#"#A = {"Troll”, "Elf"}"#, "curly-quotes", "straight"),
        (r#"#A = {" "}"#, "empty-name", "0 places nothing"),
    ] {
        let found = diagnostics(theme).remove(0);
        assert_eq!((found.code(), found.is_error()), (code, true), "{theme}");
        assert!(found.help().unwrap().contains(advice), "{found}");
    }
}

#[test]
fn no_number_or_other_name_is_ever_taken_for_a_name() {
    let huge = "#A = {9223372036854775808}";
    assert_eq!(diagnostics(huge), []);
    assert_eq!(places(&diagnostics(&format!("{huge}\n#B = {{\"a\"}}"))), [(1, "number-too-large")]);
    // These two have the same FNV-1a hash.
    let twins = r#"#A = {"8yn0iYCKYHlIj4-BwPqk", "GReLUrM4wMqfg9yzV3KQ"}"#;
    assert_eq!(places(&diagnostics(twins)), [(1, "bad-name")]);
}

#[test]
fn a_second_spelling_and_a_name_that_is_never_drawn_get_a_warning() {
    assert_eq!(
        places(&diagnostics("#A = {\"Troll\"}\n#B = A \\ {\"troll \"}")),
        [(2, "misspelt-name")]
    );
    let theme = format!(
        "{ONE_COMMANDER}#CommanderType = {{519}}\n#RandomEquip_CommanderType(\"Troll King\") = {{1}}"
    );
    assert!(
        diagnostics(&theme)[0].message().ends_with(r#"draws CommanderType from {"Troll King"}"#)
    );
}

#[test]
fn a_squad_keeps_its_name_under_another_commander() {
    let theme = format!(
        "{ONE_COMMANDER}#CommanderType = {{\"Elf\"}}\n#BodyguardType = {{\"Imp\"}}\n#BodyguardSize = {{2}}"
    );
    let mut themed = apply(&theme, "#terrain 1 0\n");
    let commanders = &mut themed.provinces_mut()[0].commanders;
    let mut chief = Commander::new(141);
    chief.squads.extend(commanders[0].bodyguards.take());
    commanders.push(chief);
    assert!(text(&themed).ends_with("#commander \"Elf\"\n#commander 141\n#units 2 \"Imp\"\n"));
}

#[test]
fn a_units_name_that_the_map_cannot_hold_is_an_error_at_its_line() {
    let files = MemoryFiles::new().with("m.map", *b"#terrain 1 0 -- \xE9\n");
    let map = Map::load(&files, "m.map", &Limits::default()).unwrap();
    let theme = Theme::parse(format!("{ONE_COMMANDER}#CommanderType = {{\"Ω\"}}")).unwrap();
    let error = theme.apply(&map, &Options::default()).unwrap().to_files().unwrap_err();
    assert_eq!(places(error.diagnostics()), [(2, "unencodable-text")]);
}
