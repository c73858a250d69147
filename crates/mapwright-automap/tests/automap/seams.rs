//! What the tests of edits, windows and worlds share: scenarios, and ways to compare results.

use mapwright_automap::tmx::{Cell, LayerKind, Map, Rect};
use mapwright_automap::{Dialect, ExactLive, Options, RuleSet, Windows};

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

/// Paints the layer `A` of the empty map `blank` with `palette` at random. Then holds one window,
/// and a few exact edits, against whole runs.
pub(crate) fn assert_seamless(rules: &RuleSet, mut blank: Map, palette: &[Cell]) {
    let random = &mut Random(1);
    let options = Options::default().seed(3);
    let layer = blank.add_layer(LayerKind::Tiles, "A");
    let mut painted = blank.clone();
    for (x, y) in painted.extent().cells() {
        painted.set_cell(layer, x, y, random.pick(palette));
    }
    let whole_run = |mut map: Map| {
        assert!(rules.apply(&mut map, &options).unwrap().match_count() > 0);
        map
    };

    // It starts on an odd row and column, which a staggered map shifts.
    let window = Rect::new(5, 7, 6, 5);
    let windows = Windows::new(rules, &blank, &options).unwrap();
    let made = windows.make(window, |map, around| {
        let input = map.find_layer("A").unwrap();
        for (x, y) in around.cells() {
            map.set_cell(input, x, y, painted.cell(layer, x, y));
        }
    });
    let expected = content(&whole_run(painted.clone()), (0, 0), window);
    assert_eq!(difference(&content(&made.unwrap(), (0, 0), Rect::EVERYWHERE), &expected), None);

    let mut live = ExactLive::new(painted, rules.clone(), &options).unwrap();
    for _ in 0..12 {
        let place = random.rect(live.map().extent());
        let cell = random.pick(palette);
        live.edit(|map| map.set_cell(layer, place.left(), place.top(), cell)).unwrap();
        let expected = everything(&whole_run(live.painted().clone()));
        assert_eq!(difference(&everything(live.map()), &expected), None, "at {place:?}");
    }
}
