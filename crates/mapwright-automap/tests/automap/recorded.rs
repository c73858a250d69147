//! Results that the editors' own automappers saved, for the maps in `tests/cases`.

use mapwright_automap::tmx::{Cell, Map};
use mapwright_automap::{DiskFiles, LoadOptions, Matcher, Options, RuleSet};

fn describe_cell(map: &Map, cell: Cell) -> String {
    match cell.tile() {
        Some((tileset, id)) => format!("{} {id} {:?}", map[tileset].name(), cell.flips()),
        None => "no tile".to_owned(),
    }
}

/// What a map holds, a line for each thing. The editors renumber and reformat all else.
fn content(map: &Map) -> Vec<String> {
    let mut lines = Vec::new();
    for layer in map.layers() {
        let name = layer.name();
        lines.push(format!("{name}: {:?}", layer.kind()));
        for (x, y, cell) in layer.tiles().into_iter().flat_map(|grid| grid.iter()) {
            lines.push(format!("{name} {x},{y}: {}", describe_cell(map, cell)));
        }
        for object in layer.objects() {
            let tile = describe_cell(map, object.cell());
            let (position, size) = (object.position(), object.size());
            lines.push(format!("{name}: {:?} at {position:?}, {size:?}, {tile}", object.name()));
        }
    }
    lines
}

#[test]
fn both_matchers_give_what_the_editors_gave() {
    let mut cases = 0;
    for entry in std::fs::read_dir("tests/cases").unwrap() {
        let folder = entry.unwrap().path();
        if !folder.join("map.tmx").exists() {
            continue;
        }
        let expected = content(&Map::open(folder.join("expected.tmx")).unwrap());
        for matcher in [Matcher::Fast, Matcher::Plain] {
            let mut map = Map::open(folder.join("map.tmx")).unwrap();
            let rules = RuleSet::for_map(&map).unwrap();
            rules.apply(&mut map, &Options::default().matcher(matcher)).unwrap();
            assert_eq!(content(&map), expected, "{} with {matcher:?}", folder.display());
        }
        cases += 1;
    }
    assert!(cases >= 12);
}

#[test]
fn tilesets_that_lost_their_image_are_alike_only_if_as_many_tiles_are_left() {
    let folder = "tests/cases/keep-going/missing-image";
    let mut map = Map::open(format!("{folder}/map.tmx")).unwrap();
    let options = LoadOptions::default().keep_going(true);
    let rules = RuleSet::load_for_map(&DiskFiles, &map, &options).unwrap();
    rules.apply(&mut map, &Options::default()).unwrap();
    assert_eq!(content(&map), content(&Map::open(format!("{folder}/expected.tmx")).unwrap()));
}

#[test]
fn a_load_that_fails_for_an_image_names_it_as_missing() {
    let map = Map::open("tests/cases/keep-going/missing-image/map.tmx").unwrap();
    let error = RuleSet::for_map(&map).unwrap_err();
    assert!(!error.missing_files().is_empty());
    for path in error.missing_files() {
        assert!(path.extension().is_some_and(|ending| ending == "png") && !path.exists());
    }
}
