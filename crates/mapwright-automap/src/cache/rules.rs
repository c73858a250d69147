//! The rules of many maps, each list loaded once.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::Map;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::codes;
use crate::load_options::LoadOptions;
use crate::rule_set::RuleSet;

/// Finds and loads the rules for any number of maps. Each folder is searched once, and each list is
/// loaded once.
///
/// ```
/// use mapwright_automap::{DiskFiles, LoadOptions, MapFinder, Options, RuleCache, tmx::Map};
///
/// let cache = RuleCache::new(&DiskFiles, LoadOptions::default());
/// let mut finder = MapFinder::new(&DiskFiles);
/// finder.add_folder("samples/island");
/// finder.leave_out_rule_maps(&cache);
/// for found in finder.maps() {
///     let mut map = Map::open(found.path())?;
///     cache.rules_for(&map)?.apply(&mut map, &Options::default())?;
/// }
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
///
/// Threads can share it. None waits for another, which inside a thread pool could deadlock, so two
/// that ask for a new list at the same moment may both load it.
///
/// It remembers failures too, and does not notice when a file changes: take a new one for each batch.
pub struct RuleCache<'a> {
    files: &'a (dyn Files + Sync),
    options: LoadOptions,
    /// The manifest of every map, if the caller has named one.
    manifest: Option<PathBuf>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// By the folder of the maps.
    manifests: FxHashMap<PathBuf, Result<PathBuf, Error>>,
    /// By manifest. There can be a few, since each map has a say in the dialect.
    loads: FxHashMap<PathBuf, Vec<Arc<Load>>>,
}

struct Load {
    options: LoadOptions,
    rules: Result<RuleSet, Error>,
    /// The identities of the rule maps.
    rule_maps: FxHashSet<PathBuf>,
}

impl<'a> RuleCache<'a> {
    /// An empty cache that reads from `files`.
    pub fn new(files: &'a (dyn Files + Sync), options: LoadOptions) -> Self {
        Self { files, options, manifest: None, known: Mutex::default() }
    }

    /// Uses this manifest, or single rule map, for every map. By default each map has the one that
    /// the editors would [find](RuleSet::find).
    #[must_use]
    pub fn manifest(mut self, path: impl Into<PathBuf>) -> Self {
        self.manifest = Some(path.into());
        self
    }

    /// The rules for `map`.
    ///
    /// # Errors
    ///
    /// Those of [`RuleSet::find`] and [`RuleSet::load`], or `rule-map-as-target` if `map` is one of
    /// its own rule maps.
    pub fn rules_for(&self, map: &Map) -> Result<RuleSet, Error> {
        let manifest = self.manifest_for(map.path())?;
        let load = self.load(manifest, self.options.clone().meant_for(map));
        if load.rule_maps.contains(&self.files.identity(map.path())) {
            let problem =
                Diagnostic::error(codes::RULE_MAP_AS_TARGET, "this is one of the rule maps")
                    .with_file(map.path())
                    .with_help("name the map that the rules should change");
            return Err(problem.into());
        }
        load.rules.clone()
    }

    /// The identities of the rule maps that the manifest of any of these maps lists. A manifest with
    /// a fault gives what it can: loading it will report the fault.
    pub(super) fn rule_maps_for(&self, maps: &[&Path]) -> FxHashSet<PathBuf> {
        let manifests: FxHashSet<PathBuf> =
            maps.iter().filter_map(|map| self.manifest_for(map).ok()).collect();
        let listed: FxHashSet<PathBuf> = manifests
            .iter()
            .flat_map(|manifest| RuleSet::list(self.files, manifest).unwrap_or_default())
            .collect();
        listed.iter().map(|path| self.files.identity(path)).collect()
    }

    fn manifest_for(&self, map: &Path) -> Result<PathBuf, Error> {
        if let Some(manifest) = &self.manifest {
            return Ok(manifest.clone());
        }
        let folder = map.parent().unwrap_or(Path::new(""));
        let known = self.known().manifests.get(folder).cloned();
        let found = known.unwrap_or_else(|| {
            let found = RuleSet::find(self.files, map);
            self.known().manifests.insert(folder.to_owned(), found.clone());
            found
        });
        found.map_err(|error| match error.code() {
            // It names the first map of the folder.
            codes::NO_MANIFEST => error.map_diagnostics(|found| found.with_file(map)),
            _ => error,
        })
    }

    fn load(&self, manifest: PathBuf, options: LoadOptions) -> Arc<Load> {
        if let Some(loads) = self.known().loads.get(&manifest)
            && let Some(load) = loads.iter().find(|load| load.options == options)
        {
            return Arc::clone(load);
        }
        let rules = RuleSet::load(self.files, &manifest, &options);
        let rule_maps = rules.iter().flat_map(RuleSet::rule_maps);
        let rule_maps = rule_maps.map(|rule_map| self.files.identity(rule_map.path())).collect();
        let load = Arc::new(Load { options, rules, rule_maps });
        self.known().loads.entry(manifest).or_default().push(Arc::clone(&load));
        load
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for RuleCache<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleCache")
            .field("options", &self.options)
            .field("manifest", &self.manifest)
            .finish_non_exhaustive()
    }
}
