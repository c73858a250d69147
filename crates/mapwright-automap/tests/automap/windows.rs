//! Windows, in any order and on any thread, equal one whole run.

use mapwright_automap::tmx::{Cell, LayerKind, Map, Rect};
use mapwright_automap::{Options, Windows};
use proptest::prelude::*;

use crate::scenario::Random;
use crate::seams::{assert_seamless, content, dialect, difference, rules};
use crate::seeded;
use crate::sketch::{Sketch, cell, map, picture, tiled, with_tilesets};

/// Paints the cells `around` of an endless world into a map that lies at `origin`.
fn paint(map: &mut Map, seed: u64, around: Rect, origin: (i32, i32)) {
    for (x, y) in around.cells() {
        let mixed = (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        let random = &mut Random(seed ^ mixed ^ mixed >> 29);
        let (x, y) = (x - origin.0, y - origin.1);
        for (name, symbols) in [("A", "aaab"), ("B", "aab.")] {
            map.set_cell(map.find_layer(name).unwrap(), x, y, random.cell(symbols));
        }
        if random.percent(4) {
            *map = map.clone().with_object("O", "thing", [x.into(), y.into(), 1.0, 1.0], &[]);
        }
    }
}

fn with_layers(map: Map) -> Map {
    let mut map = with_tilesets(map);
    for (kind, name) in
        [(LayerKind::Tiles, "A"), (LayerKind::Tiles, "B"), (LayerKind::Objects, "O")]
    {
        map.add_layer(kind, name);
    }
    map
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn windows_equal_a_whole_run(seed: u64, is_tiled: bool) {
        let random = &mut Random(seed);
        let rules = rules(random, dialect(is_tiled), true);
        let options = Options::default().seed(seed);
        let reach = rules.reach().unwrap() as i32;
        prop_assume!(reach < 30);

        // The whole map has a rim that its own edges cannot reach through.
        let inner = Rect::new(random.below(200) - 150, random.below(200) - 150, 18, 12);
        let rim = reach + 4;
        let all = Rect::spanning(inner.left() - rim..inner.right() + rim, inner.top() - rim..inner.bottom() + rim);
        let origin = (all.left(), all.top());
        let mut whole = with_layers(Map::new((all.width(), all.height()), (16, 16)));
        paint(&mut whole, seed, all, origin);
        let windows = Windows::new(&rules, &whole, &options).unwrap();
        rules.apply(&mut whole, &options.origin(origin.0, origin.1)).unwrap();

        let (x, y) = (inner.left() + random.below(18), inner.top() + random.below(12));
        let rects = [y..inner.bottom(), inner.top()..y].map(|rows| {
            [x..inner.right(), inner.left()..x].map(|columns| Rect::spanning(columns, rows.clone()))
        });
        let mut found = Vec::new();
        std::thread::scope(|scope| {
            let windows = &windows;
            let make = move |window| windows.make(window, |map, around| paint(map, seed, around, (0, 0))).unwrap();
            let threads: Vec<_> = rects.as_flattened().iter().map(|&window| scope.spawn(move || make(window))).collect();
            for thread in threads {
                found.extend(content(&thread.join().unwrap(), (0, 0), Rect::EVERYWHERE));
            }
        });
        found.sort();
        prop_assert_eq!(difference(&found, &content(&whole, origin, inner)), None);
    }
}

#[test]
fn the_origin_moves_the_phase_of_mod_x() {
    let rules = tiled([map(&[("input_A", "a"), ("output_B", "b")]).with("ModX", 3)]);
    for (x, expected) in [(0, "b..b."), (8, ".b..b"), (-2, "..b..")] {
        let mut part = map(&[("A", "aaaaa")]);
        rules.apply(&mut part, &Options::default().origin(x, 0)).unwrap();
        assert_eq!(picture(&part, "B"), expected, "{x}");
    }
}

#[test]
fn the_painter_may_add_a_layer_that_the_rules_read() {
    let rules = tiled([map(&[("input_A", "a"), ("output_B", "b")])]);
    let windows = Windows::new(&rules, &map(&[("Other", ".")]), &Options::default()).unwrap();
    let made = windows.make(Rect::new(5, 5, 1, 1), |map, _| {
        let layer = map.add_layer(LayerKind::Tiles, "A");
        map.set_cell(layer, 5, 5, cell('a'));
    });
    assert_ne!(made.unwrap().cell(windows.blank().find_layer("B").unwrap(), 5, 5), Cell::EMPTY);
}

#[test]
fn a_window_of_whole_chunks_ends_at_its_edges() {
    let rules = tiled([map(&[("input_A", "aa/aa"), ("output_B", "b./..")])]);
    let windows = Windows::new(&rules, &map(&[("A", ".")]), &Options::default()).unwrap();
    let [input, output] = ["A", "B"].map(|name| windows.blank().find_layer(name).unwrap());
    let window = Rect::new(-64, 64, 130, 64);
    let made = windows
        .make(window, |map, around| map.tiles_mut(input).unwrap().fill(around, cell('a')))
        .unwrap();
    assert_eq!(made.bounds(), window);
    assert!(window.cells().all(|(x, y)| made.cell(output, x, y) == cell('b')));
}

#[test]
fn turned_rules_and_noise_are_the_same_in_windows_and_exact_edits() {
    let drawn = map(&[("input_A", "ab/a."), ("output_B", "x./.y")]);
    let drawn = drawn.with("MirrorX", true).with("Rotate", true);
    let rules = tiled([drawn.with("NoiseScale", 3.0).with("NoiseMax", 0.6)]);
    let blank = with_tilesets(Map::new((20, 20), (16, 16)));
    assert_seamless(&rules, blank, &[cell('a'), cell('b')]);
}
