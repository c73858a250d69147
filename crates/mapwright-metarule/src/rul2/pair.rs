//! Two adjacent pieces: one side of a rule.

use std::fmt;

use crate::display::debug_as_display;
use crate::group::Orientation::{self, R0F0, R0F1, R2F0, R2F1};
use crate::maps::Map;
use crate::tile::Piece;

/// The orientations that keep a pair lying from west to east. The last two exchange its pieces.
pub(super) const FORMS: [Orientation; 4] = [R0F0, R2F1, R2F0, R0F1];

/// Two pieces side by side, written `id,rotation,flip,id,rotation,flip`.
///
/// It parses from and displays as that text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    west: Piece,
    east: Piece,
}

/// Equal for pairs that are forms of one another: the two ids, and a number below 64 for the
/// orientations.
pub(crate) type PairKey = (u64, u8);

impl Pair {
    /// `west`, with `east` beside it.
    pub const fn new(west: Piece, east: Piece) -> Self {
        Self { west, east }
    }

    /// The first piece.
    pub const fn west(self) -> Piece {
        self.west
    }

    /// The second piece.
    pub const fn east(self) -> Piece {
        self.east
    }

    /// Whether the game takes the two for the same pair, turned around or mirrored.
    pub fn is_equivalent(self, other: Self) -> bool {
        self.key() == other.key()
    }

    /// The pair under one of the [`FORMS`].
    pub(super) fn form(self, form: Orientation) -> Self {
        let (west, east) = (self.west * form, self.east * form);
        if matches!(form, R2F0 | R0F1) { Self::new(east, west) } else { Self::new(west, east) }
    }

    #[inline]
    pub(crate) fn key(self) -> PairKey {
        let (west, east) = (self.west.id(), self.east.id());
        let slot = |form| {
            let pair = self.form(form);
            (pair.west.orientation() as u8) << 3 | pair.east.orientation() as u8
        };
        // Only forms with the lesser id first count.
        let kept = if west <= east { slot(R0F0).min(slot(R2F1)) } else { u8::MAX };
        let exchanged = if east <= west { slot(R2F0).min(slot(R0F1)) } else { u8::MAX };
        (u64::from(west.min(east)) << 32 | u64::from(west.max(east)), kept.min(exchanged))
    }
}

/// A set of pairs, up to their forms: one entry for two ids, and in it one bit for each pair.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeenPairs {
    entries: Map<u64, u64>,
    /// Rules about the same two ids stand together, so their entry is stored only once they end.
    latest: (u64, u64),
}

impl SeenPairs {
    /// Makes room for the pairs of so many rules, which usually share their ids in twos.
    pub(crate) fn reserve(&mut self, rules: usize) {
        const MOST_ON_A_GUESS: usize = 1 << 22;
        self.entries.reserve((rules / 2).min(MOST_ON_A_GUESS));
    }

    /// Returns whether the pair is new.
    #[inline]
    pub(crate) fn insert(&mut self, (ids, slot): PairKey) -> bool {
        if ids != self.latest.0 {
            let next = (ids, self.entries.get(&ids).copied().unwrap_or(0));
            let (earlier_ids, slots) = std::mem::replace(&mut self.latest, next);
            self.entries.insert(earlier_ids, slots);
        }
        let is_new = self.latest.1 & 1 << slot == 0;
        self.latest.1 |= 1 << slot;
        is_new
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.west, self.east)
    }
}

debug_as_display!(Pair);
