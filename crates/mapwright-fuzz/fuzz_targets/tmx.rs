//! TMX maps with their tilesets and templates: read, write untouched, edit, write and read again.

#![no_main]

use std::hint::black_box;

use mapwright_fuzz::{accepted, cut, files, show};
use mapwright_tmx::LayerEncoding::{Base64, Csv, Gzip, Xml, Zlib, Zstd};
use mapwright_tmx::{Cell, Changes, Flips, LayerKind, Limits, Loader, Map, Object};

/// A tile's x and y, its tileset's place in the map, its id and its flips.
type Placed = (i32, i32, usize, u32, Flips);

/// Each layer's tiles.
fn cells(map: &Map) -> Vec<Vec<Placed>> {
    let describe = |(x, y, cell): (i32, i32, Cell)| {
        let (tileset, tile) = cell.tile()?;
        Some((x, y, map.tilesets().position(|(id, _)| id == tileset)?, tile, cell.flips()))
    };
    let grids = map.layers().filter_map(|layer| layer.tiles());
    grids.map(|grid| grid.iter().filter_map(describe).collect()).collect()
}

/// Asks for what is worked out only on demand.
fn inspect(map: &Map) {
    show(map.warnings());
    black_box((map.bounds(), map.orientation(), map.properties().iter().count()));
    for (_, tileset) in map.tilesets() {
        for tile in tileset.described_tiles().chain([0, tileset.tile_count().saturating_sub(1)]) {
            black_box((tileset.tile_image(tile), tileset.tile_properties(tile).iter().count()));
        }
        black_box(tileset.to_bytes());
    }
    for layer in map.layers() {
        black_box((layer.offset(), layer.opacity(), layer.properties().iter().count()));
        for object in layer.objects() {
            black_box((object.shape(), object.class(), map.object_bounds(object)));
            black_box(object.properties().iter().count());
        }
    }
}

fn edit(map: &mut Map, choice: usize) {
    let tileset = map.tilesets().next().map(|(id, _)| id);
    let cell = tileset.map_or_else(Cell::default, |id| Cell::new(id, choice as u32 % 50));
    let old = map.layers().find(|layer| layer.tiles().is_some()).map(|layer| layer.id());
    let new = map.add_layer(LayerKind::Tiles, "a <new> & \"odd\" layer é");
    for layer in old.into_iter().chain([new]) {
        map.set_cell(layer, 1, 0, cell);
    }
    let objects = map.add_layer(LayerKind::Objects, "objects");
    let mut object = Object::new(1.5, -2.0);
    object.set_cell(cell);
    map.add_object(objects, object).expect("an object layer takes objects");
    if let Some(&encoding) = [Xml, Csv, Base64, Gzip, Zlib, Zstd].get(choice % 8) {
        map.set_encoding(encoding);
    }
}

fn run(input: &[u8]) -> Option<()> {
    let mut store = files(input, "map.tmx");
    let limits = Limits::default().max_cells(1 << 14).max_elements(2_000);
    let loaded = Loader::new(&store).limits(limits).allow_missing(true).map("map.tmx");
    let original = accepted(loaded)?;
    inspect(&original);

    let written = original.to_bytes().expect("an untouched map can be written");
    if let Ok(text) = str::from_utf8(cut(input, "map.tmx")[0].1) {
        assert_eq!(String::from_utf8_lossy(&written), text);
    }

    // The limit counts the cells of layers, so a map without any may still be vast.
    let (width, height) = original.size();
    if !original.is_infinite() && u64::from(width) * u64::from(height) > 1 << 14 {
        return None;
    }
    let mut map = original.clone();
    edit(&mut map, input.len());
    store.insert("edited.tmx", accepted(map.to_bytes())?);
    let again = Loader::new(&store).allow_missing(true).map("edited.tmx");
    assert_eq!(cells(&again.expect("an edited map can be read")), cells(&map));

    Changes::between(&original, &map).undo(&mut map).expect("an edit can be undone");
    assert_eq!(cells(&map), cells(&original));
    Some(())
}

mapwright_fuzz::target!(run);
