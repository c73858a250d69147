//! Handles to the parts of a map.

/// A handle to a layer of one map and its clones. It stays valid while other layers come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LayerId(pub(crate) u32);

/// A handle to an object of one map and its clones. Unlike the `id` in the file, every object has
/// one, and it is not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(crate) u64);

/// A handle to a tileset of one map and its clones. A map that has just been read numbers its
/// tilesets from 0, in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TilesetId(pub(crate) u16);

impl TilesetId {
    /// How many tilesets one map can have.
    pub const MAX_COUNT: usize = 2047;

    /// The handle with this number, if it is below [`MAX_COUNT`](Self::MAX_COUNT). A map gives out
    /// its own handles; this is for cells that belong to no map.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::MAX_COUNT { Some(Self(index as u16)) } else { None }
    }

    /// The handle's number, for use as an index into a table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
