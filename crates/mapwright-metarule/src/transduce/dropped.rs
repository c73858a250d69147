//! The lines that an earlier line keeps from taking effect.

use std::fmt;

use super::expand::for_each_plain;
use super::readings::ReadingsCache;
use super::{Prepared, RuleList};
use crate::maps::{Map, Set};
use crate::{Diagnostic, OrientationTable, Rule};

/// A line that a build left out, because an earlier one matches the same tiles with another result.
///
/// It displays on one line, with the places of both metarules.
#[derive(Clone, Copy)]
pub struct DroppedLine<'a> {
    list: &'a RuleList,
    dropped: (usize, Rule),
    kept: (usize, Rule),
}

impl DroppedLine<'_> {
    /// The line that was left out.
    pub fn rule(&self) -> Rule {
        self.dropped.1
    }

    /// The earlier line, which is in the output.
    pub fn kept(&self) -> Rule {
        self.kept.1
    }

    /// A `dropped-line` warning at the later metarule.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let message = format!("{} is dropped", self.rule());
        let help = format!("{} gives {} first", self.list.describe(self.kept.0), self.kept());
        let warning = Diagnostic::warning("dropped-line", message).with_help(help);
        self.list.locate(&warning, self.dropped.0, None)
    }
}

impl fmt::Display for DroppedLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (later, earlier) =
            (self.list.describe(self.dropped.0), self.list.describe(self.kept.0));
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
            let kept = *first_for.entry(rule.before().key()).or_insert((number, rule));
            if !kept.1.is_equivalent(rule) && listed.insert((number, rule.canonical())) {
                found.push(DroppedLine { list, dropped: (number, rule), kept });
            }
        }
    });
    found
}
