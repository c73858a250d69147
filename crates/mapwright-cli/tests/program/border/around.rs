//! Framing the user's own map.

use resvg::tiny_skia::{Color, Pixmap};

use super::{border, picture, rgba};
use crate::sandbox::Sandbox;

/// 48 by 32 at 300 by 150 dots an inch: blue, with a red square of 16 at the top left.
const RED_CORNER: &[u8] = include_bytes!("red-corner.jpg");

fn with_orientation(orientation: u8) -> Vec<u8> {
    let mut exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
    exif.extend([orientation, 0, 0, 0, 0, 0, 0]);
    [&RED_CORNER[..2], &exif, &RED_CORNER[2..]].concat()
}

fn dots_an_inch(png: &[u8]) -> Option<(u32, u32)> {
    let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let in_inches = |a_metre| (f64::from(a_metre) * 0.0254).round() as u32;
    reader.info().pixel_dims.map(|dims| (in_inches(dims.xppu), in_inches(dims.yppu)))
}

fn svg_map(attributes: &str, content: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let map = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>"#);
    sandbox.write("map.svg", format!("<?xml version=\"1.0\"?>\n{map}"));
    sandbox
}

/// Draws an SVG file by giving it a border of nothing.
fn look_at(sandbox: &Sandbox, svg: &str) -> Pixmap {
    border(sandbox, 0, &format!("render VS(0) --around {svg} -o seen.png"));
    picture(sandbox, "seen.png")
}

#[test]
fn a_png_map_keeps_every_pixel_under_a_border_of_any_width() {
    let (sandbox, mut map) = (Sandbox::new(), Pixmap::new(64, 48).unwrap());
    for (index, pixel) in map.data_mut().chunks_mut(4).enumerate() {
        pixel.copy_from_slice(&[index as u8, (index / 7) as u8, (index * 5) as u8, 255]);
    }
    sandbox.write("ma-carte-é.png", map.encode_png().unwrap());
    border(&sandbox, 0, "render L(2.3,red) --around ma-carte-é.png --thickness 1 -o out.png");
    let inside = resvg::tiny_skia::IntRect::from_xywh(3, 3, 64, 48).unwrap();
    assert_eq!(picture(&sandbox, "out.png").clone_rect(inside).unwrap(), map);
}

#[test]
fn the_border_grows_with_the_map_and_takes_its_colours() {
    let (sandbox, mut map) = (Sandbox::new(), Pixmap::new(1600, 1200).unwrap());
    map.fill(Color::from_rgba8(0x70, 0xa0, 0xc0, 255));
    sandbox.write("map.png", map.encode_png().unwrap());
    sandbox.write("g.grammar", "<start> => O(CLIP,SQOFFSET) L(5,\"$sea\")");
    let output = border(&sandbox, 0, "generate --grammar g.grammar --around map.png -o out.png");
    assert_eq!(output.stdout, "O(CLIP,SQOFFSET) L(5,\"#70a0c0\")\n");
    assert!(output.stderr.contains("hides 80x80"));
    let framed = picture(&sandbox, "out.png");
    assert_eq!(
        (framed.width(), rgba(&framed, 79, 79)[3], rgba(&framed, 80, 80)[3]),
        (1620, 0, 255)
    );
    let chosen = border(&sandbox, 0, "generate --grammar g.grammar --around map.png --sea teal");
    assert!(chosen.stdout.contains("teal"));
}

#[test]
fn a_jpeg_map_keeps_its_rotation_and_resolution() {
    let sandbox = Sandbox::new();
    let red_at = [(8, 8), (40, 8), (40, 24), (8, 24), (8, 8), (24, 8), (24, 40), (8, 40)];
    for (orientation, (x, y)) in (1..).zip(red_at) {
        sandbox.write("map.jpg", with_orientation(orientation));
        border(&sandbox, 0, "render VS(0) --around map.jpg -o out.png");
        border(&sandbox, 0, "render VS(0) --around map.jpg -o out.svg");
        let (width, density) = if orientation < 5 { (48, (300, 150)) } else { (32, (150, 300)) };
        assert_eq!(dots_an_inch(&sandbox.read("out.png")), Some(density));
        for framed in [picture(&sandbox, "out.png"), look_at(&sandbox, "out.svg")] {
            assert_eq!(framed.width(), width);
            assert!(rgba(&framed, x, y)[0] > 200, "orientation {orientation}");
        }
    }
}

#[test]
fn an_embedded_jpeg_has_no_rotation_left_for_a_browser_to_apply_again() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let sandbox = Sandbox::new();
    sandbox.write("map.jpg", with_orientation(6));
    border(&sandbox, 0, "render VS(0) --around map.jpg -o out.svg");
    assert!(sandbox.text("out.svg").contains(&BASE64_STANDARD.encode(RED_CORNER)));
}

