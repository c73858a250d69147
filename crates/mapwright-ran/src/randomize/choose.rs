//! One draw: finding the rules that win, and a value from them.

use std::collections::BTreeSet;

use mapwright_source::__support::{locate, past_limit};
use mapwright_source::{Diagnostic, Error};

use super::explain::{Draw, RuleLine};
use super::options::Options;
use super::streams::{Purpose, random_for};
use crate::codes;
use crate::set::{Random, WeightedSet};
use crate::special::{PerSet, SpecialSet};
use crate::syntax::Switch;
use crate::terrain::{GameVersion, Terrain};
use crate::theme::{Feature, Rule, Theme};
use crate::themed::Province;

/// Work that is counted against a limit.
struct Budget {
    spent: u64,
    most: u64,
    setter: &'static str,
}

impl Budget {
    /// The limit of the run's options if they have one, and else the theme's.
    fn new(of_run: Option<u64>, of_theme: usize, setters: [&'static str; 2]) -> Self {
        let [run_setter, theme_setter] = setters;
        match of_run {
            Some(most) => Self { spent: 0, most, setter: run_setter },
            None => Self { spent: 0, most: of_theme as u64, setter: theme_setter },
        }
    }
}

pub(super) struct Chooser<'a> {
    pub theme: &'a Theme,
    seed: u64,
    terrain: Terrain,
    is_coast: bool,
    plane: u32,
    start_distance: Option<u32>,
    random: Random,
    /// The values drawn in the scopes that are open.
    drawn: PerSet<Vec<u64>>,
    /// Which commander, and which squad of theirs, is being drawn, from 1.
    commander: Option<u64>,
    squad: Option<u64>,
    winners: Vec<&'a Rule>,
    draws: Budget,
    tests: Budget,
    record: Option<Vec<Draw>>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(theme: &'a Theme, options: &Options) -> Self {
        Self {
            theme,
            seed: options.seed,
            terrain: Terrain::new(0, GameVersion::Dominions3),
            is_coast: false,
            plane: 1,
            start_distance: None,
            random: Random::new(options.seed),
            drawn: std::array::from_fn(|_| Vec::new()),
            commander: None,
            squad: None,
            winners: Vec::new(),
            draws: Budget::new(
                options.max_draws,
                theme.limits.draws,
                ["Options::max_draws", "Limits::max_draws"],
            ),
            tests: Budget::new(
                options.max_rule_tests,
                theme.limits.rule_tests,
                ["Options::max_rule_tests", "Limits::max_rule_tests"],
            ),
            record: None,
        }
    }

    pub(super) fn recording(self) -> Self {
        Self { record: Some(Vec::new()), ..self }
    }

    pub(super) fn into_draws(self) -> Vec<Draw> {
        self.record.unwrap_or_default()
    }

    pub(super) fn begin_province(&mut self, province: &Province) {
        self.terrain = province.terrain();
        self.is_coast = province.is_coast();
        self.plane = province.plane();
        self.start_distance = province.start_distance();
        self.random = random_for(self.seed, Purpose::Draws, province);
        self.commander = None;
        self.squad = None;
        self.forget_from(const { SpecialSet::PopulationType.turn() });
    }

    pub(super) fn begin_commander(&mut self, number: u64) {
        self.commander = Some(number);
        self.squad = None;
        self.forget_from(const { SpecialSet::CommanderType.turn() });
    }

    pub(super) fn begin_squad(&mut self, number: u64) {
        self.squad = Some(number);
        self.forget_from(const { SpecialSet::UnitsType.turn() });
    }

    /// Scopes nest in the order of drawing, so a scope's sets are all from its first on.
    fn forget_from(&mut self, turn: usize) {
        for &set in &SpecialSet::ALL[turn..] {
            self.drawn[set as usize].clear();
        }
    }

    /// Draws a value of `set`. There is none if no rule applies, or the winners are all empty.
    pub(super) fn choose(&mut self, set: SpecialSet) -> Result<Option<u64>, Error> {
        let rules = self.theme.rules(set);
        let Some(first) = rules.first() else { return Ok(None) };
        self.winners.clear();
        for rule in rules {
            // Those with the most constraints come first, so the first to apply sets the rank.
            if self
                .winners
                .first()
                .is_some_and(|winner| winner.constraints.len() > rule.constraints.len())
            {
                break;
            }
            if self.applies(rule) {
                self.winners.push(rule);
            }
        }
        let unrepeated = self.candidates_without_repeats(set)?;
        let value = match &unrepeated {
            Some(candidates) => candidates.draw(&mut self.random),
            None => self.draw_from_winners()?,
        };
        self.draws.spent += 1;
        if self.record.is_some() {
            self.record_draw(set, value, unrepeated)?;
        }
        self.check_limits(first)?;
        self.drawn[set as usize].extend(value);
        Ok(value)
    }

