//! Builds a tileset and a map from nothing, and lists the map's collision shapes in pixels.
//!
//! With a folder as its argument, it also saves both there.

use std::error::Error;
use std::path::PathBuf;

use mapwright_tmx::{Cell, Flips, Format, Frame, LayerKind, Map, Object, Shape, Tileset};

const BLOCK: u32 = 0;
const SLOPE: u32 = 1;
const WATER: u32 = 2;

fn ground_tiles() -> Result<Tileset, mapwright_tmx::Error> {
    let mut tiles = Tileset::new("ground", (16, 16), "art/ground.png", (64, 16));

    let mut block = Object::new(0.0, 0.0);
    block.set_name("block");
    block.set_size(16.0, 16.0);
    tiles.set_tile_collisions(BLOCK, &[block])?;

    let mut slope = Object::new(0.0, 16.0);
    slope.set_name("slope");
    slope.set_shape(&Shape::Polygon(vec![(0.0, 0.0), (16.0, -16.0), (16.0, 0.0)]));
    tiles.set_tile_collisions(SLOPE, &[slope])?;

    tiles.set_tile_animation(WATER, &[Frame::new(WATER, 200), Frame::new(WATER + 1, 200)]);
    Ok(tiles)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = Map::new((4, 2), (16, 16));
    let tiles = map.add_tileset(&ground_tiles()?)?;
    let hill = map.add_layer(LayerKind::Tiles, "Hill");
    map.set_cell(hill, 0, 1, Cell::new(tiles, SLOPE));
    map.set_cell(hill, 1, 1, Cell::new(tiles, BLOCK));
    map.set_cell(hill, 2, 1, Cell::new(tiles, SLOPE).with_flips(Flips::HORIZONTAL));
    map.set_cell(hill, 3, 1, Cell::new(tiles, WATER));

    for (x, y) in map.bounds().cells() {
        for shape in map.cell_collisions(hill, x, y) {
            println!("{} in cell {x},{y}: {:?}", shape.object.name(), shape.points);
        }
    }

    if let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) {
        let tileset = map.tileset_mut(tiles).expect("it has just been added");
        tileset.set_path(folder.join("ground.tsx"));
        std::fs::write(folder.join("ground.tsx"), tileset.to_file_bytes())?;
        map.set_path(folder.join("hill.tmj"));
        map.set_format(Format::Json);
        std::fs::write(map.path(), map.to_bytes()?)?;
    }
    Ok(())
}
