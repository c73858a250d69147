//! The properties of a rule map, of its option rectangles and of its input layers.

use mapwright_tmx::{Flips, Layer, Properties, Rect, Shape, Value};

use crate::codes;
use crate::compiled::policy::{Border, Policy, Settings};
use crate::dialect::extensions::{self, FLAGS, NUMBERS, TURN_TILES};
use crate::dialect::reader::RuleMapReader;
use crate::geometry::{FLIPS, Geometry, Measure};
use crate::random::threshold;

pub(crate) const MAP_PROPERTIES: [&str; 7] = [
    "DeleteTiles",
    "MatchOutsideMap",
    "OverflowBorder",
    "WrapBorder",
    "AutomappingRadius",
    "MatchInOrder",
    "NoOverlappingRules",
];
pub(crate) const RULE_OPTIONS: [&str; 9] = [
    "ModX",
    "ModY",
    "OffsetX",
    "OffsetY",
    "Probability",
    "Disabled",
    "NoOverlappingOutput",
    "IgnoreLock",
    "Scatter",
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
pub(super) struct Known {
    name: &'static str,
    value: Value,
}

/// A rectangle of a `rule_options` layer.
pub(super) struct OptionsRectangle {
    pub cells: Rect,
    pub options: Vec<Known>,
}

pub(super) struct InputOptions {
    /// The layer's blanks mean Empty.
    pub auto_empty: bool,
    /// The flips that are not compared.
    pub ignored: Flips,
    pub turns_tiles: Option<bool>,
}

pub(super) fn flag(value: &Value) -> bool {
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
    reader: &mut RuleMapReader,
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
            reader.unknown_property(owner, &property.name, names);
            continue;
        };
        let numeric = ["Mod", "Offset", "Noise", "Probability", "AutomappingRadius"]
            .iter()
            .any(|start| name.starts_with(start));
        if numeric && number(&property.value).is_none() {
            let message =
                format!("{name} of {owner} is {:?}, which counts as 0", property.value.to_string());
            reader.warn(
                codes::INVALID_PROPERTY,
                &message,
                "give it a number, with a point for fractions",
            );
        }
        found.push(Known { name, value: property.value });
    }
    found
}

fn last<'a>(properties: &'a [Known], name: &str) -> Option<&'a Value> {
    properties.iter().rfind(|property| property.name == name).map(|property| &property.value)
}

pub(super) fn apply(options: &[Known], settings: &mut Settings) {
    for Known { name, value } in options {
        match *name {
            "ModX" => settings.step.0 = integer(value).max(1),
            "ModY" => settings.step.1 = integer(value).max(1),
            "OffsetX" => settings.offset.0 = integer(value),
            "OffsetY" => settings.offset.1 = integer(value),
            "Probability" => settings.chance = threshold(number(value).unwrap_or(0.0)),
            "Scatter" => settings.scatters = flag(value),
            "Disabled" => settings.disabled = flag(value),
            "NoOverlappingOutput" => settings.no_overlap = flag(value),
            "IgnoreLock" => settings.ignores_locks = flag(value),
            _ if NUMBERS.contains(name) => {
                extensions::set_number(name, number(value).unwrap_or(0.0), settings)
            }
            _ => extensions::set_flag(name, flag(value), settings),
        }
    }
}

/// How the rule map runs, and the defaults for its rules.
pub(super) fn of_map(reader: &mut RuleMapReader, is_legacy: bool) -> (Policy, Settings) {
    let names = [&MAP_PROPERTIES[..], &RULE_OPTIONS, &FLAGS, &NUMBERS].concat();
    let properties = known(reader, "the rule map", reader.map.properties(), &names);
    let is = |name: &str| last(&properties, name).is_some_and(flag);
    let borders = [
        ("WrapBorder", Border::Wrap),
        ("OverflowBorder", Border::Overflow),
        ("MatchOutsideMap", Border::Empty),
    ];
    let policy = Policy {
        border: borders
            .into_iter()
            .find(|(name, _)| is(name))
            .map_or(Border::Closed, |(_, border)| border),
        in_order: last(&properties, "MatchInOrder").map_or(is_legacy, flag),
        radius: last(&properties, "AutomappingRadius")
            .map_or(0, integer)
            .clamp(0, Rect::EVERYWHERE.right()),
        erases: is("DeleteTiles"),
        passes_edits_on: true,
        ..Policy::default()
    };
    let mut settings = Settings { no_overlap: is("NoOverlappingRules"), ..Settings::default() };
    apply(&properties, &mut settings);
    (policy, settings)
}

pub(super) fn of_rectangles(
    reader: &mut RuleMapReader,
    layers: &[&Layer],
) -> Vec<OptionsRectangle> {
    let geometry = Geometry::of(reader.map, Measure::Pixels);
    let names = [&RULE_OPTIONS[..], &FLAGS, &NUMBERS].concat();
    let mut rectangles = Vec::new();
    for object in layers.iter().flat_map(|layer| layer.objects()) {
        let (x, y) = object.position();
        let owner = format!("the rule_options object at pixel {x},{y}");
        if object.shape() == Shape::Rectangle
            && object.cell().is_empty()
            && object.rotation() == 0.0
        {
            let options = known(reader, &owner, object.properties(), &names);
            let cells = geometry.footprint(reader.map, object).cells();
            rectangles.push(OptionsRectangle { cells, options });
        } else {
            reader.warn(
                codes::INVALID_OPTIONS_OBJECT,
                &format!("{owner} is ignored"),
                "use a plain, unrotated rectangle",
            );
        }
    }
    rectangles
}

pub(super) fn of_input(reader: &mut RuleMapReader, layer: &Layer) -> InputOptions {
    let properties = known(
        reader,
        &format!("the layer {:?}", layer.name()),
        layer.properties(),
        &[&INPUT_PROPERTIES[..], &[TURN_TILES]].concat(),
    );
    let auto_empty =
        last(&properties, "StrictEmpty").or(last(&properties, "AutoEmpty")).is_some_and(flag);
    let mut ignored = Flips::NONE;
    for (name, flip) in INPUT_PROPERTIES[2..].iter().zip(FLIPS) {
        if last(&properties, name).is_some_and(flag) {
            ignored = ignored | flip;
        }
    }
    InputOptions { auto_empty, ignored, turns_tiles: last(&properties, TURN_TILES).map(flag) }
}
