//! From a manifest to a rule set.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::check;
use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Loader, Map};
use rustc_hash::FxHashMap;

use crate::codes;
use crate::dialect::Verdict;
use crate::dialect::conventions::ListSyntax;
use crate::dialect::signs::Signs;
use crate::load_options::LoadOptions;
use crate::loaded::LoadedRules;
use crate::manifest::list::{Entry, Listing};
use crate::manifest::project::Project;
use crate::rule_map::RuleMap;
use crate::tileset_pool::Environment;

/// A rule map as it was read.
#[derive(Clone)]
struct MapFile {
    map: Map,
    /// Names the tilesets and templates that it had to be read without.
    missing: Option<Error>,
}

/// Reads each rule map once, however often it is listed.
struct MapFiles<'a> {
    strict: Loader<'a>,
    lenient: Loader<'a>,
    read: FxHashMap<PathBuf, Result<MapFile, Error>>,
}

impl<'a> MapFiles<'a> {
    fn new(files: &'a dyn Files, options: &LoadOptions) -> Self {
        let loader = || Loader::new(files).limits(options.limits.maps.clone());
        Self { strict: loader(), lenient: loader().allow_missing(true), read: FxHashMap::default() }
    }

    fn get(&mut self, path: &Path) -> Result<MapFile, Error> {
        let file =
            self.read.entry(path.to_owned()).or_insert_with(|| match self.strict.map(path) {
                Ok(map) => Ok(MapFile { map, missing: None }),
                // The editors use a rule map without the files that it lacks.
                Err(error) if error.code() == codes::MISSING_FILE => {
                    Ok(MapFile { map: self.lenient.map(path)?, missing: Some(error) })
                }
                Err(error) => Err(error),
            });
        file.clone()
    }
}

/// A rule map, and what is wrong with it although the other rule maps could run.
struct Compiled {
    rule_map: RuleMap,
    fault: Option<Error>,
}

pub(crate) fn load(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
) -> Result<Arc<LoadedRules>, Error> {
    let mut maps = MapFiles::new(files, options);
    let told = options.dialect.map(Verdict::asked_for).or_else(|| Verdict::by_name(manifest));
    let project = match &options.project {
        Some(path) => Some(Project::read(files, path)?),
        None if told.is_some_and(|told| !told.dialect.conventions().reads_project) => None,
        None => Project::find(files, manifest)?,
    };
    let verdict = match told {
        Some(verdict) => verdict,
        None => signs(files, manifest, options, project.is_some(), &mut maps)?.verdict(),
    };

    let mut loaded = LoadedRules::new(verdict, options.clone(), files);
    loaded.manifest = Some(manifest.to_owned());
    loaded.environment.classes = project.map(|project| project.classes).unwrap_or_default();
    let syntax = loaded.environment.conventions().lists;
    let Listing { entries, warnings, mut errors, .. } =
        Listing::read(files, manifest, syntax, &options.limits)?;
    loaded.diagnostics = warnings;
    let mut forgiven = Vec::new();
    let mut known = FxHashMap::<&Path, RuleMap>::default();
    for entry in &entries {
        if !known.contains_key(&*entry.path) {
            let Compiled { rule_map, fault } = match compile(entry, &mut maps, &loaded.environment)
            {
                Ok(compiled) => compiled,
                Err(error) => {
                    errors.push(error);
                    continue;
                }
            };
            if options.keep_going {
                forgiven.extend(fault);
            } else {
                errors.extend(fault);
            }
            loaded.diagnostics.extend_from_slice(rule_map.diagnostics());
            known.insert(&entry.path, rule_map);
        }
        let filter = entry.filter.clone().map(Arc::new);
        loaded.rule_maps.push(RuleMap { filter, ..known[&*entry.path].clone() });
    }
    if let Some(error) = errors.into_iter().reduce(Error::merge) {
        return Err(error);
    }
    if entries.is_empty() {
        let warning = Diagnostic::warning(codes::NO_RULES, "the manifest lists no rule maps");
        loaded.diagnostics.push(warning.with_file(manifest));
    }
    loaded.forgiven = forgiven.into_iter().reduce(Error::merge);
    Ok(loaded.finish())
}

/// Fails if the editor would run no rule map at all.
fn compile(
    entry: &Entry,
    maps: &mut MapFiles,
    environment: &Environment,
) -> Result<Compiled, Error> {
    let MapFile { map, missing } = match maps.get(&entry.path) {
        Ok(file) => file,
        Err(error) => {
            let is_absent = error.missing_files().contains(&entry.path);
            let error = entry.blame(error);
            if is_absent || !environment.conventions().survives_unreadable_rule_map {
                return Err(error);
            }
            let rule_map = RuleMap::broken(&entry.path, error.diagnostics().to_vec());
            return Ok(Compiled { rule_map, fault: Some(error) });
        }
    };
    let mut rule_map = RuleMap::compile(map, environment);
    let invalid = check(rule_map.diagnostics.clone()).err();
    rule_map.diagnostics.splice(0..0, missing.iter().flat_map(Error::diagnostics).cloned());
    Ok(Compiled { rule_map, fault: missing.into_iter().chain(invalid).reduce(Error::merge) })
}

fn signs(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
    has_project: bool,
    maps: &mut MapFiles,
) -> Result<Signs, Error> {
    let listing = Listing::read(files, manifest, ListSyntax::SURVEY, &options.limits)?;
    let mut signs = options.target_signs.or(Signs::of_manifest(has_project, listing.has_filters));
    for entry in &listing.entries {
        if !signs.is_settled()
            && let Ok(file) = maps.get(&entry.path)
        {
            signs = signs.or(Signs::of_rule_map(&file.map));
        }
    }
    Ok(signs)
}
