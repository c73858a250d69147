//! Scales whose boxes end on a graticule's marks, and the band of its labels.
//!
//! Both follow the map's sides only as far as the map does. The corners, and the legs of a notch,
//! have no coordinate and are left blank.

use super::figure;
use super::line::ring;
use super::svg::{At, Definitions, placed};
use super::text::Pen;
use crate::bands::band::Band;
use crate::bands::motif::Placed;
use crate::bands::palette::Palette;
use crate::layout::axis::{Axis, LABEL_SIZE};
use crate::layout::contour::{Area, Point};
use crate::syntax::Item;

const TICK: f64 = 3.0;

/// One side of the map.
struct Side {
    axis: Axis,
    /// Its left or top end.
    start: Point,
    along: Point,
    outward: Point,
    /// The turn of its labels.
    degrees: i32,
}

impl Side {
    fn all(map: Area, [level, upright]: [Axis; 2]) -> [Self; 4] {
        let side =
            |axis, start, along, outward, degrees| Self { axis, start, along, outward, degrees };
        [
            side(level, (0.0, 0.0), (1.0, 0.0), (0.0, -1.0), 0),
            side(upright, (map.width, 0.0), (0.0, 1.0), (1.0, 0.0), 90),
            side(level, (0.0, map.height), (1.0, 0.0), (0.0, 1.0), 0),
            side(upright, (0.0, 0.0), (0.0, 1.0), (-1.0, 0.0), -90),
        ]
    }

    fn at(&self, place: f64, distance: f64) -> Point {
        let ((x, y), (along_x, along_y), (out_x, out_y)) = (self.start, self.along, self.outward);
        (x + along_x * place + out_x * distance, y + along_y * place + out_y * distance)
    }

    /// Path data for a line across a band.
    fn stroke(&self, place: f64, from: f64, to: f64) -> String {
        format!("M{} {}", At(self.at(place, from)), At(self.at(place, to)))
    }
}

pub(super) struct Graduation {
    pub map: Area,
    pub axes: [Axis; 2],
    pub palette: Palette,
}

impl Graduation {
    pub(super) fn scale(
        &self,
        band: &Band,
        items: &[Item],
        definitions: &mut Definitions,
    ) -> String {
        let mut svg = self.ground(band);
        let mut ends = String::new();
        let margin = (band.notch - band.inner).max(0.0);
        for side in Side::all(self.map, self.axes) {
            let last = side.axis.length - margin;
            let marks = side.axis.marks();
            let mut row = String::new();
            for mark in marks.start() - 1..=*marks.end() {
                let [from, to] =
                    [mark, mark + 1].map(|mark| side.axis.place(mark).max(margin).min(last));
                let length = (to - from).abs();
                if length < 1e-6 {
                    continue;
                }
                let item = &items[mark.rem_euclid(items.len() as i64) as usize];
                for shape in item.shapes() {
                    let mut shape = shape.clone();
                    shape.length *= length / item.length();
                    row += &figure::draw(
                        &Placed { centre: from.midpoint(to), shape },
                        1.0,
                        definitions,
                    );
                }
            }
            svg += &placed(
                &definitions.group(&row),
                side.at(0.0, band.middle()),
                side.along,
                side.outward,
            );
            for end in [margin - 0.5, last + 0.5] {
                ends += &side.stroke(end, band.inner, band.outer());
            }
        }
        svg + &self.inked(&ends)
    }

    pub(super) fn labels(&self, band: &Band, all: &[Band]) -> String {
        // The notch of a frame further out may reach in across the labels.
        let crosses = |other: &&Band| other.notch > 0.0 && other.inner - other.notch < band.outer();
        let notches = all.iter().filter(crosses).map(|other| other.notch - other.inner);
        let margin = notches.fold(band.notch - band.inner, f64::max) + 2.0;
        let pen = Pen { size: LABEL_SIZE, colour: self.palette.ink };
        let mut ticks = String::new();
        let mut texts = String::new();
        for side in Side::all(self.map, self.axes) {
            for label in side.axis.labels(margin) {
                ticks += &side.stroke(label.mark, band.inner, band.inner + TICK);
                let centre = side.at(label.centre, band.middle() + TICK / 2.0);
                texts += &pen.line(&label.text, centre, side.degrees);
            }
        }
        self.ground(band) + &self.inked(&ticks) + &texts
    }

    fn ground(&self, band: &Band) -> String {
        ring(self.map, band.inner, band.outer(), band.notch, self.palette.paper)
    }

    fn inked(&self, data: &str) -> String {
        let ink = self.palette.ink.unnamed();
        format!(r#"<path d="{data}" fill="none" stroke="{ink}" stroke-width="1"/>"#)
    }
}
