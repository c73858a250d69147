//! Themes a map, changes the result, and prints the commands that it adds.
//!
//! `cargo run -p mapwright-ran --example theme_map -- [MAP]`

use mapwright_ran::{Error, Map, Options, TerrainFlag, Theme};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/isles.map");

fn main() -> Result<(), Error> {
    let map = Map::open(std::env::args_os().nth(1).unwrap_or(SAMPLE.into()))?;
    let options = Options::default().seed(7).spare_rings(1);
    let mut themed = Theme::built_in("troll-halls")?.apply(&map, &options)?;
    for warning in map.warnings().iter().chain(themed.warnings()) {
        eprintln!("{warning}");
    }

    // Something that no theme can say: every squad in a cave is twice as large.
    let caves = themed
        .provinces_mut()
        .iter_mut()
        .filter(|province| province.terrain().has(TerrainFlag::Cave));
    for commander in caves.flat_map(|province| &mut province.commanders) {
        for squad in &mut commander.squads {
            squad.size *= 2;
        }
    }

    for province in themed.provinces().iter().filter(|province| !province.is_empty()) {
        println!("-- Plane {}\n{province}", province.plane());
    }
    println!("{}", themed.summary());
    for file in themed.to_files()? {
        println!("would write {} bytes to {}", file.bytes().len(), file.path().display());
    }
    Ok(())
}
