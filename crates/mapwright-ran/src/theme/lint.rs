//! Warnings about lines that are allowed, but do not do what they seem to.

use std::collections::{BTreeMap, HashMap};

use mapwright_source::__support::shorten;
use mapwright_source::Diagnostic;

use super::drafts::{Draft, Drafts};
use super::rule::{Constraint, Feature, Rule};
use crate::codes;
use crate::limits::{MOST_PLANES, MOST_SITES};
use crate::report::Report;
use crate::set::WeightedSet;
use crate::special::{PerSet, SpecialSet};
use crate::syntax::{Definition, WrittenConstraint};
use crate::terrain::GameVersion;

pub(super) fn rules<'a>(drafts: &PerSet<Drafts<'_, 'a>>, report: &mut Report<'a>) {
    let possible = drafts.each_ref().map(possible_values);
    for &set in SpecialSet::ALL {
        let own = &drafts[set as usize];
        for Draft { written, rule } in &own.rules {
            if let Some((at, cause)) = never_applies(set, written, rule, &possible) {
                let message = format!("this rule never applies: {cause}");
                report.add(at, Diagnostic::warning(codes::NEVER_APPLIES, message));
            }
        }
        repeated_rules(own, report);
        missing_partners(set, drafts, report);
    }
    too_many_sites(drafts, report);
}

/// Every value that some rule can draw, if that is known.
fn possible_values(drafts: &Drafts<'_, '_>) -> Option<WeightedSet> {
    if drafts.incomplete {
        return None;
    }
    let ranges = drafts.rules.iter().flat_map(|draft| draft.rule.values.ranges());
    WeightedSet::from_ranges(ranges.map(|(values, _)| (values, 1))).ok()
}

/// The first constraint of a rule that cannot hold, and why.
fn never_applies<'a>(
    set: SpecialSet,
    written: &Definition<'a>,
    rule: &Rule,
    possible: &PerSet<Option<WeightedSet>>,
) -> Option<(&'a str, String)> {
    let mut earlier: BTreeMap<Feature, (&str, &Constraint)> = BTreeMap::new();
    for (WrittenConstraint { text, .. }, constraint) in
        written.constraints.iter().zip(&rule.constraints)
    {
        if let Some(cause) = never_holds(set, constraint, possible) {
            return Some((text, cause));
        }
        if let Some((other, _)) = earlier.values().find(|(_, other)| constraint.excludes(other)) {
            return Some((text, format!("this contradicts `{}`", shorten(other))));
        }
        earlier.insert(constraint.feature, (text, constraint));
    }
    None
}

