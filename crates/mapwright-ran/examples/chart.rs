//! Tries a theme on thousands of provinces, and charts who leads them on each terrain, as SVG.
//!
//! `cargo run -p mapwright-ran --example chart -- [THEME.ran] > chart.svg`

use std::collections::BTreeMap;

use mapwright_ran::{Commander, Error, GameVersion, Map, Options, Theme, WeightedSet};

const TRIALS: u64 = 5_000;
const BAR: u64 = 400;
const COLOURS: [&str; 6] = ["#c8452f", "#3b78c3", "#4a9a52", "#8a63b8", "#d99a2b", "#35a5a5"];
/// Masks of Dominions 6.
const TERRAINS: [(&str, u64); 9] = [
    ("plains", 0),
    ("farm", 256),
    ("forest", 128),
    ("swamp", 32),
    ("waste", 64),
    ("highland", 16),
    ("mountain", 1 << 23),
    ("cave", 4096),
    ("sea", 4),
];

/// The first commander of each province, weighted by how often it was drawn. `labels` gets
/// their names.
fn leaders(
    theme: &Theme,
    mask: u64,
    labels: &mut BTreeMap<u64, String>,
) -> Result<WeightedSet, Error> {
    let map: String = (1..=TRIALS).map(|number| format!("#terrain {number} {mask}\n")).collect();
    let options = Options::default().game_version(GameVersion::Dominions6).seed(mask);
    let themed = theme.apply(&Map::parse(map)?, &options)?;
    let first = || themed.provinces().iter().filter_map(|province| province.commanders.first());
    for commander in first() {
        labels.entry(commander.unit).or_insert_with(|| label(theme, commander));
    }
    Ok(first().map(|commander| commander.unit).collect())
}

/// The unit's name or else the theme's own name for its number, if it has one.
fn label(theme: &Theme, commander: &Commander) -> String {
    let unit = commander.unit;
    if let Some(name) = commander.unit_name(unit) {
        return name.replace('&', "&amp;").replace('<', "&lt;");
    }
    let named = theme.sets().find(|(_, set)| **set == WeightedSet::from(unit));
    named.map_or(format!("unit {unit}"), |(name, _)| format!("{name} ({unit})"))
}

fn rect(x: u64, y: usize, width: u64, colour: &str) {
    println!(r#"<rect x="{x}" y="{y}" width="{width}" height="16" fill="{colour}"/>"#);
}

fn text(x: u64, y: usize, text: &str) {
    println!(r#"<text x="{x}" y="{}">{text}</text>"#, y + 13);
}

fn main() -> Result<(), Error> {
    let theme =
        std::env::args_os().nth(1).map_or_else(|| Theme::built_in("dragons"), Theme::open)?;
    let mut labels = BTreeMap::new();
    let rows = TERRAINS.iter().map(|&(_, mask)| leaders(&theme, mask, &mut labels));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let everyone = rows.iter().fold(WeightedSet::new(), |all, row| all | row);
    let palette: Vec<_> =
        everyone.iter().map(|(unit, _)| unit).zip(COLOURS.iter().cycle()).collect();

    let row_y = |row: usize| 40 + 22 * row;
    let height = row_y(rows.len().max(palette.len())) + 8;
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{height}""#);
    println!(r#"  font-family="sans-serif" font-size="13">"#);
    println!(r#"<rect width="100%" height="100%" fill="white"/>"#);
    text(12, 10, &format!("Provinces that get a commander, of {TRIALS} on each terrain"));
    for (row, ((terrain, _), leaders)) in TERRAINS.iter().zip(&rows).enumerate() {
        text(12, row_y(row), terrain);
        rect(84, row_y(row), BAR, "#eee");
        for &(unit, colour) in palette.iter().filter(|(unit, _)| leaders.contains(*unit)) {
            let edge = |count: u64| 84 + count * BAR / TRIALS;
            let before = leaders.odds_in(..unit).numerator();
            let (left, right) = (edge(before), edge(before + leaders.weight(unit)));
            rect(left, row_y(row), right - left, colour);
        }
        let percent = leaders.total_weight() as f64 * 100.0 / TRIALS as f64;
        text(90 + BAR, row_y(row), &format!("{percent:.0}%"));
    }
    for (row, &(unit, colour)) in palette.iter().enumerate() {
        rect(540, row_y(row), 16, colour);
        text(562, row_y(row), &labels[&unit]);
    }
    println!("</svg>");
    Ok(())
}
