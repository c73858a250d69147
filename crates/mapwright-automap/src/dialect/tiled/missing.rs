//! Tiles that are painted in a rule map, but that Tiled would not find.

use mapwright_tmx::{Image, Layer};

use crate::codes;
use crate::dialect::reader::RuleMapReader;
use crate::dialect::tiles::Meaning;

/// Reports each tileset whose tiles are painted on `layers` but count as blank.
pub(super) fn check(reader: &mut RuleMapReader, layers: &[&Layer]) {
    let map = reader.map;
    let mut reported = Vec::new();
    for layer in layers {
        let Some(grid) = layer.tiles() else { continue };
        for (x, y, cell) in grid.iter() {
            let Some((handle, id)) = cell.tile() else { continue };
            if reader.meaning(cell) != Meaning::Blank || reported.contains(&handle) {
                continue;
            }
            reported.push(handle);
            let tileset = &map[handle];
            // A missing tileset has an error of its own.
            if !tileset.is_loaded() {
                continue;
            }
            let place = format!("cell {x},{y} of the layer {:?}", layer.name());
            let name = tileset.name();
            match tileset.image().filter(|image| image.is_missing()).and_then(Image::path) {
                Some(path) => reader.error(
                    codes::MISSING_IMAGE,
                    &format!("cannot find {}, the image of the tileset {name:?}", path.display()),
                    &format!("without it Tiled treats its tiles as blank, first at {place}"),
                ),
                None => reader.warn(
                    codes::MISSING_TILE,
                    &format!("{place} counts as blank: the tileset {name:?} has no tile {id}"),
                    "the tileset's image may have been made smaller",
                ),
            }
        }
    }
}
