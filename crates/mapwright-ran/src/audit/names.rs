//! Names and numbers that the game lacks, and names that do not say which unit is meant.

use std::collections::BTreeSet;

use mapwright_source::__support::{did_you_mean, shorten, suggest};
use mapwright_source::Diagnostic;

use super::lookup::{Lookup, any_of};
use crate::codes;
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::SpecialSet::{self, *};
use crate::theme::{Constraint, Feature, Rule};

/// Each guess goes through thousands of names.
const MOST_GUESSES: usize = 100;

/// The names of one kind of thing in the game.
struct Kind<'a> {
    noun: &'static str,
    known: BTreeSet<&'a str>,
}

pub(super) fn check<'a>(lookup: &Lookup<'a>, report: &mut Report<'a>) {
    let Lookup { theme, data, .. } = *lookup;
    let mut checker = Checker { lookup, report, guesses: 0 };
    let mut everything = Kind { noun: "unit, site or item", known: BTreeSet::new() };
    let mut drawn = BTreeSet::new();
    let kinds: [(_, _, &[SpecialSet]); 3] = [
        ("unit", data.units.names(), &[CommanderType, BodyguardType, UnitsType]),
        ("site", data.sites.names(), &[KnownMagicSite, UnknownMagicSite]),
        ("item", data.items.names(), &[MagicItem]),
    ];
    for (noun, known, sets) in kinds {
        let kind = Kind { noun, known: known.into_iter().collect() };
        let rules: Vec<_> = sets.iter().flat_map(|&set| theme.rules(set)).collect();
        drawn.extend(rules.iter().flat_map(|rule| rule.values.names()).map(|name| &*name.text));
        checker.rules(&kind, sets[0], rules);
        everything.known.extend(kind.known);
    }

    // A slip in a name that is only subtracted or asked about changes the theme just as much.
    let own_names = theme.rules(CommanderName).iter().flat_map(|rule| rule.values.names());
    drawn.extend(own_names.map(|name| &*name.text));
    for name in theme.quoted_names().filter(|name| !drawn.contains(name)) {
        checker.name(&everything, name);
    }
}

struct Checker<'c, 'a> {
    lookup: &'c Lookup<'a>,
    report: &'c mut Report<'a>,
    guesses: usize,
}

impl<'a> Checker<'_, 'a> {
    /// Checks what `rules` draw. They are of `set`, or of another that draws the same kind of
    /// thing.
    fn rules(&mut self, kind: &Kind<'_>, set: SpecialSet, mut rules: Vec<&'a Rule>) {
        let theme = self.lookup.theme;
        let version = self.lookup.data.game_version().number().into();
        let is_for_other_game = |Constraint { feature, values }: &Constraint| {
            *feature == Feature::GameVersion && !values.contains(version)
        };
        rules.retain(|rule| !rule.constraints.iter().any(is_for_other_game));

        let mut names = BTreeSet::new();
        if set.draws_units() {
            let known =
                self.lookup.data.units.entries().map(|unit| unit.number).chain([0]).collect();
            for rule in &rules {
                self.unit_numbers(rule, &known);
                names.extend(
                    rule.values.names().iter().filter_map(|name| theme.quoted_name(name.value)),
                );
            }
        } else {
            let values = any_of(&rules.iter().map(|rule| &rule.values).collect::<Vec<_>>());
            names.extend(values.iter().filter_map(|(value, _)| theme.name_of(set, value)));
        }
        for name in names {
            self.name(kind, name);
            if set.draws_units() {
                self.shared(name);
            }
        }
    }

    /// `known` are the game's numbers, and 0.
    fn unit_numbers(&mut self, rule: &Rule, known: &WeightedSet) {
        let unknown = rule.values.numbers().difference(known).unweighted();
        if !unknown.is_empty() {
            let game = self.lookup.data.game_version();
            let message =
                format!("{game} has no unit with a number in {}", shorten(&unknown.to_string()));
            let problem = Diagnostic::warning(codes::UNKNOWN_NAME, message)
                .with_help("a mod's unit must be given by name");
            self.report.add(self.lookup.theme.text(rule.span.clone()), problem);
        }
    }

    /// `name` is a slice of the theme's text.
    fn name(&mut self, kind: &Kind<'_>, name: &'a str) {
        if kind.known.contains(name) {
            return;
        }
        let game = self.lookup.data.game_version();
        let message = format!("{game} has no {} named \"{}\"", kind.noun, shorten(name));
        let mut problem = Diagnostic::warning(codes::UNKNOWN_NAME, message)
            .with_help("if it comes from a mod, the map needs that mod");
        self.guesses += 1;
        if self.guesses <= MOST_GUESSES {
            problem = suggest(problem, did_you_mean(name, kind.known.iter().copied()));
        }
        self.report.add(name, problem);
    }

    fn shared(&mut self, name: &'a str) {
        let units = self.lookup.data.units.named(name);
        if units.len() > 1 {
            let numbers: Vec<_> = units.iter().map(|unit| unit.number.to_string()).collect();
            let numbers = shorten(&numbers.join(", "));
            let message = format!("{} units are named \"{name}\": {numbers}", units.len());
            let problem = Diagnostic::warning(codes::SHARED_NAME, message);
            self.report.add(name, problem.with_help("write the number of the one that you mean"));
        }
    }
}
