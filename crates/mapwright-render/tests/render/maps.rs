//! Drawing TMX maps.

use std::cell::Cell;
use std::io;
use std::path::Path;

use mapwright_render::tmx::{Options, Renderer, draw};
use mapwright_render::{Error, Files, MemoryFiles, Picture};
use mapwright_tmx::{Limits, Map, Rect};

use crate::sketch::{codes, letters, png};

/// Tiles of 2 by 2: gid 1 has four colours, and 2 to 4 are red, green and blue.
pub(crate) const TILES: &str = r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
    <image source="t.png"/></tileset>"#;
pub(crate) const TWO_CELLS: &str = r#"width="2" height="1" tilewidth="2" tileheight="2""#;

pub(crate) fn project(attributes: &str, content: &str) -> MemoryFiles {
    MemoryFiles::new()
        .with("t.png", png("rgrrggbb/bwrrggbb"))
        .with("map.tmx", format!("<map {attributes}>{content}</map>"))
}

pub(crate) fn layer(attributes: &str, gids: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{gids}</data></layer>"#)
}

pub(crate) fn drawn(files: &MemoryFiles, options: &Options) -> Result<Picture, Error> {
    draw(files, &Map::load(files, "map.tmx", &Limits::default())?, options)
}

/// The picture of a map that must give no warning.
#[track_caller]
pub(crate) fn seen(files: &MemoryFiles) -> String {
    let picture = drawn(files, &Options::default()).unwrap();
    assert_eq!(picture.warnings(), []);
    letters(&picture)
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    // The second tile is turned clockwise: flipped diagonally, then horizontally.
    let files = project(TWO_CELLS, &format!("{TILES}{}", layer("", "1,2684354561")));
    assert_eq!(seen(&files), "rgbr/bwwg");
    let close_up = Options::default().region(Rect::new(1, 0, 9, 9)).scale(2.0);
    assert_eq!(letters(&drawn(&files, &close_up).unwrap()), "bbrr/bbrr/wwgg/wwgg");
}

#[test]
fn groups_pass_on_their_offset_and_visibility() {
    let moved = format!(r#"<group offsetx="1">{}</group>"#, layer(r#"offsety="1""#, "2,0"));
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("", "3,3"));
    let attributes = format!(r##"{TWO_CELLS} backgroundcolor="#000000""##);
    let files = project(&attributes, &format!("{TILES}{moved}{hidden}"));
    assert_eq!(letters(&drawn(&files, &Options::default()).unwrap()), "kkkk/krrk");
}

#[test]
fn staggered_rows_are_whole_pixels_apart() {
    let attributes =
        r#"orientation="staggered" width="4" height="40" tilewidth="33" tileheight="17""#;
    let picture = drawn(&project(attributes, ""), &Options::default()).unwrap();
    assert_eq!((picture.width(), picture.height()), (144, 328));
}

#[test]
fn the_storeys_of_a_tilezed_map_are_lifted_and_its_basement_lowered() {
    let attributes =
        r#"orientation="levelisometric" width="1" height="1" tilewidth="2" tileheight="2""#;
    let layers = layer(r#"name="1_Floor""#, "2") + &layer(r#"name="-1_Floor""#, "4");
    let rows = seen(&project(attributes, &format!("{TILES}{layers}")));
    assert_eq!(rows, format!("{}rr/rr/{}bb/bb", "../".repeat(6), "../".repeat(10)));
}

#[test]
fn a_missing_image_is_one_warning_and_a_colour_for_each_tile() {
    let tiles = TILES.replace(r#""t.png""#, r#""gone.png" width="8" height="2""#);
    let files = project(TWO_CELLS, &(tiles + &layer("", "1,2")));
    let picture = drawn(&files, &Options::default()).unwrap();
    assert_eq!(codes(picture.warnings()), ["missing-file"]);
    assert_eq!(letters(&picture), "????/????");
    assert_ne!(picture.pixel(0, 0), picture.pixel(2, 0));
}

#[test]
fn a_region_outside_the_map_is_an_error() {
    let outside = Options::default().region(Rect::new(5, 5, 1, 1));
    assert_eq!(drawn(&project(TWO_CELLS, ""), &outside).unwrap_err().code(), "nothing-to-draw");
}

#[test]
fn a_renderer_reads_an_image_once_for_all_maps() {
    struct Counting(MemoryFiles, Cell<u32>);
    impl Files for Counting {
        fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
            self.1.set(self.1.get() + 1);
            self.0.read(path, max_bytes)
        }
    }
    let files = project(TWO_CELLS, &format!("{TILES}{}", layer("", "2,4")));
    let map = Map::load(&files, "map.tmx", &Limits::default()).unwrap();
    let (files, renderer) = (Counting(files, Cell::new(0)), Renderer::new());
    for _ in 0..3 {
        assert_eq!(
            letters(&renderer.draw(&files, &map, &Options::default()).unwrap()),
            "rrbb/rrbb"
        );
    }
    assert_eq!(files.1.get(), 1);
}

#[test]
fn absurd_numbers_give_a_picture_or_the_limit_error() {
    let content = format!(
        r#"{TILES}{}<objectgroup offsety="@" opacity="@"><object gid="1" x="@" y="2" width="@" height="2"
        rotation="@" opacity="@"/><object width="@" height="@"><capsule/></object>
        <object><polygon points="0,0 @,1 1,@"/></object></objectgroup>
        <imagelayer offsetx="@" repeatx="1"><image source="t.png"/></imagelayer>"#,
        layer(r#"x="@" offsetx="@" opacity="@""#, "1,2")
    );
    let pieces = Vec::from_iter(content.split('@'));
    for number in ["NaN", "inf", "-1e300", "1e30", "3e9", "-7", "0", "1e-30"] {
        for place in 1..pieces.len() {
            let content = pieces[..place].join("1") + number + &pieces[place..].join("1");
            let files = project(TWO_CELLS, &content);
            // The reader refuses some of them.
            let Ok(map) = Map::load(&files, "map.tmx", &Limits::default()) else { continue };
            assert_eq!(draw(&files, &map, &Options::default()).unwrap().width(), 4, "{content}");
            let small = mapwright_render::Limits::default().max_pixels(10_000);
            if let Err(error) = draw(&files, &map, &Options::default().overhang(true).limits(small))
            {
                assert_eq!(error.code(), "limit", "{content}");
            }
        }
    }
}
