//! How a network meets the four edges of a tile.

use std::fmt;

use crate::display::debug_as_display;
use crate::group::Orientation;

/// Four integers, for the west, north, east and south edges of a tile. 0 is no connection.
///
/// Any numbers will do, given two conventions. A mirror exchanges a last digit 1 with 3, so use
/// those for curves that bend left or right. On a directed network traffic runs from negative to
/// positive. The usual ones have names in [`flags`](crate::flags).
///
/// What a mirror does to the signs depends on the network, so orientations act on a
/// [`Segment`](crate::Segment).
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flags([i16; 4]);

impl Flags {
    /// The flags `(west,north,east,south)`.
    pub const fn new(west: i16, north: i16, east: i16, south: i16) -> Self {
        Self([west, north, east, south])
    }

    /// The numbers for west, north, east and south.
    pub const fn edges(self) -> [i16; 4] {
        self.0
    }

    pub(crate) const fn unsigned(self) -> Self {
        let [w, n, e, s] = self.0;
        Self([w.wrapping_abs(), n.wrapping_abs(), e.wrapping_abs(), s.wrapping_abs()])
    }

    pub(crate) fn negated(self) -> Self {
        Self(self.0.map(i16::wrapping_neg))
    }

    /// All four in one number, with west in the lowest bits.
    pub(crate) fn packed(self) -> u64 {
        self.0.iter().rev().fold(0, |packed, &flag| packed << 16 | u64::from(flag.cast_unsigned()))
    }

    #[inline]
    fn mirrored(self, directed: bool) -> Self {
        let mirror = |flag: i16| {
            // Sums instead of branches: the digits follow no pattern that a processor could guess.
            let digit = flag % 10;
            let up = i16::from(digit == 1) + i16::from(digit == -3);
            let down = i16::from(digit == 3) + i16::from(digit == -1);
            let bent = flag + 2 * (up - down);
            if directed { bent.wrapping_neg() } else { bent }
        };
        let [w, n, e, s] = self.0;
        Self([mirror(e), mirror(n), mirror(w), mirror(s)])
    }

    pub(crate) fn oriented(self, orientation: Orientation, directed: bool) -> Self {
        let [w, n, e, s] = self.0;
        let turned = Self(match orientation.rotation() {
            0 => [w, n, e, s],
            1 => [s, w, n, e],
            2 => [e, s, w, n],
            _ => [n, e, s, w],
        });
        if orientation.is_mirrored() { turned.mirrored(directed) } else { turned }
    }

    /// The [`packed`](Self::packed) flags under each of [`Orientation::ALL`], which are the four
    /// turns, and then the mirror followed by each turn.
    #[inline]
    pub(crate) fn images(self, directed: bool) -> [u64; 8] {
        let turns = |x: u64| [x, x.rotate_left(16), x.rotate_left(32), x.rotate_left(48)];
        let ([a, b, c, d], [e, f, g, h]) =
            (turns(self.packed()), turns(self.mirrored(directed).packed()));
        [a, b, c, d, e, f, g, h]
    }
}

impl From<&Flags> for Flags {
    fn from(flags: &Flags) -> Self {
        *flags
    }
}

impl From<[i16; 4]> for Flags {
    fn from(edges: [i16; 4]) -> Self {
        Self(edges)
    }
}

impl From<(i16, i16, i16, i16)> for Flags {
    fn from(edges: (i16, i16, i16, i16)) -> Self {
        Self(edges.into())
    }
}

/// The numbers, as in `(0,-2,0,2)`.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [w, n, e, s] = self.0;
        write!(f, "({w},{n},{e},{s})")
    }
}

debug_as_display!(Flags);
