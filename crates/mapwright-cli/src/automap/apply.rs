//! `mapwright automap apply`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

use mapwright::automap::{self, FoundMap, RuleCache, RuleMap, RuleSet};
use mapwright::source::{Diagnostic, Error};
use mapwright::tmx::{Change, Changes};

use super::settings::Settings;
use crate::codes;
use crate::shell::{Disk, Outcome, count, note};
use crate::tmx::batch::{Job, Maps, Plan, Results, Status};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("result").required(true))]
pub(crate) struct Arguments {
    #[command(flatten)]
    maps: Maps,
    /// The file to write, - for standard output, or for several maps the folder
    #[arg(long, short, value_name = "OUT", group = "result")]
    output: Option<PathBuf>,
    /// Replace each map with its result
    #[arg(long, group = "result")]
    in_place: bool,
    /// Write nothing, and exit with 1 if a map would change
    #[arg(long, group = "result")]
    check: bool,
    /// Replace files in the output folder that have other content
    #[arg(long)]
    force: bool,
    /// Print the milliseconds spent loading, automapping and saving
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    settings: Settings,
}

/// What all maps of the run share.
struct Automapper<'a> {
    arguments: &'a Arguments,
    cache: RuleCache<'a>,
    first_load: Once,
    is_many: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let results = match &arguments.output {
        Some(path) => Results::Output { path, force: arguments.force, extension: None },
        None if arguments.check => Results::Checked,
        None => Results::InPlace,
    };
    let disk = &Disk::default();
    let mut plan = Plan::new(disk, &arguments.maps, results)?;
    let cache = arguments.settings.forgiving_cache(disk).tilesets(plan.tilesets.clone());
    if plan.is_many {
        tell_of_rule_maps(&plan.finder.leave_out_rule_maps(&cache), &arguments.maps.paths);
    }
    let automapper =
        Automapper { arguments, cache, first_load: Once::new(), is_many: plan.is_many };
    plan.run(&|job| automapper.run(job))
}

/// Names the listed rule maps that the user named, and counts those that were found in folders.
fn tell_of_rule_maps(rule_maps: &[FoundMap], named: &[PathBuf]) {
    let named: HashSet<&Path> = named.iter().map(PathBuf::as_path).collect();
    let mut in_folders = 0;
    for path in rule_maps.iter().map(FoundMap::path) {
        if named.contains(path) {
            note(format_args!("{}: skipped, since it is one of the rule maps", path.display()));
        } else {
            in_folders += 1;
        }
    }
    if in_folders > 0 {
        note(format_args!("left out {}", count(in_folders, "rule map")));
    }
}

impl Automapper<'_> {
    fn run(&self, job: &mut Job) -> Result<Status, Error> {
        let settings = &self.arguments.settings;
        let start = Instant::now();
        let mut map = settings.read(job.loader(), job.map)?;
        if self.is_many && RuleMap::is_rule_map(&map) {
            let message = "this map has the layers of a rule map, and is skipped";
            let warning = Diagnostic::warning(codes::SKIPPED_MAP, message).with_file(job.map);
            job.report(&[warning.with_help("to automap it all the same, name it alone")], None);
            return Ok(Status::Skipped);
        }
        // The first maps mostly share their rules, which every thread would otherwise load.
        self.first_load.call_once(|| drop(self.cache.rules_for(&map)));
        let rules = self.cache.rules_for(&map)?;
        if let Some(error) = rules.forgiven_for(&map)
            && !settings.keep_going
        {
            let cure = "with --keep-going the other rules would run, as they do in the editor";
            job.report(error.diagnostics(), Some(cure));
            return Ok(Status::Failed);
        }
        job.report(rules.warnings(), None);

        let loaded = Instant::now();
        let outcome = rules.apply(&mut map, &settings.options())?;
        let mapped = Instant::now();

        job.report(map.warnings(), None);
        job.report(outcome.warnings(), None);
        let status = Status::changed_if(!outcome.changes().is_empty());
        let summary = summary(&outcome, &rules, self.arguments.check);
        // The outcome keeps the map as it was, which would double the memory while saving.
        drop(outcome);
        job.save_map(map)?;
        job.summarize(format!("{}: {summary}", job.map.display()));
        if self.arguments.timings {
            job.summarize(timings([loaded - start, mapped - loaded, mapped.elapsed()]));
        }
        Ok(status)
    }
}

fn timings(times: [Duration; 3]) -> String {
    let [load, automap, save] = times.map(|time| time.as_secs_f64() * 1e3);
    format!("load_ms={load:.3} automap_ms={automap:.3} save_ms={save:.3}")
}

fn summary(outcome: &automap::Outcome, rules: &RuleSet, is_check: bool) -> String {
    let verdict = if is_check && !outcome.changes().is_empty() { "would change: " } else { "" };
    let matches = match outcome.match_count() {
        0 => "no rule matched (`mapwright automap explain MAP --at X,Y` says why)".to_owned(),
        1 => "1 match".to_owned(),
        number => format!("{number} matches"),
    };
    let changes = describe(outcome.changes());
    let dialect = format!("{} dialect, because {}", rules.dialect(), rules.dialect_reason());
    format!("{verdict}{matches}, {changes}; {dialect}")
}

fn describe(changes: &Changes) -> String {
    if changes.is_empty() {
        return "nothing changed".to_owned();
    }
    let objects = |kind| changes.objects().filter(|&(_, _, change)| change == kind).count();
    let layers = changes.layers().filter(|&(_, change)| change == Change::Added).count();
    let tilesets = changes.tilesets().filter(|&(_, change)| change == Change::Added).count();
    let mut parts = Vec::new();
    for (number, noun, verb) in [
        (changes.cell_count(), "cell", "changed"),
        (objects(Change::Added) as u64, "object", "added"),
        (objects(Change::Removed) as u64, "object", "removed"),
        (layers as u64, "layer", "added"),
        (tilesets as u64, "tileset", "added"),
    ] {
        if number > 0 {
            parts.push(format!("{} {verb}", count(number, noun)));
        }
    }
    if parts.is_empty() { "properties changed".to_owned() } else { parts.join(", ") }
}
