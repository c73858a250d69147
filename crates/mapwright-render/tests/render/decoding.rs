//! Reading each format.

use mapwright_render::border::{MapImage, ReadOptions};
use mapwright_render::{Limits, Picture};

use crate::sketch::{codes, decode, letters, picture, png};

const FLAG: &str = "rgb/wk.";

/// A frame of red, green, blue and nothing, one pixel in from the top left of a picture of 4 by 3.
fn gif() -> Vec<u8> {
    let palette = [255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9];
    let mut frame = gif::Frame::from_indexed_pixels(2, 2, [0, 1, 2, 3], Some(3));
    (frame.left, frame.top) = (1, 1);
    let mut encoder = gif::Encoder::new(Vec::new(), 4, 3, &palette).unwrap();
    encoder.write_frame(&frame).unwrap();
    encoder.into_inner().unwrap()
}

fn webp() -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut file);
    encoder.encode(&picture(FLAG).to_rgba(), 3, 2, image_webp::ColorType::Rgba8).unwrap();
    file
}

fn bmp() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::bmp::BmpEncoder::new(&mut file);
    encoder.encode(&picture(FLAG).to_rgba(), 3, 2, image::ColorType::Rgba8).unwrap();
    file
}

#[test]
fn every_format_is_read_as_a_picture_and_as_a_map() {
    for (file, sketch) in
        [(png(FLAG), FLAG), (gif(), "..../.rg./.b.."), (webp(), FLAG), (bmp(), FLAG)]
    {
        assert_eq!(letters(&decode(&file)), sketch);
        let map = MapImage::from_bytes(file, &ReadOptions::default()).unwrap();
        assert_eq!(letters(&map.draw(1.0, &Limits::default()).unwrap()), sketch);
    }
}

#[test]
fn every_format_is_held_to_the_pixel_limit() {
    let limits = Limits::default().max_pixels(5);
    for file in [png(FLAG), gif(), webp(), bmp(), crate::framing::RED_CORNER.to_vec()] {
        let error = Picture::decode(&file, &limits).unwrap_err();
        assert_eq!(error.primary().limit(), Some("Limits::max_pixels"));
    }
}

#[test]
fn a_file_that_is_cut_in_half_is_an_error() {
    for file in [png(FLAG), gif(), webp(), bmp(), b"text".to_vec()] {
        let error = Picture::decode(&file[..file.len() / 2], &Limits::default()).unwrap_err();
        assert_eq!(error.code(), "picture");
    }
}

#[test]
fn a_plain_svg_says_what_it_leaves_out() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">
        <rect width="1" height="1" fill="red"/><text>Hi</text><image href="a.png"/></svg>"#;
    let drawn = Picture::from_svg(svg, 1.0, &Limits::default()).unwrap();
    assert_eq!(letters(&drawn), "r.");
    assert_eq!(codes(drawn.warnings()), ["lost-labels", "missing-image"]);
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(
            Picture::from_svg(svg, scale, &Limits::default()).unwrap_err().code(),
            "picture"
        );
    }
}

#[test]
fn pixels_must_match_their_size() {
    assert_eq!(Picture::from_rgba(2, 2, &[0; 12]).unwrap_err().code(), "picture");
    assert_eq!(Picture::from_rgba(0, 0, &[]).unwrap_err().code(), "picture");
    assert_eq!(picture(FLAG).pixel(3, 0), None);
}

#[test]
fn sixteen_bits_are_rounded_in_a_picture_and_cut_in_a_map_to_frame() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&[0x01, 0xFF]).unwrap();

    assert_eq!(decode(&file).pixel(0, 0), Some([2, 2, 2, 255]));
    let map = MapImage::from_bytes(file, &ReadOptions::default()).unwrap();
    assert_eq!(map.draw(1.0, &Limits::default()).unwrap().pixel(0, 0), Some([1, 1, 1, 255]));
}
