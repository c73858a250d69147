//! What a rule set holds.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use mapwright_source::{Diagnostic, Error, Files, Severity};
use mapwright_tmx::Tileset;
use rustc_hash::FxHashMap;

use crate::dialect::Verdict;
use crate::dialect::tiles::ClassMatchTypes;
use crate::load_options::LoadOptions;
use crate::reruns;
use crate::rule_map::RuleMap;
use crate::tileset_pool::{Environment, TilesetPool};

#[derive(Clone, Debug)]
pub(crate) struct LoadedRules {
    pub manifest: Option<PathBuf>,
    /// The lists and the project file that were read.
    pub lists: Vec<PathBuf>,
    pub options: LoadOptions,
    pub environment: Environment,
    /// Why the dialect was taken.
    pub reason: &'static str,
    pub rule_maps: Vec<RuleMap>,
    /// How many of them are stages that were joined on before the others, and after them.
    pub joined: (usize, usize),
    pub diagnostics: Vec<Diagnostic>,
    /// The diagnostics, all as warnings.
    pub warnings: Vec<Diagnostic>,
    /// The error that the load went on after.
    pub forgiven: Option<Error>,
    tilesets: OnceLock<Vec<Tileset>>,
}

impl LoadedRules {
    /// A set with no rule maps yet.
    pub(crate) fn new(
        Verdict { dialect, reason }: Verdict,
        options: LoadOptions,
        files: &dyn Files,
    ) -> Self {
        let environment = Environment {
            dialect,
            classes: ClassMatchTypes::new(),
            working_folder: files.identity(Path::new("")),
            max_rule_cells: options.limits.rule_cells,
        };
        Self {
            manifest: None,
            lists: Vec::new(),
            options,
            environment,
            reason,
            rule_maps: Vec::new(),
            joined: (0, 0),
            diagnostics: Vec::new(),
            warnings: Vec::new(),
            forgiven: None,
            tilesets: OnceLock::new(),
        }
    }

    /// Gives each rule its key. Rules with equal content get different ones, so that their draws
    /// are independent.
    pub(crate) fn give_keys(&mut self) {
        let mut seen = FxHashMap::<_, u64>::default();
        for rule_map in &mut self.rule_maps {
            let keys = rule_map.stage.drawn.iter().map(|rule| {
                let count = seen.entry(rule.identity).or_default();
                *count += 1;
                rule.identity.with(*count)
            });
            rule_map.keys = keys.collect();
        }
    }

    pub(crate) fn finish(mut self) -> Arc<Self> {
        self.give_keys();
        self.diagnostics.extend(reruns::check(&self.rule_maps));
        let as_warning = |found: &Diagnostic| found.clone().with_severity(Severity::Warning);
        self.warnings = self.diagnostics.iter().map(as_warning).collect();
        Arc::new(self)
    }

    /// The distinct tilesets of all rule maps.
    pub(crate) fn tilesets(&self) -> &[Tileset] {
        self.tilesets.get_or_init(|| {
            let mut pool = TilesetPool::new(&self.environment, None);
            for map in self.rule_maps.iter().filter_map(|rule_map| rule_map.map.as_ref()) {
                pool.adopt(map);
            }
            pool.members.iter().map(|member| member.tileset.clone()).collect()
        })
    }
}
