//! `mapwright automap rules`.

use std::fmt::Write;
use std::path::PathBuf;

use mapwright::automap::{self, RuleMap, RuleSet};
use serde_json::{Value, json};

use super::settings::Settings;
use super::{diagnostics_json, rect_json};
use crate::shell::{Disk, Failure, Outcome, count, print, print_line, report};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A map, a manifest or a rule map
    #[arg(value_name = "MAP-OR-MANIFEST")]
    path: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

/// Lists what it can, and fails afterwards if a rule map is broken.
pub(super) fn run(Arguments { path, json, settings }: &Arguments) -> Outcome {
    let disk = Disk::default();
    let is_list = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let map = if is_list {
        None
    } else {
        Some(settings.open(&disk, path)?).filter(|map| !RuleMap::is_rule_map(map))
    };
    let manifest = if map.is_some() { settings.manifest(&disk, path)? } else { path.clone() };
    let rules =
        RuleSet::load(&disk, manifest, &settings.load_options(map.as_ref()).keep_going(true))?;
    let outcome = map.map(|mut map| rules.apply(&mut map, &settings.options())).transpose()?;

    let mut matches = vec![None::<Vec<u64>>; rules.rule_maps().len()];
    for (rule, count) in outcome.iter().flat_map(automap::Outcome::matches) {
        matches[rule.rule_map()].get_or_insert_default().push(count);
    }
    // The rule set has turned errors into warnings; its rule maps still know them as errors.
    let errors: Vec<_> = rules
        .rule_maps()
        .iter()
        .flat_map(RuleMap::diagnostics)
        .filter(|found| found.is_error())
        .collect();
    let warnings =
        rules.warnings().iter().chain(outcome.iter().flat_map(automap::Outcome::warnings));
    let diagnostics = warnings.map(|found| {
        errors
            .iter()
            .copied()
            .find(|error| (error.file(), error.message()) == (found.file(), found.message()))
            .unwrap_or(found)
    });
    let listed = rules.rule_maps().iter().zip(matches.iter().map(Option::as_deref));
    if *json {
        let document = json!({
            "manifest": rules.manifest().map(|path| path.to_string_lossy()),
            "dialect": rules.dialect().to_string().to_lowercase(),
            "dialect_reason": rules.dialect_reason(),
            "rule_maps": listed.map(rule_map_json).collect::<Value>(),
            "diagnostics": diagnostics_json(diagnostics),
        });
        print_line(format_args!("{document:#}"))?;
    } else {
        let manifest = rules.manifest().unwrap_or(path).display();
        let mut text = format!(
            "{manifest}: {} dialect, because {}\n",
            rules.dialect(),
            rules.dialect_reason()
        );
        listed.for_each(|(rule_map, matches)| {
            text += &rule_map_text(rule_map, matches, outcome.is_some())
        });
        print(text)?;
        report(diagnostics);
    }
    if errors.is_empty() || settings.keep_going { Ok(()) } else { Err(Failure::Reported) }
}

fn rule_map_json((rule_map, matches): (&RuleMap, Option<&[u64]>)) -> Value {
    let rules = rule_map.rules().enumerate().map(|(index, place)| {
        json!({ "number": index + 1, "place": rect_json(place), "matches": matches.and_then(|matches| matches.get(index)) })
    });
    json!({
        "path": rule_map.path().to_string_lossy(),
        "filter": rule_map.filter(),
        "input_layers": rule_map.input_layers().collect::<Value>(),
        "output_layers": rule_map.output_layers().collect::<Value>(),
        "radius": rule_map.radius(),
        "properties": rule_map.properties().map(|property| (property.name, property.value.to_string())).collect::<Value>(),
        "rules": rules.collect::<Value>(),
    })
}

fn rule_map_text(rule_map: &RuleMap, matches: Option<&[u64]>, has_map: bool) -> String {
    let mut text =
        format!("\n{}: {}", rule_map.path().display(), count(rule_map.rules().len(), "rule"));
    text += match matches {
        _ if rule_map.diagnostics().iter().any(|found| found.is_error()) => ", has errors\n",
        None if has_map && rule_map.rules().len() > 0 => ", not run on this map\n",
        _ => "\n",
    };
    let properties =
        rule_map.properties().map(|property| format!("{} = {}", property.name, property.value));
    let rows = [
        ("filter", rule_map.filter().map(|filter| format!("[{filter}]")).unwrap_or_default()),
        ("reads", rule_map.input_layers().collect::<Vec<_>>().join(", ")),
        ("writes", rule_map.output_layers().collect::<Vec<_>>().join(", ")),
        ("radius", rule_map.radius().to_string()),
        ("properties", properties.collect::<Vec<_>>().join(", ")),
        (
            "matches",
            matches.map(|matches| matches.iter().sum::<u64>().to_string()).unwrap_or_default(),
        ),
    ];
    for (name, value) in rows.iter().filter(|row| !row.1.is_empty()) {
        let _ = writeln!(text, "  {name:<12}{value}");
    }
    for ((number, place), count) in (1..).zip(rule_map.rules()).zip(matches.unwrap_or_default()) {
        let _ = writeln!(text, "    {count:>8}  rule {number} at {},{}", place.left(), place.top());
    }
    text
}
