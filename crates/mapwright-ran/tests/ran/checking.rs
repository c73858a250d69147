//! A theme's errors and warnings.

use crate::{diagnostics, places};

#[track_caller]
fn assert_one(is_error: bool, (theme, line, code): (&str, usize, &str)) {
    let found = diagnostics(theme);
    assert_eq!(places(&found), [(line, code)], "{theme}");
    assert_eq!(found[0].is_error(), is_error, "{theme}");
}

#[test]
fn each_error_has_its_line_and_code() {
    for case in [
        ("-- Fine\nFort = {1}", 2, "syntax"),
        ("# Fort = {1}", 1, "syntax"),
        ("#Fort {1}", 1, "syntax"),
        ("#U = {1}", 1, "syntax"),
        ("#Fort(1) = {1}", 1, "syntax"),
        ("#Fort_TerrainLand(1 = {1}", 1, "syntax"),
        ("#UseSetland = 0", 1, "syntax"),
        ("#RandomizationName", 1, "syntax"),
        ("%M = {1 => \"a\",\n\n#Fort = {1}", 1, "syntax"),
        ("%M = {1 => \"a\"} #Fort = {1}", 1, "syntax"),
        ("%M = {1 => \"a,\n2 => \"b\"}", 1, "syntax"),
        ("#RandomizationName = \"\"", 1, "bad-name"),
        ("#RandomizationName = ../x", 1, "bad-name"),
        ("#RandomizationName = a\\b", 1, "bad-name"),
        ("#RandomizationName = plane2", 1, "bad-name"),
        ("#A = B\n#B = {1}", 1, "unknown-set"),
        ("#A = A U {1}", 1, "unknown-set"),
        ("#Lab_Terrain(Wet) = {1}", 1, "unknown-set"),
        ("#Lab = {0-2}", 1, "bad-value"),
        ("#Temple_TerrainSea(1) = {2}", 1, "bad-value"),
        ("#CommanderNumber = {1}\n#CommanderType = {1}\n#RandomEquip = {5}", 3, "bad-value"),
        ("#CommanderNumber = {101}\n#CommanderType = {1}", 1, "limit"),
        ("#KnownMagicSiteNumber = {1}\n#KnownMagicSite = {0-4000000000}", 2, "unnamed-value"),
    ] {
        assert_one(true, case);
    }
}

#[test]
fn each_warning_has_its_line_and_code() {
    let sites =
        "%MagicSiteNames = {1 => \"Oasis\"}\n#KnownMagicSite = {1}\n#UnknownMagicSite = {1}";
    let crowded =
        format!("{sites}\n#KnownMagicSiteNumber = {{4}}\n#UnknownMagicSiteNumber = {{5}}");
    for case in [
        ("#fort = {1}\n#Lab = fort", 1, "misspelt-name"),
        ("#PopulationTyp = {25}", 1, "misspelt-name"),
        ("#Fort_TerrainLand = {1}", 1, "misspelt-name"),
        ("%MagicSiteName = {}", 1, "misspelt-name"),
        ("#Riders_TerrainLand(1) = {1}", 1, "not-special"),
        ("#Fort_Weather(1) = {1}", 1, "unknown-feature"),
        ("#Lab = {1}\n#Fort_Lab(1) = {1}", 2, "never-applies"),
        ("#Fort_Fort(1) = {1}", 1, "never-applies"),
        ("#Lab_Fort(0) = {1}", 1, "never-applies"),
        ("#Fort = {1-3}\n#Lab_Fort(4) = {1}", 2, "never-applies"),
        ("#Lab_Terrain({}) = {1}", 1, "never-applies"),
        ("#Lab_TerrainForest(128) = {1}", 1, "never-applies"),
        ("#Lab_GameVersion(600) = {1}", 1, "never-applies"),
        ("#Lab_TerrainSea(1)_TerrainLand(1) = {1}", 1, "never-applies"),
        ("#Lab_Terrain(1)_Terrain(2) = {1}", 1, "never-applies"),
        (
            "#Lab_Terrain(1)_TerrainSea(0) = {1}\n#Lab_TerrainSea({0})_Terrain(1) = {0}",
            2,
            "repeated-rule",
        ),
        ("#CommanderType = {34}", 1, "missing-set"),
        ("#CommanderNumber = {1}", 1, "missing-set"),
        ("%M = {}\n%M = {}", 2, "repeated-map"),
        ("%M = {1 => \"a\",\n1 => \"b\"}", 2, "repeated-key"),
        ("%MagicItemNames = {1 => \"\"}", 1, "empty-name"),
        ("#RandomizationName = What?", 1, "bad-name"),
        ("#RandomizationName = Long Winter", 1, "bad-name"),
        ("#RandomizationName = Été", 1, "bad-name"),
        ("#Lab_TerrainCoast(2) = {1}", 1, "never-applies"),
        ("#Lab_TerrainSea(1)_TerrainCoast(1) = {1}", 1, "never-applies"),
        ("#Lab_Plane({0,9}) = {1}", 1, "never-applies"),
        (&crowded, 5, "too-many-sites"),
    ] {
        assert_one(false, case);
    }
}

