//! Borders: parse, print and parse again, lay out and draw.

#![no_main]

use mapwright_border::{Border, Limits, Source};
use mapwright_fuzz::{accepted, show};

const SIZES: [(f64, f64); 4] = [(640.0, 480.0), (30.0, 2000.0), (1.0, 1.0), (200.0, 200.0)];

fn run(input: &[u8]) -> Option<()> {
    let limits = Limits::default().max_bands(100).max_shapes(2_000);
    let border = accepted(Border::parse_with(Source::decode("a.mbdl", input), &limits))?;
    show(border.warnings());

    let again = Border::parse_with(border.to_string(), &limits).expect("printed MBDL can be read");
    assert_eq!(again.elements(), border.elements());

    let (width, height) = SIZES[input.len() % SIZES.len()];
    let layout = accepted(border.layout(width, height))?;
    assert!(layout.extent().is_finite());
    let svg = layout.to_svg();
    // A title may say anything.
    let mut tags = svg.split('<').map(|tag| tag.split('>').next().unwrap_or(tag));
    assert!(!tags.any(|tag| tag.contains("NaN") || tag.contains("inf")), "{svg}");
    Some(())
}

mapwright_fuzz::target!(run);
