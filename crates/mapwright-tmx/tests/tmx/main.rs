//! TMX files, through the public API.

mod bad_input;
mod changes;
mod conversion;
mod copies;
mod editing;
mod encodings;
mod json;
mod lossless;
mod other_programs;
mod projection;
mod tile_data;
mod tilesets;
mod worlds;

use mapwright_tmx::{Files, Limits, Map, MemoryFiles};
use proptest::test_runner::{Config, RngSeed};

/// A map with everything that is easy to lose.
const RICH: &str = include_str!("rich.tmx");

const PLANTS: &str = include_str!("../../samples/plants.tsx");

fn files() -> MemoryFiles {
    let template = r#"<template><tileset firstgid="7" source="plants.tsx"/>
        <object name="bush" type="Plant" gid="9" width="16" height="32">
        <properties><property name="berries" type="int" value="3"/><property name="age" value="old"/></properties>
        </object></template>"#;
    MemoryFiles::new().with("maps/plants.tsx", PLANTS).with("maps/bush.tx", template)
}

fn load(bytes: impl Into<Vec<u8>>) -> Map {
    Map::load(&files().with("maps/map.tmx", bytes), "maps/map.tmx", &Limits::default()).unwrap()
}

fn text(map: &Map) -> String {
    String::from_utf8(map.to_bytes().unwrap()).unwrap()
}

/// A 2x2 map with one tileset and one layer that holds `data`.
fn with_data(data: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="5" name="t" tilewidth="8" tileheight="8" tilecount="4"/>
<layer name="Ground" width="2" height="2">
{data}</layer></map>"#
    )
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The map at `path`, as an independent reader sees it.
fn read_with_tiled(files: &MemoryFiles, path: &str) -> tiled::Map {
    let files = files.clone();
    let reader = move |path: &std::path::Path| files.read(path, u64::MAX).map(std::io::Cursor::new);
    tiled::Loader::with_reader(reader).load_tmx_map(path).unwrap()
}
