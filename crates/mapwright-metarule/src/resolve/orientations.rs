//! The orientation table, which the Network Addon Mod calls the tile orientation cache.

use std::fmt;

use crate::group::OrientationSet;
use crate::maps::{Map, Set};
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
pub struct OrientationTable {
    entries: Map<u32, OrientationSet>,
    fixed: Set<u32>,
    /// A bit for each id that has an entry, shared by other ids. A build asks about millions of ids,
    /// and this answers for most of them.
    filter: [u64; 32],
}

/// The word and the bit of the filter that stand for `id`.
#[inline]
fn filter_bit(id: u32) -> (usize, u64) {
    let hash = id.wrapping_mul(0x9E37_79B1) >> 21;
    (hash as usize / 64, 1 << (hash % 64))
}

impl OrientationTable {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the entry for `id`, and returns the one that it replaces.
    pub fn insert(&mut self, id: u32, set: impl Into<OrientationSet>) -> Option<OrientationSet> {
        self.fixed.remove(&id);
        self.set(id, set.into())
    }

    /// Sets the entry for `id` and pins it: stabilising never extends it, and a build never warns
    /// of it. Returns the entry that it replaces.
    pub fn fix(&mut self, id: u32, set: impl Into<OrientationSet>) -> Option<OrientationSet> {
        self.fixed.insert(id);
        self.set(id, set.into())
    }

    /// Whether the entry for `id` is [pinned](Self::fix).
    pub fn is_fixed(&self, id: u32) -> bool {
        self.fixed.contains(&id)
    }

    /// The entry for `id`.
    #[inline]
    pub fn get(&self, id: u32) -> Option<OrientationSet> {
        let (word, bit) = filter_bit(id);
        if self.filter[word] & bit == 0 { None } else { self.entries.get(&id).copied() }
    }

    fn set(&mut self, id: u32, set: OrientationSet) -> Option<OrientationSet> {
        let (word, bit) = filter_bit(id);
        self.filter[word] |= bit;
        self.entries.insert(id, set)
    }

    /// The entries, by ascending id.
    pub fn iter(&self) -> impl Iterator<Item = (u32, OrientationSet)> + use<> {
        let mut entries: Vec<_> = self.entries.iter().map(|(&id, &set)| (id, set)).collect();
        entries.sort_unstable_by_key(|&(id, _)| id);
        entries.into_iter()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The orientations that the game may have stored `tile` in.
    #[inline]
    pub(crate) fn allowed(&self, tile: IdTile) -> OrientationSet {
        self.get(tile.piece().id()).unwrap_or_else(|| tile.usual_orientations())
    }

    /// Adds the orientations of `other` to the entries. Where either has a pinned entry, the first
    /// such stays as it is.
    pub(crate) fn absorb(&mut self, other: &Self) {
        for (&id, &set) in &other.entries {
            if self.is_fixed(id) {
                continue;
            }
            if other.is_fixed(id) {
                self.fix(id, set);
            } else {
                self.widen(id, set);
            }
        }
    }

    pub(crate) fn widen(&mut self, id: u32, set: OrientationSet) {
        self.set(id, self.get(id).unwrap_or_default() | set);
    }
}

impl FromIterator<(u32, OrientationSet)> for OrientationTable {
    fn from_iter<I: IntoIterator<Item = (u32, OrientationSet)>>(entries: I) -> Self {
        let mut table = Self::new();
        for (id, set) in entries {
            table.set(id, set);
        }
        table
    }
}

impl fmt::Display for OrientationTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (id, set) in self.iter() {
            let pin = if self.is_fixed(id) { " fixed" } else { "" };
            writeln!(f, "orientations {} = {set}{pin}", Id(id))?;
        }
        Ok(())
    }
}

impl fmt::Debug for OrientationTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(id, set)| (Id(id).to_string(), set))).finish()
    }
}
