//! The themes that come with the crate.

use std::collections::BTreeSet;

use mapwright_ran::{
    GameVersion, Limits, Map, MemoryFiles, Options, Province, TerrainFlag, Theme, WeightedSet,
};

use crate::{set, terrains};

// Numbers that mean the same in all four games.
const WATER_UNITS: &str = "{174-176,438,545,565,576-577,639,816,1060-1061,1088}";
const AMPHIBIANS: &str = "{189,206-208,564,580,974-976,1046,1067}";
const WATER_PEOPLES: &str = "{31,45-46,57,63-65,72-73,85}";
const LEADERS_OF_TEN: &str = "{141,240,323,346,349,352,355,639,649,913,1010}";
const SEA_SITES: [&str; 6] = [
    "Clam Field",
    "Sunken Galley",
    "Gorge of Glowing Fish",
    "Thermal Vent",
    "Cold Currents",
    "Caves in the Deep",
];

/// Each theme's provinces on a map with every mix of the terrains, in every game.
fn all_provinces() -> impl Iterator<Item = (&'static str, Province)> {
    let bits = [0, 1, 2, 4, 5, 6, 7, 8, 10, 11, 12, 22, 23];
    let mask = |mix: u64| bits.iter().zip(0..).map(|(bit, at)| (mix >> at & 1) << bit).sum();
    let map = Map::parse(terrains((0..1 << bits.len()).map(mask))).unwrap();
    Theme::built_in_names().flat_map(move |name| {
        let (theme, map) = (Theme::built_in(name).unwrap(), map.clone());
        GameVersion::ALL.iter().flat_map(move |&version| {
            let options = Options::default().game_version(version).seed(version.number().into());
            let themed = theme.apply(&map, &options).unwrap();
            assert_eq!(themed.warnings(), [], "{name}");
            themed.provinces().to_vec().into_iter().map(move |province| (name, province))
        })
    })
}

fn units(province: &Province) -> WeightedSet {
    let each = province.commanders.iter().flat_map(|commander| {
        let troops = commander.squads.iter().chain(&commander.bodyguards);
        troops.map(|squad| squad.unit).chain([commander.unit])
    });
    each.collect()
}

#[test]
fn there_are_five_and_none_has_a_warning_or_clears_a_province() {
    assert_eq!(Theme::built_in_names().count(), 5);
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
    for (name, province) in all_provinces() {
        let at_sea = province.terrain().has(TerrainFlag::Sea);
        let misplaced =
            if at_sea { units(&province) - &swimmers } else { units(&province) & &water };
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
    for (name, province) in all_provinces() {
        for commander in &province.commanders {
            let troops: u64 =
                commander.squads.iter().chain(&commander.bodyguards).map(|it| it.size).sum();
            let most = if leaders_of_ten.contains(commander.unit) { 10 } else { 40 };
            assert!(troops <= most, "{name}:\n{commander}");
            assert_eq!(BTreeSet::from_iter(&commander.items).len(), commander.items.len());
        }
    }
}

#[test]
fn between_them_they_write_every_command_and_so_use_every_special_set() {
    let mut commands = BTreeSet::new();
    for (_, province) in all_provinces() {
        let text = province.to_string();
        commands.extend(text.lines().filter_map(|line| line.split(' ').next()).map(str::to_owned));
    }
    let expected = "#additem #bodyguards #commander #feature #fort #knownfeature #lab #poptype \
                    #randomequip #setland #temple #units";
    assert_eq!(Vec::from_iter(commands).join(" "), expected);
}
