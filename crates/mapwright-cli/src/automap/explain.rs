//! `mapwright automap explain`.

use std::path::PathBuf;

use mapwright::automap::{Explanation, Miss, NearMiss, RuleSet};
use serde_json::{Value, json};

use super::settings::Settings;
use super::{diagnostics_json, rule_json};
use crate::shell::{Disk, Outcome, print, print_line, report};
use crate::tmx::values::parse_numbers;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The TMX map, which is not changed
    map: PathBuf,
    /// The cell, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>, allow_hyphen_values = true)]
    at: [i32; 2],
    /// How many of the rules that did not write the cell to show
    #[arg(long, default_value_t = 5, value_name = "N")]
    closest: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let settings = &arguments.settings;
    let [x, y] = arguments.at;
    let closest = usize::from(arguments.closest);
    let disk = Disk::default();
    let map = settings.open(&disk, &arguments.map)?;
    let manifest = settings.manifest(&disk, map.path())?;
    let rules = RuleSet::load(&disk, manifest, &settings.load_options(Some(&map)))?;
    let explanation = rules.explain(&map, x, y, &settings.options())?;
    let warnings = [map.warnings(), rules.warnings(), explanation.warnings()].concat();
    if !arguments.json {
        report(&warnings);
        return print(format!("{explanation:.closest$}"));
    }
    let writes = explanation.writes().iter().map(|write| {
        json!({
            "layer": write.layer,
            "tile": explanation.describe_cell(write.cell),
            "rule_map": write.rule_map.to_string_lossy(),
            "rule": write.rule.as_ref().map(rule_json),
            "image": write.image.to_string(),
        })
    });
    let misses =
        explanation.near_misses().iter().take(closest).map(|miss| miss_json(&explanation, miss));
    let document = json!({
        "cell": [x, y],
        "writes": writes.collect::<Value>(),
        "near_misses": misses.collect::<Value>(),
        "diagnostics": diagnostics_json(&warnings),
    });
    print_line(format_args!("{document:#}"))
}

fn miss_json(explanation: &Explanation, miss: &NearMiss) -> Value {
    let condition = match &miss.why {
        Miss::Tile { layer, cell, rule_cell, expected, found, .. } => {
            let key = if expected.is_exclusion() { "none_of" } else { "any_of" };
            let tiles = expected.cells().iter().map(|&cell| explanation.describe_cell(cell));
            json!({
                "layer": layer,
                "cell": cell,
                "rule_cell": rule_cell,
                key: tiles.collect::<Value>(),
                "found": explanation.describe_cell(*found),
            })
        }
        _ => Value::Null,
    };
    json!({
        "rule_map": miss.rule.path().to_string_lossy(),
        "rule": rule_json(&miss.rule),
        "image": miss.image.to_string(),
        "position": miss.position,
        "conditions": miss.conditions,
        "failed": miss.failed,
        "why": explanation.describe_near_miss(miss),
        "failed_tile": condition,
    })
}
