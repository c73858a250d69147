//! Tile layers, image layers and tilesets, as the format reference describes them.

use base64::prelude::{BASE64_STANDARD, Engine};
use mapwright_render::tmx::Options;

use crate::maps::{TILES, TWO_CELLS, drawn, layer, project, seen};
use crate::sketch::{codes, letters, png};

fn image_layer(attributes: &str, image: &str) -> String {
    format!(r#"<imagelayer {attributes}><image source="i.png" {image}/></imagelayer>"#)
}

#[test]
fn an_image_layer_repeats_both_ways_from_its_offset() {
    let size = r#"width="5" height="3" tilewidth="1" tileheight="1""#;
    for (repeats, expected) in [
        ("", "...../.rb../....."),
        (r#"repeatx="1""#, "...../brbrb/....."),
        (r#"repeaty="1""#, ".rb../.rb../.rb.."),
        (r#"repeatx="1" repeaty="1""#, "brbrb/brbrb/brbrb"),
    ] {
        let content = image_layer(&format!(r#"offsetx="1" offsety="1" {repeats}"#), "");
        assert_eq!(seen(&project(size, &content).with("i.png", png("rb"))), expected);
    }
}

#[test]
fn an_image_layer_leaves_out_its_transparent_colour() {
    let files = project(TWO_CELLS, &image_layer("", r#"trans="ff00ff""#)).with("i.png", png("mb"));
    assert_eq!(seen(&files), ".b../....");
}

#[test]
fn an_image_layer_starts_at_the_corner_of_an_isometric_maps_box() {
    let size = r#"orientation="isometric" width="1" height="2" tilewidth="2" tileheight="2""#;
    assert_eq!(seen(&project(size, &image_layer("", "")).with("i.png", png("b"))), "b../.../...");
}

#[test]
fn old_maps_place_image_layers_in_pixels_and_tile_layers_in_cells() {
    let content =
        format!("{TILES}{}{}", layer(r#"x="1""#, "2,0"), image_layer(r#"x="1" y="1""#, ""));
    assert_eq!(seen(&project(TWO_CELLS, &content).with("i.png", png("b"))), "..rr/.brr");
}

#[test]
fn the_tints_of_a_layer_and_its_groups_multiply() {
    let tinted = layer(r##"tintcolor="#ffff00""##, "1,0");
    let content =
        format!(r##"{TILES}<group tintcolor="#00ffff">{tinted}</group>{}"##, layer("", "0,1"));
    assert_eq!(seen(&project(TWO_CELLS, &content)), "kgrg/kgbw");
    let veiled =
        project(TWO_CELLS, &format!("{TILES}{}", layer(r##"tintcolor="#80ffffff""##, "2,0")));
    assert_eq!(drawn(&veiled, &Options::default()).unwrap().pixel(0, 0), Some([255, 0, 0, 128]));
}

#[test]
fn a_layer_is_blended_by_its_mode() {
    for (mode, expected) in [("add", "mm"), ("multiply", "kk"), ("normal", "bb")] {
        let layers = layer("", "2,0") + &layer(&format!(r#"mode="{mode}""#), "4,0");
        let files = project(TWO_CELLS, &format!("{TILES}{layers}"));
        assert_eq!(seen(&files), format!("{expected}../{expected}.."), "{mode}");
    }
}

#[test]
fn tiles_of_grid_size_are_stretched_or_fitted() {
    let size = r#"width="1" height="1" tilewidth="4" tileheight="2""#;
    for (attributes, expected) in [
        ("", "rg../bw.."),
        (r#"tilerendersize="grid""#, "rrgg/bbww"),
        (r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, ".rg./.bw."),
    ] {
        let tiles = TILES.replace("name=", &format!("{attributes} name="));
        assert_eq!(seen(&project(size, &(tiles + &layer("", "1")))), expected);
    }
}

#[test]
fn an_oblique_tile_stands_on_the_bottom_left_corner_of_its_cell() {
    let size =
        r#"orientation="oblique" skewx="1" width="1" height="1" tilewidth="2" tileheight="2""#;
    assert_eq!(seen(&project(size, &format!("{TILES}{}", layer("", "1")))), ".rg/.bw");
}

#[test]
fn a_collection_may_hold_parts_of_images_svg_files_and_embedded_images() {
    let data = BASE64_STANDARD.encode(png("b"));
    let tiles = format!(
        r#"<tileset firstgid="1" name="c" tilewidth="1" tileheight="1" columns="0">
        <tile id="0" x="1" y="1" width="1" height="1"><image source="t.png"/></tile>
        <tile id="1"><image source="g.svg"/></tile>
        <tile id="2"><image format="png"><data encoding="base64">{data}</data></image></tile></tileset>"#
    );
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">
        <rect width="1" height="1" fill="lime"/></svg>"#;
    let size = r#"width="3" height="1" tilewidth="1" tileheight="1""#;
    assert_eq!(seen(&project(size, &(tiles + &layer("", "1,2,3"))).with("g.svg", svg)), "wgb");
}

#[test]
fn an_animated_tile_shows_its_first_frame() {
    let animation = r#"<tile id="1"><animation><frame tileid="3" duration="9"/>
        <frame tileid="2" duration="9"/></animation></tile></tileset>"#;
    let files = project(TWO_CELLS, &(TILES.replace("</tileset>", animation) + &layer("", "2,0")));
    let picture = drawn(&files, &Options::default()).unwrap();
    assert_eq!(letters(&picture), "bb../bb..");
    assert_eq!(codes(picture.warnings()), ["not-drawn"]);
}

#[test]
fn what_is_not_drawn_is_named_unless_it_is_hidden() {
    let objects = |object: &str| format!(r#"<objectgroup name="Signs">{object}</objectgroup>"#);
    let text = r#"<object width="1" height="1"><text>Inn</text></object>"#;
    for (content, code, said) in [
        (objects(text), "not-drawn", "text of the layer \"Signs\""),
        (objects(r#"<object name="lot" type="inn" width="1" height="1"/>"#), "not-drawn", "lots"),
        (r#"<bmp-image index="0"/>"#.into(), "not-drawn", "bitmap"),
        (layer(r#"parallaxx="0.5""#, "0,0"), "not-drawn", "parallax"),
        (layer(r#"mode="glow""#, "0,0"), "not-drawn", "blend mode"),
        (layer("", "9,0"), "missing-tile", "tile 8"),
        (image_layer("", ""), "missing-file", "i.png"),
    ] {
        let picture =
            drawn(&project(TWO_CELLS, &format!("{TILES}{content}")), &Options::default()).unwrap();
        assert_eq!(codes(picture.warnings()), [code], "{content}");
        assert!(picture.warnings()[0].message().contains(said), "{content}");
    }
    let hidden = format!(r#"<group visible="0">{}</group>"#, objects(text));
    assert_eq!(seen(&project(TWO_CELLS, &hidden)), "..../....");
}

#[test]
fn a_hexagon_with_an_odd_side_keeps_the_top_row_of_its_tile() {
    let size = r#"orientation="hexagonal" hexsidelength="1" width="1" height="2" tilewidth="2" tileheight="2""#;
    let files = project(size, &format!("{TILES}{}", layer("", "1,0")));
    assert_eq!(seen(&files), "rg./bw.");
}
