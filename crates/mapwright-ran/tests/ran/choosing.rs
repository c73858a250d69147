//! Which rules win, and what each draw can see.

use mapwright_ran::{GameVersion, Map, Options, Squad, TerrainFlag, Theme, WeightedSet};

use crate::{apply, apply_with, places, province, terrains, text};

const NAMES: &str = r#"
    %MagicSiteNames = {1 => "A", 2 => "B", 3 => "C"}
    %MagicItemNames = {1 => "a", 2 => "b", 3 => "c"}
    #CommanderNumber = {1}
    #CommanderType = {34}
"#;

#[test]
fn every_terrain_flag_has_its_bit_in_every_game() {
    let everywhere = |bit| [Some(bit); 4];
    let bits = [
        ("Small", everywhere(0)),
        ("Large", everywhere(1)),
        ("Sea", everywhere(2)),
        ("River", everywhere(3)),
        ("Mountain", [Some(4), Some(4), Some(22), Some(23)]),
        ("Highland", [None, None, Some(4), Some(4)]),
        ("BorderMountain", [Some(22), Some(22), None, None]),
        ("Swamp", everywhere(5)),
        ("Waste", everywhere(6)),
        ("Forest", everywhere(7)),
        ("Farm", everywhere(8)),
        ("NoStart", everywhere(9)),
        ("ManySites", everywhere(10)),
        ("Deep", everywhere(11)),
        ("Cave", everywhere(12)),
        ("Throne", [Some(24), Some(24), Some(24), Some(25)]),
    ];
    assert_eq!(bits.len() + 1, TerrainFlag::ALL.len(), "every flag but TerrainLand");
    let map = terrains((0..64).map(|bit| 1 << bit));
    let matching = |constraint: &str, version| -> Vec<usize> {
        let options = Options::default().game_version(version).include_starts(true);
        let themed = apply_with(&format!("#Lab_{constraint} = {{1}}"), &map, &options);
        (0..64).filter(|&bit| themed.provinces()[bit].lab).collect()
    };
    for (index, &version) in GameVersion::ALL.iter().enumerate() {
        for (flag, bits) in bits {
            let found = matching(&format!("Terrain{flag}(1)"), version);
            assert_eq!(found, bits[index].as_slice(), "{flag} in {version}");
        }
        assert_eq!(matching("TerrainLand(0)", version), [2]);
        assert_eq!(matching("Terrain(576460752303423488)", version), [59]);
        assert_eq!(matching("Terrain(1)_GameVersion(5)", version).len(), usize::from(index == 2));
    }
}

#[test]
fn an_empty_winner_does_not_fall_back_to_lesser_rules() {
    let theme = "#PopulationType = {25}\n#PopulationType_TerrainSea(1) = {}";
    assert_eq!([0, 4].map(|mask| province(theme, mask).population_type), [Some(25), None]);
}

#[test]
fn a_drawn_zero_matches_a_constraint_and_an_unset_feature_does_not() {
    let theme = "#Fort_TerrainLand(1) = {0}\n#Lab_Fort(0) = {1}";
    assert_eq!([0, 4].map(|mask| province(theme, mask).lab), [true, false]);
}

#[test]
fn each_written_constraint_counts_and_its_weights_do_not() {
    let theme = "#Fort_Terrain({0<x99>}) = {1}\n#Fort_TerrainLand(1)_TerrainLand(1) = {2}";
    assert_eq!(province(theme, 0).fort, Some(2));
}

#[test]
fn tied_rules_add_their_weights() {
    let theme =
        "#Fort_TerrainLand(1) = {1,2}\n#Fort_Terrain(0) = {}\n#Fort_TerrainSea(0) = {2,3<x5>}";
    let themed = apply(theme, &terrains([0].repeat(8_000)));
    let forts: WeightedSet = themed.provinces().iter().filter_map(|it| it.fort).collect();
    for (fort, expected) in [(1, 1_000), (2, 2_000), (3, 5_000)] {
        assert!(forts.weight(fort).abs_diff(expected) < 150, "{forts}");
    }
}

