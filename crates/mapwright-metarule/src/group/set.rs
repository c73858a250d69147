//! Sets of orientations, one bit each.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Mul};

use super::orientation::Orientation;
use crate::display::write_joined;

/// A set of orientations. `|` is the union, `&` the intersection, and `*` with an
/// [`Orientation`] on either side multiplies each member.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct OrientationSet(u8);

impl OrientationSet {
    /// No orientation.
    pub const EMPTY: Self = Self(0);
    /// All eight.
    pub const ALL: Self = Self(0xFF);
    /// The four turns.
    pub const UNMIRRORED: Self = Self(0x0F);
    /// The four mirrors.
    pub const MIRRORED: Self = Self(0xF0);

    pub(crate) const fn of(mut members: &[Orientation]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = members {
            bits |= 1 << *first as u8;
            members = rest;
        }
        Self(bits)
    }

    #[inline]
    pub(crate) fn matching(test: impl Fn(Orientation) -> bool) -> Self {
        Self(Orientation::ALL.iter().fold(0, |bits, &g| bits | u8::from(test(g)) << g as u8))
    }

    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// Whether `orientation` is a member.
    pub const fn contains(self, orientation: Orientation) -> bool {
        self.0 & (1 << orientation as u8) != 0
    }

    /// The number of members.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no member.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, in canonical order.
    pub fn iter(self) -> impl Iterator<Item = Orientation> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let least = Orientation::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*least)
        })
    }

    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        self & other == self
    }

    /// The smallest superset that multiplying on the right by any of `steps` leaves unchanged.
    pub(crate) fn closed_under(self, steps: Self) -> Self {
        let grown = steps.iter().fold(self, |set, step| set | (self * step));
        if grown == self { self } else { grown.closed_under(steps) }
    }
}

impl From<Orientation> for OrientationSet {
    fn from(only: Orientation) -> Self {
        Self::of(&[only])
    }
}

impl<const N: usize> From<[Orientation; N]> for OrientationSet {
    fn from(members: [Orientation; N]) -> Self {
        Self::of(&members)
    }
}

impl FromIterator<Orientation> for OrientationSet {
    fn from_iter<I: IntoIterator<Item = Orientation>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | member.into())
    }
}

impl BitOr for OrientationSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for OrientationSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for OrientationSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Mul<Orientation> for OrientationSet {
    type Output = Self;

    fn mul(self, next: Orientation) -> Self {
        self.iter().map(|member| member * next).collect()
    }
}

impl Mul<OrientationSet> for Orientation {
    type Output = OrientationSet;

    fn mul(self, next: OrientationSet) -> OrientationSet {
        next.iter().map(|member| self * member).collect()
    }
}

/// The members' names between spaces, as in an `orientations` line.
impl fmt::Display for OrientationSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, self.iter(), " ")
    }
}

impl fmt::Debug for OrientationSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
