//! Rules that are loaded once and serve many maps.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Severity};
use mapwright_tmx::{Map, Tileset};
use rustc_hash::FxHashMap;

use crate::bind::Binding;
use crate::dialect::ClassMatchTypes;
use crate::manifest::Listing;
use crate::run::Run;
use crate::{Dialect, Limits, LoadOptions, Options, Outcome, RuleMap};

/// Compiled rule maps, in the order in which they run.
///
/// It is tied to no map. Clones share the rules, and it can be used from many threads at once.
#[derive(Clone, Debug)]
pub struct RuleSet(pub(crate) Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    pub manifest: Option<PathBuf>,
    pub options: LoadOptions,
    pub dialect: Dialect,
    pub reason: &'static str,
    pub classes: ClassMatchTypes,
    pub rule_maps: Vec<RuleMap>,
    pub diagnostics: Vec<Diagnostic>,
    pub forgiven: Option<Error>,
    pub warnings: Vec<Diagnostic>,
    /// The distinct tilesets of all rule maps.
    pub tilesets: OnceLock<Vec<Tileset>>,
}

impl Shared {
    pub(crate) fn new(dialect: Dialect, reason: &'static str, options: LoadOptions) -> Self {
        let (manifest, classes, rule_maps, warnings, tilesets) = Default::default();
        Self {
            diagnostics: Vec::new(),
            forgiven: None,
            manifest,
            options,
            dialect,
            reason,
            classes,
            rule_maps,
            warnings,
            tilesets,
        }
    }

    /// Gives each rule its key. Rules with equal content get different ones, so that their draws
    /// are independent.
    pub(crate) fn finish(mut self) -> RuleSet {
        let mut seen = FxHashMap::<_, u64>::default();
        for rule_map in &mut self.rule_maps {
            let keys = rule_map.program.rules.iter().map(|rule| {
                let count = seen.entry(rule.identity).or_default();
                *count += 1;
                rule.identity.with(*count)
            });
            rule_map.keys = keys.collect();
        }
        let as_warning = |found: &Diagnostic| found.clone().with_severity(Severity::Warning);
        self.warnings = self.diagnostics.iter().map(as_warning).collect();
        RuleSet(Arc::new(self))
    }
}

impl RuleSet {
    /// Loads the rules that the editors would [find](Self::find) for `map`, always from disk.
    pub fn for_map(map: &Map) -> Result<Self, Error> {
        Self::load_for_map(&DiskFiles, map, &LoadOptions::default())
    }

    /// Loads from `files` the rules that the editors would [find](Self::find) for `map`.
    pub fn load_for_map(
        files: &dyn Files,
        map: &Map,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        Self::load(files, Self::find(files, map.path())?, &options.clone().meant_for(map))
    }

    /// Loads a manifest, or a single rule map, from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &LoadOptions::default())
    }

    /// Loads a manifest, or a single rule map, from `files`. The error lists every fault found.
    pub fn load(
        files: &dyn Files,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        crate::load::load(files, path.as_ref(), options)
    }

    /// Compiles rule maps that are already in memory.
    pub fn from_maps(maps: impl IntoIterator<Item = Map>, dialect: Dialect) -> Result<Self, Error> {
        let mut shared = Shared::new(dialect, "it was asked for", LoadOptions::default());
        shared.rule_maps = maps.into_iter().map(|map| RuleMap::compile(map, &shared)).collect();
        shared.diagnostics = Error::check(
            shared.rule_maps.iter().flat_map(RuleMap::diagnostics).cloned().collect(),
        )?;
        Ok(shared.finish())
    }

    /// The manifest for the map at `map`: `automapping-rules.txt` beside it, else `rules.txt`
    /// unless that is WorldEd's terrain file, else the one that the nearest `.tiled-project` names.
    pub fn find(files: &dyn Files, map: impl AsRef<Path>) -> Result<PathBuf, Error> {
        crate::manifest::find(files, map.as_ref())
    }

    /// The rule maps that a manifest names, under any filter, without reading them. A tool that
    /// walks a folder can use it to leave them alone.
    pub fn list(files: &dyn Files, manifest: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        // TileZed's reading names each file once, and passes over cycles.
        let listing =
            Listing::read(files, manifest.as_ref(), Dialect::TileZed, &Limits::default())?;
        Ok(listing.entries.into_iter().map(|entry| entry.path).collect())
    }

    /// Runs the rules on `map`. After an error the map is unchanged.
    pub fn apply(&self, map: &mut Map, options: &Options) -> Result<Outcome, Error> {
        let binding = Binding::new(&self.0, map)?;
        let outcome =
            Run::new(self, &binding, map, options).finish(None)?.after_warnings(&binding.warnings);
        *map = outcome.changes().after().clone();
        Ok(outcome)
    }

    /// The file that the rules were loaded from.
    pub fn manifest(&self) -> Option<&Path> {
        self.0.manifest.as_deref()
    }

    /// The dialect that the rules were read in.
    pub fn dialect(&self) -> Dialect {
        self.0.dialect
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
}
