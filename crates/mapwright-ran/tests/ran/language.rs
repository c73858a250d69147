//! What the lines of a theme mean.

use mapwright_ran::{Map, Options, Theme};

use crate::{province, set};

#[test]
fn the_sample_with_every_feature_keeps_its_meaning() {
    let theme = Theme::open("samples/every-feature.ran").unwrap();
    assert_eq!(theme.warnings(), []);
    assert_eq!(theme.name(), "Everything");
    assert_eq!(theme.description(), Some(r#"A "themed" map -- dashes and all."#));
    assert_eq!(theme.set("Mixed"), Some(&set("{3<x3>,4<x4>,7,20<x2>}")));
    assert_eq!(theme.mapped_name("Notes", 7), Some("Any other name is allowed"));

    let themed =
        theme.apply(&Map::open("samples/isles.map").unwrap(), &Options::default()).unwrap();
    let wood = r#"#setland 3
#poptype 37
#fort 10
#lab
#temple
#knownfeature "Hidden Forest"
#knownfeature "Odd, {name} -- here"
#feature "Hidden Forest"
#commander 34
#additem "Fire Sword"
#randomequip 0
#bodyguards 5 38
#units 12 18
#units 12 18
"#;
    assert_eq!(themed.provinces()[2].to_string(), wood);
    assert_eq!(themed.provinces()[4].to_string(), "#setland 5\n#poptype 31\n");
}

#[test]
fn an_empty_theme_has_the_defaults() {
    let theme = Theme::parse("").unwrap();
    assert_eq!((theme.name(), theme.description()), ("randomized", None));
    assert!(!theme.uses_setland());
}

#[test]
fn dashes_inside_quotes_start_no_comment() {
    assert_eq!(Theme::parse(r#"#RandomizationName = "a--b" -- c"#).unwrap().name(), "a--b");
    assert_eq!(Theme::parse("#RandomizationName = a--b").unwrap().name(), "a");
}

#[test]
fn a_redefinition_changes_later_lines_only() {
    let theme = "#Kind = {25}
                 #PopulationType = {99}
                 #PopulationType = Kind
                 #Lab_PopulationType(Kind) = {1}
                 #Kind = Kind U {26} \\ {25}
                 #Temple_PopulationType(Kind) = {1}
                 #Fort = Kind";
    assert_eq!(province(theme, 0).to_string(), "#land 1\n#poptype 25\n#fort 26\n#lab\n");
}

#[test]
fn only_the_last_value_of_a_special_set_must_be_in_range() {
    assert!(province("#Lab = {1-5}\n#Lab = Lab ^ {1}", 0).lab);
}

#[test]
fn both_spellings_of_a_site_count_are_one_set() {
    let theme = "#KnownMagicSiteNumber = {1}\n#KnownMagicSiteChecks = KnownMagicSiteChecks U {2}";
    assert_eq!(Theme::parse(theme).unwrap().set("KnownMagicSiteNumber"), Some(&set("{1,2}")));
}

#[test]
fn names_may_hold_underscores_and_start_with_the_union_sign() {
    let theme = Theme::parse("#Ulm_Foot = {1}\n#U2 = {2}\n#Both = Ulm_Foot U U2").unwrap();
    assert_eq!(theme.sets().map(|(name, _)| name).collect::<Vec<_>>(), ["Both", "U2", "Ulm_Foot"]);
    assert_eq!(theme.evaluate("Both<x2>").unwrap(), set("{1-2<x2>}"));
}

#[test]
fn blanks_may_separate_the_parts_of_a_constraint() {
    assert!(province("#Lab _TerrainLand ( 1 ) _Terrain( {0} U {9} )={1}--Done.", 0).lab);
}

#[test]
fn a_name_map_may_break_between_any_two_tokens() {
    let theme =
        Theme::parse("%Names = -- a\n{ -- b\n1\n=>\n\"#one\"\n,\n} -- c\n#A = {1}").unwrap();
    assert_eq!(theme.mapped_name("Names", 1), Some("#one"));
    assert!(theme.set("A").is_some());
}

#[test]
fn a_repeated_key_or_map_replaces_the_earlier_one() {
    let theme = Theme::parse("%M = {9 => \"gone\"}\n%M = {1 => \"old\", 1 => \"new\"}").unwrap();
    assert_eq!((theme.mapped_name("M", 1), theme.mapped_name("M", 9)), (Some("new"), None));
}
