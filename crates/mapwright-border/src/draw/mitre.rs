//! Cutting a leg's pattern at its mitres.
//!
//! Two smoothed cuts along one diagonal would let a hairline of background through. So the leg
//! that is painted first gets tabs: it goes on past the mitre, but only where the shapes of the
//! next leg will cover it. The join is then solid at any size, and nothing extra shows.

use super::figure::{Figure, edge_paint};
use super::svg::{Outline, put};
use crate::bands::motif::Motif;
use crate::layout::contour::{Contour, LegKind, Point};

/// How far a tab reaches along the leg that covers it.
const TAB: f64 = 2.0;
/// How far it reaches back into its own leg, so that rounding cannot part the two.
const ROOT: f64 = 0.25;

/// One end of a leg, in the direction that its pattern runs.
#[derive(Clone, Copy)]
struct End {
    leg_length: f64,
    is_start: bool,
    /// The mitre lies `slope` times y in from the end: -1 at an outer corner, 1 in a notch.
    slope: f64,
}

impl End {
    fn both(kind: LegKind, middle: Contour) -> [Self; 2] {
        let in_notch = matches!(kind, LegKind::IntoNotch | LegKind::OutOfNotch);
        let start = Self { leg_length: middle.length(kind), is_start: true, slope: -1.0 };
        [start, Self { is_start: false, slope: if in_notch { 1.0 } else { -1.0 }, ..start }]
    }

    /// Turns x into the distance in from this end, and back.
    fn inward(self, x: f64) -> f64 {
        if self.is_start { x } else { self.leg_length - x }
    }

    fn on_mitre(self, y: f64) -> Point {
        (self.inward(self.slope * y), y)
    }
}

/// Path data for the part of the pattern that a leg of this kind shows.
///
/// Legs must be painted in the order of [`Contour::kinds`].
pub(super) fn clip(motif: &Motif, middle: Contour, kind: LegKind) -> String {
    let [start, end] = End::both(kind, middle);
    // Nothing is cut along the band's sides, which the shapes keep within by themselves.
    let y = motif.width / 2.0 + 1.0;
    let share = vec![start.on_mitre(y), start.on_mitre(-y), end.on_mitre(-y), end.on_mitre(y)];
    let mut data = Outline(&share).to_string();
    let [notch_start, notch_end] = End::both(LegKind::IntoNotch, middle);
    let [upright_start, upright_end] = End::both(LegKind::Upright, middle);
    let covered = match kind {
        LegKind::Level | LegKind::Upright if middle.notch > 0.0 => {
            vec![(start, notch_start), (end, notch_start)]
        }
        LegKind::Level => vec![(start, upright_end), (end, upright_start)],
        LegKind::IntoNotch => vec![(end, notch_end)],
        LegKind::Upright | LegKind::OutOfNotch => Vec::new(),
    };
    let shortest = middle.shortest_side() - motif.width;
    let reach = TAB.min(if middle.notch > 0.0 { middle.notch } else { shortest });
    for (own, other) in covered {
        for (figure, is_hole) in painted_near(motif, other) {
            let mut tab = tab(figure, own, other, reach);
            // Under the non-zero rule, a hole is an outline that runs the other way.
            if (area(&tab) < 0.0) != is_hole {
                tab.reverse();
            }
            if area(&tab).abs() > 1e-6 {
                put!(data, "{}", Outline(&tab));
            }
        }
    }
    data
}

/// The figures that are painted near an end, and the holes in them.
fn painted_near(motif: &Motif, end: End) -> Vec<(Figure, bool)> {
    let run = motif.fit(end.leg_length);
    let step = motif.period * run.stretch;
    let near = motif.width / 2.0 + TAB;
    let repeat_at_end = (end.inward(0.0) / step).round();
    let around = (near / step).ceil() + 1.0;
    let first = (repeat_at_end - around).max(run.first) as i64;
    let last = (repeat_at_end + around).min(run.first + run.count - 1.0) as i64;
    let mut figures = Vec::new();
    for repeat in first..=last {
        for placed in motif.shapes.iter().filter(|placed| !edge_paint(&placed.shape).is_none()) {
            let mut figure = Figure::outer(placed, run.stretch);
            figure.centre += repeat as f64 * step;
            if end.inward(figure.centre).abs() < near + figure.half_length {
                figures.push((figure, false));
                if placed.shape.fill.is_none()
                    && let Some(hole) = figure.inner(&placed.shape)
                {
                    figures.push((hole, true));
                }
            }
        }
    }
    figures
}

/// The strip of the other leg's figure that lies along the mitre, in the axes of our own leg.
fn tab(figure: Figure, own: End, other: End, reach: f64) -> Vec<Point> {
    let past_mitre = |(x, y): Point| other.inward(x) - other.slope * y;
    let outside = keep(&figure.polygon(), |point| past_mitre(point) + ROOT.min(reach));
    let strip = keep(&outside, |point| reach - past_mitre(point));
    // The two legs' axes are mirror images in the mitre.
    let mirror = |(x, y): Point| (own.inward(own.slope * y), own.slope * other.inward(x));
    strip.into_iter().map(mirror).collect()
}

/// The part of a convex polygon where a linear function is not negative.
fn keep(polygon: &[Point], height: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (from, to) in edges(polygon) {
        let (here, there) = (height(from), height(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            let part = here / (here - there);
            kept.push((from.0 + part * (to.0 - from.0), from.1 + part * (to.1 - from.1)));
        }
    }
    kept
}

/// Positive if the polygon runs the same way round as a leg's share.
fn area(polygon: &[Point]) -> f64 {
    edges(polygon).map(|(from, to)| (from.0 - to.0) * (from.1 + to.1)).sum::<f64>() / 2.0
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}
