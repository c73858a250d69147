//! One loaded rule map, as an editor's panel would list it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::Diagnostic;
use mapwright_tmx::{Map, Property, Rect};

use crate::compiled::stage::{CompiledStage, Target};
use crate::dialect::names::has_rule_layers;
use crate::dialect::tiles::TilesetView;
use crate::manifest::filter::Filter;
use crate::random::Digest;
use crate::tileset_pool::{Environment, TilesetPool};
use crate::transform::Transform;

/// One stage of a [`RuleSet`](crate::RuleSet): a rule map with its compiled rules.
///
/// ```
/// use mapwright_automap::RuleSet;
///
/// let rules = RuleSet::open("samples/island/rules.txt")?;
/// let sea = &rules.rule_maps()[0];
/// assert_eq!(sea.input_layers().collect::<Vec<_>>(), ["Sketch"]);
/// assert_eq!(sea.rules().len(), 1);
/// # Ok::<(), mapwright_automap::Error>(())
/// ```
#[derive(Clone)]
pub struct RuleMap {
    pub(crate) path: Arc<Path>,
    pub(crate) filter: Option<Arc<Filter>>,
    /// `None` for rules built in Rust, and for a file that could not be read.
    pub(crate) map: Option<Map>,
    /// What `stage` assumes of the tilesets.
    pub(crate) views: Arc<[Option<TilesetView>]>,
    pub(crate) stage: Arc<CompiledStage>,
    /// For each drawn rule, what its random choices depend on. They belong to the listing and not
    /// to the stage, since a rule map that is listed twice draws twice.
    pub(crate) keys: Vec<Digest>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl RuleMap {
    pub(crate) fn built(path: &Path, stage: CompiledStage) -> Self {
        Self {
            path: path.into(),
            filter: None,
            map: None,
            views: Arc::default(),
            stage: Arc::new(stage),
            keys: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub(crate) fn broken(path: &Path, diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::built(path, CompiledStage::default()) }
    }

    pub(crate) fn compile(map: Map, environment: &Environment) -> Self {
        let views = TilesetPool::new(environment, None).views_alone(&map);
        let (stage, diagnostics) = environment.compile(&map, &views);
        let blank = Self::built(map.path(), stage);
        Self { map: Some(map), views: views.into(), diagnostics, ..blank }
    }

    /// Whether its filter, if any, lets it run on `map`.
    pub(crate) fn admits(&self, map: &Map) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.admits(map.path()))
    }

    /// Whether a map has the layers of a rule map: an input layer, and an output or regions layer.
    pub fn is_rule_map(map: &Map) -> bool {
        has_rule_layers(map)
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
        self.stage.drawn.iter().map(|rule| rule.place)
    }

    /// The images that the rule with this index stands for, in order, with equal ones left out.
    pub fn images(&self, rule: usize) -> Vec<Transform> {
        let first = self.stage.rules.partition_point(|compiled| compiled.source < rule);
        let compiled =
            self.stage.rules[first..].iter().take_while(|compiled| compiled.source == rule);
        let has = |transform: &Transform| {
            compiled.clone().any(|compiled| {
                compiled.image.transform == *transform
                    || compiled.choices.iter().any(|choice| choice.transform == *transform)
            })
        };
        Transform::ALL.into_iter().filter(has).collect()
    }

    fn layers(&self, picks: fn(&Target) -> bool) -> impl Iterator<Item = &str> {
        self.stage.targets.iter().filter(move |target| picks(target)).map(|target| &*target.name)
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
        self.stage.policy.radius as u32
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

    /// Names the drawn rule `index`, if this is rule map number `rule_map` of its set.
    pub(crate) fn rule_ref(&self, rule_map: usize, index: usize) -> RuleRef {
        RuleRef { rule_map, index, path: self.path.clone(), place: self.stage.drawn[index].place }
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
