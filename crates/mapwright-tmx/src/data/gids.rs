//! Between cells and the gids that stand for them in a file.

use crate::cell::{Cell, TILE_BITS};
use crate::ids::TilesetId;

/// Why a gid stands for no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadGid {
    #[error("belongs to no tileset")]
    NoTileset,
    #[error("is far past the end of its tileset")]
    FarPastEnd,
}

/// Turns gids into cells.
pub(crate) struct FromGid {
    /// Each tileset's first gid, ascending.
    firsts: Vec<(u32, TilesetId)>,
    /// The bits of the cell for each of the low gids.
    table: Vec<u32>,
}

/// No cell has these bits: they would be flips of nothing.
const NO_CELL: u32 = !TILE_BITS;

impl FromGid {
    /// `gid_count` is how many gids the tilesets seem to need; higher ones are only slower.
    pub(crate) fn new(mut firsts: Vec<(u32, TilesetId)>, gid_count: u32) -> Self {
        // Of tilesets with one first gid, the last in the file owns the range.
        firsts.sort_unstable();
        let mut gids = Self { firsts, table: Vec::new() };
        let bits = |gid| gids.cell(gid).map_or(NO_CELL, Cell::bits);
        gids.table = (0..gid_count.clamp(1, 1 << 16)).map(bits).collect();
        gids
    }

    /// The cell, or why there is none.
    pub(crate) fn cell(&self, gid: u32) -> Result<Cell, BadGid> {
        let number = gid & TILE_BITS;
        if number == 0 {
            return Ok(Cell::EMPTY);
        }
        let owners = &self.firsts[..self.firsts.partition_point(|&(first, _)| first <= number)];
        let &(first, tileset) = owners.last().ok_or(BadGid::NoTileset)?;
        let cell = Cell::try_new(tileset, number - first).ok_or(BadGid::FarPastEnd)?;
        Ok(Cell::from_bits(cell.bits() | gid & !TILE_BITS))
    }

    /// Replaces each gid with the bits of its cell. Fails with the index of a bad gid, and why.
    pub(crate) fn convert(&self, gids: &mut [u32]) -> Result<(), (usize, BadGid)> {
        for (index, gid) in gids.iter_mut().enumerate() {
            *gid = match self.table.get(*gid as usize) {
                Some(&bits) if bits != NO_CELL => bits,
                _ => self.cell(*gid).map_err(|why| (index, why))?.bits(),
            };
        }
        Ok(())
    }
}

/// Turns cells into gids.
pub(crate) struct ToGid {
    /// What to add to a cell's bits, for each of its [`Self::group`]s.
    offsets: Box<[u32; Self::GROUPS]>,
}

impl ToGid {
    pub(crate) const GROUPS: usize = 1 << 12;

    /// Cells of one group are of one tileset, and their bits rise with their ids.
    #[inline]
    pub(crate) fn group(bits: u32) -> usize {
        (bits >> 16) as usize % Self::GROUPS
    }

    /// `firsts` has the first gid of each tileset, by handle.
    pub(crate) fn new(firsts: &[u32]) -> Self {
        let offset = |bits: u32| {
            let (tileset, id) = Cell::from_bits(bits).tile()?;
            Some(firsts.get(tileset.index())?.wrapping_add(id).wrapping_sub(bits))
        };
        let of_group = |group: usize| offset((group as u32) << 16).unwrap_or(0);
        Self { offsets: Box::new(std::array::from_fn(of_group)) }
    }

    pub(crate) fn gid(&self, cell: Cell) -> u32 {
        self.gid_of_bits(cell.bits())
    }

    #[inline(always)]
    pub(crate) fn gid_of_bits(&self, bits: u32) -> u32 {
        bits.wrapping_add(self.offsets[Self::group(bits)])
    }
}
