//! The maps of a world get the parts of one run on all of it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use mapwright_automap::tmx::{Cell, LayerKind, Map, Orientation, Rect, Tileset, World};
use mapwright_automap::{Error, Options, RuleSet};
use proptest::prelude::*;

use crate::scenario::Random;
use crate::seams::{content, dialect, difference, rules};
use crate::sketch::{Sketch, map, picture, tiled, with_tilesets};
use crate::{codes, seeded};

/// Automaps maps that lie at these pixels, and gives them back in the same order.
fn apply(
    rules: &RuleSet,
    maps: &[(Map, (i32, i32))],
    options: &Options,
) -> Result<Vec<Map>, Error> {
    let mut world = World::new();
    let mut files = BTreeMap::<PathBuf, Map>::new();
    for (number, (map, position)) in maps.iter().enumerate() {
        let mut map = map.clone();
        map.set_path(format!("{number:03}.tmx"));
        world.place_map(map.path(), *position, None);
        files.insert(map.path().to_owned(), map);
    }
    let results = Mutex::new(BTreeMap::new());
    rules.apply_to_world(&world, options, &|path| Ok(files[path].clone()), &|outcome| {
        let map = outcome.changes().after().clone();
        assert!(results.lock().unwrap().insert(map.path().to_owned(), map).is_none());
        Ok(())
    })?;
    Ok(results.into_inner().unwrap().into_values().collect())
}

/// The cells `place` of `whole` as a map, which may list its layers and tilesets in another order.
fn cut_out(whole: &Map, place: Rect, is_shuffled: bool) -> Map {
    let mut part = Map::new((place.width(), place.height()), (16, 16));
    if is_shuffled {
        part.add_tileset(&Tileset::new("other", (16, 16), "other.png", (16, 16))).unwrap();
    }
    let mut part = with_tilesets(part);
    let letters = part.find_tileset("letters").unwrap();
    for name in if is_shuffled { ["B", "A"] } else { ["A", "B"] } {
        let layer = part.add_layer(LayerKind::Tiles, name);
        for (x, y) in place.cells() {
            let cell = whole.cell(whole.find_layer(name).unwrap(), x, y);
            if let Some((_, id)) = cell.tile() {
                part.set_cell(
                    layer,
                    x - place.left(),
                    y - place.top(),
                    Cell::new(letters, id).with_flips(cell.flips()),
                );
            }
        }
    }
    for object in whole.layers().flat_map(|layer| layer.objects()) {
        let (x, y) = (object.position().0 as i32 / 16, object.position().1 as i32 / 16);
        if place.contains(x, y) {
            part = part.with_object(
                "O",
                "thing",
                [(x - place.left()).into(), (y - place.top()).into(), 2.0, 1.0],
                &[],
            );
        }
    }
    part
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_world_equals_one_map(seed: u64, is_tiled: bool, is_bounded: bool, rebuilds: bool) {
        let random = &mut Random(seed);
        let rules = rules(random, dialect(is_tiled), is_bounded);
        // Some worlds have more maps than one batch. The first and the last are never gaps.
        let (columns, rows) = random.pick(&[(3, 2), (3, 2), (3, 2), (7, 6)]);
        let mut places: Vec<_> = Rect::new(0, 0, columns, rows).cells().map(|(x, y)| Rect::new(x * 5, y * 4, 5, 4)).collect();
        places.remove(1 + random.below(4) as usize);
        let mut whole = with_tilesets(Map::new((columns * 5, rows * 4), (16, 16)));
        for (name, symbols) in [("A", "aaab"), ("B", "aab.")] {
            let layer = whole.add_layer(LayerKind::Tiles, name);
            for (x, y) in places.iter().flat_map(|place| place.cells()) {
                whole.set_cell(layer, x, y, random.cell(symbols));
            }
        }
        for place in &places {
            let (x, y) = (place.left() + random.below(5), place.top() + random.below(4));
            whole = whole.with_object("O", "thing", [x.into(), y.into(), 2.0, 1.0], &[]);
        }
        let corner = (random.below(20) - 10, random.below(20) - 10);
        let origin = |place: &Rect| (corner.0 + place.left(), corner.1 + place.top());
        let parts: Vec<_> = places.iter().map(|place| {
            let (x, y) = origin(place);
            (cut_out(&whole, *place, random.percent(30)), (x * 16, y * 16))
        }).collect();

        let options = Options::default().seed(seed).rebuild(rebuilds);
        let results = apply(&rules, &parts, &options).unwrap();
        rules.apply(&mut whole, &options.origin(corner.0, corner.1)).unwrap();
        prop_assert_eq!(results.len(), places.len());
        for (result, place) in results.iter().zip(&places) {
            let (x, y) = origin(place);
            let expected = content(&whole, corner, Rect::new(x, y, 5, 4));
            prop_assert_eq!(difference(&content(result, (x, y), Rect::EVERYWHERE), &expected), None);
        }
    }
}

fn pairs() -> RuleSet {
    tiled([map(&[("input_A", "aa"), ("output_B", "lr")])])
}

#[test]
fn misplaced_maps_are_named() {
    let mut small = with_tilesets(Map::new((2, 1), (8, 8)));
    small.add_layer(LayerKind::Tiles, "A");
    let table = [
        (map(&[("A", "aa")]), (16, 0), "maps-overlap", "000.tmx and 001.tmx overlap by 1x1"),
        (map(&[("A", "aa")]), (40, 0), "map-off-grid", "001.tmx is at pixel 40,0"),
        (small, (32, 0), "map-off-grid", "001.tmx has another tile size"),
    ];
    for (second, position, code, words) in table {
        let error = apply(
            &pairs(),
            &[(map(&[("A", "aa")]), (0, 0)), (second, position)],
            &Options::default(),
        )
        .unwrap_err();
        assert_eq!(codes(error.diagnostics()), [code]);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn isometric_maps_join_along_their_slanted_edges() {
    let isometric = |row| {
        let mut map = map(&[("A", row)]);
        map.set_orientation(Orientation::Isometric);
        map
    };
    // Two columns further is one tile to the right and one down.
    let results = apply(
        &pairs(),
        &[(isometric(".a"), (3, 3)), (isometric("a."), (19, 19))],
        &Options::default(),
    )
    .unwrap();
    assert_eq!([picture(&results[0], "B"), picture(&results[1], "B")], [".l", "r."]);
}

#[test]
fn the_first_maps_of_a_long_world_are_delivered_before_the_last_are_read_again() {
    let mut world = World::new();
    for number in 0..100 {
        world.place_map(format!("{number}.tmx"), (number * 16, 0), None);
    }
    let events = Mutex::new(String::new());
    let load = |_: &std::path::Path| {
        events.lock().unwrap().push('r');
        Ok(map(&[("A", "a")]))
    };
    let deliver = |_| {
        events.lock().unwrap().push('d');
        Ok(())
    };
    pairs().apply_to_world(&world, &Options::default(), &load, &deliver).unwrap();
    let events = events.into_inner().unwrap();
    assert_eq!(events.matches('d').count(), 100);
    assert!(events[events.find('d').unwrap()..].matches('r').count() > 50);
}
