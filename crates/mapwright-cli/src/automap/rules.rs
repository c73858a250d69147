//! `mapwright automap rules`.

use std::fmt::Write;
use std::path::PathBuf;

use mapwright::automap::{RuleMap, RuleSet, Unbounded};
use mapwright::source::Diagnostic;
use serde_json::{Value, json};

use super::settings::Settings;
use super::{diagnostics_json, rect_json};
use crate::shell::{Disk, Failure, Outcome, count, print, print_line, report};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A map, a rule map, or a list of rule maps
    #[arg(value_name = "MAP-OR-LIST")]
    path: PathBuf,
    /// List the painted cells that no rule matches, and the rules that are of no use
    #[arg(long)]
    coverage: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

/// A rule map, and how often each of its rules matched, if it ran.
struct Listed<'a> {
    rule_map: &'a RuleMap,
    matches: Option<Vec<u64>>,
}

/// Lists what it can, and fails afterwards if a rule map is broken.
pub(super) fn run(Arguments { path, coverage, json, settings }: &Arguments) -> Outcome {
    let disk = Disk::default();
    let is_list = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let map = if is_list {
        None
    } else {
        Some(settings.open(&disk, path)?).filter(|map| !RuleMap::is_rule_map(map))
    };
    if *coverage && map.is_none() {
        return Err(Failure::Usage("--coverage needs a map, and not rules alone".to_owned()));
    }
    let manifest = if map.is_some() { settings.manifest(&disk, path)? } else { path.clone() };
    let options = settings.load_options(map.as_ref()).keep_going(true);
    let rules = RuleSet::load(&disk, &manifest, &options)?;
    let coverage = match &map {
        Some(map) if *coverage => Some(rules.coverage(map, &settings.options())?),
        _ => None,
    };
    let outcome = map.map(|mut map| rules.apply(&mut map, &settings.options())).transpose()?;

    let mut listed: Vec<_> =
        rules.rule_maps().iter().map(|rule_map| Listed { rule_map, matches: None }).collect();
    let mut diagnostics = rules.diagnostics().to_vec();
    if let Some(outcome) = &outcome {
        for (rule, count) in outcome.matches() {
            listed[rule.rule_map()].matches.get_or_insert_default().push(count);
        }
        diagnostics.extend_from_slice(outcome.warnings());
    }
    if *json {
        let mut document = json!({
            "manifest": rules.manifest().map(|path| path.to_string_lossy()),
            "dialect": rules.dialect().to_string().to_lowercase(),
            "dialect_reason": rules.dialect_reason(),
            "reach": rules.reach().ok(),
            "unbounded": rules.reach().err().map(|why| unbounded_json(&why)),
            "rule_maps": listed.iter().map(rule_map_json).collect::<Value>(),
            "diagnostics": diagnostics_json(&diagnostics),
        });
        if let Some(coverage) = &coverage {
            document["coverage"] = super::coverage::to_json(coverage, &rules);
        }
        print_line(format_args!("{document:#}"))?;
    } else {
        let dialect = format!("{} dialect, because {}", rules.dialect(), rules.dialect_reason());
        let mut text = format!("{}: {dialect}\n", manifest.display());
        text += &match rules.reach() {
            Ok(cells) => format!("reach: {}\n", count(u64::from(cells), "cell")),
            Err(why) => format!("reach: no bound, since {why}\n"),
        };
        match &coverage {
            Some(coverage) => text += &format!("\n{coverage:.20}"),
            None => {
                text.extend(listed.iter().map(|listed| rule_map_text(listed, outcome.is_some())))
            }
        }
        print(text)?;
        report(&diagnostics);
    }
    if rules.forgiven().is_none() || settings.keep_going { Ok(()) } else { Err(Failure::Reported) }
}

fn unbounded_json(why: &Unbounded) -> Value {
    let rule = why.rule();
    json!({ "rule_map": rule.path().to_string_lossy(), "number": rule.index() + 1, "message": why.to_string() })
}

fn rule_map_json(Listed { rule_map, matches }: &Listed) -> Value {
    let rules = rule_map.rules().enumerate().map(|(index, place)| {
        let matches = matches.as_ref().and_then(|matches| matches.get(index));
        let images: Vec<_> = rule_map.images(index).iter().map(ToString::to_string).collect();
json!({ "number": index + 1, "place": rect_json(place), "matches": matches, "images": images })
    });
    let properties =
        rule_map.properties().map(|property| (property.name, property.value.to_string()));
    json!({
        "path": rule_map.path().to_string_lossy(),
        "filter": rule_map.filter(),
        "input_layers": rule_map.input_layers().collect::<Value>(),
        "output_layers": rule_map.output_layers().collect::<Value>(),
        "radius": rule_map.radius(),
        "properties": properties.collect::<Value>(),
        "rules": rules.collect::<Value>(),
    })
}

fn rule_map_text(Listed { rule_map, matches }: &Listed, has_map: bool) -> String {
    let remark = if rule_map.diagnostics().iter().any(Diagnostic::is_error) {
        ", has errors"
    } else if has_map && matches.is_none() && rule_map.rules().len() > 0 {
        ", not run on this map"
    } else {
        ""
    };
    let rules = count(rule_map.rules().len(), "rule");
    let mut text = format!("\n{}: {rules}{remark}\n", rule_map.path().display());

    let properties =
        rule_map.properties().map(|property| format!("{} = {}", property.name, property.value));
    let total = matches.as_ref().map(|matches| matches.iter().sum::<u64>().to_string());
    for (name, value) in [
        ("filter", rule_map.filter().map(|filter| format!("[{filter}]")).unwrap_or_default()),
        ("reads", rule_map.input_layers().collect::<Vec<_>>().join(", ")),
        ("writes", rule_map.output_layers().collect::<Vec<_>>().join(", ")),
        ("radius", rule_map.radius().to_string()),
        ("properties", properties.collect::<Vec<_>>().join(", ")),
        ("matches", total.unwrap_or_default()),
    ] {
        if !value.is_empty() {
            let _ = writeln!(text, "  {name:<12}{value}");
        }
    }
    for ((number, place), count) in (1..).zip(rule_map.rules()).zip(matches.iter().flatten()) {
        let images = match rule_map.images(number - 1).len() {
            0 | 1 => String::new(),
            images => format!(", in {images} images"),
        };
        let _ = writeln!(
            text,
            "    {count:>8}  rule {number} at {},{}{images}",
            place.left(),
            place.top()
        );
    }
    text
}
