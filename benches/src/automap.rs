//! Generated maps and rules for the automapping and TMX benchmarks.

use std::collections::HashMap;

use mapwright::automap::{Dialect, RuleSet};
use mapwright::tmx::{
    Cell, LayerEncoding, LayerId, LayerKind, Map, Object, Rect, Tileset, TilesetId, Value,
};

/// The input layer of every workload.
pub const TERRAIN: &str = "terrain";

/// The pixels of the one tileset's image.
pub const TILESET_SIZE: (u32, u32) = (1024, 2048);

/// Tile `id` of the one tileset that every workload has.
pub fn tile(id: u32) -> Cell {
    Cell::new(const { TilesetId::new(0).unwrap() }, id)
}

/// A well-mixed number for a place.
pub(crate) fn noise(x: i32, y: i32, salt: u32) -> u32 {
    let key = (u64::from(x as u32) << 32 | u64::from(y as u32)) ^ u64::from(salt) << 20;
    let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

/// Which of `kinds` terrains a cell has: patches about eight cells across, with ragged edges.
fn kind_at(x: i32, y: i32, kinds: u32, salt: u32) -> u32 {
    let jitter = noise(x, y, salt);
    noise((x + (jitter % 3) as i32) >> 3, (y + (jitter / 3 % 3) as i32) >> 3, salt) % kinds
}

pub(crate) fn with_tileset(mut map: Map) -> Map {
    map.add_tileset(&Tileset::new("tiles", (16, 16), "tiles.png", TILESET_SIZE))
        .expect("it is the first");
    map
}

/// Covers `area` of a layer with patches of the first `kinds` tiles.
///
/// # Panics
///
/// If it is not a tile layer.
pub fn paint(map: &mut Map, layer: LayerId, area: Rect, kinds: u32, salt: u32) {
    let tiles = map.tiles_mut(layer).expect("it is a tile layer");
    area.cells().for_each(|(x, y)| tiles.set(x, y, tile(kind_at(x, y, kinds, salt))));
}

/// A square map with `kinds` terrains on [`TERRAIN`].
pub fn terrain(side: u32, kinds: u32) -> Map {
    let mut map = with_tileset(Map::new((side, side), (16, 16)));
    let (layer, area) = (map.add_layer(LayerKind::Tiles, TERRAIN), map.extent());
    paint(&mut map, layer, area, kinds, 0);
    map.set_encoding(LayerEncoding::Zlib);
    map
}

/// An infinite map with two 16x16 chunks of terrain, `distance` cells apart along each axis.
pub fn two_chunks(distance: i32) -> Map {
    let mut map = with_tileset(Map::infinite((16, 16)));
    let layer = map.add_layer(LayerKind::Tiles, TERRAIN);
    for at in [0, distance] {
        paint(&mut map, layer, Rect::new(at, at, 16, 16), 2, 0);
    }
    map
}

/// A rule map being drawn, with its rules on a grid.
#[derive(Debug)]
pub struct Drawing {
    /// The rule map so far.
    pub map: Map,
    pitch: i32,
    layers: HashMap<String, LayerId>,
}

impl Drawing {
    const COLUMNS: i32 = 32;

    /// Has room for `count` rules of `side` by `side` cells.
    pub fn new(count: usize, side: i32) -> Self {
        let (pitch, rows) = (side + 1, count.div_ceil(Self::COLUMNS as usize) as i32);
        Self {
            map: with_tileset(Map::new(
                ((Self::COLUMNS * pitch) as u32, (rows * pitch) as u32),
                (16, 16),
            )),
            pitch,
            layers: HashMap::new(),
        }
    }

    fn layer(&mut self, kind: LayerKind, name: &str) -> LayerId {
        let bare = name.split('|').next().unwrap_or(name);
        *self.layers.entry(name.to_owned()).or_insert_with(|| self.map.add_layer(kind, bare))
    }

    /// The top left cell of a rule.
    fn corner(&self, rule: usize) -> (i32, i32) {
        (rule as i32 % Self::COLUMNS * self.pitch, rule as i32 / Self::COLUMNS * self.pitch)
    }

    /// Paints one cell of one rule. Text after `|` only keeps layers of one name apart.
    pub fn put(&mut self, rule: usize, layer: &str, (dx, dy): (i32, i32), cell: Cell) {
        let (x, y) = self.corner(rule);
        let layer = self.layer(LayerKind::Tiles, layer);
        self.map.set_cell(layer, x + dx, y + dy, cell);
    }

    /// Gives one rule an option, with a rectangle of its own.
    pub fn set_option(&mut self, rule: usize, property: &str, value: impl Into<Value>) {
        let (x, y) = self.corner(rule);
        let mut rectangle = marker(x, y);
        let side = f64::from(self.pitch - 1) * 16.0;
        rectangle.set_size(side, side);
        rectangle.properties_mut().set(property, value);
        let layer = self.layer(LayerKind::Objects, "rule_options");
        self.map.add_object(layer, rectangle);
    }

    /// Puts an object on the first cell of the first rule.
    #[must_use]
    pub fn with_object(mut self, layer: &str) -> Self {
        let layer = self.layer(LayerKind::Objects, layer);
        self.map.add_object(layer, marker(0, 0));
        self
    }

    /// Switches a property of the rule map on.
    #[must_use]
    pub fn with(self, property: &str) -> Self {
        self.with_value(property, true)
    }

    /// Sets a property of the rule map.
    #[must_use]
    pub fn with_value(mut self, property: &str, value: impl Into<Value>) -> Self {
        self.map.properties_mut().set(property, value);
        self
    }

    /// Compiles the rule map.
    ///
    /// # Panics
    ///
    /// If it is not valid in that dialect.
    pub fn compile(&self, dialect: Dialect) -> RuleSet {
        RuleSet::from_maps([self.map.clone()], dialect).expect("the rules are valid")
    }
}

/// An object that covers one cell.
pub fn marker(x: i32, y: i32) -> Object {
    let mut object = Object::new(f64::from(x) * 16.0, f64::from(y) * 16.0);
    object.set_size(16.0, 16.0);
    object
}

/// The 47 rules that pick an edge tile for each cell of terrain 1.
pub fn blob_rules() -> Drawing {
    const AROUND: [(i32, i32); 8] =
        [(1, 0), (2, 1), (1, 2), (0, 1), (2, 0), (2, 2), (0, 2), (0, 0)];
    // A corner counts only between two sides that are both terrain.
    let counts = |mask: u32, place: usize| {
        place < 4 || (mask >> (place - 4)) & (mask >> ((place - 3) % 4)) & 1 == 1
    };
    let masks =
        (0..256).filter(|&mask| (0..8).all(|place| counts(mask, place) || mask >> place & 1 == 0));
    let mut drawing = Drawing::new(47, 3).with("OverflowBorder");
    for (rule, mask) in masks.enumerate() {
        drawing.put(rule, "input_terrain", (1, 1), tile(1));
        drawing.put(rule, "output_ground", (1, 1), tile(100 + rule as u32));
        for (place, &offset) in AROUND.iter().enumerate().filter(|(place, _)| counts(mask, *place))
        {
            let layer = if mask >> place & 1 == 1 { "input_terrain" } else { "inputnot_terrain" };
            drawing.put(rule, layer, offset, tile(1));
        }
    }
    drawing
}

/// `count` square patterns cut from a [`terrain`] of `kinds`, so that each occurs in it. They
/// write their middle cell, on each of `outputs` in turn.
pub fn sampled_rules(count: usize, side: i32, kinds: u32, outputs: &[&str]) -> Drawing {
    let mut drawing = Drawing::new(count, side);
    for rule in 0..count {
        let (x, y) = (noise(rule as i32, 0, 9) % 100, noise(rule as i32, 1, 9) % 100);
        for (dx, dy) in Rect::new(0, 0, side as u32, side as u32).cells() {
            drawing.put(
                rule,
                "input_terrain",
                (dx, dy),
                tile(kind_at(x as i32 + dx, y as i32 + dy, kinds, 0)),
            );
        }
        let output = outputs[rule % outputs.len()];
        let id = if output == TERRAIN { rule as u32 % kinds } else { 100 + rule as u32 };
        drawing.put(rule, &format!("output_{output}"), (side / 2, side / 2), tile(id));
    }
    drawing
}

/// One rule that writes a square of `side` cells wherever there is one of terrain 1.
pub fn square_rule(side: i32) -> Drawing {
    let mut drawing = Drawing::new(1, side);
    for offset in Rect::new(0, 0, side as u32, side as u32).cells() {
        drawing.put(0, "input_terrain", offset, tile(1));
        drawing.put(0, "output_ground", offset, tile(100));
    }
    drawing
}
