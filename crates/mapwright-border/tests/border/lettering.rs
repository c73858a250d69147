//! Titles, graticules and `INSIDE`.

use mapwright_border::syntax::{Graticule, Title};
use mapwright_border::{Border, Layout};
use resvg::usvg::roxmltree::Document;

use crate::picture::Picture;
use crate::{describe, failure, layout};

const SCALE: &str = "[B(6,20,none,0,black) B(6,20,none,0,white)]";

struct Line {
    text: String,
    x: f64,
    y: f64,
    length: f64,
    is_level: bool,
}

fn lines(layout: &Layout) -> Vec<Line> {
    let svg = layout.to_svg();
    let xml = Document::parse(&svg).unwrap();
    let texts = xml.descendants().filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| {
            let parts = node.attribute("transform").unwrap().split(['(', ')', ' ']);
            let numbers: Vec<f64> = parts.filter_map(|part| part.parse().ok()).collect();
            let length = node.attribute("textLength").unwrap().parse().unwrap();
            Line {
                text: node.text().unwrap().into(),
                x: numbers[0],
                y: numbers[1],
                length,
                is_level: numbers[2] == 0.0,
            }
        })
        .collect()
}

/// The labels above the map and those to its left, each in the order of the page.
fn labels(arguments: &str) -> [String; 2] {
    let mut lines = lines(&layout(&format!("{SCALE} GRATICULE({arguments})")));
    lines.sort_by(|a, b| (a.x + a.y).total_cmp(&(b.x + b.y)));
    let side = |is_level: bool| {
        let chosen = lines.iter().filter(|line| {
            line.is_level == is_level && if is_level { line.y < 0.0 } else { line.x < 0.0 }
        });
        chosen.map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    [side(true), side(false)]
}

#[test]
fn the_new_elements_print_as_they_parse() {
    for text in [
        r#"L(1,"red") TITLE("a \"b\" \\ c\nd") INSIDE"#,
        r#"TITLE("é",12,"white","navy") GRATICULE(500000,5400000,510000,5410000,1000)"#,
        "GRATICULE(0,0,10,10,1,UNITS)",
    ] {
        assert_eq!(Border::parse(text).unwrap().to_string(), text);
    }
}

#[test]
fn bad_titles_and_graticules_are_refused() {
    for (text, code) in [
        (r#"TITLE(" ")"#, "bad-title"),
        ("TITLE(\"a\u{7}\")", "bad-title"),
        (r#"TITLE("a") TITLE("b")"#, "misplaced"),
        (r#"C(9,red,TITLE("a"))"#, "misplaced"),
        (&format!("TITLE(\"{}\")", "W".repeat(99)), "does-not-fit"),
        ("GRATICULE(0,0,0,9,1)", "bad-graticule"),
        ("GRATICULE(0,9,9,0,1)", "bad-graticule"),
        ("GRATICULE(0,0,9,9,0)", "bad-number"),
        ("GRATICULE(0,0,9,9,0.0001)", "does-not-fit"),
        ("GRATICULE(1,1,2,2,5)", "does-not-fit"),
    ] {
        assert_eq!(failure(text).code(), code, "{text}");
    }
    let plain = Border::parse("L(1,red)").unwrap();
    assert!(plain.with_graticule(Graticule::new(f64::NAN, 0.0, 1.0, 1.0, 1.0)).is_err());
}

#[test]
fn a_title_stays_text() {
    let text = r#"</text><script>"Ash" & \Elm"#;
    let border =
        Border::parse(r#"L(1,red) TITLE("old")"#).unwrap().with_title(Title::new(text)).unwrap();
    let found = lines(&border.layout(400.0, 300.0).unwrap());
    assert_eq!((found.len(), found[0].text.as_str()), (1, text));
}

#[test]
fn a_cartouche_is_as_long_as_its_text_in_the_borders_colours_and_off_the_map() {
    let short = Picture::of(r#"L(2,gold) L(10,navy) TITLE("Ash")"#);
    short.assert(&[
        (200.0, -25.0, "navy"),
        (200.0, -3.5, "gold"),
        (200.0, 0.5, "teal"),
        (140.0, -25.0, "none"),
    ]);
    Picture::of(r#"L(2,black) L(3,ivory) TITLE("Ash, Elm and Yew")"#)
        .assert(&[(140.0, -25.0, "ivory")]);
}

#[test]
fn a_long_title_takes_more_lines_and_keeps_clear_of_the_corners() {
    let found = lines(&layout(
        r#"O(SQOFFSET) L(4,black) TITLE("A New and Accurate Map of the Lost Coast and its Isles")"#,
    ));
    assert_eq!(found.len(), 2);
    assert!(found.iter().all(|line| line.length < 300.0));
}

#[test]
fn boxes_end_on_the_multiples_of_the_step() {
    // 100 units a degree: the marks are at x = 30, 130, … and at y = 60, 160, 260.
    Picture::of(&format!("{SCALE} GRATICULE(-1.3,49.6,2.7,52.6,1)")).assert(&[
        (29.5, -3.0, "black"),
        (30.5, -3.0, "white"),
        (129.5, 303.0, "white"),
        (130.5, 303.0, "black"),
        (-3.0, 59.5, "black"),
        (-3.0, 60.5, "white"),
        (403.0, 260.5, "white"),
    ]);
}

#[test]
fn labels_are_in_degrees_and_minutes_or_in_plain_units() {
    assert_eq!(labels("-1.3,-0.7,0.7,0.3,0.5"), ["1°W 0°30′W 0° 0°30′E", "0° 0°30′S"]);
    assert_eq!(labels("165,55,-165,65,10"), ["170°E 180° 170°W", "60°N"]);
    assert_eq!(labels("7,45,7.4,45.2,0.1667"), ["7°E 7°10′E 7°20′E", "45°10′N 45°N"]);
    assert_eq!(labels("0,0,0.3,-0.2,0.1,UNITS"), ["0 0.1 0.2 0.3", "−0.2 −0.1 0"]);
    assert_eq!(labels("0,0,400,300,200"), ["0 200 400", "200 0"]);
}

#[test]
fn crowded_labels_thin_out_to_round_numbers() {
    assert_eq!(labels("-22,1,22,29,1")[0], "20°W 15°W 10°W 5°W 0° 5°E 10°E 15°E 20°E");
}

#[test]
fn labels_go_just_outside_the_scale_which_is_added_if_there_is_none() {
    let with_graticule = |text: &str| {
        let border =
            Border::parse(text).unwrap().with_graticule(Graticule::new(0.0, 0.0, 4.0, 3.0, 1.0));
        describe(&border.unwrap().layout(400.0, 300.0).unwrap())
    };
    assert_eq!(
        with_graticule(&format!("(L(1,black)) {SCALE} $ L(3,red)")),
        "black 0-1, pattern 1-7, black 7-8, labels 8-27, red 27-30"
    );
    assert_eq!(
        with_graticule("L(3,navy)"),
        "navy 0-1, pattern 1-6, navy 6-7, labels 7-26, navy 26-29"
    );
}

#[test]
fn inside_nothing_reaches_beyond_the_map_and_none_of_it_is_cut_away() {
    let layout = layout(r#"O(CLIP,SQOFFSET) L(2,red) VS(2) L(4,blue) TITLE("Ash") INSIDE"#);
    assert_eq!((layout.extent(), layout.clip()), (0.0, None));
    Picture::zoomed(&layout, 2.0).assert(&[
        (99.0, 1.0, "blue"),
        (99.0, 5.0, "teal"),
        (99.0, 7.0, "red"),
    ]);
}

#[test]
fn every_generated_border_takes_all_three() {
    for seed in 0..100 {
        let border =
            Border::generate(seed).unwrap().with_title(Title::new("The Lost Coast")).unwrap();
        let border = border.with_graticule(Graticule::new(-11.0, 49.0, 2.0, 59.0, 1.0)).unwrap();
        assert!(lines(&border.layout(800.0, 600.0).unwrap()).len() > 30, "{border}");
        assert_eq!(border.inside().unwrap().layout(800.0, 600.0).unwrap().extent(), 0.0);
    }
}
