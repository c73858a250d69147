//! The figures that `docs/caverns.md` gives for generated levels.

use mapwright::cavern::{Cavern, Level, Material, Settings, Tile};

use crate::pages::Page;

const LEVELS: usize = 100;

/// A row of the table.
struct Measure {
    name: &'static str,
    of: fn(&Level) -> u64,
}

const MEASURES: [Measure; 7] = [
    Measure { name: "Side of the map, in tiles", of: |level| level.rows() as u64 },
    Measure { name: "Floor, % of the map", of: |level| percent(level, Tile::is_floor) },
    Measure {
        name: "Drillable rock, % of the map",
        of: |level| percent(level, Tile::is_drillable),
    },
    Measure {
        name: "Water, % of the map",
        of: |level| percent(level, |tile| tile.material() == Material::Water),
    },
    Measure {
        name: "Lava, % of the map",
        of: |level| percent(level, |tile| tile.material() == Material::Lava),
    },
    Measure { name: "Crystals within reach", of: |level| level.check().reachable_crystals() },
    Measure { name: "Ore within reach", of: |level| level.check().reachable_ore() },
];

/// The share of the level's tiles that `counts`, rounded down.
fn percent(level: &Level, counts: fn(Tile) -> bool) -> u64 {
    let counted = level.tiles().filter(|&(_, tile)| counts(tile)).count();
    (100 * counted / level.tiles().count()) as u64
}

#[test]
fn the_manual_has_the_figures_of_the_first_seeds() {
    let generate = |seed| Cavern::generate(&Settings::default().seed(seed)).unwrap().into_level();
    let levels: Vec<Level> = (1..=LEVELS as u64).map(generate).collect();

    let mut rows = Vec::new();
    for measure in MEASURES {
        let mut values: Vec<u64> = levels.iter().map(measure.of).collect();
        values.sort_unstable();
        let [low, median, high] = [10, 50, 90].map(|rank| values[LEVELS * rank / 100 - 1]);
        rows.push(format!("| {} | {low} | {median} | {high} |", measure.name));
    }

    let page = Page::read("docs/caverns.md");
    let table = page.table("What the levels are like");
    let shown: Vec<String> = table.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    assert!(shown == rows, "the rows of the table are now:\n{}", rows.join("\n"));
}
