//! One loaded rule map, as an editor's panel would list it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::Diagnostic;
use mapwright_tmx::{Map, Property, Rect};

use crate::bind::Pool;
use crate::compiled::{Program, Target};
use crate::dialect::{Reading, TilesetView};
use crate::manifest::Filter;
use crate::random::Digest;
use crate::rule_set::Shared;

/// One stage of a [`RuleSet`](crate::RuleSet): a rule map with its compiled rules.
#[derive(Clone)]
pub struct RuleMap {
    pub(crate) path: Arc<Path>,
    pub(crate) filter: Option<Arc<Filter>>,
    /// `None` for rules built in Rust, and for a file that could not be read.
    pub(crate) map: Option<Map>,
    /// What `program` assumes of the tilesets.
    pub(crate) views: Arc<[Option<TilesetView>]>,
    pub(crate) program: Arc<Program>,
    /// For each rule, what its random choices depend on.
    pub(crate) keys: Vec<Digest>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl RuleMap {
    pub(crate) fn built(path: &Path, program: Program) -> Self {
        let (filter, map, views, keys, diagnostics) = Default::default();
        Self {
            path: path.into(),
            filter,
            map,
            views,
            program: Arc::new(program),
            keys,
            diagnostics,
        }
    }

    pub(crate) fn broken(path: &Path, diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::built(path, Program::default()) }
    }

    pub(crate) fn compile(map: Map, shared: &Shared) -> Self {
        let views = Pool::new(shared, None).views_alone(&map);
        let reading = Reading::new(&map, &views, shared.options.limits.rule_cells);
        let (program, diagnostics) = reading.compile(shared.dialect);
        let blank = Self::built(map.path(), program);
        Self { map: Some(map), views: views.into(), diagnostics, ..blank }
    }

    /// Whether a map has the layers of a rule map: an input layer, and an output or regions layer.
    pub fn is_rule_map(map: &Map) -> bool {
        crate::dialect::has_rule_layers(map)
    }

    /// The file, or the name of a stage built in Rust.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The pattern that a map's file name must match for these rules to run.
    pub fn filter(&self) -> Option<&str> {
        Some(&self.filter.as_ref()?.text)
    }

    /// The box around each rule in the rule map, in the order in which the rules run.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.program.rules.iter().map(|rule| rule.place)
    }

    fn layers(&self, picks: fn(&Target) -> bool) -> impl Iterator<Item = &str> {
        self.program.targets.iter().filter(move |target| picks(target)).map(|target| &*target.name)
    }

    /// The names of the layers that the rules read.
    pub fn input_layers(&self) -> impl Iterator<Item = &str> {
        self.layers(|target| target.is_input)
    }

    /// The names of the layers that the rules write.
    pub fn output_layers(&self) -> impl Iterator<Item = &str> {
        self.layers(|target| target.is_output)
    }

    /// How many cells around an edit the rules are rerun.
    pub fn radius(&self) -> u32 {
        self.program.policy.radius as u32
    }

    /// The rule map's own properties.
    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.map.iter().flat_map(|map| map.properties().iter())
    }

    /// What is wrong with it. There are errors only after
    /// [`keep_going`](crate::LoadOptions::keep_going).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub(crate) fn rule_ref(&self, rule_map: usize, index: usize) -> RuleRef {
        RuleRef { rule_map, index, path: self.path.clone(), place: self.program.rules[index].place }
    }
}

impl fmt::Debug for RuleMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RuleMap");
        fields.field("path", &self.path).field("rules", &self.rules().len()).finish_non_exhaustive()
    }
}

/// Names one rule. It displays as `rule 3 at 8,1 of walls.tmx`, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuleRef {
    rule_map: usize,
    index: usize,
    path: Arc<Path>,
    place: Rect,
}

impl RuleRef {
    /// The index of its rule map in [`RuleSet::rule_maps`](crate::RuleSet::rule_maps).
    pub fn rule_map(&self) -> usize {
        self.rule_map
    }

    /// Its index in [`RuleMap::rules`].
    pub fn index(&self) -> usize {
        self.index
    }

    /// The file of its rule map.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The box around it in its rule map.
    pub fn place(&self) -> Rect {
        self.place
    }
}

impl fmt::Display for RuleRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, top) = (self.place.left(), self.place.top());
        write!(f, "rule {} at {left},{top} of {}", self.index + 1, self.path.display())
    }
}
