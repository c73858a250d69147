//! What stands between `[` and `]`.

use mapwright_source::__support::Fault;
use nom::Parser;
use nom::character::complete::alpha0;

use super::arguments::{Sign, call, colour, number, paint, then};
use super::fault::{Parsed, fail};
use super::{bracketed, unknown_name};
use crate::codes;
use crate::syntax::{Item, Shape, ShapeKind};

pub(super) fn pattern(input: &str) -> Parsed<'_, Vec<Item>> {
    let (rest, items) = bracketed(input, ']', item)?;
    if items.iter().all(|item| matches!(item, Item::Space(_))) {
        let written = &input[..input.len() - rest.len()];
        return fail(Fault::new(written, codes::SYNTAX, "this pattern has no shape"));
    }
    Ok((rest, items))
}

fn item(input: &str) -> Parsed<'_, Item> {
    if input.starts_with('{') {
        let (rest, shapes) = bracketed(input, '}', |input| shape(input, "a shape (B, D or E)"))?;
        Ok((rest, Item::Stack(shapes)))
    } else if let (rest, "HS") = alpha0(input)? {
        call("HS(length)", number("length", Sign::NotNegative)).map(Item::Space).parse(rest)
    } else {
        let (rest, shape) = shape(input, "a shape (B, D or E), HS, `{` or `]`")?;
        Ok((rest, Item::Shape(shape)))
    }
}

fn shape<'a>(input: &'a str, wanted: &str) -> Parsed<'a, Shape> {
    let (rest, name) = alpha0(input)?;
    let (kind, form) = match name {
        "B" => (ShapeKind::Bar, "B(width, length, outline colour, outline width, fill)"),
        "D" => (ShapeKind::Diamond, "D(width, length, outline colour, outline width, fill)"),
        "E" => (ShapeKind::Ellipse, "E(width, length, outline colour, outline width, fill)"),
        "L" | "VS" | "K" | "O" | "C" | "TITLE" | "GRATICULE" | "INSIDE" => {
            return fail(
                Fault::new(name, codes::MISPLACED, format!("{name} cannot stand inside a pattern"))
                    .with_help(
                        "a pattern holds the shapes B, D and E, and HS for the spaces between them",
                    ),
            );
        }
        _ => return fail(unknown_name(input, wanted)),
    };
    let arguments = (
        number("width", Sign::Positive),
        then(number("length", Sign::Positive)),
        then(colour),
        then(number("outline width", Sign::NotNegative)),
        then(paint),
    );
    let (rest, (width, length, outline, outline_width, fill)) =
        call(form, arguments).parse(rest)?;
    Ok((rest, Shape { kind, width, length, outline, outline_width, fill }))
}
