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
use crate::tile::IdTile;

/// What the rules ask of each id, for each set of orientations that it is allowed.
#[derive(Clone, Debug, Default)]
pub(super) struct NeededOrientations(Map<(u32, OrientationSet), Need>);

#[derive(Clone, Copy, Debug, Default)]
struct Need {
    /// The differences between completions.
    differences: OrientationSet,
    /// `None` while the allowed orientations are enough.
    cause: Option<Cause>,
}

/// A rule that leaves a piece in an orientation that the table lacks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub metarule: usize,
    /// Which of the rule's four tiles it is.
    pub position: usize,
    pub tile: IdTile,
    /// Whether the piece's restriction rules that orientation out.
    pub breaks_restriction: bool,
}

impl NeededOrientations {
    #[inline]
    pub(super) fn note(
        &mut self,
        metarule: usize,
        plain: Plain,
        readings: &Readings,
        table: &OrientationTable,
    ) {
        for position in 2..4 {
            let differences = readings.differences[position - 2];
            if differences.is_empty() {
                continue;
            }
            let tile = plain[position];
            let id = tile.piece().id();
            if id == 0 || is_prevent(&plain) {
                continue;
            }
            let allowed = table.allowed(tile);
            let need = self.0.entry((id, allowed)).or_default();
            if differences.is_subset_of(need.differences) || table.is_fixed(id) {
                continue;
            }
            need.differences |= differences;
            let closed = allowed.closed_under(need.differences);
            let breaks_restriction = lifts_restriction(tile, allowed, closed);
            let is_first_of_its_kind =
                need.cause.is_none_or(|known| breaks_restriction && !known.breaks_restriction);
            if closed != allowed && is_first_of_its_kind {
                need.cause = Some(Cause { metarule, position, tile, breaks_restriction });
            }
        }
    }

    /// The entries that the table lacks, or has with too few orientations.
    pub(super) fn needed(&self) -> OrientationTable {
        let mut needed = OrientationTable::new();
        for (&(id, allowed), need) in &self.0 {
            if need.cause.is_some() {
                needed.widen(id, allowed.closed_under(need.differences));
            }
        }
        needed
    }

    /// One cause for each of those entries, in the order of the rules.
    pub(super) fn causes(&self) -> Vec<Cause> {
        let mut causes: Vec<_> = self.0.values().filter_map(|need| need.cause).collect();
        let order = |cause: &Cause| (cause.metarule, cause.position, cause.tile.piece());
        causes.sort_by_key(|cause| {
            (cause.tile.piece().id(), !cause.breaks_restriction, order(cause))
        });
        causes.dedup_by_key(|cause| cause.tile.piece().id());
        causes.sort_by_key(order);
        causes
    }
}

/// Whether `tile` keeps to its restriction in the orientations `before`, but not in those `after`.
pub(super) fn lifts_restriction(
    tile: IdTile,
    before: OrientationSet,
    after: OrientationSet,
) -> bool {
    before.is_subset_of(tile.permitted()) && !after.is_subset_of(tile.permitted())
}

/// Whether the rule puts the id 0 in place of a piece. The game then places neither new tile.
fn is_prevent(plain: &Plain) -> bool {
    (0..2).any(|at| plain[at].piece().id() != 0 && plain[at + 2].piece().id() == 0)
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
            needs.note(number, plain, cache.get(plain, table), table);
        }
        let needed = needs.needed();
        table.absorb(&needed);
        due.extend(needed.iter().flat_map(|(id, _)| &rules_with[&id]));
        due.sort_unstable();
        due.dedup();
    }
}
