//! `Theme::explain`.

use mapwright_ran::{Map, Options, Theme};

#[test]
fn the_explanation_is_of_the_very_draws_that_apply_makes() {
    let map = Map::open("samples/isles.map").unwrap();
    for name in Theme::built_in_names() {
        let theme = Theme::built_in(name).unwrap();
        for options in (0..5).map(|seed| Options::default().seed(seed).share(0.8)) {
            for province in theme.apply(&map, &options).unwrap().provinces() {
                let explained = theme.explain(&map, province.number(), &options).unwrap();
                assert_eq!(explained.province(), province);
            }
        }
    }
}

#[test]
fn the_report_gives_rules_odds_and_values() {
    let theme = Theme::parse(
        "#Fort = {0}
         #Fort_TerrainLand(1) = {3<x2>} -- A comment.
         #Fort_TerrainForest(1) = {3}
         #Lab_TerrainSea(1) = {1}
         #Temple = {}
         #CommanderNumber = {1}
         #CommanderType = {34}
         #UnitsNumber = {1}
         #UnitsType = {0}",
    )
    .unwrap();
    let map = Map::parse("#landname 1 \"Elder Wood\"\n#terrain 1 128").unwrap();
    let expected = r#"Province 1 "Elder Wood"
Terrain 128 (TerrainLand, TerrainForest) in Dominions 3

Fort = 3: 3 in 3 (100.0%) from {3<x3>}
  line 2: #Fort_TerrainLand(1) = {3<x2>}
  line 3: #Fort_TerrainForest(1) = {3}
  outranked: line 1
Lab: no rule applies
Temple: nothing to draw, since the winning set is empty
  line 5: #Temple = {}
CommanderNumber = 1: 1 in 1 (100.0%) from {1}
  line 6: #CommanderNumber = {1}

Commander 1
  CommanderType = 34: 1 in 1 (100.0%) from {34}
    line 7: #CommanderType = {34}
  UnitsNumber = 1: 1 in 1 (100.0%) from {1}
    line 8: #UnitsNumber = {1}

Commander 1, squad 1
  UnitsType = 0: 1 in 1 (100.0%) from {0}
    line 9: #UnitsType = {0}

#land 1
#fort 3
#commander 34
"#;
    assert_eq!(theme.explain(&map, 1, &Options::default()).unwrap().to_string(), expected);
}

#[test]
fn a_spared_province_has_a_reason_and_a_missing_one_an_error() {
    let (theme, map) =
        (Theme::built_in("dragons").unwrap(), Map::open("samples/isles.map").unwrap());
    let start = theme.explain(&map, 22, &Options::default()).unwrap();
    assert!(start.draws().is_empty());
    assert!(start.to_string().starts_with("Province 22, number 6 on plane 2\n"));
    assert!(start.to_string().ends_with("Left alone: start\n"));
    for missing in [0, 23] {
        let error = theme.explain(&map, missing, &Options::default()).unwrap_err();
        assert_eq!(error.code(), "no-such-province");
    }
}
