//! The name maps, which turn numbers into sites and items.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use mapwright_source::__support::{past_limit, shorten, suggest};
use mapwright_source::Diagnostic;

use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::special::{ITEM_NAMES, SITE_NAMES};
use crate::syntax::{NameMap, Statement};

/// For each map and key, a span of the theme's text.
pub(super) type Names = BTreeMap<String, BTreeMap<u64, Range<usize>>>;

#[derive(Default)]
pub(super) struct NameMaps<'a> {
    pub names: Names,
    /// Maps that may have lost entries to a syntax error.
    pub incomplete: BTreeSet<&'a str>,
}

impl<'a> NameMaps<'a> {
    pub(super) fn gather(
        statements: &[Statement<'a>],
        limits: &Limits,
        report: &mut Report<'a>,
    ) -> Self {
        let mut maps = Self::default();
        let mut earlier = BTreeMap::new();
        for statement in statements {
            let Statement::NameMap(map) = statement else { continue };
            let name = shorten(map.name);
            if let Some(old) = earlier.insert(map.name, map.name) {
                let line = report.line(old);
                let message = format!("this replaces the `%{name}` of line {line}");
                report.add(map.name, Diagnostic::warning(codes::REPEATED_MAP, message));
            }
            if [SITE_NAMES, ITEM_NAMES].contains(&map.name) {
                check_lengths(map, limits, report);
            } else if let meant @ Some(_) = report.guess(map.name, [SITE_NAMES, ITEM_NAMES]) {
                let message = format!("nothing reads a name map called `{name}`");
                report.add(
                    map.name,
                    suggest(Diagnostic::warning(codes::MISSPELT_NAME, message), meant),
                );
            }
            if !map.complete {
                maps.incomplete.insert(map.name);
            }
            maps.names.insert(map.name.to_owned(), entries(map, report));
        }
        maps
    }
}

fn entries<'a>(map: &NameMap<'a>, report: &mut Report<'a>) -> BTreeMap<u64, Range<usize>> {
    let mut texts = BTreeMap::new();
    for entry in &map.entries {
        if let Some(old) = texts.insert(entry.key, entry.text) {
            let line = report.line(old);
            let message = format!("this replaces the name that line {line} gives to {}", entry.key);
            report.add(entry.key_text, Diagnostic::warning(codes::REPEATED_KEY, message));
        }
    }
    texts.into_iter().map(|(key, text)| (key, report.span(text))).collect()
}

fn check_lengths<'a>(map: &NameMap<'a>, limits: &Limits, report: &mut Report<'a>) {
    for entry in &map.entries {
        if entry.text.len() > limits.name_bytes {
            let message = format!("this name is longer than {} bytes", limits.name_bytes);
            report.add(entry.text, past_limit("Limits::max_name_bytes", message));
        } else if entry.text.trim().is_empty() {
            let problem = Diagnostic::warning(codes::EMPTY_NAME, "this name is empty");
            report.add(entry.key_text, problem.with_help("an unnamed 0 places nothing"));
        }
    }
}
