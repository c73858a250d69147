//! Maps drawn as text: rows are separated by `/`, `.` is blank, and `a` to `z` are tiles.
//! `!`, `?`, `*`, `_` and `~` are Tiled's Negate, Ignore, NonEmpty, Empty and Other.

use mapwright_automap::tmx::{Cell, LayerKind, Loader, Map, Object, Tileset, TilesetId, Value};
use mapwright_automap::{Dialect, MemoryFiles, Options, Outcome, RuleSet};

const SPECIAL: &str = "!?*_~";

pub(crate) fn cell(symbol: char) -> Cell {
    let tile = |tileset, id| Cell::new(TilesetId::new(tileset).unwrap(), id);
    match SPECIAL.find(symbol) {
        Some(id) => tile(1, id as u32),
        None if symbol == '.' => Cell::EMPTY,
        None => tile(0, u32::from(symbol) - u32::from('a')),
    }
}

pub(crate) fn with_tilesets(mut map: Map) -> Map {
    map.add_tileset(&Tileset::new("letters", (16, 16), "letters.png", (16 * 26, 16))).unwrap();
    map.add_tileset(&Loader::new(&MemoryFiles::new()).tileset(":/automap-tiles.tsx").unwrap())
        .unwrap();
    map
}

/// A map as large as its first layer.
pub(crate) fn map(layers: &[(&str, &str)]) -> Map {
    let rows = layers[0].1.split('/');
    let mut map = with_tilesets(Map::new(
        (rows.clone().next().unwrap().len() as u32, rows.count() as u32),
        (16, 16),
    ));
    for (name, picture) in layers {
        let layer = map.add_layer(LayerKind::Tiles, name);
        for (y, row) in (0..).zip(picture.split('/')) {
            (0..).zip(row.chars()).for_each(|(x, symbol)| map.set_cell(layer, x, y, cell(symbol)));
        }
    }
    map
}

pub(crate) fn picture(map: &Map, layer: &str) -> String {
    let layer = map.find_layer(layer).unwrap_or_else(|| panic!("no layer {layer}"));
    let symbol =
        |x, y| map.cell(layer, x, y).tile().map_or('.', |(_, id)| char::from(b'a' + id as u8));
    let rows = (0..map.size().1 as i32)
        .map(|y| (0..map.size().0 as i32).map(|x| symbol(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join("/")
}

pub(crate) trait Sketch: Sized {
    fn with(self, property: &str, value: impl Into<Value>) -> Map;
    fn with_on(self, layer: &str, property: &str, value: impl Into<Value>) -> Map;
    /// Adds an object whose x, y, width and height are given in cells.
    fn with_object(
        self,
        layer: &str,
        name: &str,
        place: [f64; 4],
        properties: &[(&str, Value)],
    ) -> Map;
}

impl Sketch for Map {
    fn with(mut self, property: &str, value: impl Into<Value>) -> Map {
        self.properties_mut().set(property, value);
        self
    }

    fn with_on(mut self, layer: &str, property: &str, value: impl Into<Value>) -> Map {
        let layer = self.find_layer(layer).unwrap();
        self.layer_mut(layer).unwrap().properties_mut().set(property, value);
        self
    }

    fn with_object(
        mut self,
        layer: &str,
        name: &str,
        place: [f64; 4],
        properties: &[(&str, Value)],
    ) -> Map {
        let layer =
            self.find_layer(layer).unwrap_or_else(|| self.add_layer(LayerKind::Objects, layer));
        let [x, y, width, height] = place.map(|cells| cells * 16.0);
        let mut object = Object::new(x, y);
        object.set_name(name);
        object.set_size(width, height);
        for (name, value) in properties {
            object.properties_mut().set(name, value.clone());
        }
        self.add_object(layer, object);
        self
    }
}

/// Each object of a layer as `name x,y` in cells.
pub(crate) fn objects(map: &Map, layer: &str) -> Vec<String> {
    let all = map.find_layer(layer).into_iter().flat_map(|layer| map[layer].objects());
    all.map(|one| format!("{} {},{}", one.name(), one.position().0 / 16.0, one.position().1 / 16.0))
        .collect()
}

pub(crate) fn tiled<const COUNT: usize>(rule_maps: [Map; COUNT]) -> RuleSet {
    RuleSet::from_maps(rule_maps, Dialect::Tiled).unwrap()
}

pub(crate) fn tilezed<const COUNT: usize>(rule_maps: [Map; COUNT]) -> RuleSet {
    RuleSet::from_maps(rule_maps, Dialect::TileZed).unwrap()
}

pub(crate) fn run(rules: &RuleSet, mut map: Map) -> Outcome {
    rules.apply(&mut map, &Options::default()).unwrap()
}

pub(crate) fn applied(rules: &RuleSet, map: Map) -> Map {
    run(rules, map).changes().after().clone()
}
