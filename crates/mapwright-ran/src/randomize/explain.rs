//! How one province came to be as it is.

use std::fmt;
use std::ops::Range;

use mapwright_source::Source;

use crate::data::GameData;
use crate::set::{Odds, WeightSuffix, WeightedSet};
use crate::special::SpecialSet;
use crate::terrain::GameVersion;
use crate::themed::Province;

/// Wider sets are shown as ranges, without the names of their units.
const MOST_NAMED_CANDIDATES: u64 = 24;

/// The draws for one province, from [`Theme::explain`](crate::Theme::explain).
///
/// It displays as a report for the theme's author.
///
/// ```
/// use mapwright_ran::{Map, Options, Theme};
///
/// let theme = Theme::parse("#Fort = {0}\n#Fort_TerrainLand(1) = {0<x85>,1-15,19,21}")?;
/// let explanation = theme.explain(&Map::parse("#terrain 1 0")?, 1, &Options::default())?;
/// let fort = &explanation.draws()[0];
/// assert_eq!(fort.rules()[0].line(), 2);
/// assert_eq!(fort.candidates().odds_in(1..).to_string(), "17 in 102");
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) province: Province,
    pub(super) name: Option<String>,
    pub(super) draws: Vec<Draw>,
    /// The game whose data named the units.
    pub(super) names_from: Option<GameVersion>,
}

impl Explanation {
    /// The province, as the draws left it.
    pub fn province(&self) -> &Province {
        &self.province
    }

    /// The draws in order, of the sets that the theme has rules for. A spared province has none.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// The same explanation, with the name that `data` has for each unit beside its number.
    #[must_use]
    pub fn with_names(mut self, data: &GameData) -> Self {
        self.names_from = Some(data.game_version());
        for draw in self.draws.iter_mut().filter(|draw| draw.set.draws_units()) {
            let name_of = |unit| data.unit_name(unit).map(str::to_owned);
            if let Some(name) = draw.value.and_then(name_of) {
                draw.name = Some(name);
            }
            if draw.candidates.len() <= MOST_NAMED_CANDIDATES {
                draw.unit_names = draw.candidates.iter().map(|(unit, _)| name_of(unit)).collect();
            }
        }
        self
    }
}

/// One attempt to draw from a special set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    pub(super) set: SpecialSet,
    pub(super) commander: Option<u64>,
    pub(super) squad: Option<u64>,
    pub(super) rules: Vec<RuleLine>,
    pub(super) outranked: Vec<RuleLine>,
    pub(super) candidates: WeightedSet,
    /// The game's name for each candidate in turn, or empty if they were not looked up.
    pub(super) unit_names: Vec<Option<String>>,
    pub(super) value: Option<u64>,
    pub(super) name: Option<String>,
}

impl Draw {
    /// The set that was drawn from.
    pub fn set(&self) -> SpecialSet {
        self.set
    }

    /// Which commander the draw is for, from 1. Commanders that came to nothing are counted.
    pub fn commander(&self) -> Option<u64> {
        self.commander
    }

    /// Which of the commander's squads the draw is for, from 1.
    pub fn squad(&self) -> Option<u64> {
        self.squad
    }

    /// The rules that won: of those that apply, the ones with the most constraints.
    pub fn rules(&self) -> &[RuleLine] {
        &self.rules
    }

    /// The rules that apply too, but have fewer constraints.
    pub fn outranked(&self) -> &[RuleLine] {
        &self.outranked
    }

    /// The union of the winning rules' sets, less any repeats that the theme rules out.
    pub fn candidates(&self) -> &WeightedSet {
        &self.candidates
    }

    /// The value drawn. `None` if there were no candidates.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// The name that was drawn, or that a name map or the [game's data](Explanation::with_names)
    /// has for the value.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The chance that the value had.
    pub fn odds(&self) -> Option<Odds> {
        self.value.map(|value| self.candidates.odds(value))
    }

    /// `519`, `"Troll King"` or `519 "Troll King"`. The stand-in for a name is never shown.
    fn label(&self, value: u64, known_as: Option<&str>) -> String {
        match (self.candidates.name(value), known_as) {
            (Some(name), _) => format!("\"{name}\""),
            (None, Some(name)) => format!("{value} \"{name}\""),
            (None, None) => value.to_string(),
        }
    }

    fn list_candidates(&self) -> String {
        if self.unit_names.iter().all(Option::is_none) {
            return self.candidates.to_string();
        }
        let labels = self.candidates.iter().zip(&self.unit_names).map(|((unit, weight), name)| {
            format!("{}{}", self.label(unit, name.as_deref()), WeightSuffix(weight))
        });
        format!("{{{}}}", labels.collect::<Vec<_>>().join(", "))
    }
}

/// A rule as it stands in the theme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleLine {
    line: usize,
    text: String,
}

impl RuleLine {
    pub(super) fn new(source: &Source, span: Range<usize>) -> Self {
        Self { line: source.line_number(span.start), text: source.text()[span].to_owned() }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The text, without its comment.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let province = &self.province;
        write!(f, "Province {}", province.number())?;
        if let Some(name) = &self.name {
            write!(f, " \"{name}\"")?;
        }
        if province.plane() > 1 {
            write!(f, ", number {} on plane {}", province.number_in_plane(), province.plane())?;
        }
        writeln!(f, "\nTerrain {} in {}", province.terrain(), province.terrain().version())?;

        if province.is_coast() {
            writeln!(f, "On a coast")?;
        }
        if let Some(steps) = province.start_distance() {
            writeln!(f, "Steps to the nearest start: {steps}")?;
        }
        if let Some(game) = self.names_from
            && game != province.terrain().version()
        {
            writeln!(f, "The units' names are those of {game}")?;
        }

        let mut scope = None;
        for draw in &self.draws {
            let own_scope = (draw.commander, draw.squad);
            if scope != Some(own_scope) {
                scope = Some(own_scope);
                match own_scope {
                    (Some(commander), Some(squad)) => {
                        writeln!(f, "\nCommander {commander}, squad {squad}")?;
                    }
                    (Some(commander), None) => writeln!(f, "\nCommander {commander}")?,
                    _ => writeln!(f)?,
                }
            }
            let indent = if draw.commander.is_some() { "  " } else { "" };
            for line in draw.to_string().lines() {
                writeln!(f, "{indent}{line}")?;
            }
        }
        match province.left_alone() {
            Some(reason) => writeln!(f, "\nLeft alone: {reason}"),
            None => write!(f, "\n{province}"),
        }
    }
}

/// The value and its odds, then a line for each rule that won.
impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value.zip(self.odds()) {
            Some((value, odds)) => {
                let label = self.label(value, self.name());
                write!(f, "{} = {label}: {odds:#} from {}", self.set, self.list_candidates())?;
            }
            None if self.rules.is_empty() => write!(f, "{}: no rule applies", self.set)?,
            None => write!(f, "{}: nothing to draw, since the winning set is empty", self.set)?,
        }
        for rule in &self.rules {
            write!(f, "\n  line {}: {}", rule.line, rule.text)?;
        }
        let lines: Vec<_> = self.outranked.iter().map(|rule| rule.line.to_string()).collect();
        match &lines[..] {
            [] => Ok(()),
            [line] => write!(f, "\n  outranked: line {line}"),
            _ => write!(f, "\n  outranked: lines {}", lines.join(", ")),
        }
    }
}
