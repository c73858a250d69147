//! Pages, backgrounds and JPEG.

use mapwright_border::{Border, Colour};
use mapwright_render::border::{Format, Framed, MapImage, Options, Page, frame};

use crate::framing::{dots_an_inch, framed, read};
use crate::sketch::{codes, decode, letters, png};

fn on_page(map: &MapImage, page: &str, options: Options) -> Framed {
    let page = page.parse::<Page>().unwrap().margin(25.4);
    frame(&Border::parse("L(1,red)").unwrap(), map, &options.page(page).thickness(1.0)).unwrap()
}

#[test]
fn paper_is_named_or_measured() {
    for (text, size) in [
        ("A4", (210.0, 297.0)),
        ("a3-landscape", (420.0, 297.0)),
        ("B5", (176.0, 250.0)),
        ("Letter", (215.9, 279.4)),
        ("11x8.5in", (279.4, 215.9)),
        ("24cm x 180mm portrait", (180.0, 240.0)),
    ] {
        assert_eq!(text.parse::<Page>().unwrap().size(), size);
    }
    for text in ["A44", "800x600", "é", "-1x5mm", "NaNx5mm"] {
        assert_eq!(text.parse::<Page>().unwrap_err().code(), "bad-page", "{text}");
    }
}

#[test]
fn an_svg_has_the_size_of_its_page_which_turns_with_the_map() {
    for ((width, height), page, size) in [
        ((400.0, 300.0), "A4", r#"width="297mm" height="210mm""#),
        ((300.0, 400.0), "A4", r#"width="210mm" height="297mm""#),
        ((400.0, 300.0), "A4-portrait", r#"width="210mm" height="297mm""#),
    ] {
        let made = on_page(
            &MapImage::blank(width, height, None),
            page,
            Options::default().format(Format::Svg),
        );
        assert!(String::from_utf8_lossy(made.bytes()).contains(size), "{page}");
    }
}

#[test]
fn a_map_keeps_its_pixels_on_a_page_and_the_resolution_gives_the_size() {
    // Map and border are 4 pixels across the 4 inches between the margins.
    let options = Options::default().background(Colour::rgb(0, 255, 0));
    let made = on_page(&read(png("bb")), "6x7in", options);
    assert_eq!(letters(&decode(made.bytes())), "gggggg/gggggg/grrrrg/grbbrg/grrrrg/gggggg/gggggg");
    assert_eq!(dots_an_inch(&made), Some((1, 1)));
}

#[test]
fn a_page_without_room_is_refused() {
    let options = Options::default().page(Page::new(20.0, 90.0));
    let made = frame(&Border::parse("L(1,red)").unwrap(), &read(png("b")), &options);
    assert_eq!(made.unwrap_err().code(), "bad-page");
}

#[test]
fn a_jpeg_is_white_where_nothing_is_painted_and_knows_its_size() {
    let made = on_page(
        &MapImage::blank(40.0, 30.0, None),
        "4x3in",
        Options::default().format(Format::Jpeg).dots_an_inch(20.0),
    );
    let picture = decode(made.bytes());
    assert_eq!((picture.width(), picture.height(), picture.pixel(2, 2)), (80, 60, Some([255; 4])));
    assert_eq!(dots_an_inch(&framed("VS(0)", &read(made.bytes()), Format::Png)), Some((20, 20)));
}

#[test]
fn a_title_without_a_font_is_warned_of() {
    let made = framed(r#"L(2,red) TITLE("Ash")"#, &MapImage::blank(200.0, 99.0, None), Format::Png);
    assert_eq!(codes(made.warnings()), ["missing-font"]);
}
