//! Weighted sets, and `.ran` themes that fill Dominions 3 to 6 maps with random inhabitants.
//!
//! ```
//! use mapwright_ran::{Map, Options, Theme};
//!
//! let map = Map::open("samples/isles.map")?;
//! let themed = Theme::built_in("dragons")?.apply(&map, &Options::default().seed(7))?;
//! let files = themed.to_files()?; // One for each plane, each with its path and bytes.
//! assert!(files[0].path().ends_with("isles_Dragons.map"));
//! # Ok::<(), mapwright_ran::Error>(())
//! ```
//!
//! A [`Theme`] is a list of rules, each a [`WeightedSet`] to draw from. Applying it to a [`Map`]
//! gives a [`ThemedMap`]: [provinces](Province), [commanders](Commander) and [squads](Squad) to
//! inspect or change before they become text. [`Theme::explain`] shows how one province came
//! about, and [`Theme::check`] holds a theme against the [game's data](GameData). No output of this
//! crate has been tried in the game.
//!
//! The sets also serve alone, for instance as loot tables:
//!
//! ```
//! use mapwright_ran::{Random, WeightedSet};
//!
//! let loot = WeightedSet::parse("{1-3<x30>, 4<x9>, 5}")?;
//! assert_eq!(loot.odds_in(4..).to_string(), "10 in 100");
//! assert!(matches!(loot.draw(&mut Random::new(7)), Some(1..=5)));
//! # Ok::<(), mapwright_ran::Error>(())
//! ```
//!
//! # Features
//!
//! - `rand_0_10`: [`WeightedSet`] implements the `Distribution` trait of rand 0.10.

mod audit;
mod codes;
mod data;
mod limits;
mod map;
mod randomize;
mod report;
mod set;
mod special;
mod syntax;
mod terrain;
mod text;
mod theme;
mod themed;

pub use data::GameData;
pub use limits::Limits;
pub use map::{Map, Plane};
pub use mapwright_source::{
    Diagnostic, DiskFiles, Encoding, Error, Files, ImageSize, Location, MemoryFiles, Severity,
    Source,
};
pub use randomize::{Draw, Explanation, Options, RuleLine};
pub use set::{Odds, Random, WeightedSet};
pub use special::{MagicPath, SpecialSet};
pub use terrain::{GameVersion, Terrain, TerrainFlag};
pub use theme::Theme;
pub use themed::{
    Commander, LeftAlone, MapFile, Province, Squad, Summary, Surroundings, ThemedMap,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
