//! Every example in the manual of `randomize_map.pl`, in its order.

use std::path::Path;

use mapwright_ran::{Map, Options, Source, SpecialSet, Theme, WeightedSet};

use crate::{apply, apply_with, province, set, terrains, text};

const SEA: u64 = 4;

/// What the first draw of `wanted` chooses from, in a province with this terrain.
fn candidates(theme: &str, mask: u64, wanted: SpecialSet) -> WeightedSet {
    let map = Map::parse(terrains([mask])).unwrap();
    let found = Theme::parse(theme).unwrap().explain(&map, 1, &Options::default()).unwrap();
    found.draws().iter().find(|draw| draw.set() == wanted).unwrap().candidates().clone()
}

fn commanders(theme: &str) -> Vec<u64> {
    province(theme, 0).commanders.iter().map(|commander| commander.unit).collect()
}

#[test]
fn the_new_map_is_named_after_the_old_one_and_the_theme() {
    let map = Map::parse(Source::new("dominions3/maps/cradle.map", terrains([0]))).unwrap();
    let theme = Theme::parse("#RandomizationName = DragonSprinkle").unwrap();
    let files = theme.apply(&map, &Options::default()).unwrap().to_files().unwrap();
    assert_eq!(files[0].path(), Path::new("dominions3/maps/cradle_DragonSprinkle.map"));
}

#[test]
fn comments_and_properties() {
    let theme = "-- A comment\n \t\n#DescriptionAddition = New.\n#UseSetland\n#Lab = {1}";
    assert_eq!(
        text(&apply(theme, "#description \"Old.\"\n#terrain 1 0\n")),
        "#description \"Old. New.\"\n#terrain 1 0\n\n#setland 1\n#lab\n"
    );
    assert_eq!(province("#Lab = {1}", 0).to_string(), "#land 1\n#lab\n");
}

#[test]
fn named_sets_and_ranges() {
    let theme = Theme::parse("#MySet = {1,2,3,4,5}").unwrap();
    assert_eq!(theme.set("MySet"), Some(&(1..=5).collect()));
    assert_eq!(set("{1-5}"), set("{1,2,3,4,5}"));
    let values = [1, 20, 75].into_iter().chain(8..=18).chain(100..=150).chain(152..=160);
    assert_eq!(set("{1,8-18,20,75,100-150, 152-160}"), values.collect());
}

#[test]
fn operations() {
    assert_eq!(set("{1,2,3} U {4,5}"), set("{1,2,3,4,5}"));
    assert_eq!(set("{1,2,3} ^ {2,3,4}"), set("{2,3}"));
    assert_eq!(set(r"{1,2,3,4,5} \ {2,4}"), set("{1,3,5}"));
    let theme = r"#ComplexSet = {1-10} U {15,17,19} U {200-800} \ {678,712-720}";
    let expected = set("{1-10,15,17,19,200-677,679-711,721-800}");
    assert_eq!(Theme::parse(theme).unwrap().set("ComplexSet"), Some(&expected));
}

#[test]
fn names_in_operations() {
    let theme = Theme::parse(
        r"#SetA = {1,19,20-34,78}
          #SetB = {6-18,29,78-90}
          #SetC = {20,22,24,26}
          #SetD = SetA U SetB \ SetC
          #SetE = SetA ^ SetB U SetC",
    )
    .unwrap();
    assert_eq!(theme.set("SetD"), Some(&set("{1,6-19,21,23,25,27-28,29<x2>,30-34,78<x2>,79-90}")));
    assert_eq!(theme.set("SetE"), Some(&set("{20,22,24,26,29,78}")));
}

#[test]
fn a_set_without_constraints_serves_every_province_even_at_sea() {
    let themed = apply("#PopulationType = {25,36,37,38}", &terrains([0, SEA].repeat(50)));
    let drawn: WeightedSet =
        themed.provinces().iter().filter_map(|it| it.population_type).collect();
    assert_eq!((drawn.unweighted(), drawn.total_weight()), (set("{25,36-38}"), 100));
}

#[test]
fn the_special_sets_are_drawn_in_the_listed_order() {
    let order = "PopulationType Fort Lab Temple KnownMagicSiteNumber KnownMagicSite \
        UnknownMagicSiteNumber UnknownMagicSite CommanderNumber CommanderType MagicItemNumber \
        MagicItem RandomEquip BodyguardType BodyguardSize UnitsNumber UnitsType UnitsSize";
    let sets: String = order.rsplit(' ').map(|name| format!("#{name} = {{1}}\n")).collect();
    let maps = "%MagicSiteNames = {1 => \"Site\"}\n%MagicItemNames = {1 => \"Item\"}";
    let theme = Theme::parse(sets + maps).unwrap();
    let found = theme.explain(&Map::parse(terrains([0])).unwrap(), 1, &Options::default()).unwrap();
    let drawn: Vec<_> = found.draws().iter().map(|draw| draw.set().name()).collect();
    assert_eq!(drawn.join(" "), order);
}

#[test]
fn barbarians_get_two_chiefs() {
    let rules = "#CommanderNumber_PopulationType(25) = {2}
                 #CommanderType_PopulationType(25) = {141}";
    assert_eq!(commanders(&format!("#PopulationType = {{25}}\n{rules}")), [141, 141]);
    assert_eq!(commanders(&format!("#PopulationType = {{26}}\n{rules}")), []);
}

