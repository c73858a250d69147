//! Draws a Tiled map: `cargo run -p mapwright-render --example draw_a_map -- MAP.tmx OUT.png`.

use mapwright_render::{DiskFiles, tmx};
use mapwright_tmx::Map;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [map, output] = &arguments[..] else { return Err("give a map and a PNG to write".into()) };
    let options = tmx::Options::default().overhang(true);
    let picture = tmx::draw(&DiskFiles, &Map::open(map)?, &options)?;
    for warning in picture.warnings() {
        eprintln!("{warning}");
    }
    Ok(std::fs::write(output, picture.to_png()?)?)
}
