//! Fast automapping with the rule maps of Tiled and TileZed.
//!
//! ```
//! use mapwright_automap::{Options, RuleSet, tmx::Map};
//!
//! let mut map = Map::open("samples/island/island.tmx")?;
//! let rules = RuleSet::for_map(&map)?;
//! let outcome = rules.apply(&mut map, &Options::default())?;
//! assert!(outcome.changes().cell_count() > 0);
//! let file: Vec<u8> = map.to_bytes()?;
//! # Ok::<(), mapwright_automap::Error>(())
//! ```
//!
//! A [`RuleSet`] is loaded once and serves any number of maps, on any thread.
//!
//! | To | Use |
//! |---|---|
//! | rerun rules near each edit, with undo | [`Live`] |
//! | keep a map equal to a whole run through edits | [`ExactLive`] |
//! | make an endless world chunk by chunk | [`Windows`] |
//! | automap the maps of a Tiled world as one | [`RuleSet::apply_to_world`] |
//! | automap a game's own grid | [`RuleSet::apply_to_grid`] |
//! | write rules in Rust | [`Rule`] and [`RuleSet::from_stages`] |
//! | make rules from a terrain set | [`Terrain`] |
//! | draw out mirrored and turned rules for Tiled | [`RuleSet::expand`] |
//! | find forgotten rules, or see what a run would change | [`RuleSet::coverage`], [`RuleSet::diff`] |
//! | find out why a rule did not match | [`RuleSet::explain`] |
//! | automap a folder of maps | [`MapFinder`] and [`RuleCache`] |
//! | list what was loaded | [`RuleSet::rule_maps`] |

mod bind;
mod bits;
mod build;
mod cache;
mod canvas;
mod codes;
mod compiled;
mod dialect;
mod engine;
mod exact;
mod expand;
mod explain;
mod geometry;
mod ids;
mod influence;
mod join;
mod limits;
mod live;
mod load;
mod load_options;
mod loaded;
mod manifest;
mod matcher;
mod memo;
mod noise;
mod options;
mod outcome;
mod own_grid;
mod random;
mod reach;
mod references;
mod region;
mod reruns;
mod rule_map;
mod rule_set;
mod run;
mod sheet;
mod sorting;
mod sources;
mod stagger;
mod terrain;
mod tileset_pool;
mod transform;
mod vectors;
mod window;
mod world;

pub use build::{Rule, Stage};
pub use cache::{FoundMap, MapFinder, RuleCache};
pub use compiled::accept::Accept;
pub use compiled::policy::Border;
pub use dialect::Dialect;
pub use exact::ExactLive;
pub use expand::Expansion;
pub use explain::coverage::{Coverage, Gap, Overwritten};
pub use explain::diff::{Diff, DiffPart};
pub use explain::{Explanation, Miss, NearMiss, Write};
pub use influence::UnboundedCause;
pub use limits::Limits;
pub use live::Live;
pub use load_options::LoadOptions;
pub use mapwright_source::{
    Diagnostic, DiskFiles, Error, Files, ImageSize, Location, MemoryFiles, Severity, Source,
};
pub use mapwright_tmx as tmx;
pub use options::{Matcher, Options};
pub use outcome::Outcome;
pub use own_grid::TileGrid;
pub use reach::Unbounded;
pub use rule_map::{RuleMap, RuleRef};
pub use rule_set::RuleSet;
pub use stagger::StaggerAxis;
pub use terrain::{MissingCase, Terrain};
pub use transform::Transform;
pub use window::Windows;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
