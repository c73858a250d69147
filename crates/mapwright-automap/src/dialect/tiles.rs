//! What a tile in a rule map means: itself, a special tile, or nothing at all.

use std::collections::BTreeMap;

use mapwright_tmx::{Tileset, TilesetId};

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

/// How one tileset of a rule map is read. It can depend on the map that the rules run on, whose
/// tilesets replace those that are like them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TilesetView {
    /// The first tileset of the rule map that stands for the same one.
    pub alias: TilesetId,
    pub facts: TileFacts,
}

/// What the tiles of one tileset mean. By default, each stands for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileFacts {
    /// The ids from this on exist only if they are in `described`. `None` if all exist.
    count: Option<u32>,
    described: BTreeMap<u32, Meaning>,
}

impl TileFacts {
    pub(crate) fn of(tileset: &Tileset, classes: &ClassMatchTypes) -> Self {
        // Tiled counts the tiles in the image, and does not trust `tilecount`.
        let count = match tileset.image() {
            Some(image) if image.is_missing() => Some(0),
            Some(image) if image.size().is_none() && tileset.tile_count() == 0 => None,
            Some(_) => Some(tileset.tile_count()),
            None => Some(0),
        };
        let mut described = BTreeMap::new();
        for id in tileset.described_tiles() {
            let own = tileset.tile_properties(id).get("MatchType").map(|value| value.to_string());
            let match_type = own.as_ref().or_else(|| classes.get(&*tileset.tile_class(id)));
            let meaning = match match_type.map(String::as_str) {
                Some("Empty") => Meaning::Empty,
                Some("NonEmpty") => Meaning::NonEmpty,
                Some("Other") => Meaning::Other,
                Some("Negate") => Meaning::Negate,
                Some("Ignore") => Meaning::Ignore,
                _ => Meaning::Tile,
            };
            if meaning != Meaning::Tile || count.is_some_and(|count| id >= count) {
                described.insert(id, meaning);
            }
        }
        Self { count, described }
    }

    pub(super) fn meaning(&self, id: u32) -> Meaning {
        match self.described.get(&id) {
            Some(&meaning) => meaning,
            None if self.count.is_none_or(|count| id < count) => Meaning::Tile,
            None => Meaning::Blank,
        }
    }
}
