//! `mapwright automap apply`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use indicatif::ProgressBar;
use mapwright::automap::{self, LoadOptions, RuleMap, RuleSet};
use mapwright::source::{Diagnostic, Error};
use mapwright::tmx::{Change, Map};

use super::settings::Settings;
use super::targets::{self, Target};
use crate::shell::{Disk, Failure, Outcome, Replace, count, note, progress, report};
use crate::tmx::bytes_for;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Changed,
    Unchanged,
    IsRuleMap,
    Failed,
}

type Loaded = Arc<OnceLock<Result<RuleSet, Error>>>;

struct Batch<'a> {
    arguments: &'a Arguments,
    /// There may be several maps.
    is_many: bool,
    output_folder: Option<&'a Path>,
    /// Reads the rules, which all maps share.
    rules_disk: Disk,
    loaded: Mutex<Vec<((PathBuf, LoadOptions), Loaded)>>,
    bar: ProgressBar,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let is_many = arguments.maps.len() > 1 || arguments.maps.iter().any(|path| path.is_dir());
    let names_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let output_folder = arguments.output.as_deref().filter(|path| is_many || names_folder(path));
    if output_folder.is_some_and(|path| {
        !names_folder(path) && (path.exists() || path.extension().is_some_and(|end| end == "tmx"))
    }) {
        return Err(Failure::Usage("with several maps, -o must name a folder".to_owned()));
    }
    let rules_disk = Disk::default();
    let mut targets = targets::gather(&rules_disk, &arguments.maps, output_folder)?;
    if is_many {
        targets::drop_rule_maps(&rules_disk, &arguments.settings, &mut targets);
    }
    output_folder.map_or(Ok(()), |folder| targets::check_outputs(&targets, folder))?;
    let bar = progress(targets.len() as u64, "maps");
    let statuses =
        Batch { arguments, is_many, output_folder, rules_disk, loaded: Mutex::default(), bar }
            .run_all(&targets);

    let having = |status| {
        targets
            .iter()
            .zip(&statuses)
            .filter(move |(_, has)| **has == status)
            .map(|(target, _)| &target.map)
    };
    let [changed, unchanged, failed] =
        [Status::Changed, Status::Unchanged, Status::Failed].map(|status| having(status).count());
    if changed + unchanged + failed == 0 {
        return Err(Error::new(
            "no-maps",
            "there is no map to work on: only rule maps, or no TMX file at all",
        )
        .into());
    } else if is_many {
        let verb = if arguments.check { "would change" } else { "changed" };
        note(format_args!(
            "{}: {changed} {verb}, {unchanged} unchanged, {failed} failed",
            count(changed + unchanged + failed, "map")
        ));
        having(Status::Failed).for_each(|map| note(format_args!("failed: {}", map.display())));
    }
    if failed > 0 || (arguments.check && changed > 0) { Err(Failure::Reported) } else { Ok(()) }
}

