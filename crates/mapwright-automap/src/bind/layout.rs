//! Whether a stage suits the way in which a map's cells are laid out.

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::Map;

use super::stage::BoundStage;
use crate::codes;
use crate::compiled::policy::Settings;
use crate::compiled::stage::CompiledRule;
use crate::dialect::extensions::changing_shape;
use crate::geometry::Geometry;
use crate::rule_map::RuleMap;
use crate::stagger::Stagger;

fn name(rule: &CompiledRule) -> String {
    format!("the rule at {},{}", rule.place.left(), rule.place.top())
}

/// Fits the rules that keep their shape to the map's lines.
pub(super) fn fit(stage: &mut BoundStage, rule_map: &RuleMap, map: &Map) -> Result<(), Error> {
    let Some(stagger) = Stagger::of(map) else { return Ok(()) };
    stage.stagger = Some(stagger);
    let refuse = |message: String, help: &str| {
        Err(Diagnostic::error(codes::UNSUPPORTED_LAYOUT, message)
            .with_file(rule_map.path())
            .with_help(help)
            .into())
    };
    let compiled = stage.compiled.clone();
    for rule in compiled.rules.iter().filter(|rule| !rule.settings.disabled) {
        if !rule.settings.symmetry.is_none() {
            let message = format!(
                "{} is mirrored or turned, but the map is {}",
                name(rule),
                map.orientation()
            );
            return refuse(
                message,
                "MirrorX, MirrorY and Rotate need a square grid; draw each image of the rule",
            );
        }
        let Some(drawn) = rule.image.lines else { continue };
        if drawn.axis != stagger.axis {
            let message = format!(
                "{} keeps its shape on shifted {}, but the map shifts its {}",
                name(rule),
                drawn.axis.lines_name(),
                stagger.axis.lines_name()
            );
            return refuse(message, "give the rule map the stagger axis of the map");
        }
        if drawn != stagger {
            realign_objects(stage, rule, map, stagger);
        }
    }
    Ok(())
}

/// An object moves by the distance from where its rule was drawn, as the map measures it. If the
/// map shifts the lines that the rule map does not, it takes the rule to be half a cell off.
fn realign_objects(stage: &mut BoundStage, rule: &CompiledRule, map: &Map, stagger: Stagger) {
    let geometry = Geometry::of(map, stage.compiled.policy.measure);
    let corner = (rule.origin.0 + rule.output_box.left(), rule.origin.1 + rule.output_box.top());
    let (along, line) = stagger.axis.upright(corner);
    let in_next_line = stagger.axis.upright((along, line + 1));
    let [here, there] =
        [corner, in_next_line].map(|(x, y)| stagger.axis.upright(geometry.origin(x, y)).0);
    let (dx, dy) = stagger.axis.upright((here - there, 0.0));
    for &prototype in rule.outputs().flat_map(|output| &output.objects) {
        let object = &mut stage.prototypes[prototype];
        let (x, y) = object.position();
        object.set_position(x + dx, y + dy);
    }
}

/// Warns of rules for a square grid that run on a staggered one. A rule map that is staggered
/// itself has been told when it was loaded.
pub(super) fn check(stage: &BoundStage, rule_map: &RuleMap) -> Option<Diagnostic> {
    let axis = stage.stagger?.axis;
    if rule_map.map.as_ref().and_then(Stagger::of).is_some_and(|drawn| drawn.axis == axis) {
        return None;
    }
    let rule = stage.compiled.rules.iter().find(|rule| {
        let settings =
            Settings { keeps_shape: rule.image.lines.is_some(), ..rule.settings.clone() };
        settings.changes_shape(rule.place, axis)
    })?;
    let (fault, help) = changing_shape(axis);
    Some(
        Diagnostic::warning(codes::SHAPE_CHANGES, format!("{} {fault}", name(rule)))
            .with_help(help),
    )
}
