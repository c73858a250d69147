//! The built-in grammar, and grammars of the user's own.

use std::collections::BTreeSet;

use mapwright_border::{
    BUILT_IN_GRAMMAR, Border, Colour, Generator, Limits, MemoryFiles, Options, grammar,
    suggested_scale,
};

fn text(options: &Options) -> String {
    let border = Generator::built_in().generate(options).unwrap();
    assert_eq!(border.warnings(), []);
    border.to_string()
}

#[test]
fn two_thousand_seeds_are_clean_and_nearly_all_differ() {
    assert_eq!(Generator::built_in().warnings(), []);
    let mut distinct = BTreeSet::new();
    for seed in 0..2_000 {
        let border = Border::generate(seed).unwrap();
        assert_eq!(border.warnings(), [], "seed {seed}");
        let extent = border.layout(800.0, 600.0).unwrap().extent();
        assert!((2.0..=45.0).contains(&extent), "seed {seed}: {extent}");
        distinct.insert(border.to_string());
    }
    assert!(distinct.len() >= 1_900, "{} differ", distinct.len());
}

#[test]
fn borders_still_differ_when_the_map_fixes_the_colours() {
    let options =
        Options::default().land(Colour::rgb(200, 180, 120)).sea(Colour::rgb(90, 140, 180));
    let distinct: BTreeSet<_> = (0..1_000).map(|seed| text(&options.clone().seed(seed))).collect();
    assert!(distinct.len() >= 950, "{} differ", distinct.len());
}

#[test]
fn every_border_fits_any_map_at_the_suggested_scale() {
    for seed in 0..1_000 {
        let border = Border::generate(seed).unwrap();
        for (width, height) in
            [(1.0, 1.0), (64.0, 48.0), (5000.0, 90.0), (240.0, 2000.0), (9e3, 9e3)]
        {
            let layout = border.layout_scaled(width, height, suggested_scale(width, height));
            assert!(layout.is_ok(), "seed {seed} on {width}x{height}: {layout:?}");
        }
    }
}

#[test]
fn every_family_can_be_asked_for_and_shows_its_mark() {
    for (family, mark) in [
        ("oneLine", "L("),
        ("twoLines", "L("),
        ("threeLines", "$"),
        ("thinAndThick", "L("),
        ("lines", "L("),
        ("filled", "$"),
        ("frames", "O(MITER) $"),
        ("scale", "B("),
        ("pattern", "["),
        ("neatline", "HS("),
        ("laceOutside", "E("),
        ("laceInside", "E("),
        ("laceBothSides", "E("),
        ("laceAlone", "E("),
        ("knot", "K("),
    ] {
        for seed in 0..50 {
            assert!(text(&Options::default().seed(seed).start(family)).contains(mark), "{family}");
        }
    }
}

#[test]
fn every_rule_of_the_built_in_grammar_is_used() {
    for name in Generator::built_in().grammar().rule_names().filter(|&name| name != "<start>") {
        let rules = BUILT_IN_GRAMMAR.lines().filter(|line| !line.starts_with('#'));
        assert!(rules.map(|line| line.matches(name).count()).sum::<usize>() > 1, "{name}");
    }
}

#[test]
fn the_boxes_of_a_scale_have_one_length() {
    for seed in 0..200 {
        let border = text(&Options::default().seed(seed).start("scale"));
        let lengths: BTreeSet<_> =
            border.split("B(").skip(1).map(|bar| bar.split(',').nth(1)).collect();
        assert_eq!(lengths.len(), 1, "{border}");
    }
}

#[test]
fn presets_fix_the_corners() {
    for seed in 0..100 {
        let with = |corners| text(&Options::default().seed(seed).preset("corners", corners));
        assert!(with("offset").contains("O(CLIP,SQOFFSET") && with("boxed").contains("C("));
    }
}

#[test]
fn a_grey_map_gets_no_colour_but_ink_paper_and_gold() {
    let grey = Options::default().colours_from(&[90, 90, 90, 255]);
    let options =
        ["ink", "paper", "gold"].iter().fold(grey, |so_far, name| so_far.preset(name, "gray"));
    for seed in 0..300 {
        let border = text(&options.clone().seed(seed));
        for hex in border.split('#').skip(1) {
            assert!(hex[0..2] == hex[2..4] && hex[2..4] == hex[4..6], "{border}");
        }
    }
}

