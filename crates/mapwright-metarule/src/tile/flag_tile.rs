//! Sets of segments, and their symmetries.

use std::fmt;
use std::ops::Mul;

use smallvec::{SmallVec, smallvec};

use super::segment::Segment;
use crate::display::{debug_as_display, write_joined};
use crate::group::{Orientation, OrientationSet, Symmetry};

/// A tile described by its networks: a non-empty set of segments, joined with `&`.
///
/// Order and repeats do not count. `tile * orientation` turns or mirrors every segment.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Road, Rail: symmetrical }
/// let crossing = meta!(Road~NS & Rail~WE);
/// assert_eq!(&crossing * R1F0, meta!(Rail~NS & Road~WE));
/// assert_eq!(crossing.symmetries(), Dih2A);
/// assert_eq!(meta!(Road~NS & Road~WE).symmetries(), Dih4);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(SmallVec<[Segment; 2]>);

/// What is the same for a tile in all its orientations, and how one of them relates to it.
pub(crate) struct Orbit {
    /// The orientation that takes the tile to the least tile of its orbit.
    pub to_least: Orientation,
    pub symmetry: Symmetry,
}

impl Tile {
    /// The tile that holds `segments`, unless there is none.
    pub fn from_segments(segments: impl IntoIterator<Item = Segment>) -> Option<Self> {
        let tile = Self::sorted(segments.into_iter().collect());
        if tile.0.is_empty() { None } else { Some(tile) }
    }

    fn sorted(mut segments: SmallVec<[Segment; 2]>) -> Self {
        segments.sort_unstable();
        segments.dedup();
        Self(segments)
    }

    /// The segments, sorted by the names of their networks.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The orientations that leave the tile as it is.
    pub fn symmetries(&self) -> Symmetry {
        self.orbit().symmetry
    }

    /// The least orientation that turns `base` into this tile, if any does.
    ///
    /// This is the orientation that a [`Resolver`](crate::Resolver) should give for a piece that
    /// looks like `base` at `R0F0`.
    pub fn orientation_from(&self, base: impl Into<Tile>) -> Option<Orientation> {
        let base = base.into();
        Orientation::ALL.into_iter().find(|&orientation| &base * orientation == *self)
    }

    pub(crate) fn map(&self, change: impl Fn(Segment) -> Segment) -> Self {
        Self::sorted(self.0.iter().copied().map(change).collect())
    }

    pub(crate) fn union(mut self, other: &Self) -> Self {
        self.0.extend_from_slice(&other.0);
        Self::sorted(self.0)
    }

    /// Compares the eight images of the tile without building them. An orientation changes only
    /// flags, so the images can differ only in those, and only akin segments can trade places.
    pub(crate) fn orbit(&self) -> Orbit {
        let (mut least, mut fixed) = (OrientationSet::ALL, OrientationSet::ALL);
        let mut compare = |images: [u64; 8]| {
            let giving = |flags| OrientationSet::matching(|g| images[g as usize] == flags);
            let lowest = least.iter().map(|g| images[g as usize]).fold(u64::MAX, u64::min);
            least = least & giving(lowest);
            fixed = fixed & giving(images[0]);
        };
        let images = |segment: &Segment| segment.flags().images(segment.network().is_directed());
        for akin in self.0.chunk_by(Segment::is_akin_to) {
            match akin {
                [only] => compare(images(only)),
                _ => {
                    for row in sort_columns(akin.iter().map(images).collect()) {
                        compare(row);
                    }
                }
            }
        }
        Orbit {
            to_least: least.iter().next().unwrap_or_default(),
            symmetry: Symmetry::from_members(fixed).expect("a stabiliser is a subgroup"),
        }
    }
}

impl Segment {
    /// The symmetry group of a tile that holds only this segment.
    pub fn symmetries(self) -> Symmetry {
        Tile::from(self).symmetries()
    }
}

/// Each row holds the eight images of a segment. Afterwards each column is the sorted set that one
/// orientation makes of them all, so equal columns are equal tiles.
fn sort_columns(mut rows: Vec<[u64; 8]>) -> Vec<[u64; 8]> {
    for column in 0..8 {
        let mut sorted: SmallVec<[u64; 4]> = rows.iter().map(|row| row[column]).collect();
        sorted.sort_unstable();
        for (row, flags) in rows.iter_mut().zip(sorted) {
            row[column] = flags;
        }
    }
    rows
}

impl From<Segment> for Tile {
    fn from(segment: Segment) -> Self {
        Self(smallvec![segment])
    }
}

impl From<&Tile> for Tile {
    fn from(tile: &Tile) -> Self {
        tile.clone()
    }
}

impl PartialEq<Segment> for Tile {
    fn eq(&self, only: &Segment) -> bool {
        self.segments() == [*only]
    }
}

impl Mul<Orientation> for &Tile {
    type Output = Tile;

    fn mul(self, orientation: Orientation) -> Tile {
        self.map(|segment| segment * orientation)
    }
}

impl Mul<Orientation> for Tile {
    type Output = Self;

    fn mul(self, orientation: Orientation) -> Self {
        &self * orientation
    }
}

/// The tile in `.meta` syntax.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, self.segments(), " & ")
    }
}

debug_as_display!(Tile);