#[test]
fn an_svg_map_keeps_its_labels_as_text_and_its_size_on_paper() {
    let content =
        r#"<rect width="8" height="6" fill="blue"/><text y="3" font-size="1">Thornwick</text>"#;
    let sandbox = svg_map(r#"x="9" width="8in" height="6in" viewBox="0 0 8 6""#, content);
    border(&sandbox, 0, "render L(48,red) --around map.svg -o out.svg");
    let svg = sandbox.text("out.svg");
    assert!(svg.contains(content) && svg.contains(r#"width="9in" height="7in""#), "{svg}");
    let seen = look_at(&sandbox, "out.svg");
    assert_eq!([47, 49].map(|x| rgba(&seen, x, 500)), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(dots_an_inch(&sandbox.read("seen.png")), Some((96, 96)));
}

#[test]
fn labels_are_drawn_in_a_png_or_the_user_is_told() {
    let text = r#"<text y="90" font-size="90" font-family="No Such Font">MMM</text>"#;
    let sandbox = svg_map(r#"width="300" height="100""#, text);
    let said = border(&sandbox, 0, "render VS(0) --around map.svg -o out.png").stderr;
    let is_drawn = picture(&sandbox, "out.png").pixels().iter().any(|pixel| pixel.alpha() > 0);
    assert!(
        said.contains(if is_drawn { "No Such Font" } else { "no fonts are installed" }),
        "{said}"
    );
    let said = border(&sandbox, 0, "render O(CLIP,SQOFFSET) --around map.svg -o out.svg").stderr;
    assert!(
        said.contains(if is_drawn { "cuts off these labels: \"MMM\"" } else { "hides" }),
        "{said}"
    );
}

#[test]
fn the_maps_style_sheet_does_not_reach_the_border() {
    let content =
        r#"<style>.sea { fill: red } path { fill: blue }</style><path d="M0 0H800V600H0Z"/>"#;
    let sandbox = svg_map(r#"viewBox="0 0 800 600""#, content);
    border(&sandbox, 0, "render L(9,lime) --around map.svg -o out.svg");
    let seen = look_at(&sandbox, "out.svg");
    assert_eq!([4, 14].map(|x| rgba(&seen, x, 99)), [[0, 255, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_framed_map_can_be_framed_again() {
    let sandbox = svg_map(r#"width="800" height="600""#, "");
    border(&sandbox, 0, "render [B(9,9,none,0,red)] --around map.svg -o once.svg");
    border(&sandbox, 0, "render [B(9,9,none,0,blue)] --around once.svg -o twice.svg");
    let seen = look_at(&sandbox, "twice.svg");
    assert_eq!([4, 14].map(|x| rgba(&seen, x, 99)), [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn linked_images_are_found_beside_the_map_or_named() {
    let images = r#"<image href="tile.jpg" width="48" height="32"/><image href="gone.png" width="1" height="1"/>"#;
    let sandbox = svg_map(r#"width="48" height="32""#, images);
    sandbox.write("maps/map.svg", sandbox.read("map.svg"));
    sandbox.write("maps/tile.jpg", RED_CORNER);
    let said = border(&sandbox, 0, "render VS(0) --around maps/map.svg -o out.png").stderr;
    assert!(said.contains("gone.png") && rgba(&picture(&sandbox, "out.png"), 8, 8)[0] > 200);
    assert!(
        border(&sandbox, 0, "render VS(0) --around maps/map.svg -o out.svg")
            .stderr
            .contains("tile.jpg")
    );
    assert_eq!(
        border(&sandbox, 0, "render VS(0) --around maps/map.svg -o maps/out.svg").stderr,
        ""
    );
}

#[test]
fn a_damaged_map_is_an_error_that_names_the_file() {
    let (sandbox, png) = (Sandbox::new(), Pixmap::new(9, 9).unwrap().encode_png().unwrap());
    for damaged in [
        &png[..45],
        &RED_CORNER[..90],
        &RED_CORNER[..RED_CORNER.len() - 30],
        b"<svg",
        b"<html/>",
        b"",
    ] {
        sandbox.write("map", damaged);
        assert!(
            border(&sandbox, 1, "render VS(0) --around map -o out.png").stderr.contains("--> map")
        );
    }
}

#[test]
fn a_jpeg_that_ends_within_its_pixels_is_used_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("map.jpg", &RED_CORNER[..RED_CORNER.len() - 6]);
    let said = border(&sandbox, 0, "render VS(0) --around map.jpg -o out.svg").stderr;
    assert!(said.contains("cut short"), "{said}");
}

#[test]
fn an_svg_map_keeps_its_css_background() {
    let sandbox =
        svg_map(r#"viewBox="0 0 80 60" style="width: 100%; background-color: rgb(0, 0, 255)""#, "");
    border(&sandbox, 0, "render VS(9) --thickness 1 --around map.svg -o out.svg");
    border(&sandbox, 0, "render VS(9) --thickness 1 --around map.svg -o out.png");
    for framed in [look_at(&sandbox, "out.svg"), picture(&sandbox, "out.png")] {
        assert_eq!([8, 9, 88, 89].map(|x| rgba(&framed, x, 30)[2]), [0, 255, 255, 0]);
    }
}
