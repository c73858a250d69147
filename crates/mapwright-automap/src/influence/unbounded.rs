//! The rules through which a cell can affect others at any distance.

use mapwright_tmx::Cell;
use rustc_hash::FxHashMap;

use super::{Runaway, StageView, is_active};
use crate::compiled::policy::Border;
use crate::compiled::stage::{CompiledRule, TileWrite};
use crate::ids::{SlotId, TestId};

/// Why a rule's [reach](crate::RuleSet::reach) has no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnboundedCause {
    /// It matches in order, and one match can make or break the next.
    FeedsItself,
    /// Its outputs may not overlap, so each match depends on the one before.
    NoOverlap,
    /// It reads and writes across the edge, on the other side of the map.
    Wraps,
}

pub(super) fn first_runaway(stage: &StageView) -> Option<Runaway> {
    for siblings in stage.compiled.rules.chunk_by(|a, b| a.source == b.source) {
        for rule in siblings.iter().filter(|rule| is_active(rule)) {
            let cause = if stage.compiled.policy.border == Border::Wrap {
                UnboundedCause::Wraps
            } else if rule.settings.no_overlap && (siblings.len() > 1 || can_overlap(rule)) {
                UnboundedCause::NoOverlap
            } else if feeds_own_objects(stage, rule) || feeds_own_tiles(stage, rule) {
                UnboundedCause::FeedsItself
            } else {
                continue;
            };
            return Some(Runaway { rule_map: stage.rule_map, rule: rule.source, cause });
        }
    }
    None
}

fn can_overlap(rule: &CompiledRule) -> bool {
    let claims = rule.claim_box();
    let (across, down) = rule.settings.step;
    claims.width() > across as u32 || claims.height() > down as u32
}

fn feeds_own_objects(stage: &StageView, rule: &CompiledRule) -> bool {
    let mut tests = rule.alternatives.iter().flat_map(|alternative| &alternative.objects);
    tests.any(|test| {
        let mut placing = rule.outputs().filter(|output| !output.objects.is_empty());
        placing.any(|output| stage.slots[output.target] == stage.slots[test.target])
    })
}

/// A write is seen by a later match if it comes after a cell that is read, in the order of the scan.
fn feeds_own_tiles(stage: &StageView, rule: &CompiledRule) -> bool {
    let compiled = stage.compiled;
    if !compiled.policy.in_order || rule.settings.scatters {
        return false;
    }
    let mut first_reads = FxHashMap::<TestId, _>::default();
    for condition in rule.conditions() {
        let read = (condition.dy, condition.dx);
        let first = first_reads.entry(condition.test).or_insert(read);
        *first = read.min(*first);
    }
    // Where the edge repeats, any two places may be one cell.
    let repeats_edges = compiled.policy.border == Border::Overflow;
    let tested = tested_cells(stage, rule);
    let can_change = |write: &TileWrite, test: TestId| {
        let accept = &compiled.tests[test].accept;
        let passes = accept.contains(compiled.palette[write.cell]);
        let replaced = tested.get(&(stage.slots[write.target], write.dx, write.dy));
        replaced.is_none_or(|cells| cells.iter().any(|&old| accept.contains(old) != passes))
    };
    rule.writes.iter().any(|write| {
        first_reads.iter().any(|(&test, &read)| {
            stage.slots[compiled.tests[test].target] == stage.slots[write.target]
                && (repeats_edges || (read < (write.dy, write.dx) && can_change(write, test)))
        })
    })
}

/// What a cell can hold where the rule matches, as far as its conditions list that.
fn tested_cells<'a>(
    stage: &StageView<'a>,
    rule: &CompiledRule,
) -> FxHashMap<(SlotId, i32, i32), &'a [Cell]> {
    let mut tested = FxHashMap::default();
    let [only] = &rule.alternatives[..] else { return tested };
    for condition in only.tiles.iter().filter(|condition| !condition.negated) {
        let test = &stage.compiled.tests[condition.test];
        if !test.accept.is_exclusion() {
            tested.insert(
                (stage.slots[test.target], condition.dx, condition.dy),
                test.accept.cells(),
            );
        }
    }
    tested
}
