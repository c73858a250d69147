//! The properties of a rule map, of its option rectangles and of its input layers.

use mapwright_tmx::{Flips, Layer, Properties, Rect, Shape, Value};

use crate::compiled::{Border, Policy, Settings};
use crate::dialect::Reading;
use crate::geometry::{Geometry, Measure};
use crate::random::cases;

pub(crate) const MAP_PROPERTIES: [&str; 7] = [
    "DeleteTiles",
    "MatchOutsideMap",
    "OverflowBorder",
    "WrapBorder",
    "AutomappingRadius",
    "MatchInOrder",
    "NoOverlappingRules",
];
pub(crate) const RULE_OPTIONS: [&str; 8] = [
    "ModX",
    "ModY",
    "OffsetX",
    "OffsetY",
    "Probability",
    "Disabled",
    "NoOverlappingOutput",
    "IgnoreLock",
];
pub(crate) const INPUT_PROPERTIES: [&str; 6] = [
    "AutoEmpty",
    "StrictEmpty",
    "IgnoreHorizontalFlip",
    "IgnoreVerticalFlip",
    "IgnoreDiagonalFlip",
    "IgnoreHexRotate120",
];

/// A known property, under its proper spelling.
pub(super) type Known = (&'static str, Value);

fn flag(value: &Value) -> bool {
    match value {
        Value::Float(number) => *number != 0.0,
        other => !matches!(&*other.to_string().to_ascii_lowercase(), "" | "0" | "false"),
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(flag) => Some(f64::from(*flag)),
        other => other.to_string().trim().parse().ok().filter(|number: &f64| !number.is_nan()),
    }
}

fn integer(value: &Value) -> i32 {
    match value {
        Value::String(text) => text.trim().parse().unwrap_or(0),
        other => number(other).unwrap_or(0.0).round() as i32,
    }
}

/// The properties among `names`, in Tiled's order, in which the last of two spellings wins.
fn known(
    reading: &mut Reading,
    owner: &str,
    properties: Properties,
    names: &[&'static str],
) -> Vec<Known> {
    let mut all: Vec<_> = properties.iter().collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    let mut found = Vec::new();
    for property in all {
        let Some(&name) = names.iter().find(|name| name.eq_ignore_ascii_case(&property.name))
        else {
            reading.unknown_property(owner, &property.name, names);
            continue;
        };
        let numeric = ["Mod", "Offset", "Probability", "AutomappingRadius"]
            .iter()
            .any(|start| name.starts_with(start));
        if numeric && number(&property.value).is_none() {
            let message =
                format!("{name} of {owner} is {:?}, which counts as 0", property.value.to_string());
            reading.warn(
                "invalid-property",
                message,
                "give it a number, with a point for fractions",
            );
        }
        found.push((name, property.value));
    }
    found
}

fn last<'a>(properties: &'a [Known], name: &str) -> Option<&'a Value> {
    properties.iter().rfind(|property| property.0 == name).map(|property| &property.1)
}

pub(super) fn apply((name, value): &Known, settings: &mut Settings) {
    match *name {
        "ModX" => settings.step.0 = integer(value).max(1),
        "ModY" => settings.step.1 = integer(value).max(1),
        "OffsetX" => settings.offset.0 = integer(value),
        "OffsetY" => settings.offset.1 = integer(value),
        "Probability" => settings.chance = cases(number(value).unwrap_or(0.0)),
        "Disabled" => settings.disabled = flag(value),
        "NoOverlappingOutput" => settings.no_overlap = flag(value),
        "IgnoreLock" => settings.ignores_locks = flag(value),
        _ => {}
    }
}

/// How the rule map runs, and the defaults for its rules.
pub(super) fn of_map(reading: &mut Reading, is_legacy: bool) -> (Policy, Settings) {
    let names = [&MAP_PROPERTIES[..], &RULE_OPTIONS].concat();
    let properties = known(reading, "the rule map", reading.map.properties(), &names);
    let is = |name| last(&properties, name).is_some_and(flag);
    let borders = [
        ("WrapBorder", Border::Wrap),
        ("OverflowBorder", Border::Overflow),
        ("MatchOutsideMap", Border::Empty),
    ];
    let policy = Policy {
        border: borders
            .into_iter()
            .find(|border| is(border.0))
            .map_or(Border::Closed, |border| border.1),
        in_order: last(&properties, "MatchInOrder").map_or(is_legacy, flag),
        radius: last(&properties, "AutomappingRadius")
            .map_or(0, integer)
            .clamp(0, Rect::EVERYWHERE.right()),
        erases: is("DeleteTiles"),
        passes_edits_on: true,
        ..Policy::default()
    };
    let mut settings = Settings { no_overlap: is("NoOverlappingRules"), ..Settings::default() };
    properties.iter().for_each(|property| apply(property, &mut settings));
    (policy, settings)
}

/// The cells of each option rectangle, and its options.
pub(super) fn of_rectangles(reading: &mut Reading, layers: &[&Layer]) -> Vec<(Rect, Vec<Known>)> {
    let geometry = Geometry::of(reading.map, Measure::Pixels);
    let mut rectangles = Vec::new();
    for object in layers.iter().flat_map(|layer| layer.objects()) {
        let (x, y) = object.position();
        let owner = format!("the rule_options object at pixel {x},{y}");
        if object.shape() == Shape::Rectangle
            && object.cell().is_empty()
            && object.rotation() == 0.0
        {
            let options = known(reading, &owner, object.properties(), &RULE_OPTIONS);
            rectangles.push((geometry.footprint(reading.map, object).cells(), options));
        } else {
            reading.warn(
                "invalid-options-object",
                format!("{owner} is ignored"),
                "use a plain, unrotated rectangle",
            );
        }
    }
    rectangles
}

/// Whether an input layer's blanks mean Empty, and the flips that it ignores.
pub(super) fn of_input(reading: &mut Reading, layer: &Layer) -> (bool, Flips) {
    let properties = known(
        reading,
        &format!("the layer {:?}", layer.name()),
        layer.properties(),
        &INPUT_PROPERTIES,
    );
    let auto_empty =
        last(&properties, "StrictEmpty").or(last(&properties, "AutoEmpty")).is_some_and(flag);
    let flips = [Flips::HORIZONTAL, Flips::VERTICAL, Flips::DIAGONAL, Flips::HEX_120];
    let ignored = INPUT_PROPERTIES[2..]
        .iter()
        .zip(flips)
        .filter(|(name, _)| last(&properties, name).is_some_and(flag));
    (auto_empty, ignored.fold(Flips::NONE, |all, (_, flip)| all | flip))
}
