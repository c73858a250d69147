//! Generate, check and edit levels for the game Manic Miners.
//!
//! ```
//! use mapwright_cavern::{Biome, Cavern, Settings};
//!
//! let settings = Settings::default().seed(7).biome(Biome::Ice).force("strays");
//! let level = Cavern::generate(&settings)?.into_level();
//! assert!(level.check().is_winnable());
//! let (file, picture) = (level.to_bytes(), level.to_svg());
//! # Ok::<(), mapwright_cavern::Error>(())
//! ```
//!
//! - [`Cavern`] generates a level from [`Settings`], in 32 [`Step`]s that a caller can watch.
//! - [`Generator`] runs them a phase at a time, with a [`Change`] between any two, or from an
//!   [`Outline`] of your own. [`kit`] is for adding set pieces.
//! - [`CaveMap`] is a cavern as plain materials and objects, for any game.
//! - [`architects`] lists the set pieces that settings can favour, ban or force.
//! - [`Level`] reads, edits, writes and draws any level file.
//! - [`Level::check`] finds its faults, and plays it through to see that it can be won.
//!
//! The crate uses no threads, clock or system randomness. Its steps, the ideas of its set pieces
//! and many default values are those of groundhog, by Christopher Dollard. Its rules come from the
//! community's documentation and from real level files: no generated level has been tried in the
//! game.

mod about;
mod architect;
mod architects;
mod check;
mod codes;
mod dice;
mod dig;
mod draft;
mod generator;
mod geometry;
mod grid;
pub mod kit;
mod level;
mod limits;
mod lore;
mod oyster;
mod picture;
mod script;
mod settings;
mod sorting;
mod steps;
mod union_find;
mod views;

pub use about::{ArchitectInfo, Fluid, Role};
pub use architects::architects;
pub use check::Report;
pub use draft::plan::Plan;
pub use draft::shapes::{Baseplate, Path, PathKind};
pub use draft::step::Step;

pub use check::verdict::Verdict;
pub use generator::Generator;
pub use generator::cave_map::{CaveMap, MapObject, MapObjectKind};
pub use generator::cavern::Cavern;
pub use generator::change::Change;
pub use generator::outline::Outline;
pub use generator::phases::{Masonry, Outlines, Planning, Plastic};
pub use generator::snapshot::Snapshot;
pub use grid::Pos;
pub use level::Level;
pub use level::catalog::{Biome, Building, Creature, Vehicle};
pub use level::hazard::Hazard;
pub use level::objective::Objective;
pub use level::section::Text;
pub use level::tile::{Material, Tile};
pub use level::unit::{Unit, UnitKind};
pub use limits::Limits;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Encoding, Error, Files, ImageSize, Location, MemoryFiles, Severity,
    Source,
};
pub use settings::table::Settings;
pub use settings::value::{SettingKind, SettingValue};
pub use settings::{Difficulty, Setting};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
