//! The RUL2 lines of one plain metarule.
//!
//! The game may have stored a symmetrical tile in any allowed orientation that looks right, and the
//! pair may lie on the map in any of eight ways. A *reading* picks one orientation for each of the
//! first two tiles; its *completions* are the orientations of the other two that fit with it.

use super::expand::Plain;
use crate::group::Orientation::{self, R0F0, R2F1};
use crate::group::{OrientationSet, Symmetry};
use crate::maps::Map;
use crate::resolve::OrientationTable;
use crate::rul2::Rule;
use crate::tile::IdTile;

/// The mirror that exchanges north and south, and so keeps each tile of a pair in its place.
const FLIP: Orientation = R2F1;

/// All that the lines depend on, of one tile.
#[derive(Clone, Copy)]
struct TileKey {
    orientation: Orientation,
    symmetry: Symmetry,
    allowed: OrientationSet,
}

impl TileKey {
    fn packed(self) -> u16 {
        let group_and_orientation = (self.symmetry as u8) << 3 | self.orientation as u8;
        u16::from_be_bytes([group_and_orientation, self.allowed.bits()])
    }

    /// The orientations that look the same, in the order of the group's members.
    fn lookalikes(self, flip: Orientation) -> impl Iterator<Item = Orientation> + Clone {
        self.symmetry.members().iter().map(move |member| self.orientation * member * flip)
    }
}

/// The ways that the pair can lie on the map, if a tile that is stored in one of `allowed` appears
/// in the rule as `orientation`.
fn placements(orientation: Orientation, allowed: OrientationSet) -> OrientationSet {
    allowed.iter().map(|stored| stored.inverse() * orientation).collect()
}

/// Whether the game could store the two tiles side by side, were each in its least orientation.
pub(super) fn is_reachable(first: IdTile, second: IdTile) -> bool {
    let [(g, p), (h, q)] = [first, second]
        .map(|tile| (tile.piece().orientation(), tile.symmetries().representatives()));
    (p.contains(g) && q.contains(h)) || !(placements(g, p) & placements(h, q)).is_empty()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Readings {
    /// The orientations on the line of each live reading.
    lines: Vec<[Orientation; 4]>,
    /// For each of the two new tiles, what takes one completion of a reading to another.
    pub differences: [OrientationSet; 2],
}

impl Readings {
    fn new(tiles: [TileKey; 4]) -> Self {
        let [first, second, ..] = tiles;
        let flip_is_symmetry = [first, second].iter().all(|t| t.symmetry.members().contains(FLIP));
        let mut readings = Self::default();
        for &flip in if flip_is_symmetry { &[R0F0][..] } else { &[R0F0, FLIP] } {
            for h1 in first.lookalikes(flip).filter(|h1| !h1.is_mirrored()) {
                for h2 in second.lookalikes(flip) {
                    readings.complete(tiles, flip, h1, h2);
                }
            }
        }
        readings
    }

    fn complete(
        &mut self,
        tiles: [TileKey; 4],
        flip: Orientation,
        h1: Orientation,
        h2: Orientation,
    ) {
        let [first, second, third, fourth] = tiles;
        let left = placements(h1, first.allowed) & placements(h2, second.allowed);
        let completions = third.lookalikes(flip).flat_map(|h3| {
            let three = left & placements(h3, third.allowed);
            let fits = move |&h4: &_| !(three & placements(h4, fourth.allowed)).is_empty();
            fourth.lookalikes(flip).filter(fits).map(move |h4| [h3, h4])
        });
        let least_change = |&[h3, h4]: &[Orientation; 2]| (h2 * h4.inverse(), h1 * h3.inverse());
        let Some([h3, h4]) = completions.clone().min_by_key(least_change) else { return };

        let can_be_stored = second.allowed.iter().any(|h| h.is_mirrored() == h2.is_mirrored());
        self.lines.push([h1, h2, h3, h4].map(|h| if can_be_stored { h } else { h * FLIP }));
        for (at, differences) in self.differences.iter_mut().enumerate() {
            let values: OrientationSet = completions.clone().map(|pair| pair[at]).collect();
            if values.len() > 1 {
                for value in values.iter() {
                    *differences |= values * value.inverse();
                }
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(super) fn rules(&self, plain: Plain) -> impl Iterator<Item = Rule> {
        let ids = plain.map(|tile| tile.piece().id());
        self.lines.iter().map(move |&orientations| Rule::from_parts(ids, orientations))
    }
}

/// Readings do not depend on ids, so half a million metarules have only a few thousand kinds.
#[derive(Clone, Debug, Default)]
pub(super) struct ReadingsCache(Map<u64, Readings>);

impl ReadingsCache {
    pub(super) fn get(&mut self, plain: Plain, table: &OrientationTable) -> &Readings {
        let key_of = |tile: IdTile| TileKey {
            orientation: tile.piece().orientation(),
            symmetry: tile.symmetries(),
            allowed: table.allowed(tile),
        };
        let key = plain.iter().fold(0, |key, &tile| key << 16 | u64::from(key_of(tile).packed()));
        self.0.entry(key).or_insert_with(|| Readings::new(plain.map(key_of)))
    }
}
