//! One draw: finding the rules that win, and a value from them.

use mapwright_source::{Diagnostic, Error};

use super::{Draw, Options, Purpose, RuleLine, random_for};
use crate::findings::locate;
use crate::limits::past_limit;
use crate::special::PerSet;
use crate::theme::{Feature, Rule};
use crate::{GameVersion, Province, Random, SpecialSet, Terrain, Theme, WeightedSet};

pub(super) struct Chooser<'a> {
    pub theme: &'a Theme,
    options: &'a Options,
    terrain: Terrain,
    random: Random,
    /// The values drawn in the scopes that are open.
    drawn: PerSet<Vec<u64>>,
    /// Which commander, and which squad of theirs, is being drawn, from 1.
    commander: Option<u64>,
    squad: Option<u64>,
    winners: Vec<&'a Rule>,
    draws: u64,
    tests: u64,
    record: Option<Vec<Draw>>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(theme: &'a Theme, options: &'a Options) -> Self {
        Self {
            theme,
            options,
            terrain: Terrain::new(0, GameVersion::Dominions3),
            random: Random::new(options.seed),
            drawn: Default::default(),
            commander: None,
            squad: None,
            winners: Vec::new(),
            draws: 0,
            tests: 0,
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
        self.random = random_for(self.options.seed, Purpose::Draws, province);
        (self.commander, self.squad) = (None, None);
        self.forget_from(SpecialSet::PopulationType);
    }

    pub(super) fn begin_commander(&mut self, number: u64) {
        (self.commander, self.squad) = (Some(number), None);
        self.forget_from(SpecialSet::CommanderType);
    }

    pub(super) fn begin_squad(&mut self, number: u64) {
        self.squad = Some(number);
        self.forget_from(SpecialSet::UnitsType);
    }

    /// Scopes nest in the order of drawing, so a scope's sets are all from its first on.
    fn forget_from(&mut self, first: SpecialSet) {
        self.drawn[first as usize..].iter_mut().for_each(Vec::clear);
    }

    /// Draws a value of `set`. There is none if no rule applies, or the winners are all empty.
    pub(super) fn choose(&mut self, set: SpecialSet) -> Result<Option<u64>, Error> {
        let rules = self.theme.rules(set);
        let Some(first) = rules.first() else { return Ok(None) };
        self.winners.clear();
        for rule in rules {
            if self.winners.first().is_some_and(|it| it.constraints.len() > rule.constraints.len())
            {
                break;
            } else if self.applies(rule) {
                self.winners.push(rule);
            }
        }
        let value = self.draw_from_winners()?;
        self.draws += 1;
        if self.record.is_some() {
            self.record_draw(set, value)?;
        }
        self.check_limits(first)?;
        self.drawn[set as usize].extend(value);
        Ok(value)
    }

    fn applies(&mut self, rule: &Rule) -> bool {
        rule.constraints.iter().all(|constraint| {
            let mut holds = |value| {
                self.tests += 1;
                constraint.values.contains(value)
            };
            match constraint.feature {
                Feature::GameVersion => holds(self.terrain.version().number().into()),
                Feature::Terrain => holds(self.terrain.mask()),
                Feature::Flag(flag) => holds(self.terrain.has(flag).into()),
                Feature::Drawn(set) => match &self.drawn[set as usize][..] {
                    [] => {
                        self.tests += 1;
                        false
                    }
                    values => values.iter().copied().any(holds),
                },
            }
        })
    }

    /// Draws from the winners laid end to end, which has the odds of their union.
    fn draw_from_winners(&mut self) -> Result<Option<u64>, Error> {
        let total = self.winners.iter().try_fold(0_u64, |total, rule| {
            total.checked_add(rule.values.total_weight()).ok_or_else(|| {
                let message = "this rule ties with others, and their weights together overflow";
                let problem = Diagnostic::error("weight-overflow", message);
                self.blame(rule, problem.with_help("use smaller weights"))
            })
        })?;
        let Some(mut index) = self.random.below(total) else { return Ok(None) };
        Ok(self.winners.iter().find_map(|rule| {
            let value = rule.values.value_at(index);
            index = index.saturating_sub(rule.values.total_weight());
            value
        }))
    }

    fn record_draw(&mut self, set: SpecialSet, value: Option<u64>) -> Result<(), Error> {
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
            candidates: WeightedSet::from_ranges(
                self.winners.iter().flat_map(|it| it.values.ranges()),
            )?,
            value,
            name: value.and_then(|value| theme.name_of(set, value)).map(str::to_owned),
        };
        // A record takes far more memory than a value, so it counts as several draws.
        let lines = draw.rules.iter().chain(&draw.outranked).map(|rule| 1 + rule.text().len() / 32);
        self.draws += (draw.candidates.ranges().len() + lines.sum::<usize>()) as u64;
        self.record.get_or_insert_default().push(draw);
        Ok(())
    }

    fn check_limits(&self, fallback: &Rule) -> Result<(), Error> {
        let Options { max_draws, max_rule_tests, .. } = *self.options;
        let problem = if self.draws > max_draws {
            past_limit("Options::max_draws", format!("the map takes more than {max_draws} draws"))
        } else if self.tests > max_rule_tests {
            let message = format!("the map takes more than {max_rule_tests} tests of constraints");
            past_limit("Options::max_rule_tests", message)
        } else {
            return Ok(());
        };
        Err(self.blame(self.winners.first().unwrap_or(&fallback), problem))
    }

    fn blame(&self, rule: &Rule, problem: Diagnostic) -> Error {
        locate(problem, self.theme.source(), rule.span.clone()).into()
    }
}
