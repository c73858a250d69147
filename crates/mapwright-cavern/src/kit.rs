//! All that an architect is written with.

pub(crate) use crate::about::{About, Aim, Fluid, Goal, Lore, Need, Role, Tag};
pub(crate) use crate::architect::Architect;
pub(crate) use crate::dice::Dice;
pub(crate) use crate::draft::plan::Plan;
pub(crate) use crate::draft::retry::NoRoom;
pub(crate) use crate::grid::Pos;
pub(crate) use crate::level::catalog::{Biome, Building, Creature, Vehicle};
pub(crate) use crate::level::tile::{Material, Tile};
pub(crate) use crate::level::unit::Unit;
pub(crate) use crate::oyster::{Band, BandMaterial, Oyster};
pub(crate) use crate::script::Script;
pub(crate) use crate::script::language::{BuildingVar, Event, Switch, Test, Trigger, Value};
pub(crate) use crate::views::base::Base;
pub(crate) use crate::views::carving::Carving;
pub(crate) use crate::views::founding::Founding;
pub(crate) use crate::views::furnishing::Furnishing;
pub(crate) use crate::views::populating::Populating;
pub(crate) use crate::views::priming::Priming;
pub(crate) use crate::views::scripting::Scripting;
pub(crate) use crate::views::site::Site;
