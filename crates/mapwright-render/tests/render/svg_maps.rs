//! Framing SVG maps.

use mapwright_render::border::{Format, MapImage, ReadOptions};
use mapwright_render::{Limits, MemoryFiles};

use crate::framing::{dots_an_inch, framed, look_at, read};
use crate::sketch::{codes, letters, png};

const RED: Option<[u8; 4]> = Some([255, 0, 0, 255]);
const BLUE: Option<[u8; 4]> = Some([0, 0, 255, 255]);

fn svg(attributes: &str, content: &str) -> String {
    let root = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>"#);
    format!("<?xml version=\"1.0\"?>\n{root}")
}

#[test]
fn labels_stay_text_and_the_size_on_paper_is_kept() {
    let content =
        r#"<rect width="8" height="4" fill="blue"/><text y="3" font-size="1">Thornwick</text>"#;
    let map = read(svg(r#"x="9" width="2in" height="1in" viewBox="0 0 8 4""#, content));
    let result = framed("L(48,red)", &map, Format::Svg);
    let text = String::from_utf8_lossy(result.bytes());
    assert!(text.contains(content) && text.contains(r#"width="3in" height="2in""#), "{text}");
    assert_eq!([47, 49].map(|x| look_at(&result).pixel(x, 99)), [RED, BLUE]);
    assert!(result.warnings().is_empty());
    assert_eq!(dots_an_inch(&framed("VS(0)", &map, Format::Png)), Some((96, 96)));
}

#[test]
fn no_font_is_used_unasked() {
    let map = read(svg(r#"width="3" height="1""#, r#"<text y="1" font-size="2">MMM</text>"#));
    let result = framed("VS(0)", &map, Format::Png);
    assert_eq!(letters(&look_at(&result)), "...");
    assert_eq!(codes(result.warnings()), ["missing-font"]);
}

#[test]
fn the_maps_style_sheet_does_not_reach_the_border() {
    let content =
        r#"<style>.sea { fill: lime } path { fill: blue }</style><path d="M0 0H80V60H0Z"/>"#;
    let seen =
        look_at(&framed("L(9,red)", &read(svg(r#"viewBox="0 0 80 60""#, content)), Format::Svg));
    assert_eq!([4, 14].map(|x| seen.pixel(x, 30)), [RED, BLUE]);
}

#[test]
fn a_framed_map_can_be_framed_again() {
    let map = read(svg(r#"width="80" height="60""#, ""));
    let once = framed("[B(9,9,none,0,red)]", &map, Format::Svg);
    let twice = look_at(&framed("[B(9,9,none,0,blue)]", &read(once.bytes()), Format::Svg));
    assert_eq!([4, 14].map(|x| twice.pixel(x, 48)), [BLUE, RED]);
}

#[test]
fn a_css_background_is_kept() {
    let attributes = r#"viewBox="0 0 2 1" style="width: 100%; background-color: rgb(0, 0, 255)""#;
    for format in [Format::Png, Format::Svg] {
        let seen = look_at(&framed("VS(1)", &read(svg(attributes, "")), format));
        assert_eq!(letters(&seen), "..../.bb./....");
    }
}

#[test]
fn linked_images_are_found_beside_the_map_or_named() {
    let images = r#"<image href="my%20tile.png"/><image href="gone.png" width="1" height="1"/>"#;
    let files = MemoryFiles::new()
        .with("maps/map.svg", svg(r#"width="2" height="1""#, images))
        .with("maps/my tile.png", png("rb"));
    let map = MapImage::load(&files, "maps/map.svg", &ReadOptions::default()).unwrap();
    let seen = map.draw(1.0, &Limits::default()).unwrap();
    assert_eq!((letters(&seen), codes(seen.warnings())), ("rb".into(), vec!["missing-image"]));
    assert!(seen.warnings()[0].message().contains("gone.png"));
    assert_eq!(map.check_links(&files, "out.svg".as_ref()).unwrap().code(), "moved-link");
    assert_eq!(map.check_links(&files, "./maps/out.svg".as_ref()), None);
}

#[test]
fn links_stay_below_the_maps_folder_unless_another_is_allowed() {
    let images = r#"<image href="art/../art/a.png"/><image x="1" href="../shared/b.png"/>
        <image x="2" href="/private/c.png"/>"#;
    for folder in ["", "maps/"] {
        let shared = if folder.is_empty() { "../shared" } else { "shared" };
        let files = MemoryFiles::new()
            .with(format!("{folder}map.svg"), svg(r#"width="3" height="1""#, images))
            .with(format!("{folder}art/a.png"), png("r"))
            .with(format!("{shared}/b.png"), png("g"))
            .with("/private/c.png", png("b"));
        let draw = |options| {
            let map = MapImage::load(&files, format!("{folder}map.svg"), &options).unwrap();
            map.draw(1.0, &Limits::default()).unwrap()
        };
        let closed = draw(ReadOptions::default());
        assert_eq!(letters(&closed), "r..");
        assert_eq!(codes(closed.warnings()), ["outside-link"; 2]);
        assert_eq!(letters(&draw(ReadOptions::default().allow_links_in(shared))), "rg.");
    }
}
