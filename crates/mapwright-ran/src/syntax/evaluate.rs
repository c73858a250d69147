//! From expressions to sets.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use mapwright_source::__support::{past_limit, shorten, suggest};
use mapwright_source::{Diagnostic, Error, Source};
use nom::Parser;
use nom::combinator::eof;
use nom::sequence::terminated;

use super::expression::{AFTER_EXPRESSION, Expression, Item, Operand, Operator, Term, expression};
use super::fault::Fault;
use super::token::{expect, line_end, skip_gaps};
use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::SpecialSet;

pub(crate) type NamedSets = BTreeMap<String, WeightedSet>;

impl WeightedSet {
    /// Works out a set expression, such as `{1-5,7<x2>}` or `{1-10} \ {4} U {20}<x3>`.
    ///
    /// No sets are defined here; [`Theme::evaluate`](crate::Theme::evaluate) knows a theme's.
    ///
    /// # Errors
    ///
    /// Every fault of the text with its place: `syntax`, `reversed-range`, `weight-overflow` and
    /// others.
    pub fn parse(source: impl Into<Source>) -> Result<Self, Error> {
        Self::parse_with(source, &Limits::default())
    }

    /// [`parse`](Self::parse) with other limits.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse), and `limit`.
    pub fn parse_with(source: impl Into<Source>, limits: &Limits) -> Result<Self, Error> {
        evaluate_alone(&source.into(), &NamedSets::new(), limits)
    }
}

impl FromStr for WeightedSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}

/// Works out a text that is one expression.
pub(crate) fn evaluate_alone(
    source: &Source,
    sets: &NamedSets,
    limits: &Limits,
) -> Result<WeightedSet, Error> {
    limits.theme_size.check(source)?;
    let mut evaluator = Evaluator::new(source, limits);
    let parsed = terminated(expression, expect(AFTER_EXPRESSION, line_end))
        .parse(source.text().trim_start())
        .and_then(|(rest, expression)| {
            expect("nothing more, since a set fits on one line", eof).parse(skip_gaps(rest))?;
            Ok(expression)
        });
    let set = match parsed {
        Ok(expression) => evaluator.evaluate(&expression, sets),
        Err(failed) => {
            Fault::report(failed, &mut evaluator.report);
            None
        }
    };
    evaluator.report.finish().map(|_| set.unwrap_or_default())
}

/// Works out the expressions of one file. Where it returns `None`, an error has been recorded.
pub(crate) struct Evaluator<'a> {
    pub report: Report<'a>,
    /// Where the file first defines each name.
    pub declared: BTreeMap<&'a str, &'a str>,
    /// Names whose definition has an error.
    pub broken: BTreeSet<&'a str>,
    /// Names that some expression has used.
    pub used: BTreeSet<&'a str>,
    most_ranges: u64,
    /// `None` once the limit is passed.
    ranges_left: Option<u64>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(source: &'a Source, limits: &Limits) -> Self {
        Self {
            report: Report::new(source, limits),
            declared: BTreeMap::new(),
            broken: BTreeSet::new(),
            used: BTreeSet::new(),
            most_ranges: limits.ranges,
            ranges_left: Some(limits.ranges),
        }
    }

    pub(crate) fn evaluate(
        &mut self,
        written: &Expression<'a>,
        sets: &NamedSets,
    ) -> Option<WeightedSet> {
        let mut result = self.term(&written.first, sets);
        for (operator, term) in &written.rest {
            // A term is looked at even after an error, since it may hold another.
            let right = self.term(term, sets);
            result = result.zip(right).and_then(|(left, right)| {
                self.spend(term.text, &left)?;
                let combined = match operator {
                    Operator::Union => left.union(&right),
                    Operator::Intersection => Ok(left.intersection(&right)),
                    Operator::Difference => Ok(left.difference(&right)),
                };
                self.accept(term.text, combined)
            });
        }
        result
    }

    fn term(&mut self, term: &Term<'a>, sets: &NamedSets) -> Option<WeightedSet> {
        let set = match &term.operand {
            Operand::Items(items) => Cow::Owned(self.items(term.text, items)?),
            Operand::Name(name) => Cow::Borrowed(self.look_up(name, sets)?),
        };
        self.spend(term.text, &set)?;
        match term.weight {
            Some(factor) => self.accept(term.text, set.scale(factor)),
            None => Some(set.into_owned()),
        }
    }

    fn items(&mut self, at: &'a str, items: &[Item<'a>]) -> Option<WeightedSet> {
        let mut ascending = true;
        for Item { text, first, last, .. } in items.iter().filter(|item| item.first > item.last) {
            let problem = Diagnostic::error(codes::REVERSED_RANGE, "this range runs backwards");
            self.report.add(text, problem.with_help(format!("write `{last}-{first}`")));
            ascending = false;
        }
        let ranges = items.iter().map(|item| (item.first..=item.last, item.weight));
        let set = self.accept(at, WeightedSet::from_ranges(ranges))?;
        ascending.then_some(set)
    }

    fn look_up<'s>(&mut self, written: &'a str, sets: &'s NamedSets) -> Option<&'s WeightedSet> {
        let name = SpecialSet::canonical(written);
        self.used.insert(name);
        if self.broken.contains(name) {
            return None;
        }
        let set = sets.get(name);
        if set.is_none() {
            let problem = self.unknown(written, sets);
            self.report.add(written, problem);
        }
        set
    }

    fn unknown(&self, name: &str, sets: &NamedSets) -> Diagnostic {
        let error = |message| Diagnostic::error(codes::UNKNOWN_SET, message);
        if let Some(definition) = self.declared.get(SpecialSet::canonical(name)) {
            let line = self.report.line(definition);
            return error(format!("`{}` has no value yet", shorten(name))).with_help(format!(
                "it is first defined on line {line}, and only the lines below that can use it"
            ));
        }
        let known = sets.keys().map(String::as_str).chain(self.declared.keys().copied());
        let meant = self.report.guess(name, known);
        suggest(error(format!("no set is named `{}`", shorten(name))), meant)
    }

    fn accept(&mut self, at: &'a str, set: Result<WeightedSet, Error>) -> Option<WeightedSet> {
        set.map_err(|error| self.report.add(at, error.primary().clone())).ok()
    }

    /// Counts one pass over `set` towards the limit.
    fn spend(&mut self, at: &'a str, set: &WeightedSet) -> Option<()> {
        self.ranges_left = self.ranges_left?.checked_sub(set.ranges().len() as u64);
        if self.ranges_left.is_none() {
            let message =
                format!("the sets take more than {} ranges to work out", self.most_ranges);
            self.report.add(at, past_limit("Limits::max_ranges", message));
        }
        self.ranges_left.map(drop)
    }
}
