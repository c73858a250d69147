//! From a manifest to a rule set.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Loader, Map};
use rustc_hash::FxHashMap;

use crate::dialect::Signs;
use crate::manifest::{Entry, Listing, Project, TILEZED_NAME};
use crate::rule_set::Shared;
use crate::{Dialect, RuleMap, RuleSet};

/// Bounds on what a rule set may ask for. Passing one is an error with the code `limit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) entries: usize,
    pub(crate) depth: usize,
    pub(crate) rule_cells: u64,
    pub(crate) empty_positions: u64,
    pub(crate) objects: usize,
    maps: mapwright_tmx::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        let maps = mapwright_tmx::Limits::default().max_cells(1 << 26);
        Self {
            entries: 10_000,
            depth: 64,
            rule_cells: 1 << 20,
            empty_positions: 1 << 26,
            objects: 2_000_000,
            maps,
        }
    }
}

impl Limits {
    /// The files that a manifest and its nested lists name, counting repeats. 10,000 by default.
    #[must_use]
    pub fn max_entries(mut self, entries: usize) -> Self {
        self.entries = entries;
        self
    }

    /// How deeply lists nest. 64 by default.
    #[must_use]
    pub fn max_list_depth(mut self, depth: usize) -> Self {
        self.depth = depth;
        self
    }

    /// The cells that the rules of one rule map cover. 2²⁰ by default.
    #[must_use]
    pub fn max_rule_cells(mut self, cells: u64) -> Self {
        self.rule_cells = cells;
        self
    }

    /// The positions beyond a map's own cells at which one rule may be tried. 2²⁶ by default.
    ///
    /// Empty space is skipped at no cost, except by a rule that matches there. This limit stops
    /// such a rule from filling the gap between far-apart chunks of an infinite map. Give the rule
    /// a tile to match, or run it on a [region](crate::Options::region).
    #[must_use]
    pub fn max_empty_positions(mut self, positions: u64) -> Self {
        self.empty_positions = positions;
        self
    }

    /// The objects that one run may place. Two million by default.
    #[must_use]
    pub fn max_objects(mut self, objects: usize) -> Self {
        self.objects = objects;
        self
    }

    /// The limits for reading each rule map. By default those of any map, but with 2²⁶ cells.
    #[must_use]
    pub fn rule_maps(mut self, limits: mapwright_tmx::Limits) -> Self {
        self.maps = limits;
        self
    }
}

/// How a rule set is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    dialect: Option<Dialect>,
    target_signs: Signs,
    keep_going: bool,
    project: Option<PathBuf>,
    pub(crate) limits: Limits,
}

impl LoadOptions {
    /// Reads the rules in this dialect. By default it is told from the files.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = Some(dialect);
        self
    }

    /// Lets a map that the rules are meant for help to tell the dialect. The rule set is not tied
    /// to that map.
    #[must_use]
    pub fn meant_for(mut self, map: &Map) -> Self {
        self.target_signs = Signs::of_map(map);
        self
    }

    /// Carries on as the editors do: a broken rule map is left out, and the tiles of a missing
    /// image count as blank. The errors become [warnings](RuleSet::warnings). A listed file that
    /// is missing remains an error.
    #[must_use]
    pub fn keep_going(mut self, keep_going: bool) -> Self {
        self.keep_going = keep_going;
        self
    }

    /// The `.tiled-project` file whose classes can give tiles a `MatchType`. By default, the
    /// nearest in or above the manifest's folder.
    #[must_use]
    pub fn project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Changes the limits, for loading and for every run.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}

/// Reads each rule map once, however often it is listed.
struct Maps<'a> {
    loader: Loader<'a>,
    read: FxHashMap<PathBuf, Result<Map, Error>>,
}

impl Maps<'_> {
    fn get(&mut self, path: &Path) -> Result<Map, Error> {
        self.read.entry(path.to_owned()).or_insert_with(|| self.loader.map(path)).clone()
    }
}