#[test]
fn sound_themes_have_no_warnings() {
    for theme in [
        "#Port = {1}\n#Fort = Port",
        "#Cavalry = {19-26}",
        "#Lab_TerrainSea(0)_TerrainLand(1) = {1}",
        "#CommanderNumber = {0}",
        "#KnownMagicSite = {0}\n#KnownMagicSiteNumber_TerrainSea(1) = {8}
         #UnknownMagicSite = {0}\n#UnknownMagicSiteNumber_TerrainLand(1) = {8}",
    ] {
        assert_eq!(diagnostics(theme), [], "{theme}");
    }
}

#[test]
fn one_run_finds_every_fault_and_no_fault_causes_another() {
    let theme = r#"#Foot = {18, 28
        #All = Foot U Hrose U {9-1}
        #PopulationType = All
        #Fort_PopulationType(18) = {1}
        #Lab_Wether(1) = {2}
        %MagicSiteNames = { 1 => "Arena"
                            2 = "Oasis",
                            3 => "Mirage" }
        #KnownMagicSiteNumber = {1}
        #KnownMagicSite = {1-3}"#;
    let expected = [
        (1, "syntax"),
        (2, "unknown-set"),
        (2, "reversed-range"),
        (5, "unknown-feature"),
        (5, "bad-value"),
        (6, "syntax"),
        (7, "syntax"),
    ];
    assert_eq!(places(&diagnostics(theme)), expected);
}

#[test]
fn a_misspelling_is_marked_and_gets_a_guess() {
    for (theme, marked, meant) in [
        ("#Cavalry = {1}\n#Fort = {2} U Cavalary", "Cavalary", "Cavalry"),
        ("#Fort_TerrainForrest(1) = {1}", "TerrainForrest", "TerrainForest"),
        ("#Fort_Forest(1) = {1}", "Forest", "TerrainForest"),
        ("#UnitSize_TerrainSea(1) = {1}", "UnitSize", "UnitsSize"),
        ("#UseSetLand", "UseSetLand", "UseSetland"),
        ("#RandomisationName = Elves", "RandomisationName", "RandomizationName"),
    ] {
        let first = diagnostics(theme).remove(0);
        let at = first.location().unwrap();
        assert_eq!(&at.excerpt()[at.marked()], marked);
        assert_eq!(first.help(), Some(&*format!("did you mean `{meant}`?")));
    }
}

#[test]
fn a_set_that_is_used_too_early_says_where_it_is_defined() {
    assert!(diagnostics("#A = B\n\n#B = {1}")[0].help().unwrap().contains("line 3"));
}

#[test]
fn the_first_value_without_a_name_is_given_and_the_rest_are_counted() {
    for (values, said) in
        [("{0-2,4-5<x9>}", "for 5"), ("{1-9}", "for 3, nor for 5 more of these values")]
    {
        let theme = format!(
            r#"#KnownMagicSiteNumber = {{1}}
               #KnownMagicSite = {values}
               %MagicSiteNames = {{1 => "a", 2 => "b", 4 => "c"}}"#
        );
        assert_eq!(
            diagnostics(&theme)[0].message(),
            format!("`%MagicSiteNames` has no name {said}")
        );
    }
}
