//! A walk through an endless world of islands. Chunks are made ahead of the walker, and dropped
//! once they are left behind.
//!
//! `cargo run -p mapwright-automap --example endless [CHUNKS.tmx]`
//!
//! With a file name, it also saves the chunks that are loaded at the end, one cell apart.

use std::collections::BTreeMap;

use mapwright_automap::tmx::{Cell, Map, Rect};
use mapwright_automap::{Dialect, Error, Options, RuleSet, Windows};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/island");
/// The side of a chunk, in cells.
const SIDE: i32 = 16;

// The tiles of the sketch.
const WATER: u32 = 0;
const LAND: u32 = 1;
const FOREST: u32 = 2;
const TOWN: u32 = 4;

/// Smooth noise from 0 to 1, with features about `scale` cells across.
fn noise(x: i32, y: i32, scale: i32) -> f64 {
    let corner = |dx: i32, dy: i32| {
        let key = (x.div_euclid(scale) + dx) as u64 ^ ((y.div_euclid(scale) + dy) as u64) << 24;
        let mixed = key.wrapping_add(scale as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40) as f64
            / f64::from(1 << 24)
    };
    let blend =
        |a: f64, b: f64, at: i32| a + (b - a) * f64::from(at.rem_euclid(scale)) / f64::from(scale);
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}

/// The game's own generator. It must give the same answer each time it is asked.
fn terrain(x: i32, y: i32) -> u32 {
    let height = 0.8 * noise(x, y, 9) + 0.2 * noise(x, y, 3);
    match noise(x, y, 4) {
        _ if height < 0.48 => WATER,
        cover if height > 0.58 && cover > 0.55 => FOREST,
        cover if height > 0.58 && cover < 0.25 => TOWN,
        _ => LAND,
    }
}

fn island_rules() -> Result<RuleSet, Error> {
    let open = |name| Map::open(format!("{SAMPLE}/rules/{name}.tmx"));
    // Houses must not overlap. The editors' way to say so has no bounded reach, and `Scatter` has.
    let mut details = open("details")?;
    details.properties_mut().set("Scatter", true);
    RuleSet::from_maps([open("sea")?, open("coast")?, details], Dialect::Tiled)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = island_rules()?;
    println!("the rules reach {} cells", rules.reach()?);
    let model = Map::open(format!("{SAMPLE}/island.tmx"))?;
    let windows = Windows::new(&rules, &model, &Options::default().seed(7))?;
    let sketch = windows.blank().find_layer("Sketch").ok_or("the map has no Sketch layer")?;
    let tiles = windows.blank().find_tileset("sketch").ok_or("the map has no sketch tileset")?;

    let mut loaded = BTreeMap::new();
    for step in 0..6 {
        let near = Rect::new(step - 1, step / 2, 3, 2);
        loaded.retain(|&(column, row), _| near.contains(column, row));
        for (column, row) in near.cells() {
            if loaded.contains_key(&(column, row)) {
                continue;
            }
            let cells = Rect::new(column * SIDE, row * SIDE, SIDE as u32, SIDE as u32);
            let chunk = windows.make(cells, |map, around| {
                for (x, y) in around.cells() {
                    map.set_cell(sketch, x, y, Cell::new(tiles, terrain(x, y)));
                }
            })?;
            let doors: usize = chunk.layers().map(|layer| layer.objects().len()).sum();
            println!("step {step}: made chunk {column},{row}; doors: {doors}");
            loaded.insert((column, row), chunk);
        }
    }
    if let Some(path) = std::env::args_os().nth(1) {
        let mut sheet = spread_out(windows.blank(), &loaded);
        sheet.set_path(&path);
        std::fs::write(&path, sheet.to_bytes()?)?;
    }
    Ok(())
}

/// The tiles of all chunks in one map, with an empty cell between neighbours.
fn spread_out(blank: &Map, chunks: &BTreeMap<(i32, i32), Map>) -> Map {
    let mut sheet = blank.clone();
    for (&(column, row), chunk) in chunks {
        for layer in chunk.layers() {
            for (x, y, cell) in layer.tiles().into_iter().flat_map(|tiles| tiles.iter()) {
                sheet.set_cell(layer.id(), x + column, y + row, cell);
            }
        }
    }
    sheet
}
