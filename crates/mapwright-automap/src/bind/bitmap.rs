//! Ground that TileZed shows, but that is in no layer.

use mapwright_source::Diagnostic;
use mapwright_tmx::{Layer, LayerKind, Map};

use super::layers::Slot;
use crate::codes;
use crate::engine::bitmap_layers;

/// Warns if the rules read a layer with gaps that WorldEd's bitmap fills in the editor.
pub(super) fn check(slot: &Slot, map: &Map) -> Option<Diagnostic> {
    if slot.kind != LayerKind::Tiles || !bitmap_layers(map).iter().any(|name| slot.answers_to(name))
    {
        return None;
    }
    let tiles = slot.layer.and_then(|id| map.layer(id)).and_then(Layer::tiles);
    let painted = tiles.map_or(0, |tiles| tiles.iter().count() as u64);
    let gaps = map.bounds().area().saturating_sub(painted);
    let message = format!(
        "the layer {:?}, which the rules read, has no tile in {gaps} of its cells",
        slot.name
    );
    (gaps > 0).then(|| bitmap_ground(message))
}

pub(crate) fn bitmap_ground(message: String) -> Diagnostic {
    let help = "this cell's ground exists only as WorldEd's bitmap, which rules cannot see; \
                turn it into tiles with TileZed's \"BMP To Layers\" brush";
    Diagnostic::warning(codes::BITMAP_GROUND, message).with_help(help)
}
