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

/// The file that holds `root`, the whole tree of `map`, counted as the reader counts.
pub(super) fn checked_bytes(map: &Map, root: &Element, limits: &Limits) -> Result<Vec<u8>, Error> {
    limits.check_cells(cells_in(map, root))?;
    let file = &map.header.file;
    let text = file.text(root);
    let limit = limits.byte_limit();
    let too_large = || {
        Err(past_limit(
            limit.setter,
            format!("it is larger than the limit of {} bytes", limit.bytes),
        )
        .into())
    };
    if u32::try_from(text.len()).is_err() {
        return Err(Error::new(codes::LIMIT, "it has 4 GiB or more"));
    }
    file.check_limits(root, &text, limits)?;
    let bytes = file.encode(text);
    if bytes.len() as u64 > limit.bytes { too_large() } else { Ok(bytes) }
}

/// The text is by far the largest single allocation of a save, and failing to get it would abort.
pub(super) fn check_memory(root: &Element) -> Result<(), Error> {
    let length = root.spelling().map_or(0, |read| read.text().len());
    let mut room: Vec<u8> = Vec::new();
    let reserved = room.try_reserve_exact(length + length / 16 + 256);
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(&room);
    let message = || format!("there is not enough memory to write the map's {length} bytes");
    reserved.map_err(|_| Error::new(codes::LIMIT, message()))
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