fn never_holds(
    set: SpecialSet,
    Constraint { feature, values }: &Constraint,
    possible: &PerSet<Option<WeightedSet>>,
) -> Option<String> {
    let is_version = |version: &GameVersion| values.contains(version.number().into());
    Some(match *feature {
        _ if values.is_empty() => "the constraint's set is empty".to_owned(),
        Feature::Flag(flag) if values.first() > Some(1) => format!("{} is 0 or 1", flag.name()),
        Feature::Coast if values.first() > Some(1) => "TerrainCoast is 0 or 1".to_owned(),
        Feature::Plane if values.odds_in(1..=u64::from(MOST_PLANES)).numerator() == 0 => {
            format!("Plane is 1 to {MOST_PLANES}")
        }
        Feature::GameVersion if !GameVersion::ALL.iter().any(is_version) => {
            "GameVersion is 3 to 6".to_owned()
        }
        Feature::Drawn(other) if other == set && !set.sees(other) => {
            format!("{set} has no value until it is drawn")
        }
        Feature::Drawn(other) if !set.sees(other) => format!("{other} is drawn after {set}"),
        Feature::Drawn(other) => match &possible[other as usize] {
            Some(drawn) if drawn.is_empty() => format!("the theme draws no {other}"),
            Some(drawn) if !values.meets(drawn) => {
                format!("no rule draws {other} from {}", shorten(&values.to_string()))
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn repeated_rules<'a>(drafts: &Drafts<'_, 'a>, report: &mut Report<'a>) {
    let mut seen = HashMap::new();
    for Draft { written, rule } in &drafts.rules {
        let mut key: Vec<_> = rule.constraints.iter().collect();
        key.sort_by_key(|Constraint { feature, values }| (*feature, values.first(), values.last()));
        if let Some(earlier) = seen.insert(key, written.text) {
            let line = report.line(earlier);
            let message = format!("line {line} has the same name and constraints");
            let problem = Diagnostic::warning(codes::REPEATED_RULE, message);
            report.add(written.text, problem.with_help("both count: their sets are united"));
        }
    }
}

/// The sets without which `set` puts nothing on the map.
fn partners(set: SpecialSet) -> &'static [SpecialSet] {
    use SpecialSet::*;
    match set {
        PopulationType | Fort | Lab | Temple | Owner | Population | Unrest | RemoveSites => &[],
        Defence => &[Owner],
        CommanderName | Experience | ClearMagic | MagicFire | MagicAir | MagicWater
        | MagicEarth | MagicAstral | MagicDeath | MagicNature | MagicGlamour | MagicBlood
        | MagicHoly => &[CommanderType],
        KnownMagicSiteNumber => &[KnownMagicSite],
        KnownMagicSite => &[KnownMagicSiteNumber],
        UnknownMagicSiteNumber => &[UnknownMagicSite],
        UnknownMagicSite => &[UnknownMagicSiteNumber],
        CommanderNumber | RandomEquip => &[CommanderType],
        CommanderType => &[CommanderNumber],
        MagicItemNumber => &[CommanderType, MagicItem],
        MagicItem => &[MagicItemNumber],
        BodyguardType => &[CommanderType, BodyguardSize],
        BodyguardSize => &[BodyguardType],
        UnitsNumber => &[CommanderType, UnitsType],
        UnitsType => &[UnitsNumber, UnitsSize],
        UnitsSize => &[UnitsType],
    }
}

fn missing_partners<'a>(set: SpecialSet, drafts: &PerSet<Drafts<'_, 'a>>, report: &mut Report<'a>) {
    // A set that is only ever 0 asks for nothing, so it needs nothing.
    let mut rules = drafts[set as usize].rules.iter();
    let Some(first) = rules.find(|draft| draft.rule.values.last() > Some(0)) else { return };
    for &partner in partners(set) {
        let theirs = &drafts[partner as usize];
        if theirs.rules.is_empty() && !theirs.incomplete {
            let message = format!("{set} places nothing, because the theme has no {partner}");
            let problem = Diagnostic::warning(codes::MISSING_SET, message);
            report.add(
                first.written.name,
                problem.with_help(format!("add a line `#{partner} = {{...}}`")),
            );
        }
    }
}

/// Adds the highest count of known sites to that of hidden ones, unless their rules exclude each
/// other.
fn too_many_sites<'a>(drafts: &PerSet<Drafts<'_, 'a>>, report: &mut Report<'a>) {
    let most = |draft: &&Draft<'_, '_>| draft.rule.values.last().unwrap_or(0);
    let mut largest: Vec<_> =
        [SpecialSet::KnownMagicSiteNumber, SpecialSet::UnknownMagicSiteNumber]
            .into_iter()
            .filter_map(|set| drafts[set as usize].rules.iter().max_by_key(most))
            .collect();
    largest.sort_by_key(most);
    let Some(more) = largest.pop() else { return };
    let mut sites = most(&more);
    if let Some(fewer) = largest.pop()
        && !fewer.rule.excludes(&more.rule)
    {
        sites = sites.saturating_add(most(&fewer));
    }
    if sites > MOST_SITES as u64 {
        let message =
            format!("a province may get {sites} sites, but holds at most {MOST_SITES} in the game");
        report.add(more.written.value_text, Diagnostic::warning(codes::TOO_MANY_SITES, message));
    }
}
