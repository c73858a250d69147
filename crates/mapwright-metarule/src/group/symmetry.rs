//! The ten subgroups.

use std::fmt;

use super::orientation::Orientation::{self, *};
use super::set::OrientationSet;

/// A symmetry group: the orientations that leave a tile looking the same.
///
/// The examples are flags of a symmetrical network. It is safer to ask a tile for its
/// [`symmetries`](crate::Tile::symmetries) than to name a group.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// assert_eq!(Cyc2B.members(), [R0F0, R0F1].into());
/// assert_eq!(Cyc2B.oriented(R1F0), Cyc2D);
/// assert_eq!(Dih2A.representative(R3F0), R1F0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// No symmetries, as `(0,2,0,11)`.
    #[default]
    Cyc1,
    /// The half turn, as `(0,11,0,11)`.
    Cyc2A,
    /// The mirror that exchanges west and east, as `(0,0,0,2)`.
    Cyc2B,
    /// The mirror that exchanges south and east, as `(0,0,1,3)`.
    Cyc2C,
    /// The mirror that exchanges north and south, as `(0,0,2,0)`.
    Cyc2D,
    /// The mirror that exchanges north and east, as `(0,1,3,0)`.
    Cyc2E,
    /// All turns, as `(11,11,11,11)`.
    Cyc4,
    /// The half turn and both straight mirrors, as `(0,2,0,2)`.
    Dih2A,
    /// The half turn and both diagonal mirrors, as `(1,3,1,3)`.
    Dih2B,
    /// All eight orientations, as `(2,2,2,2)`.
    Dih4,
}

use Symmetry::*;

impl Symmetry {
    /// All ten.
    pub const ALL: [Self; 10] = [Cyc1, Cyc2A, Cyc2B, Cyc2C, Cyc2D, Cyc2E, Cyc4, Dih2A, Dih2B, Dih4];

    /// The orientations in the group.
    pub const fn members(self) -> OrientationSet {
        match self {
            Cyc1 => const { OrientationSet::of(&[R0F0]) },
            Cyc2A => const { OrientationSet::of(&[R0F0, R2F0]) },
            Cyc2B => const { OrientationSet::of(&[R0F0, R0F1]) },
            Cyc2C => const { OrientationSet::of(&[R0F0, R1F1]) },
            Cyc2D => const { OrientationSet::of(&[R0F0, R2F1]) },
            Cyc2E => const { OrientationSet::of(&[R0F0, R3F1]) },
            Cyc4 => OrientationSet::UNMIRRORED,
            Dih2A => const { OrientationSet::of(&[R0F0, R2F0, R0F1, R2F1]) },
            Dih2B => const { OrientationSet::of(&[R0F0, R2F0, R1F1, R3F1]) },
            Dih4 => OrientationSet::ALL,
        }
    }

    /// One orientation for each way that a tile with this group can look: the least of each coset.
    pub const fn representatives(self) -> OrientationSet {
        match self {
            Cyc1 => OrientationSet::ALL,
            Cyc2A => const { OrientationSet::of(&[R0F0, R1F0, R0F1, R3F1]) },
            Cyc2B | Cyc2C | Cyc2D | Cyc2E => OrientationSet::UNMIRRORED,
            Cyc4 => const { OrientationSet::of(&[R0F0, R0F1]) },
            Dih2A | Dih2B => const { OrientationSet::of(&[R0F0, R1F0]) },
            Dih4 => const { OrientationSet::of(&[R0F0]) },
        }
    }

    /// The least orientation that looks like `orientation`, for a tile that has this group when it
    /// lies that way.
    pub fn representative(self, orientation: Orientation) -> Orientation {
        self.members().iter().map(|member| orientation * member).fold(orientation, Ord::min)
    }

    /// The group that has exactly these members, if they form one.
    pub fn from_members(members: OrientationSet) -> Option<Self> {
        Self::ALL.into_iter().find(|group| group.members() == members)
    }

    /// The group of a tile that had this one, after it has been oriented by `orientation`.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "all 80 cases give a group")]
    pub fn oriented(self, orientation: Orientation) -> Self {
        Self::from_members(orientation.inverse() * self.members() * orientation)
            .expect("the conjugate of a subgroup is a subgroup")
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name {
            "noSymmetries" => Some(Cyc1),
            // Every word of every expression is asked about.
            _ if !matches!(name.as_bytes(), [b'C', b'y', ..] | [b'D', b'i', b'h', ..]) => None,
            _ => Self::ALL.into_iter().find(|group| group.name() == name),
        }
    }

    fn name(self) -> &'static str {
        ["Cyc1", "Cyc2A", "Cyc2B", "Cyc2C", "Cyc2D", "Cyc2E", "Cyc4", "Dih2A", "Dih2B", "Dih4"]
            [self as usize]
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
