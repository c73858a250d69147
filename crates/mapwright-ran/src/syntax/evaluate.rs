//! From expressions to sets.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use mapwright_source::__support::{past_limit, shorten, suggest};
use mapwright_source::{Diagnostic, Error, Source};
use nom::Parser;
use nom::combinator::eof;
use nom::sequence::terminated;

use super::expression::{
    AFTER_EXPRESSION, Expression, Item, Member, Operand, Operator, Term, expression,
};
use super::fault::Fault;
use super::token::{expect, line_end, skip_gaps};
use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::set::{FIRST_STAND_IN, Name, WeightedSet};
use crate::special::SpecialSet;

pub(crate) type NamedSets = BTreeMap<String, WeightedSet>;

impl WeightedSet {
    /// Works out a set expression, such as `{1-5,"Troll"<x2>}` or `{1-10} \ {4} U {20}<x3>`.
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
    evaluator.check_room_for_names();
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
    /// The first place of each name in quotes, by its stand-in.
    pub quoted: BTreeMap<u64, &'a str>,
    /// The first number that is as high as a stand-in.
    huge_number: Option<&'a str>,
    most_name_bytes: usize,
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
            quoted: BTreeMap::new(),
            huge_number: None,
            most_name_bytes: limits.name_bytes,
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
                self.spend(term.text, left.ranges().len())?;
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
        self.spend(term.text, set.ranges().len())?;
        match term.weight {
            Some(factor) => self.accept(term.text, set.scale(factor)),
            None => Some(set.into_owned()),
        }
    }

    fn items(&mut self, at: &'a str, items: &[Item<'a>]) -> Option<WeightedSet> {
        let mut ranges = Vec::with_capacity(items.len());
        let mut names = Vec::new();
        for item in items {
            match item.member {
                Member::Numbers { first, last } if first > last => {
                    let problem =
                        Diagnostic::error(codes::REVERSED_RANGE, "this range runs backwards");
                    self.report
                        .add(item.text, problem.with_help(format!("write `{last}-{first}`")));
                }
                Member::Numbers { first, last } => {
                    if last >= FIRST_STAND_IN {
                        self.huge_number.get_or_insert(item.text);
                    }
                    ranges.push((first..=last, item.weight));
                }
                Member::Name(text) => match self.admit_name(text) {
                    Ok(name) => {
                        ranges.push((name.value..=name.value, item.weight));
                        names.push(name);
                    }
                    Err(problem) => self.report.add(item.text, *problem),
                },
            }
        }
        let all_are_sound = ranges.len() == items.len();
        let mut set = self.accept(at, WeightedSet::from_ranges(ranges))?;
        set.learn_names(&names);
        all_are_sound.then_some(set)
    }

    fn admit_name(&mut self, text: &'a str) -> Result<Name, Box<Diagnostic>> {
        if text.len() > self.most_name_bytes {
            let message = format!("this name is longer than {} bytes", self.most_name_bytes);
            return Err(past_limit("Limits::max_name_bytes", message).into());
        }
        if text.trim().is_empty() {
            let problem = Diagnostic::error(codes::EMPTY_NAME, "this name is empty");
            return Err(problem.with_help("0 places nothing").into());
        }
        let name = Name::new(text);
        let first = *self.quoted.entry(name.value).or_insert(text);
        if first != text {
            let message = format!(
                "this name has the same checksum as \"{first}\", so one theme cannot hold both"
            );
            return Err(Diagnostic::error(codes::BAD_NAME, message).into());
        }
        Ok(name)
    }

    /// A text without names may use every number, but one with names would take some for names.
    pub(crate) fn check_room_for_names(&mut self) {
        if let Some(at) = self.huge_number
            && !self.quoted.is_empty()
        {
            let message =
                format!("where names are used, a number can be at most {}", FIRST_STAND_IN - 1);
            self.report.add(at, Diagnostic::error(codes::NUMBER_TOO_LARGE, message));
        }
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

    /// Counts a pass over so many ranges towards the limit.
    pub(crate) fn spend(&mut self, at: &'a str, ranges: usize) -> Option<()> {
        self.ranges_left = self.ranges_left?.checked_sub(ranges as u64);
        if self.ranges_left.is_none() {
            let message =
                format!("the sets take more than {} ranges to work out", self.most_ranges);
            self.report.add(at, past_limit("Limits::max_ranges", message));
        }
        self.ranges_left.map(drop)
    }
}
