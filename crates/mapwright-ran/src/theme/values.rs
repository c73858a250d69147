//! Values that a special set may not hold, whether or not they would ever be drawn.

use mapwright_source::__support::past_limit;
use mapwright_source::Diagnostic;

use super::drafts::{Draft, Drafts};
use super::names::NameMaps;
use super::rule::Feature;
use crate::codes;
use crate::limits::Limits;
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::{PerSet, SpecialSet};

pub(super) fn check<'a>(
    drafts: &PerSet<Drafts<'_, 'a>>,
    maps: &NameMaps<'_>,
    limits: &Limits,
    report: &mut Report<'a>,
) {
    for &set in SpecialSet::ALL {
        let drafts = &drafts[set as usize];
        for draft in &drafts.rules {
            check_constraints(draft, report);
        }
        let name_map = set.name_map().filter(|map| !maps.incomplete.contains(map));
        let named = name_map.map(|map| (map, named_values(map, maps)));
        let usable = drafts.rules.iter().map(|draft| (draft.written, &draft.rule.values));
        let unusable = drafts.unusable.iter().map(|(written, values)| (*written, values));
        for (written, values) in usable.chain(unusable) {
            let problem = match &named {
                Some((map, named)) => unnamed(&values.numbers(), map, named, maps),
                None if !set.takes_names() && !values.names().is_empty() => {
                    misplaced_name(set.name(), values)
                }
                None => too_high(set, values, limits),
            };
            if let Some(problem) = problem {
                report.add(written.value_text, problem);
            }
        }
    }
}

fn check_constraints<'a>(draft: &Draft<'_, 'a>, report: &mut Report<'a>) {
    for (written, constraint) in draft.written.constraints.iter().zip(&draft.rule.constraints) {
        let takes_names = matches!(constraint.feature, Feature::Drawn(set) if set.takes_names());
        if !takes_names && let Some(problem) = misplaced_name(written.feature, &constraint.values) {
            report.add(written.text, problem);
        }
    }
}

fn misplaced_name(owner: &str, values: &WeightedSet) -> Option<Diagnostic> {
    let name = &values.names().first()?.text;
    let message = format!("{owner} takes numbers, but this set holds \"{name}\"");
    let problem = Diagnostic::error(codes::BAD_VALUE, message);
    Some(problem.with_help("only units, sites, items and `CommanderName` go by name"))
}

/// The ranges are those of the map manual.
fn too_high(set: SpecialSet, values: &WeightedSet, limits: &Limits) -> Option<Diagnostic> {
    use SpecialSet::*;
    let highest = values.numbers().last()?;
    let out_of_range = |allowed| {
        let message = format!("{set} is {allowed}, but this set holds {highest}");
        Some(Diagnostic::error(codes::BAD_VALUE, message))
    };
    match set {
        Lab | Temple | RemoveSites | ClearMagic if highest > 1 => out_of_range("0 or 1"),
        RandomEquip if highest > 4 => out_of_range("0 to 4"),
        Defence if highest > 125 => out_of_range("0 to 125"),
        Population if highest > 50_000 => out_of_range("0 to 50000"),
        Unrest if highest > 500 => out_of_range("0 to 500"),
        Experience if highest > 900 => out_of_range("0 to 900"),
        CommanderName if highest > 0 => out_of_range("a name in quotes, or 0"),
        KnownMagicSiteNumber
        | UnknownMagicSiteNumber
        | CommanderNumber
        | MagicItemNumber
        | UnitsNumber
            if highest > limits.count =>
        {
            let message =
                format!("{set} is at most {}, but this set holds {highest}", limits.count);
            Some(past_limit("Limits::max_count", message))
        }
        _ => None,
    }
}

/// The keys of a name map, and 0, which places nothing unless it is named.
fn named_values(map: &str, maps: &NameMaps<'_>) -> WeightedSet {
    let keys = maps.names.get(map).into_iter().flat_map(|entries| entries.keys().copied());
    keys.chain([0]).collect::<WeightedSet>().unweighted()
}

fn unnamed(
    values: &WeightedSet,
    map: &str,
    named: &WeightedSet,
    maps: &NameMaps<'_>,
) -> Option<Diagnostic> {
    let first = values.first_outside(named)?;
    // Each named value weighs 1, so the weight within a range is a count.
    let count: u64 = values.ranges().map(|(range, _)| named.odds_in(range).numerator()).sum();
    let others = match values.len() - count - 1 {
        0 => String::new(),
        more => format!(", nor for {more} more of these values"),
    };
    let help = if maps.names.contains_key(map) {
        format!("add `{first} => \"...\"` to it")
    } else {
        format!("write its name in quotes, or add the line `%{map} = {{ {first} => \"...\" }}`")
    };
    let message = format!("`%{map}` has no name for {first}{others}");
    Some(Diagnostic::error(codes::UNNAMED_VALUE, message).with_help(help))
}
