//! What the tests of edits, windows and worlds share: scenarios, and ways to compare results.

use mapwright_automap::tmx::{LayerKind, Map, Rect};
use mapwright_automap::{Dialect, Options, RuleSet};

use crate::scenario::{Random, Scenario, rule_map};
use crate::sketch::Sketch;

pub(crate) fn dialect(is_tiled: bool) -> Dialect {
    if is_tiled { Dialect::Tiled } else { Dialect::TileZed }
}

/// Generated rules, some of which scatter, turn, have noise or place objects densely. Most generated rule maps have
/// no bounded reach, so with `is_bounded` those are passed over.
pub(crate) fn rules(random: &mut Random, dialect: Dialect, is_bounded: bool) -> RuleSet {
    let count = 1 + random.below(3) as usize;
    let mut maps = Vec::new();
    while maps.len() < count {
        let mut map = rule_map(random, dialect);
        if random.percent(30) {
            map = map.with("Scatter", true);
        }
        if random.percent(10) {
            map = map.with(random.pick(&["MirrorX", "Rotate"]), true);
        }
        if random.percent(10) {
            map = map.with("NoiseScale", 3.0).with("NoiseMax", 0.7);
        }
        if random.percent(40) {
            let size = 1.0 + f64::from(random.below(2));
            map = map.with_object(
                "output_O",
                "extra",
                [f64::from(random.below(2) * 5), 0.0, size, size],
                &[],
            );
        }
        if !is_bounded || RuleSet::from_maps([map.clone()], dialect).unwrap().reach().is_ok() {
            maps.push(map);
        }
    }
    RuleSet::from_maps(maps, dialect).unwrap()
}

/// A generated map with such rules, and options for a whole run.
pub(crate) fn scenario(seed: u64, is_tiled: bool, is_bounded: bool, side: i32) -> Scenario {
    let map = Scenario::new(seed, dialect(is_tiled), side).map;
    let rules = rules(&mut Random(!seed), dialect(is_tiled), is_bounded);
    Scenario { map, rules, options: Options::default().seed(seed) }
}

/// A line for each tile in `cells` and each object whose corner is there, sorted. `origin` is where
/// the map lies in the world, in which all of these are measured.
pub(crate) fn content(map: &Map, origin: (i32, i32), cells: Rect) -> Vec<String> {
    let mut lines = Vec::new();
    for layer in map.layers() {
        let name = layer.name();
        for (x, y, cell) in layer.tiles().into_iter().flat_map(|tiles| tiles.iter()) {
            let (x, y) = (x + origin.0, y + origin.1);
            if cells.contains(x, y) {
                let (tileset, id) = cell.tile().unwrap();
                lines.push(format!(
                    "{name} {x},{y} {} {id} {:?}",
                    map[tileset].name(),
                    cell.flips()
                ));
            }
        }
        for object in layer.objects() {
            let (x, y) = object.position();
            let (x, y) = (x / 16.0 + f64::from(origin.0), y / 16.0 + f64::from(origin.1));
            if cells.contains(x.floor() as i32, y.floor() as i32) {
                lines.push(format!("{name} {x},{y} {} {:?}", object.name(), object.size()));
            }
        }
    }
    lines.sort();
    lines
}

/// All of a map that rules can change, but for the ids and the order of objects.
pub(crate) fn everything(map: &Map) -> Vec<String> {
    let mut lines = content(map, (0, 0), Rect::EVERYWHERE);
    for layer in map.layers().filter(|layer| layer.kind() != LayerKind::Group) {
        lines.push(format!("{} {:?}", layer.name(), layer.properties().iter().collect::<Vec<_>>()));
    }
    lines.extend(map.tilesets().map(|(_, tileset)| tileset.name().to_owned()));
    lines
}

/// The first pair of lines that differ.
pub(crate) fn difference(found: &[String], expected: &[String]) -> Option<String> {
    let index = (0..found.len().max(expected.len()))
        .find(|&index| found.get(index) != expected.get(index))?;
    Some(format!("found {:?}, expected {:?}", found.get(index), expected.get(index)))
}