    fn applies(&mut self, rule: &Rule) -> bool {
        rule.constraints.iter().all(|constraint| {
            let mut holds = |value| {
                self.tests.spent += 1;
                constraint.values.contains(value)
            };
            match constraint.feature {
                Feature::GameVersion => holds(self.terrain.version().number().into()),
                Feature::Terrain => holds(self.terrain.mask()),
                Feature::Flag(flag) => holds(self.terrain.has(flag).into()),
                Feature::Coast => holds(self.is_coast.into()),
                Feature::Plane => holds(self.plane.into()),
                Feature::StartDistance => match self.start_distance {
                    Some(steps) => holds(steps.into()),
                    None => {
                        self.tests.spent += 1;
                        false
                    }
                },
                Feature::Drawn(set) => match &self.drawn[set as usize][..] {
                    [] => {
                        self.tests.spent += 1;
                        false
                    }
                    values => values.iter().copied().any(holds),
                },
            }
        })
    }

    /// The winners' values but for the sites or items that the scope has, if the theme wants no
    /// repeats of `set`. They are compared by name, since two values may stand for one.
    fn candidates_without_repeats(
        &mut self,
        set: SpecialSet,
    ) -> Result<Option<WeightedSet>, Error> {
        use SpecialSet::{KnownMagicSite, MagicItem, UnknownMagicSite};
        let theme = self.theme;
        let rivals: &[SpecialSet] = match set {
            KnownMagicSite | UnknownMagicSite if theme.has(Switch::NoRepeatedSites) => {
                &[KnownMagicSite, UnknownMagicSite]
            }
            MagicItem if theme.has(Switch::NoRepeatedItems) => &[MagicItem],
            _ => return Ok(None),
        };
        let drawn = rivals.iter().flat_map(|&rival| &self.drawn[rival as usize]);
        let taken: BTreeSet<_> = drawn.filter_map(|&value| theme.name_of(set, value)).collect();
        let all = self.candidates()?;
        // Every site and item has a name in the theme, so these sets are never wide.
        self.tests.spent += all.len();
        let is_taken =
            |&value: &u64| theme.name_of(set, value).is_some_and(|name| taken.contains(name));
        let repeats = all.iter().map(|(value, _)| value).filter(is_taken).collect();
        Ok(Some(all.difference(&repeats)))
    }

    /// The union of the winners.
    fn candidates(&self) -> Result<WeightedSet, Error> {
        self.total_weight()?;
        WeightedSet::union_of(&self.winners.iter().map(|rule| &rule.values).collect::<Vec<_>>())
    }

    fn total_weight(&self) -> Result<u64, Error> {
        let mut total = 0_u64;
        for rule in &self.winners {
            let Some(sum) = total.checked_add(rule.values.total_weight()) else {
                let message = "this rule ties with others, and their weights together overflow";
                let problem = Diagnostic::error(codes::WEIGHT_OVERFLOW, message);
                return Err(self.blame(rule, problem.with_help("use smaller weights")));
            };
            total = sum;
        }
        Ok(total)
    }

    /// Draws from the winners laid end to end, which has the odds of their union.
    fn draw_from_winners(&mut self) -> Result<Option<u64>, Error> {
        let total = self.total_weight()?;
        // With nothing to draw from, this takes no random number.
        let mut index = self.random.below(total);
        for rule in &self.winners {
            if let Some(value) = rule.values.value_at(index) {
                return Ok(Some(value));
            }
            index -= rule.values.total_weight();
        }
        Ok(None)
    }

    fn record_draw(
        &mut self,
        set: SpecialSet,
        value: Option<u64>,
        unrepeated: Option<WeightedSet>,
    ) -> Result<(), Error> {
        let theme = self.theme;
        let line = |rule: &Rule| RuleLine::new(theme.source(), rule.span.clone());
        let most = self.winners.first().map_or(0, |rule| rule.constraints.len());
        let lesser = theme.rules(set).iter().filter(|rule| rule.constraints.len() < most);
        let mut outranked: Vec<_> = lesser.filter(|rule| self.applies(rule)).map(line).collect();
        outranked.sort_by_key(RuleLine::line);
        let draw = Draw {
            set,
            commander: self.commander,
            squad: self.squad,
            rules: self.winners.iter().map(|rule| line(rule)).collect(),
            outranked,
            candidates: match unrepeated {
                Some(candidates) => candidates,
                None => self.candidates()?,
            },
            unit_names: Vec::new(),
            value,
            name: value.and_then(|value| theme.name_of(set, value)).map(str::to_owned),
        };
        // A record takes far more memory than a value, so it counts as several draws.
        let lines = draw.rules.iter().chain(&draw.outranked).map(|rule| 1 + rule.text().len() / 32);
        self.draws.spent += (draw.candidates.ranges().len() + lines.sum::<usize>()) as u64;
        self.record.get_or_insert_default().push(draw);
        Ok(())
    }

    fn check_limits(&self, fallback: &Rule) -> Result<(), Error> {
        let (budget, what) = if self.draws.spent > self.draws.most {
            (&self.draws, "draws")
        } else if self.tests.spent > self.tests.most {
            (&self.tests, "tests of constraints")
        } else {
            return Ok(());
        };
        let problem =
            past_limit(budget.setter, format!("the map takes more than {} {what}", budget.most));
        Err(self.blame(self.winners.first().unwrap_or(&fallback), problem))
    }

    fn blame(&self, rule: &Rule, problem: Diagnostic) -> Error {
        locate(problem, self.theme.source(), rule.span.clone()).into()
    }
}
