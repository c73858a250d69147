//! `mapwright automap apply NAME.world`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;
use mapwright::automap::{self, RuleSet};
use mapwright::save::Batch;
use mapwright::source::{Diagnostic, Error, Files};
use mapwright::tmx::{Cache, Loader, Map, World};

use super::rebuild::{self, Rebuild};
use super::settings::Settings;
use super::summary::describe;
use crate::codes;
use crate::shell::{
    Disk, Failure, Outcome, Replace, count, is_stream, limits, note, progress, report,
};
use crate::tmx::batch::Results;

pub(super) fn is_world(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world"))
        && !path.is_dir()
}

struct WorldJob<'a> {
    disk: &'a Disk,
    world: &'a World,
    settings: &'a Settings,
    rebuild: &'a Rebuild,
    results: Results<'a>,
    tilesets: Cache,
    files: Batch<'a>,
    bar: ProgressBar,
    told: Mutex<HashSet<Diagnostic>>,
    /// A line for each map that changes.
    changed: Mutex<Vec<String>>,
}

/// Saves all maps of the world, or none.
pub(super) fn run(
    paths: &[PathBuf],
    settings: &Settings,
    rebuild: &Rebuild,
    results: Results,
) -> Outcome {
    let usage = |message: &str| Err(Failure::Usage(message.to_owned()));
    let [path] = paths else { return usage("name a world alone, with no other maps or worlds") };
    if settings.is_partial() {
        return usage("a world is automapped whole, so --region and --edited do not apply");
    }
    if matches!(results, Results::Output { path, .. } if is_stream(path) || path.is_file() || is_world(path))
    {
        return usage("with a world, -o must name a folder");
    }
    let disk = &Disk::default();
    let world = &Loader::new(disk).limits(limits::tmx()).world(path)?;
    let job = WorldJob {
        disk,
        world,
        settings,
        rebuild,
        results,
        tilesets: Cache::new(),
        files: disk.batch(),
        bar: progress(world.maps().len() as u64, "maps"),
        told: Mutex::default(),
        changed: Mutex::default(),
    };
    let rules = job.rules()?;
    job.report(rules.warnings());
    job.save_world_file()?;
    let options = rebuild.added_to(settings.options());
    rules.apply_to_world(world, &options, &|path| job.load(path), &|outcome| {
        job.deliver(&outcome)
    })?;

    let WorldJob { files, bar, changed, .. } = job;
    drop(bar);
    let is_check = matches!(results, Results::Checked);
    if !is_check {
        files.commit()?;
    }
    let mut changed = changed.into_inner().unwrap_or_else(PoisonError::into_inner);
    changed.sort();
    for line in &changed {
        note(line);
    }
    let verb = if is_check { "would change" } else { "changed" };
    let maps = count(world.maps().len(), "map");
    let dialect = format!("{} dialect, because {}", rules.dialect(), rules.dialect_reason());
    note(format_args!("{}: {maps}, {} {verb}; {dialect}", path.display(), changed.len()));
    if let Err(why) = rules.reach() {
        note(format_args!("all maps were held at once, since {why}"));
    }
    if is_check && !changed.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

impl WorldJob<'_> {
    fn load(&self, path: &Path) -> Result<Map, Error> {
        let loader = Loader::new(self.disk).limits(limits::tmx()).cache(self.tilesets.clone());
        self.settings.read(loader, path)
    }

    /// The one list that serves all maps.
    fn rules(&self) -> Outcome<RuleSet> {
        let Some(first) = self.world.maps().first() else {
            let empty = Diagnostic::error(codes::NO_MAPS, "the world has no maps");
            return Err(Error::from(empty.with_file(self.world.path())).into());
        };
        let manifest = self.settings.manifest(self.disk, &first.path)?;
        let mut folders = HashSet::from([first.path.parent()]);
        for other in self.world.maps().iter().filter(|map| folders.insert(map.path.parent())) {
            if let Ok(own) = self.settings.manifest(self.disk, &other.path)
                && self.disk.identity(&own) != self.disk.identity(&manifest)
            {
                let (first, second) = (manifest.display(), own.display());
                return Err(Failure::Usage(format!(
                    "the world's maps have different rules, {first} and {second}; choose with --rules"
                )));
            }
        }
        let options = self.settings.load_options(Some(&self.load(&first.path)?));
        Ok(RuleSet::load(self.disk, &manifest, &options)?)
    }

    /// Shows those of `diagnostics` that have not been shown yet.
    fn report(&self, diagnostics: &[Diagnostic]) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<_> = diagnostics.iter().filter(|&found| told.insert(found.clone())).collect();
        if !new.is_empty() {
            self.bar.suspend(|| report(new));
        }
    }

    /// In an output folder the maps keep their places, so the world's file serves there as it is.
    fn save_world_file(&self) -> Outcome {
        let Results::Output { path: folder, force, .. } = self.results else { return Ok(()) };
        if let Some(outside) =
            self.world.maps().iter().find(|map| self.name_of(&map.path).is_none())
        {
            let map = outside.path.display();
            return Err(Failure::Usage(format!(
                "{map} is outside the world's folder, so -o has no place for it; use --in-place"
            )));
        }
        let copy = folder.join(self.world.path().file_name().unwrap_or_default());
        if self.disk.identity(&copy) != self.disk.identity(self.world.path()) {
            self.disk.create_folder(folder)?;
            self.files.add(copy, &self.world.to_bytes(), Replace::when(force))?;
        }
        Ok(())
    }

    /// The path of a map from the world's folder, if it is in or below it.
    fn name_of<'p>(&self, map: &'p Path) -> Option<&'p Path> {
        let name = map
            .strip_prefix(self.world.path().parent()?)
            .ok()
            .or_else(|| self.is_here().then_some(map))?;
        name.components().all(|part| matches!(part, Component::Normal(_))).then_some(name)
    }

    /// Whether the world was named as `./NAME.world`, which the paths of its maps need not repeat.
    fn is_here(&self) -> bool {
        self.world.path().parent() == Some(Path::new("."))
    }

    fn deliver(&self, outcome: &automap::Outcome) -> Result<(), Error> {
        rebuild::check_names(outcome)?;
        let changes = outcome.changes();
        let source = changes.before().path();
        self.report(changes.before().warnings());
        self.report(outcome.warnings());
        if !changes.is_empty() {
            let line = format!(
                "{}: {}{}",
                source.display(),
                describe(changes),
                self.rebuild.summary(outcome)
            );
            self.changed.lock().unwrap_or_else(PoisonError::into_inner).push(line);
        }
        let destination = match self.results {
            Results::Checked | Results::Previewed => None,
            Results::InPlace => Some((source.to_owned(), Replace::Yes)),
            Results::Output { path, force, .. } => {
                self.name_of(source).map(|name| (path.join(name), Replace::when(force)))
            }
        };
        if let Some((path, replace)) = destination {
            let mut map = changes.after().clone();
            if path != source {
                self.disk.create_folder(path.parent().unwrap_or(&path))?;
                map.set_path_in(self.disk, &path);
            }
            self.disk.allow_replacing(source);
            self.files.add(&path, &map.to_bytes_within(&limits::tmx())?, replace)?;
        }
        self.bar.inc(1);
        Ok(())
    }
}
