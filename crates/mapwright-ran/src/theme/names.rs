//! The name maps, which turn numbers into sites and items.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use mapwright_source::__support::{past_limit, shorten, suggest};
use mapwright_source::{Diagnostic, Source};

use super::drafts::Drafts;
use super::rule::Feature;
use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::set::{Name, WeightedSet};
use crate::special::{ITEM_NAMES, PerSet, SITE_NAMES};
use crate::syntax::{Evaluator, NameMap, Statement};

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

/// Widens the constraints on sites and items, so that one on a name holds for the keys that a name
/// map gives that name, and one on a key holds for its name. Keys never match each other.
pub(super) fn match_keys_with_names<'a>(
    drafts: &mut PerSet<Drafts<'_, 'a>>,
    maps: &Names,
    source: &Source,
    evaluator: &mut Evaluator<'a>,
) {
    if evaluator.quoted.is_empty() {
        return;
    }
    let mut twins: BTreeMap<&str, Vec<(u64, Name)>> = BTreeMap::new();
    for map in [SITE_NAMES, ITEM_NAMES] {
        for (&key, span) in maps.get(map).into_iter().flatten() {
            let name = Name::new(&source.text()[span.clone()]);
            if evaluator.quoted.contains_key(&name.value) {
                twins.entry(map).or_default().push((key, name));
            }
        }
    }
    for draft in drafts.iter_mut().flat_map(|drafts| &mut drafts.rules) {
        for constraint in &mut draft.rule.constraints {
            let Feature::Drawn(set) = constraint.feature else { continue };
            let Some(twins) = set.name_map().and_then(|map| twins.get(map)) else { continue };
            if evaluator.spend(draft.written.text, twins.len()).is_none() {
                return;
            }
            constraint.values = with_twins(&constraint.values, twins);
        }
    }
}

fn with_twins(values: &WeightedSet, twins: &[(u64, Name)]) -> WeightedSet {
    let mut added = Vec::new();
    let mut names = Vec::new();
    for (key, name) in twins {
        if values.contains(name.value) {
            added.push(*key);
        } else if values.contains(*key) {
            added.push(name.value);
            names.push(name.clone());
        }
    }
    let mut added: WeightedSet = added.into_iter().collect();
    added.learn_names(&names);
    // Only numbers that are refused beside names can make this overflow.
    values.union(&added).map_or_else(|_| values.clone(), |all| all.unweighted())
}
