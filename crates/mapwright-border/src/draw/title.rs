//! The cartouche: a plaque with scooped corners, a dark edge and a line within it.

use super::svg::{At, Coordinate, put};
use super::text::Pen;
use crate::bands::palette::Palette;
use crate::colour::Colour;
use crate::layout::cartouche::{Cartouche, LEADING};
use crate::layout::contour::{Area, Point};
use crate::syntax::Title;

const SCOOP: f64 = 5.0;

pub(super) fn draw(title: &Title, cartouche: &Cartouche, palette: Palette, map: Area) -> String {
    let (letters, ground) = title.colours().unwrap_or(match palette.dark_ground {
        Some(ground) => (palette.paper, ground),
        None => (palette.ink, palette.paper),
    });
    let (edge, line) = match title.colours() {
        Some(_) => (letters, letters),
        None => (palette.ink, palette.accent.unwrap_or(letters)),
    };
    let left = ((map.width - cartouche.width) / 2.0).round();
    let corners = [(left, -cartouche.outer()), (left + cartouche.width, -cartouche.inner)];
    let mut svg = String::new();
    // Each stroke lies between whole distances from the plaque's edge.
    for (inset, stroke, fill) in [(0.5, edge, ground), (3.5, line, Colour::NONE)] {
        let fill = fill.unnamed();
        let (outline, stroke) = (outline(corners, inset), stroke.unnamed());
        put!(
            svg,
            "<path d=\"{outline}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"1\"/>\n"
        );
    }
    let pen = Pen { size: cartouche.size, colour: letters };
    let leading = LEADING * cartouche.size;
    // A little above the middle, to leave room for the tails of g and y.
    let middle = -cartouche.inner - cartouche.height / 2.0 - 0.03 * cartouche.size;
    let first = middle - (cartouche.lines.len() - 1) as f64 * leading / 2.0;
    for (index, text) in cartouche.lines.iter().enumerate() {
        svg += &pen.line(text, (left + cartouche.width / 2.0, first + index as f64 * leading), 0);
    }
    svg
}

/// The rectangle `inset` within the corners, less a circle round each of them.
fn outline([(left, top), (right, bottom)]: [Point; 2], inset: f64) -> String {
    let radius = SCOOP + inset;
    let along = (radius * radius - inset * inset).sqrt();
    let arc = format!("A{0} {0} 0 0 0", Coordinate(radius));
    let scoops = [
        [(right - along, top + inset), (right - inset, top + along)],
        [(right - inset, bottom - along), (right - along, bottom - inset)],
        [(left + along, bottom - inset), (left + inset, bottom - along)],
        [(left + inset, top + along), (left + along, top + inset)],
    ];
    let mut data = String::new();
    for [from, to] in scoops {
        let command = if data.is_empty() { 'M' } else { 'L' };
        put!(data, "{command}{}{arc} {}", At(from), At(to));
    }
    data + "Z"
}
