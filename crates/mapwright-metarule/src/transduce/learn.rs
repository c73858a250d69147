//! Learning in which orientations rules leave their pieces.
//!
//! Where a reading has several completions, the game cannot tell them apart, and the new piece may
//! be stored in any of them. So the allowed orientations of a piece must be closed under the
//! differences between its completions. A straight road that replaces a one-way tile is an example:
//! it turns along with that tile, and so ends up in all four turns, not just the usual two.

use super::expand::Plain;
use super::readings::{Readings, ReadingsCache};
use crate::group::{OrientationSet, Symmetry};
use crate::maps::{IndexSet, Map};
use crate::resolve::OrientationTable;

/// For each id and set of allowed orientations, the differences between completions.
#[derive(Clone, Debug, Default)]
pub(super) struct NeededOrientations(Map<(u32, OrientationSet), OrientationSet>);

impl NeededOrientations {
    pub(super) fn note(&mut self, plain: Plain, readings: &Readings, table: &OrientationTable) {
        for (&tile, &differences) in plain[2..].iter().zip(&readings.differences) {
            if !differences.is_empty() {
                *self.0.entry((tile.piece().id(), table.allowed(tile))).or_default() |= differences;
            }
        }
    }

    /// The entries that the table lacks, or has with too few orientations.
    pub(super) fn needed(&self) -> OrientationTable {
        let mut needed = OrientationTable::new();
        for (&(id, allowed), &differences) in &self.0 {
            let closed = allowed.closed_under(differences);
            if closed != allowed {
                needed.widen(id, closed);
            }
        }
        needed
    }
}

/// Whether a reading can have several completions at all.
pub(super) fn has_ambiguous_result(plain: &Plain) -> bool {
    plain[2..].iter().any(|tile| tile.symmetries() != Symmetry::Cyc1)
}

/// Adds what `rules` need to `table`, until they need nothing more.
///
/// A round looks again only at the rules with an id whose entry has just grown. They include all
/// rules that produce that id, and whatever the others need, they have.
pub(super) fn stabilise(rules: &IndexSet<Plain>, table: &mut OrientationTable) {
    let mut rules_with: Map<u32, Vec<usize>> = Map::default();
    for (number, plain) in rules.iter().enumerate() {
        for tile in plain {
            rules_with.entry(tile.piece().id()).or_default().push(number);
        }
    }
    let mut cache = ReadingsCache::default();
    let mut due: Vec<usize> = (0..rules.len()).collect();
    while !due.is_empty() {
        let mut needs = NeededOrientations::default();
        for number in due.drain(..) {
            let plain = rules[number];
            needs.note(plain, cache.get(plain, table), table);
        }
        let needed = needs.needed();
        table.absorb(&needed);
        due.extend(needed.iter().flat_map(|(id, _)| &rules_with[&id]));
        due.sort_unstable();
        due.dedup();
    }
}
