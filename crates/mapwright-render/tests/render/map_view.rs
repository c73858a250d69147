//! What a map's picture holds: overhang, infinite maps and marks.

use mapwright_render::MemoryFiles;
use mapwright_render::tmx::{Marks, Options, draw};
use mapwright_tmx::{Cell, LayerKind, Map, Rect, Tileset};

use crate::maps::{TILES, TWO_CELLS, drawn, layer, project, seen};
use crate::sketch::{codes, letters, png};

#[test]
fn what_sticks_out_is_cut_off_with_a_warning_or_included() {
    let object = r#"<objectgroup><object gid="4" x="3" y="1"/></objectgroup>"#;
    let files = project(TWO_CELLS, &format!("{TILES}{}{object}", layer(r#"offsetx="-1""#, "2,0")));
    let plain = drawn(&files, &Options::default()).unwrap();
    assert_eq!((letters(&plain), codes(plain.warnings())), ("r..b/r...".into(), vec!["cut-off"]));
    let whole = drawn(&files, &Options::default().overhang(true)).unwrap();
    assert_eq!((letters(&whole), codes(whole.warnings())), ("....bb/rr..bb/rr....".into(), vec![]));
}

#[test]
fn the_overhang_of_a_region_is_that_of_its_own_tiles() {
    let far = r#"<objectgroup><object gid="4" x="90" y="90"/></objectgroup>"#;
    let files = project(TWO_CELLS, &format!("{TILES}{}{far}", layer(r#"offsety="1""#, "2,3")));
    let options = Options::default().region(Rect::new(1, 0, 1, 1)).overhang(true);
    assert_eq!(letters(&drawn(&files, &options).unwrap()), "../gg/gg");
}

#[test]
fn the_transparent_part_of_a_tall_tile_does_not_stick_out() {
    let size = r#"width="1" height="1" tilewidth="2" tileheight="1""#;
    let files = project(size, &format!("{TILES}{}", layer("", "1"))).with("t.png", png("../rb"));
    assert_eq!(seen(&files), "rb");
}

#[test]
fn an_infinite_map_without_tiles_shows_its_objects() {
    let infinite = format!(r#"{TWO_CELLS} infinite="1""#);
    let objects = r#"<objectgroup><object gid="1" x="-500" y="900"/></objectgroup>"#;
    assert_eq!(seen(&project(&infinite, &format!("{TILES}{objects}"))), "rg/bw");
    let empty = drawn(&project(&infinite, ""), &Options::default()).unwrap();
    assert_eq!(
        (letters(&empty), codes(empty.warnings())),
        ("../..".into(), vec!["nothing-to-draw"])
    );
}

#[test]
fn tiles_far_out_on_an_infinite_map_keep_their_pixels() {
    let mut map = Map::infinite((2, 2));
    let tiles = map.add_tileset(&Tileset::new("t", (2, 2), "t.png", (2, 2))).unwrap();
    let ground = map.add_layer(LayerKind::Tiles, "Ground");
    map.set_cell(ground, 400_000_001, -400_000_001, Cell::new(tiles, 0));
    let files = MemoryFiles::new().with("t.png", png("rg/bw"));
    assert_eq!(letters(&draw(&files, &map, &Options::default().overhang(true)).unwrap()), "rg/bw");
}

#[test]
fn marks_follow_their_layer_and_let_the_map_show() {
    let mut map = Map::new((3, 1), (8, 8));
    map.set_attribute("backgroundcolor", Some("#0000ff")).unwrap();
    let moved = map.add_layer(LayerKind::Tiles, "Moved");
    map[moved].set_attribute("offsetx", Some("8")).unwrap();
    let options = Options::default()
        .mark(Marks::new([255, 0, 0], [(0, 0), (0, 0), (i32::MAX, i32::MIN)]))
        .mark(Marks::new([0, 255, 0], [(1, 0)]).on_layer(moved));
    let picture = draw(&MemoryFiles::new(), &map, &options).unwrap();
    let middles = [4, 12, 20].map(|x| picture.pixel(x, 4).unwrap());
    assert_eq!(middles, [[77, 0, 178, 255], [0, 0, 255, 255], [0, 77, 178, 255]]);
    assert_eq!(picture.warnings(), []);
}

#[test]
fn a_viewport_is_exactly_its_box_and_gives_no_warning_of_the_rest() {
    let files = project(TWO_CELLS, &format!("{TILES}{}", layer("", "1,4")));
    let picture = drawn(&files, &Options::default().viewport([1.0, -1.0, 2.0, 2.0])).unwrap();
    assert_eq!((letters(&picture), codes(picture.warnings())), ("../gb".into(), vec![]));
}

#[test]
fn a_viewport_shows_tiles_that_reach_it_from_far_cells() {
    let column = r#"width="1" height="9" tilewidth="1" tileheight="1""#;
    let top = Options::default().viewport([0.0, 0.0, 1.0, 1.0]);
    let moved = layer(r#"offsety="-7""#, "0,0,0,0,0,0,0,0,3");
    let files = project(column, &format!("{TILES}{moved}"));
    assert_eq!(letters(&drawn(&files, &top).unwrap()), "g");

    let tall = TILES.replace(r#"tilewidth="2" tileheight="2""#, r#"tilewidth="1" tileheight="9""#);
    let files = project(column, &format!("{tall}{}", layer("", "0,0,0,0,0,0,0,0,1")));
    let files = files.with("t.png", png("r/b/b/b/b/b/b/b/b"));
    assert_eq!(letters(&drawn(&files, &top).unwrap()), "r");
}
