//! Refusing to write what could not be read again.

use mapwright_source::__support::past_limit;
use mapwright_source::{Diagnostic, Error};

use crate::codes;
use crate::data::{blocks, layer_area, stored_cells};
use crate::layer::Layer;
use crate::limits::Limits;
use crate::map::Map;
use crate::tree::Element;

pub(super) fn refusal(map: &Map, error: &Error) -> Error {
    let problem = error.primary();
    let message = format!("the map could not be read again: {}", problem.message());
    let refusal = match problem.limit() {
        Some(setter) => past_limit(setter, message),
        None => Diagnostic::error(problem.code(), message),
    };
    refusal.with_file(map.path()).into()
}

pub(super) fn check_numbers(map: &Map) -> Result<(), Error> {
    for layer in map.layers() {
        if let Some(object) = layer.objects().iter().find(|object| object.has_bad_number()) {
            let message = format!(
                "the object {:?} of layer {:?} has a position or size that is not a finite number",
                object.name(),
                layer.name()
            );
            return Err(Diagnostic::error(codes::INVALID_ATTRIBUTE, message)
                .with_file(map.path())
                .into());
        }
    }
    Ok(())
}

/// Refuses a finite map by its sizes alone, before time is spent on encoding it.
pub(super) fn check_declared_cells(map: &Map, limits: &Limits) -> Result<(), Error> {
    if map.is_infinite() {
        return Ok(());
    }
    let layers = map.layers().filter(|layer| Layer::tiles(layer).is_some());
    let areas = layers.map(|layer| layer_area(&layer.xml, map.size()).area());
    limits.check_cells(areas.fold(0, u64::saturating_add).max(map.extent().area()))
}

/// Counts as the reader does. `root` is the tree that `bytes` spell.
pub(super) fn check_file(
    map: &Map,
    root: &Element,
    bytes: &[u8],
    limits: &Limits,
) -> Result<(), Error> {
    let limit = limits.byte_limit();
    if bytes.len() as u64 > limit.bytes {
        let message = format!("it is larger than the limit of {} bytes", limit.bytes);
        return Err(past_limit(limit.setter, message).into());
    }
    limits.check_cells(cells_in(map, root))?;
    check_elements(root, 1, &mut 0, limits)
}

fn cells_in(map: &Map, parent: &Element) -> u64 {
    let cells = parent.elements().map(|child| match child.name() {
        "group" => cells_in(map, child),
        "layer" => {
            let whole = layer_area(child, map.size());
            let found =
                child.child("data").and_then(|data| blocks(data, whole, map.is_infinite()).ok());
            stored_cells(&mut found.unwrap_or_default(), whole, map.is_infinite())
        }
        _ => 0,
    });
    cells.fold(0, u64::saturating_add)
}

fn check_elements(
    element: &Element,
    depth: usize,
    count: &mut usize,
    limits: &Limits,
) -> Result<(), Error> {
    *count += 1;
    limits.check_tree(*count, depth)?;
    element.elements().try_for_each(|child| check_elements(child, depth + 1, count, limits))
}
