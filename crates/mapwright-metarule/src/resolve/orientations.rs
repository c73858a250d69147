//! The orientation table, which the Network Addon Mod calls the tile orientation cache.

use std::fmt;

use crate::group::OrientationSet;
use crate::maps::Map;
use crate::tile::{Id, IdTile};

/// The orientations that the game may have stored a piece in, where those are not the usual ones.
///
/// The game usually stores a symmetrical piece in the least orientation that looks right. But a
/// rule can leave it in another, and later rules must then match that one as well. A table is
/// *stable* when it lists all such orientations: see [`Build::stabilise`](crate::Build::stabilise).
///
/// It displays as `orientations` lines, which a `.meta` file can include.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// let mut table = OrientationTable::new();
/// table.insert(0x57000000, [R0F0, R1F0, R2F0, R3F0]);
/// assert_eq!(table.to_string(), "orientations 0x57000000 = R0F0 R1F0 R2F0 R3F0\n");
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct OrientationTable(Map<u32, OrientationSet>);

impl OrientationTable {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the entry for `id`, and returns the one that it replaces.
    pub fn insert(&mut self, id: u32, set: impl Into<OrientationSet>) -> Option<OrientationSet> {
        self.0.insert(id, set.into())
    }

    /// The entry for `id`.
    pub fn get(&self, id: u32) -> Option<OrientationSet> {
        self.0.get(&id).copied()
    }

    /// The entries, by ascending id.
    pub fn iter(&self) -> impl Iterator<Item = (u32, OrientationSet)> + use<> {
        let mut entries: Vec<_> = self.0.iter().map(|(&id, &set)| (id, set)).collect();
        entries.sort_unstable_by_key(|&(id, _)| id);
        entries.into_iter()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The orientations that the game may have stored `tile` in.
    #[inline]
    pub(crate) fn allowed(&self, tile: IdTile) -> OrientationSet {
        self.get(tile.piece().id()).unwrap_or_else(|| tile.usual_orientations())
    }

    /// Adds orientations to the entries.
    pub(crate) fn absorb(&mut self, other: &Self) {
        for (&id, &set) in &other.0 {
            self.widen(id, set);
        }
    }

    pub(crate) fn widen(&mut self, id: u32, set: OrientationSet) {
        *self.0.entry(id).or_default() |= set;
    }
}

impl FromIterator<(u32, OrientationSet)> for OrientationTable {
    fn from_iter<I: IntoIterator<Item = (u32, OrientationSet)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl fmt::Display for OrientationTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(id, set)| writeln!(f, "orientations {} = {set}", Id(id)))
    }
}

impl fmt::Debug for OrientationTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(id, set)| (Id(id).to_string(), set))).finish()
    }
}
