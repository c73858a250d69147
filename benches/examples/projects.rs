//! Writes the benchmarks' workloads as Tiled projects, each in a folder with `map.tmx` and
//! `rules.txt`.
//!
//! `cargo run --release -p mapwright-benches --features examples --example projects FOLDER [large]`
//!
//! `large` adds one for measuring memory: 4096x4096 with 8 full layers, and 1,000 rules that
//! rewrite seven of them all over.

use std::error::Error;
use std::path::{Path, PathBuf};

use mapwright::tmx::LayerKind;
use mapwright_benches::automap::{TILESET_SIZE, paint, sampled_rules, terrain};
use mapwright_benches::shapes::{self, Workload};

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    let mut workloads = shapes::common();
    workloads.extend(shapes::hard());
    if std::env::args_os().nth(2).is_some_and(|word| word == "large") {
        workloads.push(large());
    }
    for workload in workloads {
        write(&workload, &root.join(workload.name))?;
    }
    Ok(())
}

fn large() -> Workload {
    let outputs = ["a", "b", "c", "d", "e", "f", "g"];
    let mut map = terrain(4096, 6);
    for (salt, name) in (1..).zip(outputs) {
        let (layer, area) = (map.add_layer(LayerKind::Tiles, name), map.extent());
        paint(&mut map, layer, area, 6, salt);
    }
    Workload { name: "large", map, drawing: sampled_rules(1000, 3, 6, &outputs) }
}

fn write(workload: &Workload, folder: &Path) -> Result<(), Box<dyn Error>> {
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join("map.tmx"), workload.map.to_bytes()?)?;
    std::fs::write(folder.join("rules.tmx"), workload.drawing.map.to_bytes()?)?;
    std::fs::write(folder.join("rules.txt"), "rules.tmx\n")?;
    // Tiled has no tiles without an image, so here is a black one.
    let image = std::fs::File::create(folder.join("tiles.png"))?;
    let (width, height) = TILESET_SIZE;
    let mut writer = png::Encoder::new(image, width, height).write_header()?;
    writer.write_image_data(&vec![0; (width * height) as usize])?;
    Ok(writer.finish()?)
}
