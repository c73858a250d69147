//! `mapwright automap apply`.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

use mapwright::automap::{self, FoundMap, RuleCache, RuleMap, RuleSet};
use mapwright::source::{Diagnostic, Error};
use mapwright::tmx::Map;

use super::diff;
use super::rebuild::{self, Rebuild};
use super::settings::Settings;
use super::summary::describe;
use super::watch::{Inputs, watch};
use super::world;
use crate::codes;
use crate::shell::{Disk, Failure, Format, Outcome, count, is_stream, note, print};
use crate::tmx::batch::{Job, Maps, Plan, Results, Status};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("result"))]
#[command(group = clap::ArgGroup::new("purpose").required(true).multiple(true).args(["output", "in_place", "check", "diff", "diff_picture"]))]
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
    /// Say what changes, by layer and rule; alone, write nothing
    #[arg(long)]
    diff: bool,
    /// Draw the result of one map, with the changed cells marked
    #[arg(long, value_name = "OUT.png")]
    diff_picture: Option<PathBuf>,
    /// Run again whenever a map, a list, a rule map or a tileset is saved
    #[arg(long)]
    watch: bool,
    /// Print the milliseconds spent loading, automapping and saving
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    rebuild: Rebuild,
    #[command(flatten)]
    settings: Settings,
}

/// What all maps of the run share.
struct Automapper<'a> {
    arguments: &'a Arguments,
    cache: RuleCache<'a>,
    disk: &'a Disk,
    /// With `--watch`, where the files that the run depends on are noted.
    inputs: Option<&'a Inputs>,
    first_load: Once,
    is_many: bool,
}

impl Arguments {
    fn results(&self, force: bool) -> Results<'_> {
        match &self.output {
            Some(path) => Results::Output { path, force, extension: None },
            None if self.in_place => Results::InPlace,
            None if self.check => Results::Checked,
            None => Results::Previewed,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    if arguments.maps.paths.iter().any(|path| world::is_world(path)) {
        if arguments.watch
            || arguments.diff
            || arguments.diff_picture.is_some()
            || arguments.timings
        {
            let message = "--watch, --diff, --diff-picture and --timings do not work on a world";
            return Err(Failure::Usage(message.to_owned()));
        }
        let results = arguments.results(arguments.force);
        return world::run(&arguments.maps.paths, &arguments.settings, &arguments.rebuild, results);
    }
    if let Some(path) = &arguments.diff_picture {
        Format::of(path, &[Format::Png])?;
    }
    if arguments.diff && arguments.output.as_deref().is_some_and(is_stream) {
        return Err(Failure::Usage("--diff is printed, so -o must name a file".to_owned()));
    }
    if !arguments.watch {
        return run_once(arguments, arguments.force, None);
    }
    // After a run that succeeded, the files in the output folder are our own.
    let force = Cell::new(arguments.force);
    let run = |inputs: &Inputs| {
        run_once(arguments, force.get(), Some(inputs)).inspect(|()| force.set(true))
    };
    watch(&run, &|| {
        let disk = Disk::default();
        let plan = Plan::new(&disk, &arguments.maps, arguments.results(false));
        plan.iter().flat_map(|plan| plan.finder.maps()).map(|map| map.path().to_owned()).collect()
    })
}

fn run_once(arguments: &Arguments, force: bool, inputs: Option<&Inputs>) -> Outcome {
    let results = arguments.results(force);
    let disk = &Disk::default();
    let mut plan = Plan::new(disk, &arguments.maps, results)?;
    if plan.is_many && arguments.diff_picture.is_some() {
        return Err(Failure::Usage("--diff-picture draws one map".to_owned()));
    }
    let cache = arguments.settings.forgiving_cache(disk).tilesets(plan.tilesets.clone());
    if plan.is_many {
        tell_of_rule_maps(&plan.finder.leave_out_rule_maps(&cache), &arguments.maps.paths);
    }
    let automapper = Automapper {
        arguments,
        cache,
        disk,
        inputs,
        first_load: Once::new(),
        is_many: plan.is_many,
    };
    plan.run(&|job| {
        let status = automapper.run(job);
        if let (Err(error), Some(inputs)) = (&status, inputs) {
            inputs.add_causes(error);
        }
        status
    })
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
        if let Some(inputs) = self.inputs {
            inputs.add(rules.files_with(&map));
        }
        if let Some(error) = rules.forgiven_for(&map)
            && !settings.keep_going
        {
            let cure = "with --keep-going the other rules would run, as they do in the editor";
            job.report(error.diagnostics(), Some(cure));
            if let Some(inputs) = self.inputs {
                inputs.add_causes(&error);
            }
            return Ok(Status::Failed);
        }
        job.report(rules.warnings(), None);

        let loaded = Instant::now();
        let outcome = self.automap(&rules, &mut map)?;
        let mapped = Instant::now();

        job.report(map.warnings(), None);
        job.report(outcome.warnings(), None);
        let status = Status::changed_if(!outcome.changes().is_empty());
        let summary =
            summary(&outcome, &rules, self.arguments.output.is_none() && !self.arguments.in_place);
        let summary = summary + &self.arguments.rebuild.summary(&outcome);
        // The outcome keeps the map as it was, which would double the memory while saving.
        drop(outcome);
        job.save_map(map)?;
        job.summarize(format!("{}: {summary}", job.map.display()));
        if self.arguments.timings {
            job.summarize(timings([loaded - start, mapped - loaded, mapped.elapsed()]));
        }
        Ok(status)
    }

    fn automap(&self, rules: &RuleSet, map: &mut Map) -> Result<automap::Outcome, Error> {
        let options = self.arguments.rebuild.added_to(self.arguments.settings.options());
        let outcome = if self.arguments.diff {
            let diff = rules.diff(map, &options)?;
            let heading =
                if self.is_many { format!("{}:\n", map.path().display()) } else { String::new() };
            if let Err(Failure::Input(error)) = print(format!("{heading}{diff}")) {
                return Err(error);
            }
            *map = diff.outcome().changes().after().clone();
            diff.outcome().clone()
        } else {
            rules.apply(map, &options)?
        };
        rebuild::check_names(&outcome)?;
        if let Some(path) = &self.arguments.diff_picture {
            diff::save_picture(self.disk, outcome.changes(), path)?;
        }
        if let Some(inputs) = self.inputs {
            inputs.add_result(outcome.changes());
        }
        Ok(outcome)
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
