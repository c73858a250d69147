//! MBDL and the border generator, through the public API.

mod bad_input;
mod bands;
mod blog_rules;
mod drawing;
mod generating;
mod knots;
mod lettering;
mod picture;
mod released;
mod syntax;

use mapwright_border::syntax::Paint;
use mapwright_border::{BandKind, Border, Error, Layout};

const EVERY_FEATURE: &str = include_str!("../../samples/every-feature.mbdl");

/// The border around a map of 400 by 300.
#[track_caller]
fn layout(text: &str) -> Layout {
    Border::parse(text).unwrap().layout(400.0, 300.0).unwrap()
}

/// The error from reading the border or laying it out on that map.
#[track_caller]
fn failure(text: &str) -> Error {
    Border::parse(text).and_then(|border| border.layout(400.0, 300.0)).unwrap_err()
}

/// The bands in painting order, as in `black 0-1, pattern 1-7`.
fn describe(layout: &Layout) -> String {
    let bands = layout.bands().iter().map(|band| {
        let what = match band.kind() {
            BandKind::Line(Paint::Colour(colour)) => colour.to_string(),
            BandKind::Line(_) => "gradient".into(),
            BandKind::Pattern(_) => "pattern".into(),
            BandKind::Graticule => "labels".into(),
            _ => "knot".into(),
        };
        format!("{what} {}-{}", band.inner(), band.outer())
    });
    bands.collect::<Vec<_>>().join(", ")
}
