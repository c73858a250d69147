//! What one square of a tile layer holds.

use std::fmt;
use std::ops::BitOr;

use crate::ids::TilesetId;

/// The ways in which a tile is mirrored or turned. Combine them with `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips(u32);

impl Flips {
    /// The tile as its tileset draws it.
    pub const NONE: Self = Self(0);
    /// Mirrored left to right.
    pub const HORIZONTAL: Self = Self(1 << 31);
    /// Mirrored top to bottom.
    pub const VERTICAL: Self = Self(1 << 30);
    /// x and y exchanged, before the other flips. On hexagonal maps, turned by 60 degrees.
    pub const DIAGONAL: Self = Self(1 << 29);
    /// Turned by 120 degrees, on hexagonal maps.
    pub const HEX_120: Self = Self(1 << 28);

    /// Whether every flip of `other` is among these.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// These flips, less those of `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Flips {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Flips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = [Self::HORIZONTAL, Self::VERTICAL, Self::DIAGONAL, Self::HEX_120];
        let names = ["horizontal", "vertical", "diagonal", "hex-120"].into_iter().zip(all);
        let set: Vec<_> =
            names.filter(|&(_, flip)| self.contains(flip)).map(|(name, _)| name).collect();
        f.write_str(&if set.is_empty() { "none".to_owned() } else { set.join("+") })
    }
}

/// Nothing, or a tile of a tileset with its flips, in four bytes.
///
/// A cell means something only in the map that gave out its [`TilesetId`].
///
/// ```
/// use mapwright_tmx::{Cell, Flips, Map};
///
/// let map = Map::open("samples/garden.tmx")?;
/// let plants = map.find_tileset("plants").unwrap();
/// let cell = Cell::new(plants, 3).with_flips(Flips::HORIZONTAL);
/// assert_eq!(cell.tile(), Some((plants, 3)));
/// # Ok::<(), mapwright_tmx::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u32);

// The flips take the top four bits, as in a gid. Below them is either a zero bit, the tileset's
// number plus one (11 bits) and a tile id (16 bits), or a one bit, the tileset's number (7 bits)
// and a tile id of 65,536 or more (20 bits). So both many tilesets and huge ones fit.
pub(crate) const TILE_BITS: u32 = 0x0FFF_FFFF;
const WIDE: u32 = 1 << 27;

impl Cell {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// Tile number `tile_id` of `tileset`, not flipped.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) gives `None`, which no id below 65,536 does.
    pub const fn new(tileset: TilesetId, tile_id: u32) -> Self {
        Self::try_new(tileset, tile_id).expect("the tile id is too large for a cell")
    }

    /// Tile number `tile_id` of `tileset`, if a cell can hold it: ids below 65,536 in any tileset,
    /// and below 1,048,576 in a map's first 128 tilesets.
    pub const fn try_new(tileset: TilesetId, tile_id: u32) -> Option<Self> {
        let number = tileset.index() as u32;
        if tile_id < 1 << 16 {
            Some(Self((number + 1) << 16 | tile_id))
        } else if tile_id < 1 << 20 && number < 128 {
            Some(Self(WIDE | number << 20 | tile_id))
        } else {
            None
        }
    }

    /// Whether there is no tile.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tileset and the tile's id in it, unless the cell is empty.
    pub const fn tile(self) -> Option<(TilesetId, u32)> {
        let bits = self.0 & TILE_BITS;
        if bits & WIDE != 0 {
            Some((TilesetId(((bits ^ WIDE) >> 20) as u16), bits & 0xF_FFFF))
        } else if bits >> 16 != 0 {
            Some((TilesetId((bits >> 16) as u16 - 1), bits & 0xFFFF))
        } else {
            None
        }
    }

    /// How the tile is mirrored or turned.
    pub const fn flips(self) -> Flips {
        Flips(self.0 & !TILE_BITS)
    }

    /// The same tile with exactly these flips. An empty cell stays empty.
    #[must_use]
    pub const fn with_flips(self, flips: Flips) -> Self {
        if self.is_empty() { self } else { Self(self.0 & TILE_BITS | flips.0) }
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The same flips and tile id in another tileset, if a cell can hold that.
    pub(crate) fn in_tileset(self, tileset: TilesetId) -> Option<Self> {
        let (_, tile_id) = self.tile()?;
        Some(Self::try_new(tileset, tile_id)?.with_flips(self.flips()))
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.tile(), self.flips()) {
            (None, _) => f.write_str("empty"),
            (Some((tileset, id)), Flips::NONE) => write!(f, "{}:{id}", tileset.index()),
            (Some((tileset, id)), flips) => write!(f, "{}:{id} {flips:?}", tileset.index()),
        }
    }
}
