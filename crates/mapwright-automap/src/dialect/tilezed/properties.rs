//! The three properties of a rule map.

use mapwright_tmx::Rect;

use crate::codes;
use crate::compiled::policy::{Border, Policy, Settings, Sweep};
use crate::dialect::reader::RuleMapReader;
use crate::geometry::Measure;

pub(crate) const PROPERTIES: [&str; 3] = ["DeleteTiles", "AutomappingRadius", "NoOverlappingRules"];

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
    // TileZed has no locks.
    let mut settings = Settings { ignores_locks: true, ..Settings::default() };
    for property in reader.map.properties().iter() {
        let text = property.value.to_string();
        match PROPERTIES.into_iter().find(|name| name.eq_ignore_ascii_case(&property.name)) {
            Some(name @ "DeleteTiles") => policy.erases = flag(reader, name, &text),
            Some(name @ "NoOverlappingRules") => settings.no_overlap = flag(reader, name, &text),
            Some(name) => match text.trim().parse::<u32>() {
                Ok(radius) => policy.radius = radius.min(Rect::EVERYWHERE.right() as u32) as i32,
                Err(_) => reader.warn(
                    codes::INVALID_PROPERTY,
                    &format!("{name} is {text:?}, so it is 0"),
                    "give it a whole number",
                ),
            },
            None => reader.unknown_property("the rule map", &property.name, &PROPERTIES),
        }
    }
    (policy, settings)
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
