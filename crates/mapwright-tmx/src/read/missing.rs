//! What becomes of the files that a map names, and that are not there.

use std::sync::Arc;

use mapwright_source::{Error, Severity};

use crate::ids::TilesetId;
use crate::layer::Layer;
use crate::map::Map;
use crate::map::usage::ids_in_use;

/// A file that is not there.
pub(super) struct Missing {
    pub error: Error,
    /// The tileset that stands in for it, unless it is a template.
    pub tileset: Option<TilesetId>,
}

/// One error that names all these files.
pub(super) fn refuse(missing: Vec<Missing>) -> Result<(), Error> {
    missing.into_iter().map(|missing| missing.error).reduce(Error::merge).map_or(Ok(()), Err)
}

/// Makes a warning of each missing tileset that the map does not use.
pub(super) fn excuse_unused(map: &mut Map, missing: Vec<Missing>) -> Result<(), Error> {
    let counts = ids_in_use(map);
    let objects = || map.layers().flat_map(Layer::objects).filter_map(|object| object.cell.tile());
    let is_used = |id: TilesetId| counts[id.index()] > 0 || objects().any(|(shown, _)| shown == id);
    let is_needed = |missing: &Missing| {
        let file = missing.tileset.and_then(|id| map[id].identity());
        // A file that the map lists twice is noted once.
        map.tilesets().any(|(id, tileset)| tileset.identity() == file && is_used(id))
    };
    let (needed, unused): (Vec<_>, Vec<_>) = missing.into_iter().partition(is_needed);
    let warnings = unused
        .iter()
        .map(|missing| missing.error.primary().clone().with_severity(Severity::Warning));
    Arc::make_mut(&mut map.header).warnings.extend(warnings);
    refuse(needed)
}
