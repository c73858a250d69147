//! The rules of many maps, each list loaded once.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::{Diagnostic, Error, Files};
use mapwright_tmx::{Cache, Map};
use rustc_hash::FxHashSet;

use crate::codes;
use crate::dialect::conventions::ListSyntax;
use crate::dialect::signs::Signs;
use crate::load::load;
use crate::load::memory::Memory;
use crate::load_options::LoadOptions;
use crate::manifest;
use crate::manifest::list::Listing;
use crate::memo::Memo;
use crate::rule_set::RuleSet;

/// Finds and loads the rules for any number of maps. Each folder is searched once, each list is loaded
/// once, and a rule map is read and compiled once however many lists name it.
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
    /// By the folder of the maps.
    manifests: Memo<PathBuf, Result<PathBuf, Error>>,
    /// By manifest, and by what the map has to say about the dialect.
    loads: Memo<(PathBuf, Signs), Arc<Load>>,
    memory: Memory,
}

struct Load {
    rules: Result<RuleSet, Error>,
    /// The identities of the rule maps.
    rule_maps: FxHashSet<PathBuf>,
}

impl<'a> RuleCache<'a> {
    /// An empty cache that reads from `files`.
    pub fn new(files: &'a (dyn Files + Sync), options: LoadOptions) -> Self {
        Self {
            files,
            options,
            manifest: None,
            manifests: Memo::default(),
            loads: Memo::default(),
            memory: Memory::default(),
        }
    }

    /// Shares the tilesets and templates of the rule maps with the loaders that read the maps.
    #[must_use]
    pub fn tilesets(mut self, cache: Cache) -> Self {
        self.memory.tilesets = cache;
        self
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
        let options = self.options.clone().meant_for(map);
        let key = (manifest.clone(), options.target_signs);
        let load = self.loads.get_or_make(key, || Arc::new(self.load(&manifest, &options)));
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
        let list = |manifest: &PathBuf| {
            Listing::read(self.files, manifest, ListSyntax::SURVEY, &self.options.limits)
        };
        let entries = manifests.iter().flat_map(list).flat_map(|listing| listing.entries);
        entries.map(|entry| self.files.identity(&entry.path)).collect()
    }

    fn manifest_for(&self, map: &Path) -> Result<PathBuf, Error> {
        if let Some(manifest) = &self.manifest {
            return Ok(manifest.clone());
        }
        let folder = map.parent().unwrap_or(Path::new(""));
        let find = || manifest::find(self.files, map, &self.memory.projects);
        let found = self.manifests.get_or_make(folder.to_owned(), find);
        found.map_err(|error| match error.code() {
            // It names the first map of the folder.
            codes::NO_MANIFEST => error.map_diagnostics(|found| found.with_file(map)),
            _ => error,
        })
    }

    fn load(&self, manifest: &Path, options: &LoadOptions) -> Load {
        let rules = load(self.files, manifest, options, &self.memory).map(RuleSet);
        let rule_maps = rules.iter().flat_map(RuleSet::rule_maps);
        let rule_maps = rule_maps.map(|rule_map| self.files.identity(rule_map.path())).collect();
        Load { rules, rule_maps }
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
