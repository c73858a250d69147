//! What is true of a finished level, and so may be said of it.

use crate::about::About;
use crate::about::goal::Goal;
use crate::about::words::Lore;
use crate::level::catalog::Biome;

/// Something that may be true of a finished level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    Monsters,
    Slugs,
    LimitedAir,
    /// A Support Station stands from the start.
    AirSupplied,
    Water,
    Lava,
    Erosion,
    Landslides,
    /// The player cannot build until a base is found.
    BuildingLocked,
}

pub(crate) struct Facts<'a> {
    pub biome: Biome,
    pub holding: Vec<Fact>,
    /// The start first.
    pub set_pieces: Vec<&'a About>,
    /// The names of those that the level has more than once.
    pub repeated: Vec<&'static str>,
    pub goals: Vec<Goal>,
}

impl Facts<'_> {
    pub(crate) fn lore_of<'a>(&self, about: &'a About) -> &'a Lore {
        match &about.lore_for_several {
            Some(lore) if self.repeated.contains(&about.name) => lore,
            _ => &about.lore,
        }
    }

    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.holding.contains(&fact)
    }
}
