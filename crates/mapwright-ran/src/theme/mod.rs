//! Themes: from `.ran` text to sets and rules.
//!
//! `compile` works out the lines in order, since each may use the sets above it. While their text
//! is still at hand, the rules are `drafts`, which `values` checks for errors and `lint` and
//! `spelling` for warnings. What is left for applying is a list of rules for each special set.

mod compile;
mod drafts;
mod lint;
mod names;
mod properties;
mod rule;
mod spelling;
mod values;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use mapwright_source::__support::{did_you_mean, locate, shorten, suggest};
use mapwright_source::{Diagnostic, DiskFiles, Error, Files, Source};

use crate::codes;
use crate::limits::Limits;
use crate::set::WeightedSet;
use crate::special::SpecialSet;
use crate::syntax::{Switch, evaluate_alone};

use compile::Compiled;
pub(crate) use rule::{Constraint, Feature, Rule};

const BUILT_IN: [(&str, &str); 6] = [
    ("dragons", include_str!("../../themes/dragons.ran")),
    ("horse-lords", include_str!("../../themes/horse-lords.ran")),
    ("restless-dead", include_str!("../../themes/restless-dead.ran")),
    ("troll-halls", include_str!("../../themes/troll-halls.ran")),
    ("wizard-towers", include_str!("../../themes/wizard-towers.ran")),
    ("giants", include_str!("../../themes/giants.ran")),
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
    pub(crate) limits: Limits,
}

impl Theme {
    /// Reads a theme from text.
    ///
    /// # Errors
    ///
    /// Every error of the theme, such as `syntax`, `unknown-set` or `bad-value`, and its warnings
    /// with them, in the order of the lines.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// [`parse`](Self::parse) with other limits.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        let source = source.into();
        limits.theme_size.check(&source)?;
        Self::compile(source, limits)
    }

    /// Reads a theme from the disk.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(&DiskFiles, path, &Limits::default())
    }

    /// Reads a theme from `files`.
    ///
    /// # Errors
    ///
    /// `missing-file`, `unreadable-file`, and those of [`parse`](Self::parse).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        Self::compile(limits.theme_size.read(files, path.as_ref())?, limits)
    }

    /// Reads the theme that a user names: the file `path` or, if there is none, the built-in theme
    /// of that name.
    ///
    /// # Errors
    ///
    /// Those of [`load`](Self::load). The help of `missing-file` names the built-in themes.
    pub fn find(files: &dyn Files, path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let error = match limits.theme_size.read(files, path) {
            Ok(source) => return Self::compile(source, limits),
            Err(error) => error,
        };
        let built_in = |name: &Path| Self::built_in_names().find(|known| name == *known);
        let is_missing = !error.missing_files().is_empty();
        // A folder of that name, such as one for the results, does not hide the built-in theme.
        if let Some(name) = built_in(path)
            && (is_missing || files.list(path).is_ok())
        {
            return Self::parse_with(built_in_source(name)?, limits);
        }
        if !is_missing || error.primary().help().is_some() {
            return Err(error);
        }
        let help = match built_in(&path.with_extension("")) {
            Some(name) => format!("for the built-in theme, write just `{name}`"),
            None => format!("the built-in themes are {}", built_in_list()),
        };
        Err(error.map_diagnostics(|found| found.with_help(&help)))
    }

    /// One of the themes that come with this crate.
    ///
    /// # Errors
    ///
    /// `unknown-theme`, if `name` is not among the [`built_in_names`](Self::built_in_names).
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Self::parse(built_in_source(name)?)
    }

    /// `dragons`, `horse-lords`, `restless-dead`, `troll-halls`, `wizard-towers` and `giants`.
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
    ///
    /// # Errors
    ///
    /// Those of [`WeightedSet::parse`], and `unknown-set`.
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

    pub(crate) fn has(&self, switch: Switch) -> bool {
        self.compiled.properties.switches.contains(&switch)
    }

    /// Whether some rule has a constraint on `feature`.
    pub(crate) fn asks_about(&self, feature: Feature) -> bool {
        let mut constraints =
            self.compiled.rules.iter().flatten().flat_map(|rule| &rule.constraints);
        constraints.any(|constraint| constraint.feature == feature)
    }

    /// The name that a value of `set` stands for, as a slice of the theme's text.
    pub(crate) fn name_of(&self, set: SpecialSet, value: u64) -> Option<&str> {
        self.quoted_name(value).or_else(|| self.mapped_name(set.name_map()?, value))
    }

    /// The name in quotes whose stand-in `value` is.
    pub(crate) fn quoted_name(&self, value: u64) -> Option<&str> {
        Some(self.text(self.compiled.quoted.get(&value)?.clone()))
    }

    /// Every name that stands in quotes in a set, each at its first place.
    pub(crate) fn quoted_names(&self) -> impl Iterator<Item = &str> {
        self.compiled.quoted.values().map(|span| self.text(span.clone()))
    }

    /// `problem`, placed where the theme has `text` as its description or as a name, if it does.
    pub(crate) fn blame(&self, text: &str, problem: Diagnostic) -> Diagnostic {
        let mapped = self.compiled.names.values().flat_map(|map| map.values());
        let names = self.compiled.quoted.values().chain(mapped);
        let mut spans = self.compiled.properties.description.iter().chain(names).cloned();
        match spans.find(|span| self.text(span.clone()) == text) {
            Some(span) => locate(problem, &self.source, span),
            None => problem,
        }
    }

    pub(crate) fn text(&self, span: Range<usize>) -> &str {
        &self.source.text()[span]
    }

    fn compile(source: Source, limits: &Limits) -> Result<Self, Error> {
        let compiled = Arc::new(compile::compile(&source, limits)?);
        Ok(Self { source: Arc::new(source), compiled, limits: limits.clone() })
    }
}

fn built_in_source(name: &str) -> Result<Source, Error> {
    let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
        let message =
            format!("`{}` is none of the built-in themes: {}", shorten(name), built_in_list());
        let meant = did_you_mean(name, Theme::built_in_names());
        return Err(suggest(Diagnostic::error(codes::UNKNOWN_THEME, message), meant).into());
    };
    Ok(Source::new(format!("{name}.ran"), *text))
}

fn built_in_list() -> String {
    BUILT_IN.map(|(name, _)| name).join(", ")
}
