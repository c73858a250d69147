//! What the player must do.

use crate::level::catalog::Building;

/// What it takes to meet a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Hold so many crystals.
    Crystals(u32),
    /// Hold so much ore.
    Ore(u32),
    /// Hold so many building studs.
    Studs(u32),
    /// Put up one such building.
    Build(Building),
    /// Have the architect's script score so many times.
    Tally(u32),
}

/// One thing that the player must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub(crate) aim: Aim,
    pub(crate) task: String,
    pub(crate) feat: String,
}

impl Goal {
    /// A goal, worded as an order ("find the crew") and as it is done ("found the crew").
    pub fn new(aim: Aim, task: &str, feat: &str) -> Self {
        Self { aim, task: task.to_owned(), feat: feat.to_owned() }
    }

    /// What it takes.
    pub fn aim(&self) -> Aim {
        self.aim
    }
}
