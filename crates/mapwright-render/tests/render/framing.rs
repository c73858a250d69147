//! Framing maps of pixels, and contact sheets.

use base64::prelude::{BASE64_STANDARD, Engine};
use mapwright_border::Border;
use mapwright_render::border::{
    Format, Framed, MapImage, Options, ReadOptions, contact_sheet, frame,
};
use mapwright_render::{Limits, MemoryFiles, Picture};

use crate::sketch::{codes, decode, letters, png};

/// 48 by 32 at 300 by 150 dots an inch: blue, with a red square of 16 at the top left.
pub(crate) const RED_CORNER: &[u8] = include_bytes!("red-corner.jpg");

fn with_orientation(orientation: u8) -> Vec<u8> {
    let mut exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
    exif.extend([orientation, 0, 0, 0, 0, 0, 0]);
    [&RED_CORNER[..2], &exif, &RED_CORNER[2..]].concat()
}

pub(crate) fn read(file: impl Into<Vec<u8>>) -> MapImage {
    MapImage::from_bytes(file, &ReadOptions::default()).unwrap()
}

pub(crate) fn framed(mbdl: &str, map: &MapImage, format: Format) -> Framed {
    let options = Options::default().format(format).thickness(1.0);
    frame(&Border::parse(mbdl).unwrap(), map, &options).unwrap()
}

/// The pixels of a result in either format.
pub(crate) fn look_at(framed: &Framed) -> Picture {
    read(framed.bytes()).draw(1.0, &Limits::default()).unwrap()
}

pub(crate) fn dots_an_inch(png: &Framed) -> Option<(u32, u32)> {
    let reader = png::Decoder::new(std::io::Cursor::new(png.bytes())).read_info().unwrap();
    let in_inches = |a_metre| (f64::from(a_metre) * 0.0254).round() as u32;
    reader.info().pixel_dims.map(|dims| (in_inches(dims.xppu), in_inches(dims.yppu)))
}

#[test]
fn a_png_map_keeps_every_pixel_under_a_border_of_any_width() {
    let colour = |index: u32| [index as u8, (index / 7) as u8, (index * 5) as u8, 255];
    let map = Picture::from_rgba(64, 48, &Vec::from_iter((0..64 * 48).flat_map(colour))).unwrap();
    let result = decode(framed("L(2.3,red)", &read(map.to_png().unwrap()), Format::Png).bytes());
    assert_eq!((result.width(), result.height()), (70, 54));
    for index in 0..64 * 48 {
        assert_eq!(result.pixel(index % 64 + 3, index / 64 + 3), Some(colour(index)));
    }
}

#[test]
fn a_jpeg_map_keeps_its_rotation_and_resolution() {
    let red_at = [(8, 8), (40, 8), (40, 24), (8, 24), (8, 8), (24, 8), (24, 40), (8, 40)];
    for (orientation, (x, y)) in (1..).zip(red_at) {
        let map = read(with_orientation(orientation));
        let (width, density) = if orientation < 5 { (48, (300, 150)) } else { (32, (150, 300)) };
        assert_eq!(dots_an_inch(&framed("VS(0)", &map, Format::Png)), Some(density));
        for format in [Format::Png, Format::Svg] {
            let seen = look_at(&framed("VS(0)", &map, format));
            assert_eq!(seen.width(), width);
            assert!(seen.pixel(x, y).unwrap()[0] > 200, "orientation {orientation}");
        }
    }
}

#[test]
fn an_embedded_jpeg_has_no_rotation_left_for_a_browser_to_apply_again() {
    let svg = framed("VS(0)", &read(with_orientation(6)), Format::Svg).into_bytes();
    assert!(String::from_utf8(svg).unwrap().contains(&BASE64_STANDARD.encode(RED_CORNER)));
}

#[test]
fn a_damaged_map_is_an_error_that_names_the_file() {
    let png = png("rgb/rgb");
    let jpeg_head = &RED_CORNER[..RED_CORNER.len() - 30];
    for damaged in [&png[..45], &RED_CORNER[..90], jpeg_head, b"<svg", b"<html/>", b""] {
        let files = MemoryFiles::new().with("map", damaged);
        let error = MapImage::load(&files, "map", &ReadOptions::default()).unwrap_err();
        assert_eq!((error.code(), error.primary().file()), ("bad-image", Some("map".as_ref())));
    }
}

#[test]
fn a_jpeg_that_ends_within_its_pixels_is_used_with_a_warning() {
    assert_eq!(codes(read(&RED_CORNER[..RED_CORNER.len() - 6]).warnings()), ["damaged-image"]);
}

#[test]
fn offset_corners_hide_a_square_of_the_map() {
    let map = read(png("rrrrrr/rrrrrr/rrrrrr/rrrrrr/rrrrrr"));
    let result = framed("O(CLIP,SQOFFSET,0,1)", &map, Format::Png);
    assert_eq!(result.hidden_corner(), Some(1.0));
    assert_eq!(letters(&decode(result.bytes())), ".rrrr./rrrrrr/rrrrrr/rrrrrr/.rrrr.");
}

#[test]
fn borders_of_one_number_keep_their_own_patterns_on_a_sheet() {
    let border = |colour| Border::parse(format!("[B(9,9,none,0,{colour})]")).unwrap();
    let map = MapImage::blank(40.0, 40.0, None);
    let options = Options::default().sheet_map_size(40.0, 40.0);
    let sheet = contact_sheet(&[(1, border("red")), (1, border("blue"))], &map, &options).unwrap();
    let seen = letters(&decode(sheet.bytes()));
    assert!(seen.contains("rrrr") && seen.contains("bbbb"));
    assert_eq!(contact_sheet(&[], &map, &options).unwrap_err().code(), "nothing-to-draw");
}

#[test]
fn sizes_that_make_no_picture_are_errors() {
    let borders = [(1, Border::parse("L(1,red)").unwrap())];
    for side in [0.0, -4.0, f64::NAN, f64::INFINITY] {
        let map = MapImage::blank(side, 9.0, None);
        assert_eq!(frame(&borders[0].1, &map, &Options::default()).unwrap_err().code(), "bad-size");
        let options = Options::default().sheet_map_size(side, 9.0);
        assert_eq!(contact_sheet(&borders, &map, &options).unwrap_err().code(), "bad-size");
    }
}
