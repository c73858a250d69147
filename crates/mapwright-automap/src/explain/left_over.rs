//! Tiles that an earlier run seems to have left.

use mapwright_source::Diagnostic;
use mapwright_tmx::{Layer, Map};

use super::Write;
use crate::bind::stage::BoundStage;
use crate::codes;
use crate::run::Prepared;

/// Warns of a tile that a rule could have written at the cell, and that a whole run leaves alone.
/// `map` is the result of that run.
pub(super) fn check(
    prepared: &Prepared,
    map: &Map,
    (x, y): (i32, i32),
    writes: &[Write],
) -> Option<Diagnostic> {
    let binding = &prepared.binding;
    for (index, stage) in binding.stages.iter().enumerate() {
        // It may just as well have been painted there, for this stage to read.
        if stage.reads_own_output() {
            continue;
        }
        for tile in stage.compiled.rules.iter().flat_map(|rule| &rule.writes) {
            let slot = &binding.slots[stage.slots[tile.target]];
            let cell = stage.palette[tile.cell];
            let is_there =
                !cell.is_empty() && slot.layer.is_some_and(|layer| map.cell(layer, x, y) == cell);
            if !is_there || writes.iter().any(|write| slot.answers_to(&write.layer)) {
                continue;
            }
            let message = format!(
                "the tile at {x},{y} on {:?} may be left from an earlier run: no rule writes it now",
                slot.name
            );
            let help = if !has_input_at(prepared, stage, map, (x, y)) {
                "DeleteTiles clears only where an input layer has a tile, and none has here; erase it, or add a rule that does"
            } else if binding.stages[..index]
                .iter()
                .any(|earlier| stage.output_slots().any(|slot| earlier.writes(slot)))
            {
                "give DeleteTiles to the first rule map that writes this layer: here it would also erase the output of that one"
            } else {
                "give this rule map the property DeleteTiles to clear old output"
            };
            let file = prepared.rules.rule_maps[stage.rule_map].path();
            return Some(
                Diagnostic::warning(codes::OLD_OUTPUT, message).with_file(file).with_help(help),
            );
        }
    }
    None
}

fn has_input_at(prepared: &Prepared, stage: &BoundStage, map: &Map, (x, y): (i32, i32)) -> bool {
    stage.input_slots().any(|slot| {
        let slot = &prepared.binding.slots[slot];
        let layer = slot.layer.or_else(|| map.find_layer(&slot.name)).and_then(|id| map.layer(id));
        layer.and_then(Layer::tiles).is_some_and(|tiles| !tiles.get(x, y).is_empty())
    })
}
