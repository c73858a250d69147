//! JSON maps, tilesets, templates and worlds: read, write untouched, edit, convert and read again.

#![no_main]

use std::hint::black_box;

use mapwright_fuzz::{accepted, cut, files, show};
use mapwright_tmx::{
    Cell, FileKind, Format, Frame, Grid, Layer, LayerKind, Limits, Loader, Map, MemoryFiles,
    Object, Source,
};

const NAME: &str = "first.json";

fn loader(store: &MemoryFiles) -> Loader<'_> {
    let limits = Limits::default().max_cells(1 << 14).max_elements(2_000);
    Loader::new(store).limits(limits).allow_missing(true)
}

fn tile_counts(map: &Map) -> Vec<usize> {
    map.layers().filter_map(Layer::tiles).map(Grid::iter).map(Iterator::count).collect()
}

fn edit(map: &mut Map) {
    let tileset = map.tilesets().next().map(|(id, _)| id);
    let cell = tileset.map_or(Cell::EMPTY, |id| Cell::new(id, 1));
    map.add_layer(LayerKind::Tiles, "a \"new\" layer é");
    let layers: Vec<_> = map.layers().map(Layer::id).collect();
    for layer in layers {
        map.set_cell(layer, 1, 0, cell);
        map[layer].properties_mut().set("edited", 1.5);
        if let Some(first) = map[layer].objects().first().map(Object::id) {
            map[layer].object_mut(first).expect("it has just been listed").set_class("edited");
        }
        map.add_object(layer, Object::new(1.5, -2.0));
    }
    map.set_path("moved/edited.json");
}

fn map(store: &MemoryFiles) -> Option<Vec<u8>> {
    let mut map = accepted(loader(store).map(NAME))?;
    show(map.warnings());
    let untouched = map.to_bytes().expect("an untouched map can be written");
    // The limit counts the cells of layers, so an infinite map may declare any size.
    if map.size().0.max(map.size().1) > 1 << 14 {
        return Some(untouched);
    }
    edit(&mut map);
    for format in [Format::Json, Format::Xml] {
        show(map.set_format(format));
        let Some(bytes) = accepted(map.to_bytes_within(&Limits::default())) else { continue };
        let again = Map::parse(Source::decode("", bytes)).expect("an edited map can be read");
        assert_eq!(tile_counts(&again), tile_counts(&map));
    }
    Some(untouched)
}

fn tileset(store: &MemoryFiles) -> Option<Vec<u8>> {
    let mut tileset = accepted(loader(store).tileset(NAME))?;
    let untouched = tileset.to_file_bytes();
    for tile in tileset.described_tiles() {
        black_box((tileset.tile_collisions(tile), tileset.tile_animation(tile)));
    }
    let mut sets = tileset.wang_sets();
    sets.reverse();
    tileset.set_wang_sets(&sets);
    tileset.set_tile_animation(1, &[Frame::new(0, 10)]);
    tileset.properties_mut().set("edited", true);
    for bytes in [tileset.to_file_bytes(), tileset.to_bytes()] {
        let saved = MemoryFiles::new().with(NAME, bytes);
        let again = Loader::new(&saved).tileset(NAME).expect("an edited tileset can be read");
        assert_eq!(again.tile_animation(1), [Frame::new(0, 10)]);
    }
    Some(untouched)
}

fn run(input: &[u8]) -> Option<()> {
    let store = files(input, NAME);
    let first = cut(input, NAME)[0].1;
    let untouched = match FileKind::of(&Source::decode(NAME, first)) {
        Some(FileKind::Tileset) => tileset(&store)?,
        Some(FileKind::Template) => accepted(accepted(loader(&store).template(NAME))?.to_bytes())?,
        Some(FileKind::World) => accepted(loader(&store).world(NAME))?.to_bytes(),
        _ => map(&store)?,
    };
    assert_eq!(String::from_utf8_lossy(&untouched), str::from_utf8(first).ok()?);
    Some(())
}

mapwright_fuzz::target!(run);
