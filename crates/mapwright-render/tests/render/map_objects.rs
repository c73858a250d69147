//! Objects, as the format reference describes them.

use mapwright_render::tmx::Options;

use crate::maps::{TILES, TWO_CELLS, drawn, project, seen};

const FOUR_BY_FOUR: &str = r#"width="2" height="2" tilewidth="2" tileheight="2""#;

#[test]
fn lower_objects_cover_higher_ones_unless_the_order_is_by_index() {
    let objects = r#"<object gid="2" x="0" y="3"/><object gid="4" x="1" y="2"/>"#;
    for (order, expected) in
        [("", ".bb./rrb./rr../...."), (r#"draworder="index""#, ".bb./rbb./rr../....")]
    {
        let content = format!("{TILES}<objectgroup {order}>{objects}</objectgroup>");
        assert_eq!(seen(&project(FOUR_BY_FOUR, &content)), expected);
    }
}

#[test]
fn an_objects_opacity_multiplies_its_layers_and_is_not_passed_on() {
    let objects = r#"<object gid="2" y="2" opacity="0.5"/><object gid="2" x="2" y="2"/>"#;
    let files = project(
        TWO_CELLS,
        &format!(r#"{TILES}<objectgroup opacity="0.8">{objects}</objectgroup>"#),
    );
    let picture = drawn(&files, &Options::default()).unwrap();
    assert_eq!([0, 2].map(|x| picture.pixel(x, 0).unwrap()[3]), [102, 204]);
}

#[test]
fn the_tilesets_offset_grows_with_a_resized_object() {
    let tiles = TILES.replace("<image", r#"<tileoffset x="1" y="0"/><image"#);
    let object =
        r#"<objectgroup><object gid="1" x="-2" y="2" width="4" height="2"/></objectgroup>"#;
    assert_eq!(seen(&project(TWO_CELLS, &(tiles + object))), "rrgg/bbww");
}

#[test]
fn a_resized_object_can_keep_its_tiles_shape() {
    let tiles = TILES.replace("name=", r#"fillmode="preserve-aspect-fit" name="#);
    let object = r#"<objectgroup><object gid="1" y="2" width="4" height="2"/></objectgroup>"#;
    assert_eq!(seen(&project(TWO_CELLS, &(tiles + object))), ".rg./.bw.");
}

#[test]
fn an_object_turns_about_its_position() {
    let object = r#"<objectgroup><object gid="1" x="1" y="0" rotation="90"/></objectgroup>"#;
    assert_eq!(seen(&project(TWO_CELLS, &format!("{TILES}{object}"))), ".br./.wg.");
}

#[test]
fn a_template_brings_its_own_tileset_and_flips() {
    let template = r#"<template><tileset firstgid="1" source="../t.tsx"/>
        <object gid="2147483649" width="2" height="2"/></template>"#;
    let files =
        project(TWO_CELLS, r#"<objectgroup><object template="t/a.tx" x="2" y="2"/></objectgroup>"#)
            .with("t/a.tx", template)
            .with("t.tsx", TILES.replace(r#"firstgid="1""#, ""));
    assert_eq!(seen(&files), "..gr/..wb");
}

#[test]
fn shapes_are_outlined_in_their_layers_colour() {
    let size = r#"width="4" height="4" tilewidth="16" tileheight="16""#;
    let draw = |shape: &str| {
        let object = format!(r#"<object x="2.5" y="2.5" width="56" height="20">{shape}</object>"#);
        let files =
            project(size, &format!(r##"<objectgroup color="#00ff00">{object}</objectgroup>"##));
        drawn(&files, &Options::default()).unwrap()
    };
    // The corner, the top edge a little way in, and the middle of the top edge.
    for (shape, expected) in [
        ("", [true, true, true]),
        ("<capsule/>", [false, true, true]),
        ("<ellipse/>", [false, false, true]),
    ] {
        let picture = draw(shape);
        let is_green = |x| matches!(picture.pixel(x, 2), Some([0, 100..=255, 0, _]));
        assert_eq!([3, 13, 30].map(is_green), expected, "{shape}");
    }
}
