//! What is true of a finished level, and so may be said of it.

use crate::about::{About, Goal};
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
    pub goals: Vec<Goal>,
}

impl Facts<'_> {
    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.holding.contains(&fact)
    }
}
