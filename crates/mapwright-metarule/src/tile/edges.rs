//! How a network meets the four edges of a tile.

use std::fmt;

use crate::Orientation;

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

    /// The flags under each of [`Orientation::ALL`].
    pub(crate) fn images(self, directed: bool) -> [Self; 8] {
        let [w, n, e, s] = self.0;
        let [mw, mn, me, ms] = self.0.map(|flag| {
            let other_way = match (flag % 10).abs() {
                1 => flag + 2 * flag.signum(),
                3 => flag - 2 * flag.signum(),
                _ => flag,
            };
            if directed { other_way.wrapping_neg() } else { other_way }
        });
        [
            Self([w, n, e, s]),
            Self([s, w, n, e]),
            Self([e, s, w, n]),
            Self([n, e, s, w]),
            Self([me, mn, mw, ms]),
            Self([ms, me, mn, mw]),
            Self([mw, ms, me, mn]),
            Self([mn, mw, ms, me]),
        ]
    }

    pub(crate) fn oriented(self, orientation: Orientation, directed: bool) -> Self {
        self.images(directed)[orientation as usize]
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
