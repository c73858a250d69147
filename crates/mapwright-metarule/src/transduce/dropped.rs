//! The lines that an earlier line keeps from taking effect.

use std::fmt;

use mapwright_source::Diagnostic;

use super::expand::for_each_plain;
use super::list::RuleList;
use super::prepare::Prepared;
use super::readings::ReadingsCache;
use crate::codes;
use crate::display::debug_as_display;
use crate::maps::{Map, Set};
use crate::resolve::OrientationTable;
use crate::rul2::Rule;

/// A line that a build left out, because an earlier one matches the same tiles with another result.
///
/// It displays on one line, with the places of both metarules.
#[derive(Clone, Copy)]
pub struct DroppedLine<'a> {
    list: &'a RuleList,
    dropped: NumberedLine,
    kept: NumberedLine,
}

/// A line, with the number of the metarule that gives it.
#[derive(Clone, Copy)]
struct NumberedLine {
    line: Rule,
    metarule: usize,
}

impl DroppedLine<'_> {
    /// The line that was left out.
    pub fn rule(&self) -> Rule {
        self.dropped.line
    }

    /// The earlier line, which is in the output.
    pub fn kept(&self) -> Rule {
        self.kept.line
    }

    /// The numbers of the metarules that give this line and the kept one.
    pub(crate) fn metarules(&self) -> [usize; 2] {
        [self.dropped.metarule, self.kept.metarule]
    }

    /// A `dropped-line` warning at the later metarule.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let message = format!("{} is dropped", self.rule());
        let help =
            format!("{} gives {} first", self.list.describe(self.kept.metarule), self.kept());
        let warning = Diagnostic::warning(codes::DROPPED_LINE, message).with_help(help);
        self.list.locate(&warning, self.dropped.metarule, None)
    }
}

impl fmt::Display for DroppedLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let later = self.list.describe(self.dropped.metarule);
        let earlier = self.list.describe(self.kept.metarule);
        write!(f, "{later}: dropped {} for {} from {earlier}", self.rule(), self.kept())
    }
}

debug_as_display!(DroppedLine<'_>);

pub(super) fn find<'a>(
    list: &'a RuleList,
    prepared: &[Prepared],
    table: &OrientationTable,
) -> Vec<DroppedLine<'a>> {
    let mut cache = ReadingsCache::default();
    let mut first_for = Map::default();
    let mut listed = Set::default();
    let mut found = Vec::new();
    for_each_plain(&list.rules, prepared, |number, plain| {
        for rule in cache.get(plain, table).rules(plain) {
            let rule = list.rules[number].finish(rule);
            let this = NumberedLine { line: rule, metarule: number };
            let kept = *first_for.entry(rule.before().key()).or_insert(this);
            if kept.line.disagrees_with(rule) && listed.insert((number, rule.canonical())) {
                found.push(DroppedLine { list, dropped: this, kept });
            }
        }
    });
    found
}
