//! Bars, diamonds and ellipses, in a leg's own axes: x along its middle, and y outward.

use std::f64::consts::TAU;

use super::svg::{At, Coordinate, Definitions, Outline};
use crate::bands::motif::Placed;
use crate::layout::contour::Point;
use crate::syntax::{Paint, Shape, ShapeKind};

/// One convex outline, centred on the x axis.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub kind: ShapeKind,
    pub centre: f64,
    pub half_length: f64,
    pub half_width: f64,
}

impl Figure {
    /// The outside of a shape whose pattern is stretched by `stretch`.
    pub(super) fn outer(placed: &Placed, stretch: f64) -> Self {
        let Shape { kind, width, length, .. } = placed.shape;
        Self {
            kind,
            centre: placed.centre * stretch,
            half_length: length * stretch / 2.0,
            half_width: width / 2.0,
        }
    }

    /// What the outline of `shape` leaves for the fill, if anything.
    pub(super) fn inner(self, shape: &Shape) -> Option<Self> {
        let (along, across) = (self.half_length, self.half_width);
        if !has_outline(shape) {
            return Some(self);
        }
        let outline = shape.outline_width;
        let (half_length, half_width) = match self.kind {
            ShapeKind::Bar | ShapeKind::Ellipse => (along - outline, across - outline),
            ShapeKind::Diamond => {
                let inradius = along * across / (along * along + across * across).sqrt();
                (along * (1.0 - outline / inradius), across * (1.0 - outline / inradius))
            }
        };
        (half_length > 0.0 && half_width > 0.0).then_some(Self { half_length, half_width, ..self })
    }

    /// The corners, or for an ellipse a polygon just inside it.
    pub(super) fn polygon(self) -> Vec<Point> {
        const SIDES: u8 = 24;
        let unit = match self.kind {
            ShapeKind::Bar => vec![(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)],
            ShapeKind::Diamond => vec![(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)],
            ShapeKind::Ellipse => (0..SIDES)
                .map(|side| libm::sincos(TAU * f64::from(side) / f64::from(SIDES)))
                .collect(),
        };
        let place = |(x, y): Point| (self.centre + x * self.half_length, y * self.half_width);
        unit.into_iter().map(place).collect()
    }

    fn path_data(self) -> String {
        if self.kind != ShapeKind::Ellipse {
            return Outline(&self.polygon()).to_string();
        }
        let [left, right] =
            [-1.0, 1.0].map(|side| At((self.centre + side * self.half_length, 0.0)));
        let arc =
            format!("A{} {} 0 0 1", Coordinate(self.half_length), Coordinate(self.half_width));
        format!("M{left}{arc} {right}{arc} {left}Z")
    }

    pub(super) fn filled(self, fill: &str) -> String {
        format!(r#"<path d="{}" fill="{fill}"/>"#, self.path_data())
    }
}

pub(super) fn has_outline(shape: &Shape) -> bool {
    shape.outline_width > 0.0 && !shape.outline.is_none()
}

/// The paint along the edge of a shape.
pub(super) fn edge_paint(shape: &Shape) -> Paint {
    if has_outline(shape) { shape.outline.into() } else { shape.fill.clone() }
}

pub(super) fn draw(placed: &Placed, stretch: f64, definitions: &mut Definitions) -> String {
    let shape = &placed.shape;
    let outer = Figure::outer(placed, stretch);
    let outline = shape.outline.unnamed().to_string();
    match (outer.inner(shape), has_outline(shape), shape.fill.is_none()) {
        (None, ..) => outer.filled(&outline),
        (Some(_), false, true) => String::new(),
        (Some(_), false, false) => outer.filled(&definitions.fill(&shape.fill, shape.width)),
        (Some(inner), true, false) => {
            outer.filled(&outline) + &inner.filled(&definitions.fill(&shape.fill, shape.width))
        }
        (Some(inner), true, true) => {
            let (outer, inner) = (outer.path_data(), inner.path_data());
            format!(r#"<path d="{outer}{inner}" fill="{outline}" fill-rule="evenodd"/>"#)
        }
    }
}