impl Batch<'_> {
    /// Maps get threads of their own, outside the pool that each of them spreads its work over.
    /// A thread that waits for rules to load then never holds up that loading.
    fn run_all(self, targets: &[Target]) -> Vec<Status> {
        let (next, statuses) =
            (AtomicUsize::new(0), Mutex::new(vec![Status::Failed; targets.len()]));
        let work = || {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for (index, target) in indexes.map_while(|index| Some((index, targets.get(index)?))) {
                let status = self.run_one(target).unwrap_or_else(|error| {
                    error
                        .into_iter()
                        .for_each(|error| self.bar.suspend(|| report(error.diagnostics())));
                    Status::Failed
                });
                statuses.lock().unwrap_or_else(PoisonError::into_inner)[index] = status;
                self.bar.inc(1);
            }
        };
        std::thread::scope(|scope| {
            (1..rayon::current_num_threads().min(targets.len()))
                .for_each(|_| drop(scope.spawn(work)));
            work();
        });
        statuses.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Loads each rule set once, and tells what is wrong with it once.
    fn rules(&self, map: &Map) -> Result<RuleSet, Option<Error>> {
        let settings = &self.arguments.settings;
        let key =
            (settings.manifest(&self.rules_disk, map.path())?, settings.load_options(Some(map)));
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let known = loaded.iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone());
        let cell =
            known.unwrap_or_else(|| loaded.push_mut((key.clone(), Loaded::default())).1.clone());
        drop(loaded);
        let rules = cell.get_or_init(|| {
            let rules = RuleSet::load(&self.rules_disk, &key.0, &key.1);
            let forgiving =
                || RuleSet::load(&self.rules_disk, &key.0, &key.1.clone().keep_going(true));
            let is_forgivable = rules.is_err() && !settings.keep_going && forgiving().is_ok();
            self.bar.suspend(|| {
                report(rules.as_ref().map_or_else(Error::diagnostics, RuleSet::warnings));
                if is_forgivable {
                    note("with --keep-going the other rules would run, as they do in the editor");
                }
            });
            rules
        });
        rules.clone().map_err(|_| None)
    }

    /// The error is `None` if it has been told already.
    fn run_one(&self, target: &Target) -> Result<Status, Option<Error>> {
        let (arguments, disk, start) = (self.arguments, Disk::default(), Instant::now());
        let mut map = arguments.settings.open(&disk, &target.map)?;
        if self.is_many && RuleMap::is_rule_map(&map) {
            return Ok(Status::IsRuleMap);
        }
        let rules = self.rules(&map)?;
        let is_own_rule = |one: &RuleMap| {
            one.path().file_name() == map.path().file_name()
                && targets::identity(one.path()) == targets::identity(map.path())
        };
        if rules.rule_maps().iter().any(is_own_rule) {
            let problem = Diagnostic::error("rule-map-as-target", "this is one of the rule maps")
                .with_file(map.path());
            return Err(Some(
                problem.with_help("name the map that the rules should change").into(),
            ));
        }
        let loaded = Instant::now();
        let outcome = rules.apply(&mut map, &arguments.settings.options())?;
        let mapped = Instant::now();

        let status = if outcome.changes().is_empty() { Status::Unchanged } else { Status::Changed };
        let (summary, warnings) = (
            summary(&outcome, &rules, arguments.check),
            [map.warnings(), outcome.warnings()].concat(),
        );
        // The outcome keeps the map as it was.
        drop(outcome);
        let written = self.save(&disk, map, target);
        self.bar.suspend(|| {
            report(&warnings);
            if written.is_ok() {
                note(format_args!("{}: {summary}", target.map.display()));
            }
            if written.is_ok() && arguments.timings {
                let [load, automap, save] = [loaded - start, mapped - loaded, mapped.elapsed()]
                    .map(|time| time.as_secs_f64() * 1e3);
                note(format_args!("load_ms={load:.3} automap_ms={automap:.3} save_ms={save:.3}"));
            }
        });
        Ok(written.map(|()| status)?)
    }

    fn save(&self, disk: &Disk, map: Map, target: &Target) -> Result<(), Error> {
        let arguments = self.arguments;
        let path = match (self.output_folder, &arguments.output) {
            _ if arguments.check => return Ok(()),
            (Some(folder), _) => folder.join(&target.name),
            (None, output) => output.as_ref().unwrap_or(&target.map).clone(),
        };
        let bytes = bytes_for(map, &path)?;
        self.rules_disk.check_inputs()?;
        self.output_folder
            .and(path.parent())
            .map_or(Ok(()), |folder| disk.create_folder(folder))?;
        disk.save(&path, &bytes, Replace::when(self.output_folder.is_none() || arguments.force))
            .map(drop)
    }
}

fn summary(outcome: &automap::Outcome, rules: &RuleSet, is_check: bool) -> String {
    let changes = outcome.changes();
    let objects =
        |wanted| changes.objects().filter(|&(_, _, change)| change == wanted).count() as u64;
    let amounts = [
        (changes.cell_count(), "cell", "changed"),
        (objects(Change::Added), "object", "added"),
        (objects(Change::Removed), "object", "removed"),
        (
            changes.layers().filter(|layer| layer.1 == Change::Added).count() as u64,
            "layer",
            "added",
        ),
        (
            changes.tilesets().filter(|tileset| tileset.1 == Change::Added).count() as u64,
            "tileset",
            "added",
        ),
    ];
    let parts = amounts
        .iter()
        .filter(|amount| amount.0 > 0)
        .map(|(number, noun, verb)| format!("{} {verb}", count(*number, noun)));
    let what = match parts.collect::<Vec<_>>().join(", ") {
        _ if changes.is_empty() => "nothing changed".to_owned(),
        parts if parts.is_empty() => "properties changed".to_owned(),
        parts => parts,
    };
    let matches = match outcome.match_count() {
        0 => "no rule matched (`mapwright automap explain MAP --at X,Y` says why)".to_owned(),
        1 => "1 match".to_owned(),
        number => format!("{number} matches"),
    };
    let verdict = if is_check && !changes.is_empty() { "would change: " } else { "" };
    format!(
        "{verdict}{matches}, {what}; {} dialect, because {}",
        rules.dialect(),
        rules.dialect_reason()
    )
}
