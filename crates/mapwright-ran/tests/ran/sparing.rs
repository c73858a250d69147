//! The provinces that are left alone, and the summary that counts them.

use mapwright_ran::{LeftAlone, Options, ThemedMap};

use crate::{apply, apply_with, chain, places, terrains, text};

const THEME: &str = "#PopulationType = {1-999}";

/// A letter for each province: why it is left alone, or `l` and `s` for `#land` and `#setland`.
fn outline(themed: &ThemedMap) -> String {
    let letters = themed.provinces().iter().map(|province| match province.left_alone() {
        None if province.clear => 'l',
        None => 's',
        Some(LeftAlone::Start) => 'S',
        Some(LeftAlone::Scripted) => 'X',
        Some(LeftAlone::CaveWall) => 'W',
        Some(LeftAlone::NearStart) => 'N',
        Some(_) => '.',
    });
    letters.collect()
}

#[test]
fn every_kind_of_start_is_spared_or_else_never_cleared() {
    let map = terrains([0, 0, 0, 1 << 25, 0]) + "#start 1\n#specstart 5 2\n#teamstart 3 5";
    assert_eq!(outline(&apply(THEME, &map)), "SSSSl");
    assert_eq!(
        outline(&apply_with(THEME, &map, &Options::default().include_starts(true))),
        "ssssl"
    );
}

#[test]
fn the_start_and_wall_bits_depend_on_the_game() {
    let map = terrains([1 << 25, 1 << 26, 1 << 36]);
    assert_eq!(outline(&apply(THEME, &format!("#domversion 450\n{map}"))), "Sll");
    assert_eq!(outline(&apply(THEME, &format!("#domversion 600\n{map}"))), "lSW");
    let all = Options::default().include_starts(true).include_scripted(true);
    assert_eq!(outline(&apply_with(THEME, &format!("#domversion 600\n{map}"), &all)), "lsW");
}

#[test]
fn scripted_provinces_are_spared_or_else_never_cleared() {
    let map = terrains([0; 6])
        + "#commander 1\n#land 1\n#setland 2\n#commander \"Troll\"\n#setland 3\n#owner 5
           #setland 4\n#poptype 25\n#setland 5\n#population 100\n#setland x\n#owner 5";
    assert_eq!(outline(&apply(THEME, &map)), "XXXXll");
    let options = Options::default().include_scripted(true);
    assert_eq!(outline(&apply_with(THEME, &map, &options)), "ssssll");
}

#[test]
fn a_scripted_start_needs_both_options() {
    let map = "#terrain 1 0\n#start 1\n#land 1";
    let starts = Options::default().include_starts(true);
    assert_eq!(outline(&apply_with(THEME, map, &starts)), "X");
    assert_eq!(outline(&apply_with(THEME, map, &starts.include_scripted(true))), "s");
}

#[test]
fn rings_grow_from_every_start_in_both_directions() {
    let map = chain(10) + "#terrain 11 0\n#start 3\n#start 10\n#land 4";
    let with_rings =
        |rings| outline(&apply_with(THEME, &map, &Options::default().spare_rings(rings)));
    assert_eq!(with_rings(0), "llSXlllllSl");
    assert_eq!(with_rings(1), "lNSXllllNSl");
    assert_eq!(with_rings(2), "NNSXNllNNSl");
    assert_eq!(with_rings(u32::MAX), "NNSXNNNNNSl");
}

#[test]
fn a_share_is_exact_and_grows_without_changing_what_it_had() {
    let map = terrains([0; 201]) + "#start 1";
    let run = |share, seed| apply_with(THEME, &map, &Options::default().share(share).seed(seed));
    let counts = [0.0, 0.004, 0.25, 0.5, 1.0].map(|share| run(share, 1).summary().themed());
    assert_eq!(counts, [0, 1, 50, 100, 200]);
    let (small, large) = (run(0.25, 1), run(0.5, 1));
    assert!(small.provinces().iter().zip(large.provinces()).all(|(a, b)| a.is_empty() || a == b));
    assert_eq!(small.summary().left_alone(LeftAlone::OutsideShare), 150);
    assert_ne!(outline(&small), outline(&run(0.25, 2)));
}

#[test]
fn a_share_outside_zero_to_one_is_refused() {
    let theme = mapwright_ran::Theme::parse(THEME).unwrap();
    let map = mapwright_ran::Map::parse(terrains([0])).unwrap();
    for share in [-0.1, 25.0, f64::NAN] {
        let error = theme.apply(&map, &Options::default().share(share)).unwrap_err();
        assert_eq!(error.code(), "bad-option");
    }
}

#[test]
fn theming_a_themed_map_says_that_nothing_happened() {
    let once = apply(THEME, &(terrains([0; 3]) + "#start 1\n#imagefile \"a b.tga\""));
    assert_eq!(once.warnings(), []);
    let twice = apply(THEME, &text(&once));
    assert_eq!(places(twice.warnings()), [(0, "nothing-changed")]);
    let expected = "provinces themed: 0 of 3 (Dominions 3)
left alone, start: 1
left alone, already scripted: 2
within two steps of each start:
  start 1: 0 of 0 themed, 0 commanders, 0 units, 0 forts, 0 sites
images that must go with the map: a b.tga";
    assert_eq!(twice.summary().to_string(), expected);
}

#[test]
fn a_map_without_starts_gets_a_warning_that_says_what_is_at_stake() {
    for (theme, at_stake) in [
        (THEME, "; `#land` kills the pretender there"),
        ("#UseSetland\n#Lab = {1}", ""),
        ("#UseSetland\n#Fort = {1}", "; `#fort` replaces the nation's own"),
        (
            "#UseSetland\n#Lab = {1}\n#Fort_StartDistance(2) = {1}",
            "; no rule with `StartDistance` applies",
        ),
    ] {
        let themed = apply(theme, "#terrain 1 0");
        assert_eq!(places(themed.warnings()), [(0, "no-start")]);
        assert!(
            themed.warnings()[0].message().ends_with(&format!("may become a capital{at_stake}"))
        );
    }
}

#[test]
fn an_included_start_that_loses_something_gets_a_warning() {
    let options = Options::default().include_starts(true);
    let warnings = |line: &str| {
        let theme = format!("#UseExtraSets\n{line}");
        places(apply_with(&theme, "#terrain 1 0\n#start 1", &options).warnings())
    };
    for line in ["#Fort = {1}", "#RemoveSites = {1}", "#Owner = {5}", "#Population = {0}"] {
        assert_eq!(warnings(line), [(0, "start-changed")], "{line}");
    }
    assert_eq!(warnings("#Lab = {1}"), []);
}

#[test]
fn the_sites_of_the_base_map_count_towards_the_most_that_fit() {
    let theme = "#UseSetland\n%MagicSiteNames = {1 => \"A\"}
                 #KnownMagicSiteNumber = {8}\n#KnownMagicSite = {1}";
    assert_eq!(apply(theme, "#terrain 2 0\n#start 2").warnings(), []);
    let map = "#terrain 2 0\n#start 2\n#setland 1\n#feature 7";
    assert_eq!(apply(&format!("{theme}\n#UseExtraSets\n#RemoveSites = {{1}}"), map).warnings(), []);
    let crowded = apply(theme, map);
    assert_eq!(places(crowded.warnings()), [(0, "too-many-sites")]);
}
