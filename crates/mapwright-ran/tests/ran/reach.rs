//! The check's reasoning about which rules can win where, against applying the theme everywhere.

use std::collections::BTreeSet;

use mapwright_ran::{GameVersion, Map, Options, Random, TerrainFlag, Theme};

use crate::game_data::data;
use crate::terrains;

/// Sets in the order of drawing, each with the values that its rules choose from.
const SETS: [(&str, &[&str]); 7] = [
    ("Fort", &["", "0", "1", "2", "1,2"]),
    ("Lab", &["", "0", "1", "0,1"]),
    ("CommanderNumber", &["0", "1", "1", "1"]),
    ("CommanderType", &["", "0", "1", "3", "5", "1,5", "3,5"]),
    ("UnitsNumber", &["0", "1", "1", "1"]),
    ("UnitsType", &["", "2", "4", "5", "2,4"]),
    ("UnitsSize", &["0", "1", "1", "1"]),
];
const FLAGS: [&str; 4] = ["TerrainSea", "TerrainLand", "TerrainForest", "TerrainSwamp"];

fn pick<'a, T>(choices: &'a [T], random: &mut Random) -> &'a T {
    &choices[random.below(choices.len() as u64) as usize]
}

fn random_theme(random: &mut Random) -> String {
    let mut theme = String::new();
    for (turn, (set, values)) in SETS.iter().enumerate() {
        for rule in 0..=random.below(4) {
            theme += &format!("#{set}");
            for _ in 0..random.below(rule + 2) {
                theme += &if random.below(2) == 0 {
                    format!("_{}({})", pick(&FLAGS, random), random.below(2))
                } else {
                    // Now and then the set itself, which can never hold.
                    let (earlier, values) = pick(&SETS[..=turn], random);
                    format!("_{earlier}({{{}}})", pick(values, random))
                };
            }
            theme += &format!(" = {{{}}}\n", pick(values, random));
        }
    }
    theme
}

#[test]
fn the_check_finds_just_the_units_that_some_province_gets_and_kills() {
    let masks = [0, 4, 32, 36, 128, 132, 160, 164];
    let map = Map::parse(terrains(masks.into_iter().cycle().take(800))).unwrap();
    let data = data();
    let mut random = Random::new(1);
    let mut themes_with_victims = 0;
    for _ in 0..150 {
        let text = random_theme(&mut random);
        let theme = Theme::parse(&text).unwrap();
        let themed =
            theme.apply(&map, &Options::default().game_version(GameVersion::Dominions6)).unwrap();
        let mut killed = BTreeSet::new();
        for province in themed.provinces() {
            let victims = if province.terrain().has(TerrainFlag::Sea) { [1, 2] } else { [3, 4] };
            for commander in &province.commanders {
                let units = commander.squads.iter().map(|squad| squad.unit).chain([commander.unit]);
                killed.extend(units.filter(|unit| victims.contains(unit)));
            }
        }
        let found = theme.check(&data);
        let is_reported = |unit: &u64| {
            found.iter().any(|found| found.message().contains(&format!("put {unit} ")))
        };
        assert_eq!((1..=4).filter(is_reported).collect::<BTreeSet<_>>(), killed, "{text}");
        themes_with_victims += usize::from(!killed.is_empty());
    }
    assert!((30..120).contains(&themes_with_victims), "{themes_with_victims}");
}
