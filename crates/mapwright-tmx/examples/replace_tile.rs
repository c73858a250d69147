//! Replaces one tile with another throughout a map, and prints the new file.
//!
//! `cargo run -p mapwright-tmx --example replace_tile [MAP TILESET FROM TO]`

use mapwright_tmx::{Cell, Map};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sample = [concat!(env!("CARGO_MANIFEST_DIR"), "/samples/garden.tmx"), "plants", "0", "2"];
    let given: Vec<_> = std::env::args().skip(1).collect();
    let [path, tileset, from, to] = given.try_into().unwrap_or(sample.map(String::from));

    let mut map = Map::open(path)?;
    let tileset = map.find_tileset(&tileset).ok_or("the map has no such tileset")?;
    let (from, to) = (from.parse()?, Cell::try_new(tileset, to.parse()?).ok_or("no such tile")?);
    // A clone is cheap, and can be read while the map is being changed.
    let original = map.clone();
    for (layer, tiles) in original.layers().filter_map(|layer| Some((layer.id(), layer.tiles()?))) {
        for (x, y, cell) in tiles.iter().filter(|(_, _, cell)| cell.tile() == Some((tileset, from)))
        {
            map.set_cell(layer, x, y, to.with_flips(cell.flips()));
        }
    }
    print!("{}", String::from_utf8_lossy(&map.to_bytes()?));
    Ok(())
}
