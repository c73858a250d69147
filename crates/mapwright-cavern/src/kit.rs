//! All that an architect is written with. The built-in ones use nothing else.
//!
//! ```
//! use mapwright_cavern::kit::*;
//! use mapwright_cavern::{Generator, Settings};
//!
//! struct Geode;
//!
//! impl Architect for Geode {
//!     fn about(&self) -> About {
//!         About::new(Role::Feature, "geode", "A sealed cave with crystals on its floor").radius(4)
//!     }
//!
//!     fn bid(&self, site: Site<'_>) -> f64 {
//!         f64::from(site.plan().is_firm_cave() && site.plan().hops() >= 2)
//!     }
//!
//!     fn oyster(&self, _: &Plan) -> Oyster {
//!         let floor = Band::new(BandMaterial::Ground, 2, 1);
//!         Oyster::new(&[floor, Band::new(BandMaterial::Hard, 2, 0)])
//!     }
//!
//!     fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
//!         cave.heap(&cave.site().require_floor(5)?, 20, dice);
//!         Ok(())
//!     }
//! }
//!
//! let cavern = Generator::new().architect(Geode).generate(&Settings::default().force("geode"))?;
//! assert!(cavern.set_pieces().contains(&"geode"));
//! # Ok::<(), mapwright_cavern::Error>(())
//! ```
//!
//! | Step | Hook of [`Architect`] | View | May change |
//! |---|---|---|---|
//! | Anchor, Establish | `bid` | [`Site`] | nothing |
//! | Mod | `modify` | [`Founding`] | fluids, its size, where the player begins, unused settings |
//! | Establish | `prime` | [`Priming`] | its plan's size, budget, waves and flags |
//! | Rough | `oyster`, `carve` | [`Carving`] | the floor, fluid and rock of its own rings |
//! | Fine | `furnish` | [`Furnishing`] | buildings, resources, and a tile for one of its own sort |
//! | Populate | `populate` | [`Populating`] | miners, vehicles, creatures and landslides |
//! | Aerate | `air` | | the air |
//! | Adjure | `goals` | [`Site`] | objectives |
//! | Preprogram | `cutscene_bid` | [`Site`] | who gets the camera |
//! | Program | `program` | [`Scripting`] | the script |
//!
//! A call that a view cannot allow, such as a tile off the map, ends the run with the error
//! `bad-architect`. Whatever else goes wrong is left to the checker, which has the last word.

pub use crate::about::goal::{Aim, Goal};
pub use crate::about::words::Lore;
pub use crate::about::{About, Fluid, Need, Role, Tag};
pub use crate::architect::Architect;
pub use crate::dice::Dice;
pub use crate::draft::plan::Plan;
pub use crate::draft::retry::NoRoom;
pub use crate::grid::Pos;
pub use crate::level::catalog::{Biome, Building, Creature, Vehicle};
pub use crate::level::tile::{Material, Tile};
pub use crate::level::unit::{Unit, UnitKind};
pub use crate::oyster::{Band, BandMaterial, Oyster};
pub use crate::script::Script;
pub use crate::script::language::{
    Arrow, BuildingVar, Chain, CreatureVar, Event, Int, Message, Switch, Test, Trigger, Value,
};
pub use crate::views::base::Base;
pub use crate::views::carving::Carving;
pub use crate::views::founding::Founding;
pub use crate::views::furnishing::Furnishing;
pub use crate::views::populating::Populating;
pub use crate::views::priming::Priming;
pub use crate::views::scripting::Scripting;
pub use crate::views::site::Site;
