//! From a written rule to its plain metarules.

use super::faults::RuleFault;
use super::list::StoredRule;
use super::prepare::{Choice, Prepared};
use crate::tile::IdTile;

/// A plain metarule: the first tile, with the second to its east, becomes the third and fourth.
pub(super) type Plain = [IdTile; 4];

/// The four tiles of a rule with one set of flags, before variants and hands are chosen.
#[derive(Clone, Copy)]
pub(super) struct Quartet<'a>([&'a Choice; 4]);

/// The rule with its first set of flags and, if it has two, with its second.
pub(super) fn flag_sets<'a>(
    rule: &StoredRule,
    prepared: &'a [Prepared],
) -> impl ExactSizeIterator<Item = Quartet<'a>> + use<'a> {
    let [a, b, c, d] = rule.places.map(|place| &prepared[place as usize]);
    let has_second = [a, b, c, d].iter().any(|place| place.has_second_flags());
    (0..1 + usize::from(has_second)).map(move |set| {
        let second = set == 1;
        Quartet([a.before(second), b.before(second), c.after(second), d.after(second)])
    })
}

impl<'a> Quartet<'a> {
    /// Visits the plain metarules in order: left variants before right ones, and within each, left
    /// hands before right ones.
    pub(super) fn for_each(self, mut visit: impl FnMut(Quartet<'a>)) {
        if self.0.iter().all(|choice| matches!(choice, Choice::Given(_) | Choice::Resolved(_))) {
            return visit(self);
        }
        let covered = self.0.iter().any(|choice| matches!(choice, Choice::Variants(_)));
        for side in 0..=usize::from(covered) {
            let variant = self.0.map(|choice| match choice {
                Choice::Variants(both) => &both[side],
                other => other,
            });
            let chiral =
                variant.iter().any(|tile| matches!(tile, Choice::Hands { chiral: true, .. }));
            for hand in 0..=usize::from(chiral) {
                visit(Quartet(variant.map(|choice| match choice {
                    Choice::Hands { marked, .. } => &marked[hand],
                    other => other,
                })));
            }
        }
    }

    /// The tiles, if all are resolved.
    pub(super) fn plain(self) -> Option<Plain> {
        let tile = |at: usize| match self.0[at] {
            Choice::Given(tile) | Choice::Resolved(tile) => Some(*tile),
            _ => None,
        };
        Some([tile(0)?, tile(1)?, tile(2)?, tile(3)?])
    }

    pub(super) fn is_written_by_id(self, tile: usize) -> bool {
        matches!(self.0[tile], Choice::Given(_))
    }

    /// Why tiles are not resolved, each with its position.
    pub(super) fn faults(self) -> impl Iterator<Item = (usize, &'a RuleFault)> {
        self.0.into_iter().enumerate().filter_map(|(at, choice)| match choice {
            Choice::Fault(fault) => Some((at, &**fault)),
            _ => None,
        })
    }
}

/// Visits every plain metarule whose tiles are resolved, with the number of its written rule.
pub(super) fn for_each_plain(
    rules: &[StoredRule],
    prepared: &[Prepared],
    mut visit: impl FnMut(usize, Plain),
) {
    for (number, rule) in rules.iter().enumerate() {
        for set in flag_sets(rule, prepared) {
            set.for_each(|tiles| {
                if let Some(plain) = tiles.plain() {
                    visit(number, plain);
                }
            });
        }
    }
}
