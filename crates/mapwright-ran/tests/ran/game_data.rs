//! Reading the inspectors' tables, and checking a theme against them.

use mapwright_ran::{
    Diagnostic, Encoding, Error, GameData, GameVersion, Limits, Map, MemoryFiles, Options, Theme,
};

use crate::places;

const UNITS: &str = include_str!("../data/gamedata/BaseU.csv");
const ITEMS: &str = include_str!("../data/gamedata/BaseI.csv");
const SITES: &str = include_str!("../data/gamedata/MagicSites.csv");

pub(crate) fn data() -> GameData {
    GameData::open("tests/data").unwrap()
}

fn load(units: impl Into<Vec<u8>>, limits: &Limits) -> Result<GameData, Error> {
    let files = MemoryFiles::new().with("d/BaseI.csv", ITEMS).with("d/MagicSites.csv", SITES);
    GameData::load(&files.with("d/BaseU.csv", units), "d", limits)
}

/// The findings for `lines`, in a theme that draws one commander.
fn check(lines: &str) -> Vec<Diagnostic> {
    Theme::parse(format!("{lines}\n#CommanderNumber = {{1}}")).unwrap().check(&data())
}

#[track_caller]
fn assert_found(lines: &str, expected: &[(usize, &str)]) {
    let found = check(lines);
    let said: Vec<_> =
        found.iter().map(|found| (found.location().unwrap().line(), found.message())).collect();
    assert_eq!(said, expected, "{lines}");
}

#[test]
fn tables_are_read_however_they_were_saved_and_tell_their_game() {
    for units in [
        UNITS.replace('\n', "\r\n\r\n").into_bytes(),
        UNITS.replace("Eel Duke", "\"Eel Duke\"").into_bytes(),
        Encoding::UTF_16_LE.encode(UNITS.trim_end_matches('\n')),
    ] {
        let data = load(units, &Limits::default()).unwrap();
        assert_eq!(
            (data.unit_name(3), data.game_version()),
            (Some("Eel Duke"), GameVersion::Dominions6)
        );
    }
    let older = load(UNITS.replace("\tG\t", "\tB\t"), &Limits::default()).unwrap();
    assert_eq!(older.game_version(), GameVersion::Dominions5);
}

#[test]
fn a_table_of_another_form_is_refused_at_its_line() {
    for (units, line) in [
        (String::new(), 1),
        (UNITS.replace('\t', ","), 1),
        (UNITS.replace("aquatic", "wet"), 1),
        (UNITS.replace("2\tPikeman", "two\tPikeman"), 3),
        (format!("{UNITS}12\tCut short"), 13),
    ] {
        assert_eq!(
            places(load(units, &Limits::default()).unwrap_err().diagnostics()),
            [(line, "bad-data")]
        );
    }
    // A spreadsheet may write this for 2.
    let decimal = load(UNITS.replace("2\tPikeman", "2.0\tPikeman"), &Limits::default());
    assert!(decimal.unwrap_err().to_string().contains("`id` must hold a whole number"));
    let missing = GameData::open("tests").unwrap_err();
    assert!(missing.code() == "missing-file" && missing.to_string().contains("dom6inspector"));
    let large = load(UNITS, &Limits::default().max_data_bytes(10)).unwrap_err();
    assert_eq!(large.primary().limit(), Some("Limits::max_data_bytes"));
}

