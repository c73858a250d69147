//! The resolver behind `tile` and `exact` lines.

use std::collections::hash_map::Entry;

use mapwright_source::Error;

use super::resolver::Resolver;
use crate::codes;
use crate::group::Orientation;
use crate::maps::Map;
use crate::tile::{IdTile, Resolution, Tile};

/// A resolver that needs one entry for each piece, and works out the other orientations.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Mis: asymmetrical }
/// let mut tiles = TileTable::new();
/// tiles.insert(meta!(Mis~NS), (0x57020000, R0F0))?;
/// assert_eq!(tiles.get(meta!(Mis~WE)), Some(Resolution::new(0x57020000, R3F0)));
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TileTable {
    /// Keyed by the least tile of each orbit.
    pieces: Map<Tile, Resolution>,
    exact: Map<Tile, Resolution>,
}

impl TileTable {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that `tile` looks like `piece`, which settles all its turns and mirror images too.
    ///
    /// # Errors
    ///
    /// `redefined`, if an earlier call resolves the tile differently.
    pub fn insert(
        &mut self,
        tile: impl Into<Tile>,
        piece: impl Into<Resolution>,
    ) -> Result<(), Error> {
        let tile = tile.into();
        let piece = piece.into();
        let orbit = tile.orbit();
        let turned =
            |piece: Resolution, by| piece.with_orientation(piece.piece().orientation() * by);
        let tidied = |piece: Resolution| {
            piece.with_orientation(orbit.symmetry.representative(piece.piece().orientation()))
        };
        match self.pieces.entry(&tile * orbit.to_least) {
            Entry::Occupied(known) => {
                agree(&tile, tidied(turned(*known.get(), orbit.to_least.inverse())), tidied(piece))
            }
            Entry::Vacant(free) => {
                free.insert(turned(piece, orbit.to_least));
                Ok(())
            }
        }
    }

    /// Resolves `tile` alone, to exactly `piece`, whatever [`insert`](Self::insert) says of it.
    ///
    /// # Errors
    ///
    /// `redefined`, if an earlier call resolves the tile differently.
    pub fn insert_exact(
        &mut self,
        tile: impl Into<Tile>,
        piece: impl Into<Resolution>,
    ) -> Result<(), Error> {
        let tile = tile.into();
        let piece = piece.into();
        agree(&tile, *self.exact.entry(tile.clone()).or_insert(piece), piece)
    }

    /// The piece that looks like `tile`.
    pub fn get(&self, tile: impl Into<Tile>) -> Option<Resolution> {
        self.resolve(&tile.into())
    }

    /// The piece with the tile's symmetry group, which finding it yields anyway.
    pub(crate) fn id_tile(&self, tile: &Tile) -> Option<IdTile> {
        let orbit = tile.orbit();
        let piece = self.exact.get(tile).copied().or_else(|| {
            let least = *self.pieces.get(&(tile * orbit.to_least))?;
            let orientation = least.piece().orientation() * orbit.to_least.inverse();
            Some(least.with_orientation(orbit.symmetry.representative(orientation)))
        });
        Some(piece?.with_symmetry(orbit.symmetry))
    }

    /// Every tile that resolves to `id`, in the order of the orientations.
    pub fn tiles_of(&self, id: u32) -> Vec<(Tile, Resolution)> {
        let has_id = |(_, piece): &(&Tile, &Resolution)| piece.piece().id() == id;
        let orbits = self.pieces.iter().filter(has_id);
        let tiles = orbits
            .flat_map(|(tile, _)| Orientation::ALL.map(|orientation| tile * orientation))
            .chain(self.exact.iter().filter(has_id).map(|(tile, _)| tile.clone()));
        let mut found: Vec<_> = tiles
            .filter_map(|tile| self.resolve(&tile).map(|piece| (tile, piece)))
            .filter(|(tile, piece)| has_id(&(tile, piece)))
            .collect();
        found.sort_by(|(a, p), (b, q)| (p.piece(), a).cmp(&(q.piece(), b)));
        found.dedup();
        found
    }
}

fn agree(tile: &Tile, known: Resolution, new: Resolution) -> Result<(), Error> {
    if known == new {
        return Ok(());
    }
    Err(Error::new(codes::REDEFINED, format!("{tile} already resolves to {known}, not to {new}")))
}

impl Resolver for TileTable {
    fn resolve(&self, tile: &Tile) -> Option<Resolution> {
        self.id_tile(tile).map(Resolution::from)
    }

    fn known_tiles(&self) -> Vec<Tile> {
        self.pieces.keys().chain(self.exact.keys()).cloned().collect()
    }
}

impl Resolver for &TileTable {
    fn resolve(&self, tile: &Tile) -> Option<Resolution> {
        TileTable::resolve(self, tile)
    }

    fn known_tiles(&self) -> Vec<Tile> {
        TileTable::known_tiles(self)
    }
}
