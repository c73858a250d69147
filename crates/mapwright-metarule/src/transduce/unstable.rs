//! The warnings about the orientation table, each at a rule that causes it.

use mapwright_source::{Diagnostic, Severity};

use super::expand::for_each_plain;
use super::learn::{NeededOrientations, lifts_restriction};
use super::list::RuleList;
use super::origin::Language;
use super::prepare::Prepared;
use crate::codes;
use crate::group::OrientationSet;
use crate::limits::Limits;
use crate::maps::IndexMap;
use crate::resolve::OrientationTable;
use crate::tile::{Id, IdTile};

/// A warning for each piece that the rules can leave against its restriction, and one for all the
/// other pieces that the table lacks. The first kind needs other advice: stabilising would lift the
/// restriction.
pub(super) fn unstable(
    needs: &NeededOrientations,
    list: &RuleList,
    limits: &Limits,
) -> Vec<Diagnostic> {
    let needed = needs.needed();
    let (restricted, others): (Vec<_>, Vec<_>) =
        needs.causes().into_iter().partition(|cause| cause.breaks_restriction);
    let mut warnings = limits.findings();
    for cause in others.first().into_iter().chain(&restricted) {
        warnings.add_with(Severity::Warning, codes::UNSTABLE_ORIENTATIONS, || {
            let language = list.language(cause.metarule);
            let id = cause.tile.piece().id();
            let set = needed.get(id).unwrap_or_default();
            let (how, help) = if cause.breaks_restriction {
                (
                    format!("against its {}", restriction_of(cause.tile)),
                    pin_advice(cause.tile, set, language),
                )
            } else {
                let more = match others.len() - 1 {
                    0 => String::new(),
                    1 => ", and the same goes for 1 more piece".to_owned(),
                    count => format!(", and the same goes for {count} more pieces"),
                };
                let entry = entry(id, set, false, language);
                let help = format!("add `{entry}`, or let `Build::stabilise` complete the table");
                (format!("in orientations that no line matches{more}"), help)
            };
            let message = format!(
                "the orientation table is not stable: this rule can leave {} {how}",
                Id(id)
            );
            let warning =
                Diagnostic::warning(codes::UNSTABLE_ORIENTATIONS, message).with_help(help);
            list.locate(&warning, cause.metarule, Some(cause.position))
        });
    }
    limits.listed(&warnings)
}

/// A warning for each piece that keeps to its restriction with the table `before`, but not `after`.
pub(super) fn lifted(
    list: &RuleList,
    prepared: &[Prepared],
    [before, after]: [&OrientationTable; 2],
    limits: &Limits,
) -> Vec<Diagnostic> {
    // The first rule that places each such piece or, failing that, the first that matches it.
    let mut places: IndexMap<u32, (usize, usize, IdTile)> = IndexMap::default();
    for_each_plain(&list.rules, prepared, |metarule, plain| {
        for (position, tile) in plain.into_iter().enumerate() {
            if tile.restriction().is_some()
                && lifts_restriction(tile, before.allowed(tile), after.allowed(tile))
            {
                let this = (metarule, position, tile);
                let known = places.entry(tile.piece().id()).or_insert(this);
                if matches!(known, (_, ..2, _)) && position >= 2 {
                    *known = this;
                }
            }
        }
    });
    let mut warnings = limits.findings();
    for (id, (metarule, position, tile)) in places {
        warnings.add_with(Severity::Warning, codes::RESTRICTION_LIFTED, || {
            let message =
                format!("the stable table lifts the {} of {}", restriction_of(tile), Id(id));
            let help = pin_advice(tile, after.allowed(tile), list.language(metarule));
            let warning = Diagnostic::warning(codes::RESTRICTION_LIFTED, message).with_help(help);
            list.locate(&warning, metarule, Some(position))
        });
    }
    limits.listed(&warnings)
}

fn restriction_of(tile: IdTile) -> String {
    tile.restriction().map_or_else(String::new, |restriction| format!("`{restriction}`"))
}

fn pin_advice(tile: IdTile, needed: OrientationSet, language: Language) -> String {
    let id = tile.piece().id();
    let pinned = entry(id, needed & tile.permitted(), true, language);
    let widened = entry(id, needed, false, language);
    format!("to keep the restriction, add `{pinned}`; to give it up, add `{widened}`")
}

/// How to put an entry in the table.
fn entry(id: u32, set: OrientationSet, is_fixed: bool, language: Language) -> String {
    let id = Id(id);
    let array = set.to_string().replace(' ', ", ");
    match (language, is_fixed) {
        (Language::Meta, false) => format!("orientations {id} = {set}"),
        (Language::Meta, true) => format!("orientations {id} = {set} fixed"),
        (Language::Rust, false) => format!("table.insert({id}, [{array}])"),
        (Language::Rust, true) => format!("table.fix({id}, [{array}])"),
    }
}
