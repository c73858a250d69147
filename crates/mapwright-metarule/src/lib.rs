//! Turn metarules into SimCity 4 RUL2 code, and check RUL2 for conflicts.
//!
//! ```
//! let rules = mapwright_metarule::Metarules::open("samples/ramps.meta")?;
//! let build = rules.build()?.stabilise()?;
//! assert!(build.warnings().is_empty());
//! let rul2 = build.to_string();
//! assert!(rul2.starts_with("0x57020000,3,0,0x57000000,1,0=0x57020000,3,0,0x57020000,3,0\n"));
//! # Ok::<(), mapwright_metarule::Error>(())
//! ```
//!
//! A RUL2 [`Rule`] tells the game to replace two adjacent network pieces by two others. A
//! [`Metarule`] says the same of tiles described by their networks, and stands for all the rules
//! that are needed to cover the ways in which the game can have stored those tiles.
//!
//! | To | Use |
//! |---|---|
//! | read and build `.meta` files | [`Metarules`] |
//! | write metarules in Rust | [`meta!`], [`networks!`], a [`Resolver`] and a [`Generator`] |
//! | settle the orientation table | [`Build::stabilise`], [`OrientationTable::stable_for`] |
//! | find mistakes that build without a word | [`Metarules::check`], [`Generator::check`] |
//! | read RUL2, find conflicts, look up a pair | [`Rul2`] |
//! | work with the symmetries of the square | [`Orientation`], [`Symmetry`], [`Tile`] |
//!
//! # Metarules in Rust
//!
//! Two networks run on into a dirt road:
//!
//! ```
//! use mapwright_metarule::prelude::*;
//!
//! networks! { Dirtroad, L1Rhw2: symmetrical; Mis: asymmetrical }
//! let mut tiles = TileTable::new();
//! tiles.insert(meta!(Dirtroad~NS), (0x57000000, R0F0))?;
//! tiles.insert(meta!(Mis~NS), (0x57020000, R0F0))?;
//! tiles.insert(meta!(L1Rhw2~NS), (0x57100000, R0F0))?;
//!
//! let mut rules = Generator::new(tiles);
//! rules += meta!(Mis~WE    | (Dirtroad ~> Mis)~WE);
//! rules += meta!(L1Rhw2~WE | (Dirtroad ~> L1Rhw2)~WE);
//!
//! assert_eq!(rules.finish()?.to_string(), "\
//! 0x57020000,3,0,0x57000000,1,0=0x57020000,3,0,0x57020000,3,0
//! 0x57020000,3,0,0x57000000,3,0=0x57020000,3,0,0x57020000,3,0
//! 0x57020000,1,0,0x57000000,3,0=0x57020000,1,0,0x57020000,1,0
//! 0x57020000,1,0,0x57000000,1,0=0x57020000,1,0,0x57020000,1,0
//! 0x57100000,1,0,0x57000000,1,0=0x57100000,1,0,0x57100000,1,0
//! 0x57100000,3,0,0x57000000,3,0=0x57100000,3,0,0x57100000,3,0
//! ");
//! # Ok::<(), mapwright_metarule::Error>(())
//! ```
//!
//! A wide curve needs an extra piece that no flags describe, so it is given by its id. Ids can
//! stand in for the other tiles too:
//!
//! ```
//! use mapwright_metarule::prelude::*;
//!
//! networks! { Dirtroad, Road: symmetrical; Rhw6s: asymmetrical }
//! let mut tiles = TileTable::new();
//! tiles.insert(meta!(Dirtroad~(0,0,0,0)), (0x57000F00, R0F0))?;
//! tiles.insert(meta!(Rhw6s~(0,-2,0,+123)), (0x57945080, R1F0))?;
//!
//! let extra = meta!(IdTile(0x57945380,1,0,noSymmetries));
//! let by_flags = meta!(Dirtroad~(0,0,0,0) | Rhw6s~(0,-2,0,+123) | extra | %);
//! let blank = meta!(IdTile(0x57000F00,0,0, (Road~(2,2,2,2)).symmetries()));
//! let by_ids = meta!(blank | IdTile(0x57945080,1,0,noSymmetries) | extra | %);
//!
//! for rule in [by_flags, by_ids] {
//!     assert_eq!(rule.transduce(&tiles)?.to_string(), "\
//! 0x57000F00,0,0,0x57945080,1,0=0x57945380,1,0,0x57945080,1,0
//! 0x57000F00,1,0,0x57945080,1,0=0x57945380,1,0,0x57945080,1,0
//! 0x57000F00,2,0,0x57945080,1,0=0x57945380,1,0,0x57945080,1,0
//! 0x57000F00,3,0,0x57945080,1,0=0x57945380,1,0,0x57945080,1,0
//! 0x57000F00,2,0,0x57945080,3,1=0x57945380,3,1,0x57945080,3,1
//! 0x57000F00,1,0,0x57945080,3,1=0x57945380,3,1,0x57945080,3,1
//! 0x57000F00,0,0,0x57945080,3,1=0x57945380,3,1,0x57945080,3,1
//! 0x57000F00,3,0,0x57945080,3,1=0x57945380,3,1,0x57945080,3,1
//! ");
//! }
//! # Ok::<(), mapwright_metarule::Error>(())
//! ```
//!
//! # Features
//!
//! `parallel`, on by default, spreads large jobs over threads. The results are the same without it.

mod check;
mod codes;
mod display;
mod dsl;
mod group;
mod limits;
mod lines;
mod maps;
mod parallel;
mod resolve;
mod rul2;
mod text;
mod tile;
mod transduce;

pub use check::Report;
#[doc(hidden)]
pub use dsl::Operand as __Operand;
pub use dsl::{Check, Metarule, Pattern, Place, Replacement};
pub use group::{Orientation, OrientationSet, Symmetry};
pub use limits::Limits;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Error, Files, ImageSize, Location, MemoryFiles, Severity, Source,
};
pub use resolve::{MirrorVariants, OrientationTable, Resolver, TileTable};
pub use rul2::{Conflict, Drive, Lookup, Pair, Rul2, Rul2File, Rule, RuleLine, TagUpdate};
pub use text::Metarules;
pub use tile::{
    Flags, IdTile, Network, NetworkKind, Piece, Projection, Resolution, Restriction, Segment, Tile,
    flags,
};
pub use transduce::{Build, DroppedLine, Generator};

/// What it takes to write metarules in Rust, with flags, orientations and groups under their bare
/// names.
pub mod prelude {
    pub use crate::dsl::{Metarule, Pattern, Place};
    pub use crate::group::Orientation::{self, *};
    pub use crate::group::Symmetry::{self, *};
    pub use crate::meta;
    pub use crate::networks;
    pub use crate::resolve::{MirrorVariants, OrientationTable, Resolver, TileTable};
    pub use crate::text::Metarules;
    pub use crate::tile::Restriction::*;
    pub use crate::tile::flags::*;
    pub use crate::tile::{Flags, IdTile, Network, Resolution, Segment, Tile};
    pub use crate::transduce::Generator;

    /// [`Symmetry::Cyc1`], under the name that `.meta` files also know it by.
    #[allow(non_upper_case_globals, reason = "the name is that of the .meta format")]
    pub const noSymmetries: Symmetry = Cyc1;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
