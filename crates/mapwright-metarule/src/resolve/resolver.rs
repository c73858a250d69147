//! From a tile to the piece that looks like it.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use crate::tile::{IdTile, Resolution, Tile};

/// Maps tiles to the game's pieces.
///
/// [`TileTable`](crate::TileTable), maps and closures are resolvers. Where several orientations look the same, give
/// the least, as [`Tile::orientation_from`] does. Answers are remembered, and a resolver may be
/// asked about a marked form of a tile that no rule turns out to need.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Mis, Rhw4: asymmetrical }
/// let by_scheme = |tile: &Tile| {
///     let network = tile.segments()[0].network();
///     let id = match network {
///         Mis => 0x57020000,
///         Rhw4 => 0x57030000,
///         _ => return None,
///     };
///     Some(Resolution::new(id, tile.orientation_from(network.with(NS))?))
/// };
/// let found = by_scheme.resolve(&meta!(Rhw4~WE).into());
/// assert_eq!(found, Some(Resolution::new(0x57030000, R3F0)));
/// ```
pub trait Resolver {
    /// The piece that looks like `tile`, if there is one.
    fn resolve(&self, tile: &Tile) -> Option<Resolution>;

    /// A tile for each piece that it knows, if it can list them. By default, none.
    ///
    /// With this, [`Generator::check`](crate::Generator::check) also knows the tiles that no rule
    /// describes by their flags.
    fn known_tiles(&self) -> Vec<Tile> {
        Vec::new()
    }
}

impl<F: Fn(&Tile) -> Option<Resolution>> Resolver for F {
    fn resolve(&self, tile: &Tile) -> Option<Resolution> {
        self(tile)
    }
}

impl<S: BuildHasher> Resolver for HashMap<Tile, Resolution, S> {
    fn resolve(&self, tile: &Tile) -> Option<Resolution> {
        self.get(tile).copied()
    }

    fn known_tiles(&self) -> Vec<Tile> {
        self.keys().cloned().collect()
    }
}

impl Resolver for BTreeMap<Tile, Resolution> {
    fn resolve(&self, tile: &Tile) -> Option<Resolution> {
        self.get(tile).copied()
    }

    fn known_tiles(&self) -> Vec<Tile> {
        self.keys().cloned().collect()
    }
}

/// What `resolver` makes of `tile`, with the tile's symmetry group.
pub(crate) fn id_tile(resolver: &dyn Resolver, tile: &Tile) -> Option<IdTile> {
    Some(resolver.resolve(tile)?.with_symmetry(tile.symmetries()))
}