#[test]
fn an_unknown_name_is_marked_and_gets_a_guess_of_its_own_kind() {
    for (lines, marked, meant) in [
        (r#"#CommanderType = {"Tide Caler"}"#, "Tide Caler", "Tide Caller"),
        (r#"#CommanderType = {"newt"}"#, "newt", "Newt"),
        (r#"#KnownMagicSite = {"Old Wall"}"#, "Old Wall", "Old Well"),
        (
            "#MagicItem = {1}\n%MagicItemNames = {1 => \"Tin Rign\", 2 => \"Spare\"}",
            "Tin Rign",
            "Tin Ring",
        ),
        (r#"#CommanderType = {"Newt"} \ {"Pikman"}"#, "Pikman", "Pikeman"),
    ] {
        let [found] = &check(lines)[..] else { panic!("{lines}: {:?}", check(lines)) };
        let at = found.location().unwrap();
        assert_eq!((found.code(), &at.excerpt()[at.marked()]), ("unknown-name", marked));
        assert_eq!(found.help(), Some(&*format!("did you mean `{meant}`?")));
    }
    assert_found(
        r#"#CommanderType = {"Old Well"}"#,
        &[(1, r#"Dominions 6 has no unit named "Old Well""#)],
    );
    assert_found(
        "#CommanderType = {0, 5, 12-4000000000}",
        &[(1, "Dominions 6 has no unit with a number in {12-4000000000}")],
    );
}

#[test]
fn names_for_another_game_and_commanders_own_names_are_not_looked_up() {
    assert_found("#CommanderType_GameVersion({3-5}) = {\"Gone\", 99, 1}", &[]);
    assert_found("#UseExtraSets\n#CommanderType = {5}\n#CommanderName = {\"Bose\"}", &[]);
}

#[test]
fn a_shared_name_gives_the_numbers_to_choose_from() {
    assert_found(r#"#CommanderType = {"Hermit"}"#, &[(1, r#"2 units are named "Hermit": 7, 8"#)]);
}

#[test]
fn units_that_cannot_breathe_are_found_through_the_rules_that_lead_to_them() {
    let drowns = r#"this rule can put "Reeve" in the sea, to drown"#;
    assert_found(
        r#"#CommanderType = {"Reeve", "Newt", 3}"#,
        &[(1, drowns), (1, r#"this rule can put 3 "Eel Duke" on land, to suffocate"#)],
    );
    let through_people =
        "#CommanderType_PopulationType(25) = {\"Reeve\"}\n#PopulationType_TerrainForest(1) = {25}";
    assert_found(through_people, &[(1, drowns)]);
    assert_found(
        &format!("{through_people}\n#PopulationType_TerrainForest(1)_TerrainSea(1) = {{}}"),
        &[],
    );
    assert_found("#CommanderType = {\"Reeve\"}\n#CommanderType_TerrainSea(1) = {3}", &[]);
    assert_found(
        "#CommanderType_TerrainCoast(1) = {1}\n#CommanderType_Terrain({4, 2052}) = {3}",
        &[],
    );

    let through_sites = r#"#CommanderType_KnownMagicSite("Salt Pan") = {"Reeve"}
        #KnownMagicSiteNumber = {2}
        #KnownMagicSite_KnownMagicSite("Old Well") = {"Salt Pan"}
        #KnownMagicSite"#;
    assert_found(&format!("{through_sites} = {{\"Old Well\"}}"), &[(1, drowns)]);
    assert_found(&format!("{through_sites}_TerrainLand(1) = {{\"Old Well\"}}"), &[]);
}

#[test]
fn items_and_leaders_that_give_breath_are_allowed_for() {
    let item = |name: &str, count: &str| {
        format!("\n#MagicItem = {{\"{name}\"}}\n#MagicItemNumber = {{{count}}}")
    };
    let codes = |lines: String| places(&check(&lines));
    assert_eq!(codes(format!("#CommanderType = {{1}}{}", item("Gill Charm", "1"))), []);
    assert_eq!(codes(format!("#CommanderType = {{3}}{}", item("Lung Charm", "1"))), []);
    assert_eq!(
        codes(format!("#CommanderType = {{1}}{}", item("Gill Charm", "0,1"))),
        [(1, "cannot-breathe")]
    );

    for troops in [
        "#BodyguardType = {2}\n#BodyguardSize = {1}",
        "#UnitsType = {2}\n#UnitsSize = {1}\n#UnitsNumber = {1}",
    ] {
        assert_eq!(codes(format!("{troops}\n#CommanderType = {{5}}")), [(1, "cannot-breathe")]);
        assert_eq!(codes(format!("{troops}\n#CommanderType = {{9}}")), []);
        assert_eq!(
            codes(format!("{troops}\n#CommanderType = {{5}}{}", item("Diving Bell", "1"))),
            []
        );
    }
}

#[test]
fn an_item_that_does_not_fit_says_why() {
    for (unit, item, cause) in [
        ("Lindworm", "Tin Helmet", Some("its head takes only crowns")),
        ("Lindworm", "Tin Crown", None),
        ("Lindworm", "Tin Sword", Some("it has no hand slot")),
        ("Lindworm", "Millstone", None),
        ("Reeve", "Millstone", Some("it is too small")),
        ("Reeve", "Thimble", Some("it is too large")),
        ("Reeve", "Tin Bow", Some("it is too weak")),
        ("Reeve", "Tin Barding", Some("it has no barding slot")),
        ("Outrider", "Tin Barding", None),
        ("Outrider", "Tin Shield", Some("it is mounted")),
        ("Clay Man", "Tin Boots", Some("it is inanimate")),
    ] {
        let lines = format!(
            "#MagicItem = {{\"{item}\"}}\n#MagicItemNumber = {{1}}\n#CommanderType_TerrainLand(1) = {{\"{unit}\"}}"
        );
        let said: Vec<_> = check(&lines).iter().map(|found| found.message().to_owned()).collect();
        let expected =
            cause.map(|cause| format!("this rule can give \"{item}\" to \"{unit}\", but {cause}"));
        assert_eq!(said, expected.as_slice());
    }
}

#[test]
fn one_cause_is_said_once_for_all_items_and_bearers() {
    let lines = r#"#MagicItem = {"Tin Sword", "Tin Pike"}
        #MagicItemNumber = {1}
        #CommanderType_TerrainLand(1) = {1, 6}
        #CommanderType_TerrainSea(1) = {4}"#;
    let said = r#"this rule can give "Tin Pike" and "Tin Sword" to 4 "Eel" and 6 "Lindworm", but it has no hand slot"#;
    assert_found(lines, &[(1, said)]);
}

#[test]
fn items_that_do_not_fit_together_are_found_only_if_they_can_be_drawn_together() {
    for (lines, count, line_at_fault) in [
        (r#"#MagicItem = {"Tin Ring", "Tin Locket"}"#, 2, None),
        (r#"#MagicItem = {"Tin Ring", "Tin Locket"}"#, 3, Some(1)),
        ("#MagicItem = {\"Tin Ring\", \"Tin Locket\", 0}\n#NoRepeatedItems", 100, None),
        ("#MagicItem = {\"Tin Ring\", \"Tin Locket\", \"Thimble\"}\n#NoRepeatedItems", 3, Some(1)),
        (
            "#MagicItem = {\"Tin Sword\"}\n#MagicItem_MagicItem(\"Tin Sword\") = {\"Tin Shield\"}",
            2,
            None,
        ),
        (
            "#MagicItem = {\"Tin Pike\"}\n#MagicItem_MagicItem(\"Tin Pike\") = {\"Tin Shield\"}",
            2,
            Some(2),
        ),
        (
            "#MagicItem = {\"Tin Pike\"}\n#MagicItem_MagicItem(\"Tin Pike\") = {\"Tin Shield\"}",
            1,
            None,
        ),
        (
            "#MagicItem = {\"Spare Arm\"}\n#MagicItem_MagicItem(\"Spare Arm\") = {\"Tin Sword\"}",
            4,
            None,
        ),
        (
            "#MagicItem_TerrainSea(1) = {\"Tin Helmet\"}\n#MagicItem = {\"Tin Crown\"}\n#NoRepeatedItems",
            2,
            None,
        ),
    ] {
        let found = check(&format!(
            "{lines}\n#MagicItemNumber = {{0-{count}}}\n#CommanderType = {{\"Newt\"}}"
        ));
        assert_eq!(
            places(&found),
            line_at_fault.map(|line| (line, "cannot-wear")).as_slice(),
            "{lines}"
        );
    }
}

#[test]
fn a_check_that_runs_out_of_tests_says_so() {
    let theme = "#CommanderNumber = {1}\n#CommanderType = {1}";
    let found =
        Theme::parse_with(theme, &Limits::default().max_rule_tests(3)).unwrap().check(&data());
    assert_eq!(
        (places(&found), found[0].limit()),
        (vec![(0, "limit")], Some("Limits::max_rule_tests"))
    );
}

#[test]
fn an_explanation_shows_names_beside_numbers() {
    let theme = Theme::parse(
        "#Fort = {1}\n#CommanderNumber = {1}\n#CommanderType = {1<x997>, 99, \"Imp\"}",
    )
    .unwrap();
    let map = Map::parse("#domversion 450\n#terrain 1 0").unwrap();
    let report =
        theme.explain(&map, 1, &Options::default()).unwrap().with_names(&data()).to_string();
    for part in [
        "Fort = 1: ",
        r#"CommanderType = 1 "Reeve": 997 in 999 (99.8%) from {1 "Reeve"<x997>, 99, "Imp"}"#,
        "names are those of Dominions 6",
    ] {
        assert!(report.contains(part), "{report}");
    }
}
