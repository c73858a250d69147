//! Rules that are loaded once and serve many maps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::__support::check;
use mapwright_source::{Diagnostic, DiskFiles, Error, Files};
use mapwright_tmx::Map;

use crate::dialect::conventions::ListSyntax;
use crate::dialect::{Dialect, Verdict};
use crate::limits::Limits;
use crate::load::memory::Memory;
use crate::load_options::LoadOptions;
use crate::loaded::LoadedRules;
use crate::manifest::list::Listing;
use crate::manifest::project::Projects;
use crate::matcher::observer::Unobserved;
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rule_map::RuleMap;
use crate::run::Prepared;

/// Compiled rule maps, in the order in which they run.
///
/// It is tied to no map. Clones share the rules, and it can be used from many threads at once.
///
/// ```
/// use mapwright_automap::{Options, RuleSet, tmx::Map};
///
/// let rules = RuleSet::open("samples/island/rules.txt")?;
/// let sketch = Map::open("samples/island/island.tmx")?;
/// for seed in 0..3 {
///     let mut island = sketch.clone();
///     rules.apply(&mut island, &Options::default().seed(seed))?;
///     assert!(island.find_layer("Ground").is_some());
/// }
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RuleSet(pub(crate) Arc<LoadedRules>);

impl RuleSet {
    /// Loads the rules that the editors would [find](Self::find) for `map`, always from disk.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find) and [`load`](Self::load).
    pub fn for_map(map: &Map) -> Result<Self, Error> {
        Self::load_for_map(&DiskFiles, map, &LoadOptions::default())
    }

    /// Loads from `files` the rules that the editors would [find](Self::find) for `map`.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find) and [`load`](Self::load).
    pub fn load_for_map(
        files: &dyn Files,
        map: &Map,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        Self::load(files, Self::find(files, map.path())?, &options.clone().meant_for(map))
    }

    /// Loads a manifest, or a single rule map, from disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &LoadOptions::default())
    }

    /// Loads a manifest, or a single rule map, from `files`.
    ///
    /// # Errors
    ///
    /// If a listed file is missing, a rule map is broken, or a [limit](Limits) is passed. The error
    /// lists every fault found, and the [files that are missing](Error::missing_files).
    pub fn load(
        files: &dyn Files,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        crate::load::load(files, path.as_ref(), options, &Memory::default()).map(Self)
    }

    /// Compiles rule maps that are already in memory.
    ///
    /// # Errors
    ///
    /// If a rule map is invalid, or is painted with a tileset that it does not have.
    pub fn from_maps(maps: impl IntoIterator<Item = Map>, dialect: Dialect) -> Result<Self, Error> {
        let mut loaded =
            LoadedRules::new(Verdict::asked_for(dialect), LoadOptions::default(), &DiskFiles);
        loaded.rule_maps =
            maps.into_iter().map(|map| RuleMap::compile(map, &loaded.environment)).collect();
        let found = loaded.rule_maps.iter().flat_map(RuleMap::diagnostics);
        loaded.diagnostics = check(found.cloned().collect())?;
        Ok(Self(loaded.finish()))
    }

    /// The manifest for the map at `map`: `automapping-rules.txt` beside it, else `rules.txt`
    /// unless that is WorldEd's terrain file, else the one that the nearest `.tiled-project` names.
    ///
    /// # Errors
    ///
    /// `no-manifest` if there is none; or if a candidate or the project file cannot be read.
    pub fn find(files: &dyn Files, map: impl AsRef<Path>) -> Result<PathBuf, Error> {
        crate::manifest::find(files, map.as_ref(), &Projects::default())
    }

    /// The rule maps that a manifest names, under any filter, without reading them. A tool that
    /// walks a folder can use it to leave them alone.
    ///
    /// # Errors
    ///
    /// Only past the default [`Limits`]. Lists that cannot be read are passed over.
    pub fn list(files: &dyn Files, manifest: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let listing =
            Listing::read(files, manifest.as_ref(), ListSyntax::SURVEY, &Limits::default())?;
        Ok(listing.entries.into_iter().map(|entry| entry.path).collect())
    }

    /// Runs the rules on `map`.
    ///
    /// # Errors
    ///
    /// If the run passes one of the [`Limits`]. The map is then unchanged.
    pub fn apply(&self, map: &mut Map, options: &Options) -> Result<Outcome, Error> {
        let prepared = Prepared::new(&self.0, map)?;
        let outcome = prepared.run(map, options, &mut Unobserved)?;
        *map = outcome.changes().after().clone();
        Ok(outcome)
    }

    /// The file that the rules were loaded from.
    pub fn manifest(&self) -> Option<&Path> {
        self.0.manifest.as_deref()
    }

    /// The dialect that the rules were read in.
    pub fn dialect(&self) -> Dialect {
        self.0.environment.dialect
    }

    /// Why that dialect was taken, as a clause to follow "because".
    pub fn dialect_reason(&self) -> &str {
        self.0.reason
    }

    /// The rule maps, in the order in which they run.
    pub fn rule_maps(&self) -> &[RuleMap] {
        &self.0.rule_maps
    }

    /// What was odd about the lists and the rule maps. What depends on a map is in
    /// [`Outcome::warnings`].
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The [warnings](Self::warnings), in which those that only
    /// [`keep_going`](LoadOptions::keep_going) has made so are still errors.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The error that the load would have ended in without [`keep_going`](LoadOptions::keep_going).
    pub fn forgiven(&self) -> Option<&Error> {
        self.0.forgiven.as_ref()
    }

    /// The part of [`forgiven`](Self::forgiven) that bears on `map`. It leaves out the rule maps
    /// that a filter keeps from it.
    pub fn forgiven_for(&self, map: &Map) -> Option<Error> {
        let error = self.forgiven()?;
        let mut relevant = Vec::new();
        for found in self
            .rule_maps()
            .iter()
            .filter(|rule_map| rule_map.admits(map))
            .flat_map(RuleMap::diagnostics)
        {
            if error.diagnostics().contains(found) && !relevant.contains(found) {
                relevant.push(found.clone());
            }
        }
        check(relevant).err()
    }
}
