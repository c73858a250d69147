//! Whole workloads: a map and its rules, which can be timed here or written out for another tool.

use mapwright::automap::{Dialect, RuleSet};
use mapwright::tmx::{LayerEncoding, LayerKind, Map, Rect};

use crate::automap::{
    Drawing, TERRAIN, blob_rules, noise, paint, sampled_rules, terrain, tile, with_tileset,
};

/// A map, and one rule map for it in Tiled's dialect.
#[derive(Debug)]
pub struct Workload {
    /// It can name a folder.
    pub name: &'static str,
    /// The map before the run.
    pub map: Map,
    /// The rule map.
    pub drawing: Drawing,
}

impl Workload {
    /// The compiled rule map.
    pub fn rules(&self) -> RuleSet {
        self.drawing.compile(Dialect::Tiled)
    }
}

/// The kinds of work that projects mostly have.
pub fn common() -> Vec<Workload> {
    let in_order = sampled_rules(40, 3, 2, &[TERRAIN, "edges"]).with("MatchInOrder");
    let outputs = ["ground", "walls", "props", "collision"];
    let many = sampled_rules(800, 3, 6, &outputs);
    // Tiled would add them in an order that varies.
    let mut layered = terrain(512, 6);
    for name in outputs {
        layered.add_layer(LayerKind::Tiles, name);
    }
    layered.set_encoding(LayerEncoding::Zlib);
    vec![
        Workload { name: "terrain", map: terrain(1024, 2), drawing: blob_rules() },
        Workload { name: "in-order", map: terrain(1024, 2), drawing: in_order },
        Workload { name: "many-rules", map: layered, drawing: many },
    ]
}

/// The shapes that each need a way of their own in the matcher.
pub fn hard() -> Vec<Workload> {
    vec![tile_sets(1000), stamps(), islands(1000)]
}

/// `count` crosses whose cells each accept their own eight of 64 tiles, on a map of noise.
pub fn tile_sets(count: usize) -> Workload {
    let mut map = terrain(512, 1);
    if let Some(layer) = map.find_layer(TERRAIN) {
        for (x, y) in map.extent().cells() {
            map.set_cell(layer, x, y, tile(noise(x, y, 1) % 64));
        }
    }
    let mut drawing = Drawing::new(count, 3);
    for rule in 0..count {
        for (place, offset) in (0..).zip([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]) {
            for copy in 0..8 {
                let id = noise(rule as i32, place, copy) % 64;
                drawing.put(rule, &format!("input_terrain|{copy}"), offset, tile(id));
            }
        }
        drawing.put(rule, "output_ground", (1, 1), tile(100 + rule as u32 % 4000));
    }
    Workload { name: "tile-sets", map, drawing }
}

/// Twenty rules that each strew one of four stamps of 3x4 cells, without overlap.
pub fn stamps() -> Workload {
    let mut drawing =
        Drawing::new(20, 4).with("NoOverlappingOutput").with_value("Probability", 0.2);
    let mut ids = 100..;
    for rule in 0..20 {
        for offset in Rect::new(0, 0, 3, 3).cells() {
            drawing.put(rule, "input_terrain", offset, tile(1));
        }
        for variant in 0..4 {
            for (offset, id) in Rect::new(0, 0, 3, 4).cells().zip(&mut ids) {
                drawing.put(rule, &format!("output{variant}_ground"), offset, tile(id));
            }
        }
    }
    Workload { name: "stamps", map: terrain(1024, 2), drawing }
}

/// An infinite map with `count` islands of 16x16 cells, one in about 160 places for them, and 100
/// rules that rewrite it in order.
pub fn islands(count: u32) -> Workload {
    let mut map = with_tileset(Map::infinite((16, 16)));
    let layer = map.add_layer(LayerKind::Tiles, TERRAIN);
    let side = (count * 160).isqrt();
    for island in 0..count as i32 {
        let [x, y] = [0, 1].map(|axis| (noise(island, axis, 2) % side * 16) as i32);
        paint(&mut map, layer, Rect::new(x, y, 16, 16), 4, 0);
    }
    map.set_encoding(LayerEncoding::Zlib);
    let drawing = sampled_rules(100, 3, 4, &[TERRAIN]).with("MatchInOrder");
    Workload { name: "islands", map, drawing }
}
