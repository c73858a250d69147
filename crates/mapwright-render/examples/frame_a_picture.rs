//! Frames a map image in a border of its own colours:
//! `cargo run -p mapwright-render --example frame_a_picture -- MAP.png OUT.png`.

use mapwright_border::Generator;
use mapwright_render::DiskFiles;
use mapwright_render::border::{MapImage, Options, ReadOptions, frame};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [map, output] = &arguments[..] else { return Err("give a map and a PNG to write".into()) };
    let map = MapImage::load(&DiskFiles, map, &ReadOptions::default())?;
    let design = map.lend_colours(mapwright_border::Options::default().seed(44))?;
    let framed = frame(&Generator::built_in().generate(&design)?, &map, &Options::default())?;
    for warning in map.warnings().iter().chain(framed.warnings()) {
        eprintln!("{warning}");
    }
    Ok(std::fs::write(output, framed.bytes())?)
}
