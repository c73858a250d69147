//! Lines, and the joints between bands.

use super::pattern;
use super::svg::{Definitions, Outline};
use crate::bands::band::{Band, BandKind};
use crate::bands::motif::Motif;
use crate::bands::plan::Plan;
use crate::colour::Colour;
use crate::layout::contour::{Area, Contour, LegKind};
use crate::syntax::{Paint, Shape};

/// How many later bands are searched for a neighbour.
const LOOK_AHEAD: usize = 32;
const TOUCHING: f64 = 1e-6;

pub(super) fn draw(
    band: &Band,
    paint: &Paint,
    area: Area,
    definitions: &mut Definitions,
) -> String {
    match paint {
        Paint::Colour(colour) => ring(area, band.inner, band.outer(), band.notch, *colour),
        Paint::Gradient(_) => {
            shaded(band.width, paint, area.contour(band.middle(), band.notch), definitions)
        }
    }
}

/// A gradient turns with each leg, so it is drawn as a pattern of one bar that outruns them all.
fn shaded(width: f64, paint: &Paint, middle: Contour, definitions: &mut Definitions) -> String {
    let longest = middle.length(LegKind::Level).max(middle.length(LegKind::Upright));
    let bar = Shape::bar(width, 2.0 * (longest.max(middle.notch) + width), paint.clone());
    pattern::draw(&Motif::new(&[bar.into()]), middle, definitions)
}

/// Strips to paint before `band`, under its joints with later bands.
///
/// Two smoothed edges that meet inside a pixel let the background show through. Where both bands
/// are solid, a strip beneath them closes that gap and is otherwise hidden.
pub(super) fn joints(band: &Band, later: &[Band], area: Area) -> String {
    let neighbours = || later.iter().take(LOOK_AHEAD).filter(|other| other.notch == band.notch);
    let joint = |inner: &Band, outer: &Band| {
        let edge = inner.outer();
        if (edge - outer.inner).abs() > TOUCHING || !is_solid(inner) || !is_solid(outer) {
            return None;
        }
        let colour = colours(inner).last().or(colours(outer).first())?;
        Some(ring(area, edge - reach_under(inner), edge + reach_under(outer), band.notch, *colour))
    };
    let inward = neighbours().find_map(|other| joint(other, band));
    inward.into_iter().chain(neighbours().find_map(|other| joint(band, other))).collect()
}

/// How far out a corner box's colour has to be painted. Stopping under a solid outermost band
/// keeps the colour from fringing that band's edge.
pub(super) fn ground_extent(frame: &Plan) -> f64 {
    let solid = frame.bands.iter().filter(|band| is_solid(band) && band.notch == 0.0);
    let outermost = solid.filter(|band| band.outer() > frame.extent - TOUCHING);
    frame.extent - outermost.map(reach_under).fold(0.0, f64::max)
}

fn is_solid(band: &Band) -> bool {
    !colours(band).is_empty()
        || band.kind == BandKind::Graticule
        || band.motif.as_ref().is_some_and(|motif| motif.is_solid)
}

/// The colours of a line from its inner side outward, and none for other bands.
fn colours(band: &Band) -> &[Colour] {
    match &band.kind {
        BandKind::Line(Paint::Colour(colour)) => std::slice::from_ref(colour),
        BandKind::Line(Paint::Gradient(colours)) => colours,
        BandKind::Pattern(_) | BandKind::Knot { .. } | BandKind::Graticule => &[],
    }
}

fn reach_under(band: &Band) -> f64 {
    (band.width / 2.0).min(1.0)
}

pub(super) fn ring(area: Area, inner: f64, outer: f64, notch: f64, colour: Colour) -> String {
    let [inner, outer] = [inner, outer].map(|distance| area.contour(distance, notch).vertices());
    let (inner, outer, colour) = (Outline(&inner), Outline(&outer), colour.unnamed());
    format!(r#"<path d="{outer}{inner}" fill="{colour}" fill-rule="evenodd"/>"#)
}