#[test]
fn tied_rules_that_overflow_are_an_error_with_a_line() {
    let theme = "#Fort_Terrain(0) = {1<x18446744073709551615>}\n#Fort_TerrainSea(0) = {2}";
    let map = Map::parse(terrains([0])).unwrap();
    let error = Theme::parse(theme).unwrap().apply(&map, &Options::default()).unwrap_err();
    assert_eq!(places(error.diagnostics()), [(2, "weight-overflow")]);
}

#[test]
fn a_constraint_on_sites_holds_for_any_of_them() {
    let rules = "#KnownMagicSiteNumber = {3}
                 #KnownMagicSite = {1}
                 #KnownMagicSite_KnownMagicSite(1) = {2}
                 #KnownMagicSite_KnownMagicSite(1)_KnownMagicSite(2) = {3}
                 #CommanderType_KnownMagicSite({1-3}) = {7}
                 #CommanderType_KnownMagicSite(1)_KnownMagicSite(3) = {8}";
    let found = province(&format!("{NAMES}{rules}"), 0);
    assert_eq!(found.known_sites, ["A", "B", "C"]);
    assert_eq!(found.commanders[0].unit, 8);
}

#[test]
fn each_commander_starts_afresh() {
    let rules = "#CommanderNumber = {2}
                 #MagicItemNumber = {3}
                 #MagicItem = {1}
                 #MagicItem_MagicItem(1) = {2}
                 #MagicItem_RandomEquip(4) = {3}
                 #RandomEquip_MagicItem(1) = {4}";
    let found = province(&format!("{NAMES}{rules}"), 0);
    assert_eq!(found.commanders[0].items, ["a", "b", "b"]);
    assert_eq!(found.commanders[0].random_equip, Some(4));
    assert_eq!(found.commanders[0], found.commanders[1]);
}

#[test]
fn each_squad_starts_afresh_and_sees_its_commander_and_province() {
    let rules = "#UnitsNumber = {20}
                 #UnitsType = {1,2}
                 #UnitsType_UnitsSize(10) = {3}
                 #UnitsSize_UnitsType(1)_CommanderType(34) = {10}
                 #UnitsSize_UnitsType(2)_CommanderNumber(1) = {20}";
    let squads = province(&format!("{NAMES}{rules}"), 0).commanders.remove(0).squads;
    assert_eq!(squads.len(), 20);
    assert!(squads.iter().all(|it| [Squad::new(1, 10), Squad::new(2, 20)].contains(it)));
}

#[test]
fn a_province_never_sees_the_one_before() {
    let themed = apply("#Fort_TerrainLand(1) = {1}\n#Lab_Fort(1) = {1}", &terrains([0, 4]));
    assert!(themed.provinces()[0].lab && themed.provinces()[1].is_empty());
}

#[test]
fn zero_places_nothing_where_it_is_no_real_value() {
    for (rules, commands) in [
        ("#CommanderType = {0}\n#RandomEquip = {1}", ""),
        ("#CommanderType = {0}\n#PopulationType = {0}", "#land 1\n#poptype 0\n"),
        ("#RandomEquip = {0}", "#land 1\n#commander 34\n#randomequip 0\n"),
        ("#MagicItemNumber = {2}\n#MagicItem = {0}", "#land 1\n#commander 34\n"),
        ("#BodyguardType = {1}\n#BodyguardSize = {0}", "#land 1\n#commander 34\n"),
        (
            "#BodyguardType = {0}\n#BodyguardSize = {1}\n#UnitsNumber_BodyguardSize(1) = {1}
             #UnitsType = {1}\n#UnitsSize = {1}",
            "#land 1\n#commander 34\n",
        ),
        (
            "%MagicItemNames = {0 => \"z\"}\n#MagicItemNumber = {1}\n#MagicItem = {0}",
            "#land 1\n#commander 34\n#additem \"z\"\n",
        ),
    ] {
        assert_eq!(province(&format!("{NAMES}{rules}"), 0).to_string(), commands, "{rules}");
    }
}

#[test]
fn a_seed_gives_the_same_draws_on_every_platform() {
    let run =
        |seed| apply_with("#Fort = {1-999}", &terrains([0; 4]), &Options::default().seed(seed));
    let forts: Vec<_> = run(7).provinces().iter().filter_map(|it| it.fort).collect();
    assert_eq!(forts, [903, 650, 728, 846]);
    assert_ne!(text(&run(7)), text(&run(8)));
}
