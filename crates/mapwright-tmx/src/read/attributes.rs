//! Attributes that must be valid for a file to be read.

use std::ops::Range;
use std::str::FromStr;

use mapwright_source::{Error, Source};

use crate::codes;
use crate::format::Format;
use crate::json::scan::Tape;
use crate::tree::Element;

pub(super) fn optional<T: FromStr>(
    source: &Source,
    element: &Element,
    name: &str,
) -> Result<Option<T>, Error> {
    match element.get(name).map(|text| text.trim().parse()) {
        Some(Ok(value)) => Ok(Some(value)),
        Some(Err(_)) => Err(invalid(source, element, name)),
        None => Ok(None),
    }
}

pub(super) fn required<T: FromStr>(
    source: &Source,
    element: &Element,
    name: &str,
) -> Result<T, Error> {
    optional(source, element, name)?.ok_or_else(|| missing(source, element, name))
}

fn invalid(source: &Source, element: &Element, name: &str) -> Error {
    let text = element.get(name).unwrap_or_default();
    let message = format!("{text:?} is not a valid {name} for {}", describe(element));
    source.error(span_of(element, name), codes::INVALID_ATTRIBUTE, message).into()
}

fn missing(source: &Source, element: &Element, name: &str) -> Error {
    let message = format!("{} has no {name}", describe(element));
    source.error(element.span(), codes::MISSING_ATTRIBUTE, message).into()
}

fn is_json(element: &Element) -> bool {
    element.spelling().is_some_and(|read| read.format() == Format::Json)
}

fn describe(element: &Element) -> String {
    match element.name() {
        "worldmap" => "the map".to_owned(),
        name if is_json(element) => format!("the {name}"),
        name => format!("<{name}>"),
    }
}

/// The bytes of an attribute's value in the file, or else the start of its element.
pub(super) fn span_of(element: &Element, name: &str) -> Range<usize> {
    if !is_json(element) {
        return element.span_of(name);
    }
    let start = element.span().start;
    let tape = element.spelling().and_then(|read| Tape::reread(read.text()));
    let value = tape.as_ref().and_then(|tape| tape.root().get(name)).map(|value| value.span());
    value.map_or(element.span(), |value| start + value.start..start + value.end)
}
