//! What a tile in a rule map means: itself, a special tile, or nothing at all.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_tmx::{Cell, Layer, Tileset};

use crate::dialect::Reading;

/// The `MatchType` of each class in the project that has one.
pub(crate) type ClassMatchTypes = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// No tile, or one that Tiled does not find in its tileset's image.
    Blank,
    Tile,
    Empty,
    NonEmpty,
    Other,
    Negate,
    Ignore,
}

/// What the tiles of one tileset mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileFacts {
    /// The ids from this on exist only if they are in `described`. `None` if all exist.
    count: Option<u32>,
    described: BTreeMap<u32, Meaning>,
}

impl TileFacts {
    pub(crate) fn of(tileset: &Tileset, classes: &ClassMatchTypes) -> Self {
        let count = match tileset.image() {
            Some(image) if image.is_missing() => Some(0),
            Some(image) if image.size().is_none() && tileset.tile_count() == 0 => None,
            Some(_) => Some(tileset.tile_count()),
            None => Some(0),
        };
        let meaning = |id| {
            let own = tileset.tile_properties(id).get("MatchType").map(|value| value.to_string());
            match own.as_ref().or_else(|| classes.get(&*tileset.tile_class(id))).map(String::as_str)
            {
                Some("Empty") => Meaning::Empty,
                Some("NonEmpty") => Meaning::NonEmpty,
                Some("Other") => Meaning::Other,
                Some("Negate") => Meaning::Negate,
                Some("Ignore") => Meaning::Ignore,
                _ => Meaning::Tile,
            }
        };
        let described = tileset.described_tiles().map(|id| (id, meaning(id)));
        let notable = |&(id, meaning): &(u32, Meaning)| {
            meaning != Meaning::Tile || count.is_some_and(|count| id >= count)
        };
        Self { count, described: described.filter(notable).collect() }
    }
}

pub(super) fn meaning(reading: &Reading, cell: Cell) -> Meaning {
    let Some((tileset, id)) = cell.tile() else { return Meaning::Blank };
    let Some(view) = reading.view(tileset) else { return Meaning::Tile };
    let plain = if view.facts.count.is_none_or(|count| id < count) {
        Meaning::Tile
    } else {
        Meaning::Blank
    };
    view.facts.described.get(&id).copied().unwrap_or(plain)
}

/// Reports the tilesets whose tiles are painted on `layers` but count as blank.
pub(super) fn check_existence<'a>(reading: &mut Reading, layers: impl Iterator<Item = &'a Layer>) {
    let mut reported = BTreeSet::new();
    for layer in layers {
        for (x, y, cell) in layer.tiles().into_iter().flat_map(|grid| grid.iter()) {
            let Some((handle, id)) =
                cell.tile().filter(|_| meaning(reading, cell) == Meaning::Blank)
            else {
                continue;
            };
            let tileset = &reading.map[handle];
            // A missing tileset has an error of its own.
            if !reported.insert(handle) || !tileset.is_loaded() {
                continue;
            }
            let place = format!("cell {x},{y} of the layer {:?}", layer.name());
            let name = tileset.name();
            match tileset.image().filter(|image| image.is_missing()).and_then(|image| image.path())
            {
                Some(path) => reading.error(
                    "missing-image",
                    format!("cannot find {}, the image of the tileset {name:?}", path.display()),
                    format!("without it Tiled treats its tiles as blank, first at {place}"),
                ),
                None => reading.warn(
                    "missing-tile",
                    format!("{place} counts as blank: the tileset {name:?} has no tile {id}"),
                    "the tileset's image may have been made smaller",
                ),
            }
        }
    }
}
