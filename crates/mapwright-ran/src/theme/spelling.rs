//! Warnings about names that are nearly ones with a meaning.
//!
//! `with_extra` says whether the theme has `#UseExtraSets`. Without it the extra sets' names are
//! the author's to use, so they are never offered as a guess.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_source::__support::{shorten, suggest};
use mapwright_source::Diagnostic;

use super::rule::Feature;
use crate::codes;
use crate::report::Report;
use crate::special::SpecialSet;
use crate::syntax::{PROPERTIES, SWITCHES};

const ASK_FOR_EXTRA_SETS: &str = "to make it a special set, add the line `#UseExtraSets`";

fn special_names<'a>(with_extra: bool) -> impl Iterator<Item = &'a str> {
    SpecialSet::spellings(with_extra).map(|(name, _)| name)
}

fn is_extra_set(name: &str) -> bool {
    SpecialSet::named(name, true).is_some_and(SpecialSet::is_extra)
}

pub(super) fn not_special(name: &str, with_extra: bool, report: &Report<'_>) -> Diagnostic {
    let message = format!("`{}` is not a special set, so this rule is never used", shorten(name));
    let problem = Diagnostic::warning(codes::NOT_SPECIAL, message);
    if is_extra_set(name) {
        return problem.with_help(ASK_FOR_EXTRA_SETS);
    }
    let meant = report.guess(name, special_names(with_extra));
    suggest(problem.with_help("only special sets take constraints"), meant)
}

pub(super) fn unknown_feature(name: &str, with_extra: bool, report: &Report<'_>) -> Diagnostic {
    let message = format!("no feature is named `{}`, so this rule never applies", shorten(name));
    let problem = Diagnostic::warning(codes::UNKNOWN_FEATURE, message);
    if is_extra_set(name) {
        return problem.with_help(ASK_FOR_EXTRA_SETS);
    }
    let features = || Feature::spellings(with_extra).map(|(name, _)| name);
    let without_prefix = features().find(|known| {
        known.strip_prefix("Terrain").is_some_and(|rest| rest.eq_ignore_ascii_case(name))
    });
    suggest(problem, without_prefix.or_else(|| report.guess(name, features())))
}

/// Looks among the names of plain sets for failed attempts at a special set or a property.
pub(super) fn set_names<'a>(
    names: impl Iterator<Item = &'a str>,
    used: &BTreeSet<&str>,
    with_extra: bool,
    report: &mut Report<'a>,
) {
    let reserved: Vec<_> = special_names(with_extra).chain(PROPERTIES).collect();
    for name in names.filter(|name| !reserved.contains(name)) {
        let other_case = reserved.iter().find(|known| known.eq_ignore_ascii_case(name));
        let problem = match other_case {
            Some(meant) => {
                let problem = misspelt(name, "differs from a special name only in letter case");
                Some(suggest(problem, Some(meant)))
            }
            None if used.contains(name) => None,
            None => unused_set(name, &reserved, with_extra, report),
        };
        if let Some(problem) = problem {
            report.add(name, problem);
        }
    }
}

/// What the author of an ordinary set that nothing uses may have wanted.
fn unused_set(
    name: &str,
    reserved: &[&str],
    with_extra: bool,
    report: &Report<'_>,
) -> Option<Diagnostic> {
    const UNUSED: &str = "is an ordinary set that nothing uses";
    let switches = SWITCHES.map(|(switch, _)| switch);
    let lacks_value = name.split_once('_').is_some_and(|(set, feature)| {
        SpecialSet::named(set, with_extra).is_some()
            && Feature::named(feature, with_extra).is_some()
    });
    if is_extra_set(name) {
        let problem = Diagnostic::warning(codes::NEEDS_PROPERTY, format!("`{name}` {UNUSED}"));
        Some(problem.with_help(ASK_FOR_EXTRA_SETS))
    } else if switches.contains(&name) {
        Some(misspelt(name, UNUSED).with_help(format!("the property is `#{name}`, with no value")))
    } else if lacks_value {
        Some(
            misspelt(name, UNUSED)
                .with_help(format!("a constraint needs a value, as in `{name}(1)`")),
        )
    } else {
        let meant = report.guess(name, reserved.iter().copied().chain(switches))?;
        Some(suggest(misspelt(name, "is not a special name, and nothing uses it"), Some(meant)))
    }
}

/// Two spellings of one unit are two values, so a constraint on the one misses the other.
pub(super) fn quoted_names<'a>(mut names: Vec<&'a str>, report: &mut Report<'a>) {
    names.sort_by_key(|name| report.span(name).start);
    let mut first_spellings = BTreeMap::new();
    for name in names {
        let first = *first_spellings.entry(name.trim().to_lowercase()).or_insert(name);
        if first != name {
            let line = report.line(first);
            let cause = format!("counts as another name than the `{first}` of line {line}");
            report.add(name, misspelt(name, &cause).with_help("letter case and spaces matter"));
        }
    }
}

fn misspelt(name: &str, cause: &str) -> Diagnostic {
    Diagnostic::warning(codes::MISSPELT_NAME, format!("`{}` {cause}", shorten(name)))
}
