//! Patterns. Each kind of leg is drawn once, in its own axes, and then put in its places.

use super::figure::{self, Figure, edge_paint};
use super::mitre;
use super::svg::{Definitions, placed};
use crate::bands::motif::{Motif, Placed, Run};
use crate::layout::contour::{Contour, Leg, LegKind};
use crate::syntax::ShapeKind;

pub(super) fn draw(motif: &Motif, middle: Contour, definitions: &mut Definitions) -> String {
    let legs = middle.legs();
    let mut svg = String::new();
    for &kind in middle.kinds() {
        let row = row(motif, motif.fit(middle.length(kind)), definitions);
        let share = format!(r#"<path d="{}"/>"#, mitre::clip(motif, middle, kind));
        let clip = definitions.define("clipPath", "", &share);
        // An opacity too close to 1 to be seen makes a viewer cut the finished row. Otherwise some
        // cut each path by itself, and an outline shows through its fill along the mitre.
        let cut = format!(r#" clip-path="url(#{clip})" opacity="0.9999""#);
        let id = definitions.define("g", &cut, &row);
        svg.extend(legs.iter().filter(|leg| leg.kind == kind).map(|leg| along(&id, leg)));
    }
    svg
}

/// Both legs of a notch run toward its inner vertex.
fn along(id: &str, leg: &Leg) -> String {
    let (x, y) = leg.direction;
    match leg.kind {
        LegKind::OutOfNotch => placed(id, leg.end(), (-x, -y), leg.outward()),
        _ => placed(id, leg.start, (x, y), leg.outward()),
    }
}

fn row(motif: &Motif, run: Run, definitions: &mut Definitions) -> String {
    let mut repeat = bridges(motif, run.stretch, definitions);
    repeat.extend(motif.shapes.iter().map(|placed| figure::draw(placed, run.stretch, definitions)));
    let id = definitions.group(&repeat);
    let step = motif.period * run.stretch;
    definitions.row(&id, run.first * step, step, run.count as u64)
}

/// A patch under each joint between two bars, where a hairline would otherwise show through.
fn bridges(motif: &Motif, stretch: f64, definitions: &mut Definitions) -> String {
    let is_solid_bar =
        |placed: &&Placed| placed.shape.kind == ShapeKind::Bar && !placed.shape.fill.is_none();
    let bars: Vec<&Placed> = motif.shapes.iter().filter(is_solid_bar).collect();
    let mut svg = String::new();
    for (index, &bar) in bars.iter().enumerate() {
        let (next, lap) = bars.get(index + 1).map_or((bars[0], motif.period), |&next| (next, 0.0));
        let joint = bar.centre + bar.shape.length / 2.0;
        if (next.centre + lap - next.shape.length / 2.0 - joint).abs() < 1e-6 {
            let narrower =
                if next.shape.width < bar.shape.width { &next.shape } else { &bar.shape };
            let patch = Figure {
                kind: ShapeKind::Bar,
                centre: joint * stretch,
                half_length: (bar.shape.length.min(next.shape.length) * stretch / 2.0).min(1.0),
                half_width: narrower.width / 2.0,
            };
            svg += &patch.filled(&definitions.fill(&edge_paint(narrower), narrower.width));
        }
    }
    svg
}
