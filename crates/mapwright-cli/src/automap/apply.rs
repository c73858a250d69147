//! `mapwright automap apply`.

use std::path::PathBuf;
use std::sync::Once;
use std::time::{Duration, Instant};

use mapwright::automap::{self, RuleCache, RuleMap, RuleSet};
use mapwright::source::Error;
use mapwright::tmx::{Change, Changes};

use super::settings::Settings;
use crate::shell::{Disk, Outcome, count};
use crate::tmx::batch::{Job, Plan, Results, Status};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("result").required(true))]
pub(crate) struct Arguments {
    /// TMX maps, or folders of them; rule maps among them are left alone
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// The file to write, or for several maps the folder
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
    let cache = arguments.settings.forgiving_cache(disk);
    let mut plan = Plan::new(disk, &arguments.maps, results)?;
    if plan.is_many {
        plan.finder.leave_out_rule_maps(&cache);
    }
    let automapper =
        Automapper { arguments, cache, first_load: Once::new(), is_many: plan.is_many };
    plan.run(&|job| automapper.run(job))
}

impl Automapper<'_> {
    fn run(&self, job: &mut Job) -> Result<Status, Error> {
        let settings = &self.arguments.settings;
        let start = Instant::now();
        let mut map = job.loader().allow_missing(settings.keep_going).map(job.map)?;
        if self.is_many && RuleMap::is_rule_map(&map) {
            return Ok(Status::Skipped);
        }
        // The first maps mostly share their rules, which every thread would otherwise load.
        self.first_load.call_once(|| drop(self.cache.rules_for(&map)));
        let rules = self.cache.rules_for(&map)?;
        if let Some(error) = rules.forgiven()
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