fn accents(pixels: &[([u8; 4], usize)]) -> String {
    let rgba: Vec<u8> = pixels.iter().flat_map(|&(pixel, count)| pixel.repeat(count)).collect();
    let generator = Generator::parse(r#"<start> => L(1,"$land") L(1,"$sea")"#).unwrap();
    generator.generate(&Options::default().colours_from(&rgba)).unwrap().to_string()
}

#[test]
fn land_and_sea_are_found_among_paper_ink_and_roads() {
    let (land, sea) = (([0xc8, 0xb0, 0x78, 255], 20), ([0x70, 0xa0, 0xc0, 255], 10));
    let rest = [([255; 4], 50), ([0, 0, 0, 255], 30), ([255, 0, 0, 255], 1), ([0, 255, 0, 0], 99)];
    assert_eq!(accents(&[&[land, sea], &rest[..]].concat()), r##"L(1,"#c8b078") L(1,"#70a0c0")"##);
}

#[test]
fn vivid_map_colours_are_toned_down() {
    let found = accents(&[([0, 255, 0, 255], 1), ([0, 0, 255, 255], 1)]);
    for hex in found.split('#').skip(1) {
        let rgb = format!("#{}", &hex[..6]).parse::<Colour>().unwrap().to_rgb().unwrap();
        assert!(rgb.iter().max().unwrap() - rgb.iter().min().unwrap() < 128, "{found}");
    }
}

#[test]
fn a_tone_keeps_the_hue_and_takes_the_lightness() {
    let tone = |call: &str| {
        let generator =
            Generator::parse(format!("<start> => L(1,\"`Colour.tone({call})`\")")).unwrap();
        generator.generate(&Options::default()).map(|border| border.to_string()[5..12].to_owned())
    };
    assert_eq!(tone("\"red\", 0").unwrap(), "#000000");
    assert_eq!(tone("\"red\", 1").unwrap(), "#ffffff");
    assert_eq!(tone("\"white\", 0.6").unwrap(), "#808080");
    let [red, green, blue] =
        tone("$sea, 0.35").unwrap().parse::<Colour>().unwrap().to_rgb().unwrap();
    assert!(red < green && green < blue && blue < 110);
    assert_eq!(tone("\"blurple\", 0.5").unwrap_err().code(), "bad-value");
    assert_eq!(tone("\"red\", 2").unwrap_err().code(), "bad-value");
}

#[test]
fn a_grammar_may_ignore_the_maps_colours_but_not_a_preset() {
    let generator = Generator::parse("<start> => L(1,red)").unwrap();
    let warnings = |options| generator.generate(&options).unwrap().warnings().len();
    assert_eq!(warnings(Options::default().land(Colour::BLACK)), 0);
    assert_eq!(warnings(Options::default().preset("corner", "offset")), 1);
}

#[test]
fn an_expansion_that_is_not_mbdl_is_shown_under_its_seed() {
    let generator = Generator::parse(r#"<start> => L(1,"$land")"#).unwrap();
    let options = Options::default().seed(7).preset("land", "red\"/><script>");
    assert!(
        generator.generate(&options).unwrap_err().to_string().starts_with("seed 7:1:10: error")
    );
}

#[test]
fn a_generator_keeps_to_the_limits_that_it_is_given() {
    const TWO_LINES: &str = "<start> => <line> <line>\n<line> => L(1,red)";
    let of_grammar = |limits| Limits::default().grammar(limits);
    let files = MemoryFiles::new().with("a", TWO_LINES);
    let small_file = of_grammar(grammar::Limits::default().max_file_bytes(10));
    let refused = Generator::load(&files, "a", &small_file).unwrap_err();
    assert_eq!(refused.primary().limit(), Some("Limits::max_file_bytes"));
    for (limits, setter) in [
        (of_grammar(grammar::Limits::default().max_firings(2)), "Limits::max_firings"),
        (Limits::default().max_bands(1), "Limits::max_bands"),
    ] {
        let generator = Generator::parse_with(TWO_LINES, &limits).unwrap();
        let refused = generator.generate(&Options::default()).unwrap_err();
        assert_eq!(refused.primary().limit(), Some(setter));
    }
}

#[test]
fn a_preset_leaves_the_seeds_other_choices_alone() {
    let bands = |options: &Options| {
        let border = Generator::built_in().generate(options).unwrap();
        let layout = border.layout(800.0, 600.0).unwrap();
        layout.bands().iter().map(|band| (band.inner(), band.kind().clone())).collect::<Vec<_>>()
    };
    let shapes = |options: &Options| text(options).matches(['B', 'D', 'E', 'K']).count();
    for seed in 0..150 {
        let options = Options::default().seed(seed);
        for corners in ["plain", "offset", "boxed"] {
            assert_eq!(
                bands(&options.clone().preset("corners", corners)),
                bands(&options),
                "{seed}"
            );
        }
        for (name, text) in
            [("scheme", "dark"), ("scheme", "light"), ("ink", "navy"), ("sea", "teal")]
        {
            assert_eq!(
                shapes(&options.clone().preset(name, text)),
                shapes(&options),
                "{seed} {name}"
            );
        }
        assert!(!text(&options.preset("corners", "plain")).contains("SQOFFSET"));
    }
}
