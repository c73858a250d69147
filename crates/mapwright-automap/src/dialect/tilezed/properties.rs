//! The properties of a rule map and of its layers.

use mapwright_tmx::{Layer, Rect};

use crate::codes;
use crate::compiled::policy::{Border, Policy, Settings, Sweep};
use crate::dialect::extensions::{self, FLAGS, NUMBERS, TURN_TILES, check_spelling};
use crate::dialect::reader::RuleMapReader;
use crate::geometry::Measure;

pub(crate) const PROPERTIES: [&str; 4] =
    ["DeleteTiles", "AutomappingRadius", "NoOverlappingRules", "Scatter"];

/// How the rule map runs, and the settings of its rules.
pub(super) fn read(reader: &mut RuleMapReader) -> (Policy, Settings) {
    let mut policy = Policy {
        border: Border::Empty,
        in_order: true,
        sweep: Sweep::RectangleByRectangle,
        measure: Measure::Cells,
        erases_new_objects: true,
        ..Policy::default()
    };
    // TileZed has no locks, and no flips.
    let mut settings =
        Settings { ignores_locks: true, turns_outputs: false, ..Settings::default() };
    let names = [&PROPERTIES[..], &FLAGS, &NUMBERS].concat();
    for property in reader.map.properties().iter() {
        let text = property.value.to_string();
        match names.iter().copied().find(|name| name.eq_ignore_ascii_case(&property.name)) {
            Some(name @ "DeleteTiles") => policy.erases = flag(reader, name, &text),
            Some(name @ "Scatter") => settings.scatters = flag(reader, name, &text),
            Some(name @ "NoOverlappingRules") => settings.no_overlap = flag(reader, name, &text),
            Some(name) if FLAGS.contains(&name) => {
                extensions::set_flag(name, flag(reader, name, &text), &mut settings)
            }
            Some(name) if NUMBERS.contains(&name) => match text.trim().parse::<f64>() {
                Ok(number) if number.is_finite() => {
                    extensions::set_number(name, number, &mut settings)
                }
                _ => reader.warn(
                    codes::INVALID_PROPERTY,
                    &format!("{name} is {text:?}, and is ignored"),
                    "give it a number, with a point for fractions",
                ),
            },
            Some(name) => match text.trim().parse::<u32>() {
                Ok(radius) => policy.radius = radius.min(Rect::EVERYWHERE.right() as u32) as i32,
                Err(_) => reader.warn(
                    codes::INVALID_PROPERTY,
                    &format!("{name} is {text:?}, so it is 0"),
                    "give it a whole number",
                ),
            },
            None => reader.unknown_property("the rule map", &property.name, &names),
        }
    }
    (policy, settings)
}

/// Whether images flip the tiles of a layer, if it says.
pub(super) fn turns_tiles(reader: &mut RuleMapReader, layer: &Layer) -> Option<bool> {
    check_spelling(reader, layer);
    let property = layer
        .properties()
        .iter()
        .find(|property| property.name.eq_ignore_ascii_case(TURN_TILES))?;
    Some(flag(reader, TURN_TILES, &property.value.to_string()))
}

/// `yes` is accepted because the editor's own example uses it.
fn flag(reader: &mut RuleMapReader, name: &str, text: &str) -> bool {
    match &*text.trim().to_ascii_lowercase() {
        "" | "0" | "false" => false,
        "true" | "yes" | "on" => true,
        other if other.parse::<i64>().is_ok() => true,
        _ => {
            let help = "write true or false; TileZed itself would take this value as true";
            reader.warn(
                codes::INVALID_PROPERTY,
                &format!("{name} is {text:?}, so it is false"),
                help,
            );
            false
        }
    }
}
