//! Checks on compiled rules for what their author cannot have meant.

use mapwright_tmx::Rect;

use super::reader::RuleMapReader;
use crate::codes;
use crate::compiled::stage::{CompiledRule, CompiledStage};

/// Whether the rule map has the tilesets of all its rules' tiles. One that was made in code may
/// have been painted with the handles of another map.
pub(super) fn check_tilesets(reader: &mut RuleMapReader, stage: &CompiledStage) -> bool {
    let tested = stage.tests.iter().flat_map(|test| test.accept.cells()).copied();
    let mut tiles = tested.chain(stage.written_cells()).filter_map(|cell| cell.tile());
    let Some((handle, _)) = tiles.find(|&(handle, _)| reader.map.tileset(handle).is_none()) else {
        return true;
    };
    reader.error(
        codes::UNKNOWN_TILESET,
        &format!("the rules use tileset {}, which the rule map does not have", handle.index()),
        "add the tileset to the rule map, and paint with the handle that `add_tileset` gives",
    );
    false
}

pub(super) fn check(reader: &mut RuleMapReader, stage: &CompiledStage) {
    if stage.policy.erases
        && let Some(both) = stage.targets.iter().find(|target| target.is_input && target.is_output)
    {
        reader.warn(
            codes::ERASES_OWN_INPUT,
            &format!("DeleteTiles wipes the layer {:?} before its rules read it", both.name),
            "move the rules that read this layer to another rule map",
        );
    }
    reader.warn_of_rules(
        codes::RANDOM_OUTPUT,
        &places(stage, &picks_between_layers),
        "picks at random between outputs to different layers",
        "output layers with different indexes are alternatives; give them one index to apply them together",
    );
    reader.warn_of_rules(
        codes::NEVER_MATCHES,
        &places(stage, &|rule| !stage.can_match(rule)),
        "can never match",
        "one of its cells both wants and forbids the same tiles, or its input says nothing",
    );
}

/// Where the drawn rules with some fault are.
fn places(stage: &CompiledStage, has_fault: &dyn Fn(&CompiledRule) -> bool) -> Vec<Rect> {
    let faulty = stage.rules.iter().filter(|rule| rule.sibling == 0 && has_fault(rule));
    faulty.map(|rule| rule.place).collect()
}

/// Whether it has two choices, which both write something but share no layer.
fn picks_between_layers(rule: &CompiledRule) -> bool {
    let [first, second] = &rule.choices[..] else { return false };
    let is_in_second = |target| second.outputs.iter().any(|output| output.target == target);
    !first.outputs.is_empty()
        && !second.outputs.is_empty()
        && !first.outputs.iter().any(|output| is_in_second(output.target))
}
