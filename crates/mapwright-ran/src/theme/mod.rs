//! Themes: from `.ran` text to sets and rules.

mod compile;
mod lint;
mod names;
mod properties;
mod rule;
mod values;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source, did_you_mean};

use crate::findings::{locate, shorten, suggest};
use crate::special::PerSet;
use crate::syntax::{NamedSets, evaluate_alone};
use crate::{Limits, SpecialSet, WeightedSet};
use names::Names;
use properties::Properties;
pub(crate) use rule::{Feature, Rule};

const BUILT_IN: [(&str, &str); 5] = [
    ("dragons", include_str!("../../themes/dragons.ran")),
    ("horse-lords", include_str!("../../themes/horse-lords.ran")),
    ("restless-dead", include_str!("../../themes/restless-dead.ran")),
    ("troll-halls", include_str!("../../themes/troll-halls.ran")),
    ("wizard-towers", include_str!("../../themes/wizard-towers.ran")),
];

/// A `.ran` file: the rules by which a map's provinces are filled.
///
/// A theme is checked whole when it is read, so a failure lists every error and warning. It is
/// cheap to clone, and serves any number of maps and threads.
///
/// ```
/// use mapwright_ran::{Map, Options, Theme};
///
/// let theme = Theme::parse(
///     "#PopulationType = {25, 36-38}
///      #PopulationType_TerrainSea(1) = {31}",
/// )?;
/// let map = Map::parse("#terrain 1 0\n#terrain 2 4\n")?;
/// let themed = theme.apply(&map, &Options::default())?;
/// assert_eq!(themed.provinces()[1].population_type, Some(31));
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Theme {
    source: Arc<Source>,
    compiled: Arc<Compiled>,
    limits: Limits,
}

#[derive(Debug)]
struct Compiled {
    properties: Properties,
    sets: NamedSets,
    /// Those with the most constraints first, and otherwise in the order of the file.
    rules: PerSet<Vec<Rule>>,
    names: Names,
    warnings: Vec<Diagnostic>,
}

impl Theme {
    /// Reads a theme from text.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// [`parse`](Self::parse) with other limits.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        limits.theme_size.check(&source)?;
        Self::compile(source, limits)
    }

    /// Reads a theme from the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a theme from `files`.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::compile(Source::decode(path, limits.theme_size.read(files, path)?), limits)
    }

    /// One of the themes that come with this crate.
    ///
    /// Fails with the code `unknown-theme` if `name` is not among the
    /// [`built_in_names`](Self::built_in_names).
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
            let all = Self::built_in_names().collect::<Vec<_>>().join(", ");
            let message = format!("`{}` is none of the built-in themes: {all}", shorten(name));
            let meant = did_you_mean(name, Self::built_in_names());
            return Err(suggest(Diagnostic::error("unknown-theme", message), meant).into());
        };
        Self::parse(Source::new(format!("{name}.ran"), *text))
    }

    /// `dragons`, `horse-lords`, `restless-dead`, `troll-halls` and `wizard-towers`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// What is added to the name of a themed map: `#RandomizationName`, or else `randomized`.
    pub fn name(&self) -> &str {
        self.compiled.properties.name.clone().map_or("randomized", |span| self.text(span))
    }

    /// What is added to the description of a themed map: `#DescriptionAddition`.
    pub fn description(&self) -> Option<&str> {
        self.compiled.properties.description.clone().map(|span| self.text(span))
    }

    /// Whether the theme has `#UseSetland`, so that provinces keep the game's own defenders.
    pub fn uses_setland(&self) -> bool {
        self.compiled.properties.uses_setland
    }

    /// The last value that the theme gives to `name` without constraints.
    pub fn set(&self, name: &str) -> Option<&WeightedSet> {
        self.compiled.sets.get(SpecialSet::canonical(name))
    }

    /// Each name that [`set`](Self::set) knows, with its value, sorted by name.
    pub fn sets(&self) -> impl Iterator<Item = (&str, &WeightedSet)> {
        self.compiled.sets.iter().map(|(name, set)| (name.as_str(), set))
    }

    /// Works out a set expression, which may use the theme's named sets.
    pub fn evaluate(&self, expression: impl Into<Source>) -> Result<WeightedSet, Error> {
        evaluate_alone(&expression.into(), &self.compiled.sets, &self.limits)
    }

    /// The text that the name map `%map` gives to `key`.
    pub fn mapped_name(&self, map: &str, key: u64) -> Option<&str> {
        Some(self.text(self.compiled.names.get(map)?.get(&key)?.clone()))
    }

    /// The theme's text and path.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What is allowed, but probably not what the author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.compiled.warnings
    }

    pub(crate) fn rules(&self, set: SpecialSet) -> &[Rule] {
        &self.compiled.rules[set as usize]
    }

    /// The site or item that a value of `set` stands for.
    pub(crate) fn name_of(&self, set: SpecialSet, value: u64) -> Option<&str> {
        self.mapped_name(set.name_map()?, value)
    }

    /// `problem`, placed where the theme has `text` as its description or as a name, if it does.
    pub(crate) fn blame(&self, text: &str, problem: Diagnostic) -> Diagnostic {
        let names = self.compiled.names.values().flat_map(|map| map.values());
        let mut spans = self.compiled.properties.description.iter().chain(names).cloned();
        match spans.find(|span| self.text(span.clone()) == text) {
            Some(span) => locate(problem, &self.source, span),
            None => problem,
        }
    }

    fn text(&self, span: Range<usize>) -> &str {
        &self.source.text()[span]
    }

    fn compile(source: Source, limits: &Limits) -> Result<Self, Error> {
        let compiled = Arc::new(compile::compile(&source, limits)?);
        Ok(Self { source: Arc::new(source), compiled, limits: limits.clone() })
    }
}
