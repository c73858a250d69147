//! Writes a 4096x4096 map with 8 full layers and 1,000 rules that rewrite some of them all over,
//! for measuring the program's peak memory.
//!
//! `cargo run --release -p mapwright-benches --features examples --example large_project FOLDER LAYERS-REWRITTEN`

use std::path::PathBuf;

use mapwright::tmx::LayerKind;
use mapwright_benches::automap::{paint, sampled_rules, terrain};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    let rewritten: usize =
        std::env::args().nth(2).ok_or("say how many layers to rewrite")?.parse()?;
    let (outputs, mut map) = (["a", "b", "c", "d", "e", "f", "g"], terrain(4096, 6));
    for (salt, name) in (1..).zip(outputs) {
        let (layer, area) = (map.add_layer(LayerKind::Tiles, name), map.extent());
        paint(&mut map, layer, area, 6, salt);
    }
    let rules = sampled_rules(1000, 3, 6, &outputs[..rewritten.clamp(1, 7)]);
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("map.tmx"), map.to_bytes()?)?;
    std::fs::write(folder.join("rules.tmx"), rules.map.to_bytes()?)?;
    std::fs::write(folder.join("rules.txt"), "rules.tmx\n")?;
    // An image that exists but cannot be measured is taken at its declared size.
    Ok(std::fs::write(folder.join("tiles.png"), "")?)
}