pub(crate) fn load(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
) -> Result<RuleSet, Error> {
    let loader = Loader::new(files).limits(options.limits.maps.clone()).allow_missing(true);
    let mut maps = Maps { loader, read: FxHashMap::default() };
    let by_name = manifest.file_name().is_some_and(|name| name.eq_ignore_ascii_case(TILEZED_NAME));
    let settled = match options.dialect {
        Some(dialect) => Some((dialect, "it was asked for")),
        None => {
            by_name.then_some((Dialect::TileZed, "the manifest is named automapping-rules.txt"))
        }
    };
    let project = match &options.project {
        Some(path) => Some(Project::read(files, path)?),
        None if matches!(settled, Some((Dialect::TileZed, _))) => None,
        None => Project::find(files, manifest)?,
    };
    let (dialect, reason) = match settled {
        Some(settled) => settled,
        None => signs(files, manifest, options, project.is_some(), &mut maps)?.verdict(),
    };

    let Listing { entries, mut warnings, mut errors, .. } =
        Listing::read(files, manifest, dialect, &options.limits)?;
    let mut shared = Shared::new(dialect, reason, options.clone());
    shared.manifest = Some(manifest.to_owned());
    shared.classes = project.map(|project| project.classes).unwrap_or_default();
    let mut compiled = FxHashMap::<&Path, RuleMap>::default();
    for entry in &entries {
        if !compiled.contains_key(&*entry.path) {
            let (rule_map, fault) = match maps.get(&entry.path) {
                Ok(map) => read_rule_map(map, &shared, files, options),
                // Tiled carries on after a rule map that it cannot parse, and TileZed does not.
                Err(error)
                    if dialect == Dialect::Tiled
                        && !error.missing_files().contains(&entry.path) =>
                {
                    let error = entry.blame(error);
                    (RuleMap::broken(&entry.path, error.diagnostics().to_vec()), Some(error))
                }
                Err(error) => {
                    errors.push(entry.blame(error));
                    continue;
                }
            };
            if options.keep_going {
                shared.forgiven =
                    shared.forgiven.take().into_iter().chain(fault).reduce(Error::merge);
            } else {
                errors.extend(fault);
            }
            warnings.extend_from_slice(rule_map.diagnostics());
            compiled.insert(&entry.path, rule_map);
        }
        shared.rule_maps.push(listed(&compiled[&*entry.path], entry));
    }
    if let Some(error) = errors.into_iter().reduce(Error::merge) {
        return Err(error);
    }
    if entries.is_empty() {
        warnings.push(
            Diagnostic::warning("no-rules", "the manifest lists no rule maps").with_file(manifest),
        );
    }
    shared.diagnostics = warnings;
    Ok(shared.finish())
}

fn listed(rule_map: &RuleMap, entry: &Entry) -> RuleMap {
    RuleMap { filter: entry.filter.clone().map(Arc::new), ..rule_map.clone() }
}

/// The rule map, and its diagnostics as an error if any is one.
fn read_rule_map(
    map: Map,
    shared: &Shared,
    files: &dyn Files,
    options: &LoadOptions,
) -> (RuleMap, Option<Error>) {
    // Reading it again without forgiveness names the files that are missing.
    let incomplete = map.warnings().iter().any(|warning| warning.code() == "missing-file");
    let missing =
        incomplete.then(|| Map::load(files, map.path(), &options.limits.maps).err()).flatten();
    let mut rule_map = RuleMap::compile(map, shared);
    let faults = Error::check(rule_map.diagnostics.clone()).err();
    rule_map.diagnostics.splice(0..0, missing.iter().flat_map(Error::diagnostics).cloned());
    (rule_map, missing.into_iter().chain(faults).reduce(Error::merge))
}

fn signs(
    files: &dyn Files,
    manifest: &Path,
    options: &LoadOptions,
    has_project: bool,
    maps: &mut Maps,
) -> Result<Signs, Error> {
    // TileZed's reading visits each file once, which is all that this needs.
    let listing = Listing::read(files, manifest, Dialect::TileZed, &options.limits)?;
    let project = has_project.then_some("there is a .tiled-project file");
    let tiled = project.or(listing.has_filters.then_some("the manifest has [filter] lines"));
    let mut signs = options.target_signs.or(Signs { tiled, tilezed: None });
    for entry in &listing.entries {
        if signs.tiled.is_none()
            && let Ok(map) = maps.get(&entry.path)
        {
            signs = signs.or(Signs::of_rule_map(&map));
        }
    }
    Ok(signs)
}
