//! Celtic knots.
//!
//! The whole cord is stroked in black and then, narrower, in its colour, which leaves it flat at
//! the crossings. A third pass puts back the rims of whichever strand is on top at each.
//!
//! The rule for which is on top survives a quarter turn, so legs and corners are drawn once, with x
//! along the leg and y to its right, and turned into place.

use super::svg::{At, Coordinate, Definitions, Outline, placed, shifted};
use crate::colour::Colour;
use crate::layout::contour::{Contour, LegKind, Point};
use crate::layout::weave::Weave;

/// A quadratic curve: one quarter point, the middle of a cell's edge, another quarter point.
type Piece = [Point; 3];

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Cord,
    Rims,
}

pub(super) fn draw(
    width: f64,
    cord: f64,
    colour: Colour,
    middle: Contour,
    definitions: &mut Definitions,
) -> String {
    let weave = Weave::new(width, cord);
    let [whole, rims] = [Layer::Cord, Layer::Rims]
        .map(|layer| Loom { weave, cord, layer }.all_round(middle, definitions));
    let strokes = |rim: Colour, core: Colour| {
        let passes = [
            (&whole, rim, cord, "round"),
            (&whole, core, cord * 2.0 / 3.0, "round"),
            (&rims, rim, cord / 6.0, "butt"),
        ];
        let passes = passes.map(|(id, colour, width, cap)| {
            let pen =
                format!(r#"stroke="{}" stroke-width="{}""#, colour.unnamed(), Coordinate(width));
            format!(r##"<use xlink:href="#{id}" {pen} stroke-linecap="{cap}"/>"##)
        });
        format!(r#"<g fill="none">{}</g>"#, passes.concat())
    };
    if !colour.is_none() {
        return strokes(Colour::BLACK, colour);
    }
    // A cord of no colour is see-through between its rims, which takes a mask.
    let mask = definitions.define("mask", "", &strokes(Colour::WHITE, Colour::BLACK));
    let cover = middle.area.contour(middle.distance + width / 2.0, 0.0).vertices();
    format!(r##"<path d="{}" fill="#000000" mask="url(#{mask})"/>"##, Outline(&cover))
}

struct Loom {
    weave: Weave,
    cord: f64,
    layer: Layer,
}

impl Loom {
    fn all_round(&self, middle: Contour, definitions: &mut Definitions) -> String {
        let legs = middle.legs();
        let mut svg = String::new();
        for &kind in middle.kinds() {
            let leg = self.leg(middle.length(kind), definitions);
            let corner = self.corner(middle.length(kind), kind == LegKind::IntoNotch, definitions);
            let id = definitions.group(&(leg + &corner));
            for leg in legs.iter().filter(|leg| leg.kind == kind) {
                let (x, y) = leg.direction;
                svg += &placed(&id, leg.start, (x, y), (-y, x));
            }
        }
        definitions.group(&svg)
    }

    /// The cells between the squares on a leg's two vertices, with their joints to the squares.
    fn leg(&self, length: f64, definitions: &mut Definitions) -> String {
        let Weave { span, cell, .. } = self.weave;
        let columns = self.weave.columns(length);
        let step = (length - span) / columns;
        let (start, end) = (span / 2.0, length - span / 2.0);
        let repeat = self.column(0.0, step, None) + &self.joint(step, step, step);
        let ends = self.joint(start, cell, step)
            + &self.column(end - step, step, None)
            + &self.joint(end, step, cell);
        let id = definitions.group(&path(&repeat));
        definitions.row(&id, start, step, columns as u64 - 1) + &path(&ends)
    }

    /// The square on the vertex at `x`, which is open on the side where the next leg leaves.
    fn corner(&self, x: f64, turns_left: bool, definitions: &mut Definitions) -> String {
        let Weave { span, cell, rows } = self.weave;
        let open_side = Some(if turns_left { -1.0 } else { 1.0 });
        let mut last = self.column(span - cell, cell, open_side);
        for y in self.row_middles() {
            let inside = span - cell / 4.0;
            last += &self.piece([(inside, y - cell / 4.0), (span, y), (inside, y + cell / 4.0)]);
        }
        let repeat = self.column(0.0, cell, open_side) + &self.joint(cell, cell, cell);
        let repeat = definitions.group(&path(&repeat));
        let square = definitions.row(&repeat, 0.0, cell, rows as u64 - 1) + &path(&last);
        shifted(&definitions.group(&square), x - span / 2.0)
    }

    /// The pieces at the level edges of a column of cells. `open_side` is the sign of y on the
    /// side, if any, where another leg joins.
    fn column(&self, left: f64, length: f64, open_side: Option<f64>) -> String {
        let Weave { span, cell, .. } = self.weave;
        let x = left + length / 2.0;
        let (along, across) = (length / 4.0, cell / 4.0);
        let mut data = String::new();
        for side in [-1.0, 1.0].into_iter().filter(|&side| Some(side) != open_side) {
            let (edge, inside) = (side * span / 2.0, side * (span / 2.0 - across));
            data += &self.piece([(x - along, inside), (x, edge), (x + along, inside)]);
        }
        for y in self.row_middles().skip(1).map(|middle| middle - cell / 2.0) {
            data += &self.piece([(x - along, y - across), (x, y), (x + along, y + across)]);
            data += &self.on_top([(x - along, y + across), (x, y), (x + along, y - across)]);
        }
        data
    }

    /// The crossings at the upright edges between cells `before` and `after` long.
    fn joint(&self, x: f64, before: f64, after: f64) -> String {
        let (left, right) = (x - before / 4.0, x + after / 4.0);
        let across = self.weave.cell / 4.0;
        let crossing = |y| {
            self.piece([(left, y + across), (x, y), (right, y - across)])
                + &self.on_top([(left, y - across), (x, y), (right, y + across)])
        };
        self.row_middles().map(crossing).collect()
    }

    fn row_middles(&self) -> impl Iterator<Item = f64> {
        let Weave { span, cell, rows } = self.weave;
        (0..rows as u64).map(move |row| (row as f64 + 0.5) * cell - span / 2.0)
    }

    fn piece(&self, piece: Piece) -> String {
        if self.layer == Layer::Cord { curve(piece) } else { String::new() }
    }

    fn on_top(&self, piece: Piece) -> String {
        match self.layer {
            Layer::Cord => curve(piece),
            Layer::Rims => {
                let rim_middle = self.cord * 5.0 / 12.0;
                curve(beside(piece, rim_middle)) + &curve(beside(piece, -rim_middle))
            }
        }
    }
}

/// The curve that runs `distance` to one side of a nearly straight piece.
fn beside([from, control, to]: Piece, distance: f64) -> Piece {
    let normal = |a: Point, b: Point| {
        let (x, y) = (a.1 - b.1, b.0 - a.0);
        let length = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
        (x / length, y / length)
    };
    let (first, second) = (normal(from, control), normal(control, to));
    let spread = 1.0 + first.0 * second.0 + first.1 * second.1;
    let between = ((first.0 + second.0) / spread, (first.1 + second.1) / spread);
    [(from, first), (control, between), (to, second)]
        .map(|((x, y), (dx, dy))| (x + dx * distance, y + dy * distance))
}

fn curve([from, control, to]: Piece) -> String {
    format!("M{}Q{} {}", At(from), At(control), At(to))
}

fn path(data: &str) -> String {
    format!(r#"<path d="{data}"/>"#)
}
