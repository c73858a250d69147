//! A user's MBDL and border grammar give what release 0.1.0 gave. Never update these files.

use mapwright_border::{Border, Generator, Options};

use crate::layout;

const EVERY_FEATURE: &str = include_str!("../released/every-feature.mbdl");

/// The borders of the seeds from 1 to `count`, a line each.
fn generated(options: &Options, count: u64) -> String {
    let generator = Generator::parse(include_str!("../released/borders.grammar")).unwrap();
    let line = |seed| format!("{}\n", generator.generate(&options.clone().seed(seed)).unwrap());
    (1..=count).map(line).collect()
}

#[test]
fn mbdl_is_drawn_as_released() {
    assert_eq!(layout(EVERY_FEATURE).to_svg(), include_str!("../released/every-feature.svg"));
    let frames = layout(include_str!("../released/frames.mbdl"));
    assert_eq!(frames.to_svg(), include_str!("../released/frames.svg"));
}

#[test]
fn a_scaled_and_filled_border_is_drawn_as_released() {
    let layout = Border::parse(EVERY_FEATURE).unwrap().layout_scaled(1000.0, 700.0, 1.5).unwrap();
    let svg = layout.to_svg_filled("teal".parse().unwrap());
    assert_eq!(svg, include_str!("../released/every-feature-scaled.svg"));
}

#[test]
fn a_users_border_grammar_keeps_its_seeds() {
    assert_eq!(generated(&Options::default(), 40), include_str!("../released/borders.txt"));
}

#[test]
fn a_users_border_grammar_keeps_its_seeds_under_presets() {
    let options = Options::default()
        .land("tan".parse().unwrap())
        .sea("steelblue".parse().unwrap())
        .preset("corners", "plain");
    assert_eq!(generated(&options, 10), include_str!("../released/borders-preset.txt"));
}
