//! Rule sets that lose output when they are rerun near an edit.
//!
//! A rule map with `DeleteTiles` clears its output layers within its radius of the edit. If a later
//! rule map writes one of those layers, it has to run too, and on all that was cleared.

use mapwright_source::Diagnostic;
use mapwright_tmx::{LayerKind, Rect};

use crate::codes;
use crate::compiled::policy::Sweep;
use crate::compiled::stage::{CompiledRule, CompiledStage};
use crate::rule_map::RuleMap;

/// One warning for each rule map whose output an earlier one erases for good.
pub(crate) fn check(rule_maps: &[RuleMap]) -> Vec<Diagnostic> {
    // Each pair is looked at, which must stay quick for the longest lists that are allowed.
    const MOST_LOOKED_AT: usize = 200;
    let rule_maps = &rule_maps[..rule_maps.len().min(MOST_LOOKED_AT)];
    let mut warnings = Vec::new();
    for later in 0..rule_maps.len() {
        warnings.extend((0..later).find_map(|eraser| check_pair(rule_maps, eraser, later)));
    }
    warnings
}

fn check_pair(rule_maps: &[RuleMap], first: usize, second: usize) -> Option<Diagnostic> {
    let eraser = &rule_maps[first];
    let later = &rule_maps[second];
    let is_for_other_maps = eraser.filter().zip(later.filter()).is_some_and(|(a, b)| a != b);
    if !eraser.stage.policy.erases || is_for_other_maps {
        return None;
    }
    let layer = later
        .output_layers()
        .find(|&layer| writes(eraser, layer) && is_tile_layer(later, layer))?;
    // What reads the layer that it writes cannot be judged by its radius.
    if reads(later, layer) {
        return None;
    }
    let missed_edit = painted_inputs(&rule_maps[..=first]).find(|edited| {
        is_triggered(&rule_maps[..=first], edited) && !is_triggered(&rule_maps[..=second], edited)
    });
    let needed = needed_radius(&eraser.stage, &later.stage);
    let help = match missed_edit {
        Some(edited) => format!(
            "this rule map does not run after an edit of {edited:?}; let it write a layer of its own"
        ),
        None if later.stage.policy.radius < needed => {
            format!(
                "give this rule map an AutomappingRadius of {needed}, or let it write a layer of its own"
            )
        }
        None => return None,
    };
    let message = format!(
        "after an edit, DeleteTiles of {} erases tiles on {layer:?} that this rule map does not put back",
        eraser.path().display()
    );
    Some(
        Diagnostic::warning(codes::ERASES_LATER_OUTPUT, message)
            .with_file(later.path())
            .with_help(help),
    )
}

fn reads(rule_map: &RuleMap, layer: &str) -> bool {
    rule_map.input_layers().any(|input| input == layer)
}

fn writes(rule_map: &RuleMap, layer: &str) -> bool {
    rule_map.output_layers().any(|output| output == layer)
}

fn is_tile_layer(rule_map: &RuleMap, layer: &str) -> bool {
    rule_map
        .stage
        .targets
        .iter()
        .any(|target| target.name == layer && target.kind == LayerKind::Tiles)
}

/// The layers that a rule map reads before any has written them.
fn painted_inputs(rule_maps: &[RuleMap]) -> impl Iterator<Item = &str> {
    rule_maps.iter().enumerate().flat_map(|(index, rule_map)| {
        let earlier = &rule_maps[..index];
        rule_map.input_layers().filter(|layer| !earlier.iter().any(|other| writes(other, layer)))
    })
}

/// Whether the last of `rule_maps` can run after an edit of this layer.
fn is_triggered(rule_maps: &[RuleMap], edited: &str) -> bool {
    let mut touched = vec![edited];
    let mut runs = false;
    for rule_map in rule_maps {
        runs = rule_map.input_layers().any(|layer| touched.contains(&layer));
        if runs && rule_map.stage.policy.passes_edits_on {
            for layer in rule_map.output_layers() {
                if !touched.contains(&layer) {
                    touched.push(layer);
                }
            }
        }
    }
    runs
}

/// The radius with which `later` retries every match that wrote a cell which `eraser` clears.
fn needed_radius(eraser: &CompiledStage, later: &CompiledStage) -> i32 {
    let overhang = later.rules.iter().map(overhang).max().unwrap_or(0);
    match eraser.policy.sweep {
        Sweep::RuleByRule => eraser.policy.radius + overhang,
        // The area stays widened by the eraser's radius.
        Sweep::RectangleByRectangle => overhang,
    }
}

/// How far a rule writes beyond the box of its input.
fn overhang(rule: &CompiledRule) -> i32 {
    let input = rule.input_box;
    let all = Rect::enclosing(input, rule.write_box);
    let sides = [
        input.left() - all.left(),
        input.top() - all.top(),
        all.right() - input.right(),
        all.bottom() - input.bottom(),
    ];
    sides.into_iter().max().unwrap_or(0)
}
