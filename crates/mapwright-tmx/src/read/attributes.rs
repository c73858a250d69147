//! Attributes that must be valid for a file to be read.

use std::str::FromStr;

use mapwright_source::{Error, Source};

use crate::codes;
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
    let message = format!("{text:?} is not a valid {name} for <{}>", element.name());
    source.error(element.span_of(name), codes::INVALID_ATTRIBUTE, message).into()
}

fn missing(source: &Source, element: &Element, name: &str) -> Error {
    let message = format!("<{}> has no {name}", element.name());
    source.error(element.span(), codes::MISSING_ATTRIBUTE, message).into()
}
