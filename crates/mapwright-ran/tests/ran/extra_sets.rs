//! `#UseExtraSets`, and draws without repeats.

use std::collections::BTreeSet;

use mapwright_ran::{Map, Options, SpecialSet, Theme};

use crate::{apply, diagnostics, places, province, terrains};

#[test]
fn the_sample_with_names_and_extras_keeps_its_meaning() {
    let theme = Theme::open("samples/names-and-extras.ran").unwrap();
    assert_eq!(theme.warnings(), []);
    let map = Map::open("samples/isles.map").unwrap();
    let expected = r#"#setland 15
#killfeatures
#knownfeature "Oasis"
#owner 5
#defence 20
#population 0
#unrest 30
#commander "Troll King"
#comname "Bose -- the Old"
#xp 100
#clearmagic
#mag_fire 1
#mag_air 2
#mag_water 3
#mag_earth 4
#mag_astral 5
#mag_death 6
#mag_nature 7
#mag_glamour 8
#mag_blood 9
#mag_priest 2
#additem "Fire Sword"
#additem "Lead Shield"
#bodyguards 2 "War Troll"
#units 7 "Troll"
"#;
    let coast = Map::parse("#domversion 600\n#terrain 1 4\n#neighbour 1 15\n#start 1").unwrap();
    let themed = theme.apply(&coast, &Options::default()).unwrap();
    assert_eq!(themed.provinces()[14].to_string(), expected);
    assert_eq!(theme.apply(&map, &Options::default()).unwrap().warnings(), []);
}

#[test]
fn sets_are_drawn_in_the_order_of_the_list() {
    let lines = SpecialSet::ALL.iter().map(|set| match set {
        SpecialSet::KnownMagicSite
        | SpecialSet::UnknownMagicSite
        | SpecialSet::MagicItem
        | SpecialSet::CommanderName => format!("#{set} = {{\"a\"}}\n"),
        _ => format!("#{set} = {{1}}\n"),
    });
    let theme = Theme::parse(lines.collect::<String>() + "#UseExtraSets").unwrap();
    let explained =
        theme.explain(&Map::parse("#terrain 1 0").unwrap(), 1, &Options::default()).unwrap();
    let order: Vec<_> = explained.draws().iter().map(|draw| draw.set()).collect();
    assert_eq!((order.len(), &order[..]), (36, SpecialSet::ALL));
}

#[test]
fn without_the_property_the_names_are_the_authors_and_an_unused_one_gets_a_hint() {
    let used = "#Population = {90000}\n#Fort = Population";
    assert_eq!(diagnostics(used), []);
    assert_eq!(province(used, 0).to_string(), "#land 1\n#fort 90000\n");
    for (theme, code) in [
        ("#Unrest = {100}", "needs-property"),
        ("#Unrest_TerrainLand(1) = {100}", "not-special"),
        ("#Lab_Unrest(100) = {1}", "unknown-feature"),
        ("#UseExtraSets = {1}", "misspelt-name"),
    ] {
        let found = diagnostics(theme);
        assert_eq!(places(&found), [(1, code)]);
        assert!(found[0].help().unwrap().contains("`#UseExtraSets`"), "{theme}");
        assert!(province(theme, 0).is_empty());
    }
}

#[test]
fn values_outside_the_manuals_ranges_are_errors() {
    for (set, highest) in [
        ("Population", 50_000),
        ("Unrest", 500),
        ("Defence", 125),
        ("Experience", 900),
        ("RemoveSites", 1),
        ("ClearMagic", 1),
        ("CommanderName", 0),
    ] {
        let parse = |value: u64| Theme::parse(format!("#UseExtraSets\n#{set} = {{{value}}}"));
        parse(highest).unwrap();
        assert_eq!(parse(highest + 1).unwrap_err().code(), "bad-value", "{set}");
    }
}

#[test]
fn zero_writes_nothing_except_as_a_population() {
    let sets = [
        "Owner",
        "Defence",
        "Population",
        "Unrest",
        "RemoveSites",
        "CommanderName",
        "Experience",
        "ClearMagic",
        "MagicFire",
    ];
    let theme = sets.map(|set| format!("#{set} = {{0}}\n")).concat()
        + "#UseExtraSets\n#CommanderNumber = {1}\n#CommanderType = {34}";
    assert_eq!(province(&theme, 0).to_string(), "#land 1\n#population 0\n#commander 34\n");
}

#[test]
fn each_commander_starts_without_the_magic_of_the_last() {
    let theme = "#UseExtraSets\n#CommanderNumber = {40}\n#CommanderType = {1,2}
                 #MagicFire_CommanderType(1) = {3}\n#RandomEquip_MagicFire(3) = {4}";
    for commander in province(theme, 0).commanders {
        assert_eq!(commander.random_equip.is_some(), commander.unit == 1);
    }
}

#[test]
fn glamour_before_dominions_6_gets_a_warning() {
    let theme = "#UseExtraSets\n#CommanderNumber = {1}\n#CommanderType = {34}\n#MagicGlamour = {1}";
    let warnings = |oldest| {
        places(apply(theme, &format!("#domversion {oldest}\n#terrain 2 0\n#start 1")).warnings())
    };
    assert_eq!(warnings(450), [(0, "wrong-game")]);
    assert_eq!(warnings(600), []);
}

const REPEATING: &str = r#"%MagicSiteNames = {1 => "A", 2 => "A"}
    #KnownMagicSiteNumber = {2}
    #KnownMagicSite = {1<x50>, 2, "A", "B"}
    #UnknownMagicSiteNumber = {2}
    #UnknownMagicSite = {"A", "B", "C"}
    #CommanderNumber = {2}
    #CommanderType = {34}
    #MagicItemNumber = {3}
    #MagicItem = {"X"<x50>, "Y"}
"#;

#[test]
fn sites_do_not_repeat_in_a_province_under_any_of_their_values() {
    for province in apply(&format!("{REPEATING}#NoRepeatedSites"), &terrains([0; 50])).provinces() {
        assert_eq!(BTreeSet::from_iter(&province.known_sites).len(), 2);
        assert_eq!(province.unknown_sites, ["C"]);
        assert_eq!(province.commanders[0].items.len(), 3);
    }
}

#[test]
fn items_do_not_repeat_on_a_commander_and_run_out() {
    for province in apply(&format!("{REPEATING}#NoRepeatedItems"), &terrains([0; 50])).provinces() {
        for commander in &province.commanders {
            assert_eq!(
                (commander.items.len(), BTreeSet::from_iter(&commander.items).len()),
                (2, 2)
            );
        }
        assert_eq!(province.unknown_sites.len(), 2);
    }
}

#[test]
fn the_explanation_has_the_odds_without_the_repeats() {
    let theme = Theme::parse(format!("{REPEATING}#NoRepeatedItems")).unwrap();
    let report = theme
        .explain(&Map::parse("#terrain 1 0").unwrap(), 1, &Options::default())
        .unwrap()
        .to_string();
    assert!(
        report.contains(r#"MagicItem = "X": 50 in 51 (98.0%) from {"X"<x50>,"Y"}"#),
        "{report}"
    );
    assert!(report.contains(r#"MagicItem = "Y": 1 in 1 (100.0%) from {"Y"}"#), "{report}");
}