#[test]
fn a_constraint_takes_a_set_or_the_name_of_one() {
    let rules = "#AmazonPopulations = {40-43}
                 #CommanderNumber_PopulationType(AmazonPopulations) = {1}
                 #CommanderType_PopulationType(AmazonPopulations) = {138}
                 #CommanderNumber_PopulationType({34,36}) = {1}
                 #CommanderType_PopulationType({34,36}) = {265}";
    let expected: [(u64, &[u64]); 6] =
        [(40, &[138]), (43, &[138]), (34, &[265]), (36, &[265]), (35, &[]), (44, &[])];
    for (people, expected) in expected {
        assert_eq!(commanders(&format!("#PopulationType = {{{people}}}\n{rules}")), expected);
    }
}

#[test]
fn ties_unite_and_the_most_constraints_win() {
    let tie = "#PopulationType = {25}
               #Fort = {3}
               #CommanderNumber = {1}
               #CommanderType_PopulationType(25) = {141}
               #CommanderType_Fort(3) = {364}\n";
    assert_eq!(candidates(tie, 0, SpecialSet::CommanderType), set("{141,364}"));
    let both = format!("{tie}#CommanderType_PopulationType(25)_Fort(3) = {{325,349,363,364}}");
    assert_eq!(candidates(&both, 0, SpecialSet::CommanderType), set("{325,349,363,364}"));
}

#[test]
fn terrain_constraints() {
    let theme = "#PopulationType_TerrainLand(1) = {25}
                 #PopulationType_TerrainSwamp(1)_TerrainLarge(1) = {36}";
    let drawn = [0, SEA, 32, 2, 34].map(|mask| province(theme, mask).population_type);
    assert_eq!(drawn, [Some(25), None, Some(25), Some(25), Some(36)]);
}

#[test]
fn without_a_weight_17_in_18_provinces_get_a_fort() {
    let forts = candidates("#Fort_TerrainLand(1) = {0,1-15,19,21}", 0, SpecialSet::Fort);
    assert_eq!(forts.odds_in(1..).to_string(), "17 in 18");
}

#[test]
fn with_a_weight_17_in_102_provinces_get_a_fort() {
    let theme = "#Fort_TerrainLand(1) = {0<x85>,1-15,19,21}";
    assert_eq!(candidates(theme, 0, SpecialSet::Fort).odds_in(1..).to_string(), "17 in 102");

    let themed = apply_with(theme, &terrains([0].repeat(51_000)), &Options::default().seed(1));
    let forts: WeightedSet = themed.provinces().iter().filter_map(|it| it.fort).collect();
    // 8,500 forts are expected, 500 of each kind, with standard deviations of 84 and 22.
    assert!(forts.total_weight().abs_diff(8_500) < 3 * 84, "{forts}");
    assert!(forts.iter().all(|(_, count)| count.abs_diff(500) < 4 * 22), "{forts}");
    assert_eq!(forts.unweighted(), set("{1-15,19,21}"));
}

#[test]
fn a_weight_applies_to_each_value_on_its_left() {
    let short = "#SomeSet = {1,2,3,4,5-7<x2>}\n#SomeComplexSet = SomeSet U {1,3,9}<x10>";
    let long = "#SomeSet = {1,2,3,4,5<x2>,6<x2>,7<x2>}
                #SomeComplexSet = SomeSet U {1<x10>,3<x10>,9<x10>}";
    for theme in [short, long].map(|text| Theme::parse(text).unwrap()) {
        assert_eq!(theme.set("SomeSet"), Some(&set("{1-4,5-7<x2>}")));
        assert_eq!(theme.set("SomeComplexSet"), Some(&set("{1<x11>,2,3<x11>,4,5-7<x2>,9<x10>}")));
    }
}

#[test]
fn weights_in_operations() {
    assert_eq!(set("{1,2,3<x5>} U {2,3<x5>,4}"), set("{1,2<x2>,3<x10>,4}"));
    assert_eq!(set("{1,2<x5>,3} ^ {2<x3>,3<x3>}"), set("{2<x3>,3}"));
    assert_eq!(set(r"{1,2<x10>} \ {2<x3>}"), set("{1}"));
    // The manual's counter-example lacks two `>`.
    assert_eq!(WeightedSet::parse(r"{1,2<x10} \ {2<x3}").unwrap_err().code(), "syntax");
}

#[test]
fn name_maps() {
    let theme = Theme::parse(r#"%MapName = { 1 => "String One", 2 => "String Two" }"#).unwrap();
    assert_eq!(theme.mapped_name("MapName", 2), Some("String Two"));

    let sites = r#"%MagicSiteNames = { 1 => "Whispering Woods",
                                       2 => "Canyon of Wild Winds" }
                   #KnownMagicSiteChecks = { 1 }
                   #KnownMagicSite = {1}
                   #UnknownMagicSiteChecks = { 1 }
                   #UnknownMagicSite_KnownMagicSite(1) = {2}"#;
    let found = province(sites, 0);
    assert_eq!(found.known_sites, ["Whispering Woods"]);
    assert_eq!(found.unknown_sites, ["Canyon of Wild Winds"]);
}
