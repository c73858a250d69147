//! The themes that come with the crate.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mapwright_ran::{
    Commander, GameVersion, Limits, Map, MemoryFiles, Options, Province, Squad, TerrainFlag, Theme,
    WeightedSet,
};

use crate::set;

// The numbers mean the same in all four games.
const WATER_UNITS: &str = "{174-176,438,545,565,576-577,639,816,1060-1061,1088}";
const AMPHIBIANS: &str =
    r#"{189,206-208,564,580,974-976,1046,1067,"Fomorian King","Fomorian Giant"}"#;
const WATER_PEOPLES: &str = "{31,45-46,57,63-65,72-73,85}";
const LEADERS_OF_TEN: &str = r#"{141,240,323,346,349,352,355,639,649,913,1010,"Giant Shaman"}"#;
const SEA_SITES: [&str; 6] = [
    "Clam Field",
    "Sunken Galley",
    "Gorge of Glowing Fish",
    "Thermal Vent",
    "Cold Currents",
    "Caves in the Deep",
];

/// Each theme's provinces on a map with every mix of the terrains, in every game. They lie in rows
/// of seven, each with a start at one end.
static ALL_PROVINCES: LazyLock<Vec<(&str, Province)>> = LazyLock::new(|| {
    // The last is mountains, in Dominions 5 and in 6.
    let terrains = [2, 4, 16, 32, 64, 128, 256, 1024, 2048, 4096, 3 << 22];
    let mut text = String::new();
    for mix in 0..1_u64 << terrains.len() {
        let mask: u64 =
            terrains.iter().zip(0..).map(|(terrain, at)| (mix >> at & 1) * terrain).sum();
        let number = mix + 1;
        text += &format!("#terrain {number} {mask}\n");
        text += &match number % 7 {
            1 => format!("#start {number}\n"),
            _ => format!("#neighbour {} {number}\n", number - 1),
        };
    }
    let map = Map::parse(text).unwrap();
    let mut all = Vec::new();
    for name in Theme::built_in_names() {
        for &version in GameVersion::ALL {
            let options = Options::default().game_version(version).seed(version.number().into());
            let themed = Theme::built_in(name).unwrap().apply(&map, &options).unwrap();
            assert_eq!(themed.warnings(), [], "{name}");
            all.extend(themed.provinces().iter().map(|province| (name, province.clone())));
        }
    }
    all
});

fn troops(commander: &Commander) -> impl Iterator<Item = &Squad> {
    commander.squads.iter().chain(&commander.bodyguards)
}

fn units(province: &Province) -> WeightedSet {
    let each = province
        .commanders
        .iter()
        .flat_map(|commander| troops(commander).map(|squad| squad.unit).chain([commander.unit]));
    each.collect()
}

#[test]
fn there_are_six_and_none_has_a_warning_or_clears_a_province() {
    assert_eq!(Theme::built_in_names().count(), 6);
    for theme in Theme::built_in_names().map(|name| Theme::built_in(name).unwrap()) {
        assert_eq!(theme.warnings(), []);
        assert!(theme.uses_setland() && theme.description().is_some());
    }
}

#[test]
fn a_misspelt_theme_gets_a_guess() {
    let error = Theme::built_in("dragon").unwrap_err();
    assert_eq!(error.primary().help(), Some("did you mean `dragons`?"));
}

#[test]
fn a_file_hides_the_built_in_theme_of_its_name_but_a_folder_does_not() {
    let find = |files: MemoryFiles, path| Theme::find(&files, path, &Limits::default());
    let mine = "#RandomizationName = Mine";
    assert_eq!(find(MemoryFiles::new().with("dragons", mine), "dragons").unwrap().name(), "Mine");
    assert_eq!(
        find(MemoryFiles::new().with("dragons/a", mine), "dragons").unwrap().name(),
        "Dragons"
    );
    let error = find(MemoryFiles::new(), "dragons.ran").unwrap_err();
    assert_eq!(error.primary().help(), Some("for the built-in theme, write just `dragons`"));
}

#[test]
fn everything_is_placed_where_it_can_live() {
    let (water, peoples) = (set(WATER_UNITS), set(WATER_PEOPLES));
    let swimmers = &water | set(AMPHIBIANS);
    for (name, province) in &*ALL_PROVINCES {
        let at_sea = province.terrain().has(TerrainFlag::Sea);
        let misplaced = if at_sea { units(province) - &swimmers } else { units(province) & &water };
        let mut sites = province.known_sites.iter().chain(&province.unknown_sites);
        let fits = misplaced.is_empty()
            && province.population_type.is_none_or(|people| peoples.contains(people) == at_sea)
            && sites.all(|site| SEA_SITES.contains(&site.as_str()) == at_sea)
            && !(at_sea && province.fort.is_some());
        assert!(fits, "{name} in {}:\n{province}", province.terrain());
    }
}

#[test]
fn no_commander_has_more_troops_than_it_can_lead_or_an_item_twice() {
    let leaders_of_ten = set(LEADERS_OF_TEN);
    for (name, province) in &*ALL_PROVINCES {
        for commander in &province.commanders {
            let led: u64 = troops(commander).map(|squad| squad.size).sum();
            let most = if leaders_of_ten.contains(commander.unit) { 10 } else { 40 };
            assert!(led <= most, "{name}:\n{commander}");
            assert_eq!(BTreeSet::from_iter(&commander.items).len(), commander.items.len());
        }
    }
}

#[test]
fn between_them_they_write_most_commands() {
    let mut commands = BTreeSet::new();
    for (_, province) in &*ALL_PROVINCES {
        let text = province.to_string();
        commands.extend(text.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned));
    }
    let expected = "#additem #bodyguards #commander #comname #feature #fort #knownfeature #lab \
                    #mag_water #poptype #population #randomequip #setland #temple #units #unrest #xp";
    assert_eq!(Vec::from_iter(commands).join(" "), expected);
}

#[test]
fn nothing_but_recruits_is_put_beside_a_capital_and_armies_grow_from_there() {
    for theme in Theme::built_in_names() {
        let at = |steps| {
            ALL_PROVINCES
                .iter()
                .filter(move |(name, province)| {
                    *name == theme && province.start_distance() == Some(steps)
                })
                .map(|(_, province)| province)
        };
        for province in at(1) {
            let text = province.to_string();
            assert!(
                text.lines().skip(1).all(|line| line.starts_with("#poptype")),
                "{theme}:\n{text}"
            );
        }
        let soldiers = |steps| -> u64 {
            let commanders = at(steps).flat_map(|province| &province.commanders);
            commanders.flat_map(troops).map(|squad| squad.size).sum()
        };
        let by_distance = [1, 2, 3, 4].map(soldiers);
        assert!(by_distance.is_sorted_by(|near, far| near < far), "{theme}: {by_distance:?}");
    }
}

#[test]
fn giants_names_every_unit_site_and_item() {
    assert!(!Theme::built_in("giants").unwrap().source().text().contains('%'), "a name map");
    for (_, province) in ALL_PROVINCES.iter().filter(|(name, _)| *name == "giants") {
        for commander in &province.commanders {
            let mut units = troops(commander).map(|squad| squad.unit).chain([commander.unit]);
            assert!(units.all(|unit| commander.unit_name(unit).is_some()), "{commander}");
        }
    }
}
