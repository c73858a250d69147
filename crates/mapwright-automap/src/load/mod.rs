//! From a manifest to a rule set.

pub(crate) mod memory;

use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Files};
use rustc_hash::FxHashMap;

use crate::codes;
use crate::dialect::Verdict;
use crate::dialect::conventions::ListSyntax;
use crate::dialect::signs::Signs;
use crate::load_options::LoadOptions;
use crate::loaded::LoadedRules;
use crate::manifest::list::{Entry, Listing};
use crate::rule_map::RuleMap;
use crate::tileset_pool::Environment;
use memory::{Compiled, Memory, RuleMapFiles};

pub(crate) fn load(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
    memory: &Memory,
) -> Result<Arc<LoadedRules>, Error> {
    let maps = RuleMapFiles { files, limits: &options.limits, memory };
    let told = options.dialect.map(Verdict::asked_for).or_else(|| Verdict::by_name(manifest));
    let project = match &options.project {
        Some(path) => Some(memory.projects.read(files, path)?),
        None if told.is_some_and(|told| !told.dialect.conventions().reads_project) => None,
        None => memory.projects.find(files, manifest)?,
    };
    let verdict = match told {
        Some(verdict) => verdict,
        None => signs(files, manifest, options, project.is_some(), &maps)?.verdict(),
    };

    let mut loaded = LoadedRules::new(verdict, options.clone(), files);
    loaded.manifest = Some(manifest.to_owned());
    loaded.lists.extend(project.as_ref().map(|project| project.path.clone()));
    loaded.environment.classes = project.map(|project| project.classes.clone()).unwrap_or_default();
    let syntax = loaded.environment.conventions().lists;
    let Listing { entries, warnings, mut errors, lists, .. } =
        Listing::read(files, manifest, syntax, &options.limits)?;
    loaded.lists.extend(lists);
    loaded.diagnostics = warnings;
    let mut forgiven = Vec::new();
    let mut known = FxHashMap::<&Path, RuleMap>::default();
    for entry in &entries {
        if !known.contains_key(&*entry.path) {
            let Compiled { rule_map, fault } = match compile(entry, &maps, &loaded.environment) {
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
    maps: &RuleMapFiles,
    environment: &Environment,
) -> Result<Compiled, Error> {
    maps.compile(&entry.path, environment).or_else(|error| {
        let is_absent = error.missing_files().contains(&entry.path);
        let error = entry.blame(error);
        if is_absent || !environment.conventions().survives_unreadable_rule_map {
            return Err(error);
        }
        let rule_map = RuleMap::broken(&entry.path, error.diagnostics().to_vec());
        Ok(Compiled { rule_map, fault: Some(error) })
    })
}

fn signs(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
    has_project: bool,
    maps: &RuleMapFiles,
) -> Result<Signs, Error> {
    let listing = Listing::read(files, manifest, ListSyntax::SURVEY, &options.limits)?;
    let mut signs = options.target_signs.or(Signs::of_manifest(has_project, listing.has_filters));
    for entry in &listing.entries {
        if !signs.is_settled()
            && let Some(own) = maps.signs(&entry.path)
        {
            signs = signs.or(own);
        }
    }
    Ok(signs)
}
