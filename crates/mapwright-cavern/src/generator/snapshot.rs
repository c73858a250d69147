//! A read-only view of the work after a step.

use std::fmt;

use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::draft::shapes::{Baseplate, Path};
use crate::draft::step::Step;
use crate::level::Level;

/// The cavern as it stands after a step: for a watcher, a [`Change`](crate::Change) or a phase.
///
/// Until [`Step::Fence`], positions are on a canvas that is larger than the final map.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub(crate) draft: &'a Draft,
}

impl<'a> Snapshot<'a> {
    /// The step that has just run.
    pub fn step(&self) -> Step {
        self.draft.step
    }

    /// How many layouts were given up before this one.
    pub fn restarts(&self) -> u32 {
        self.draft.attempt
    }

    /// The rows, and the columns, of the canvas or the map.
    pub fn side(&self) -> i32 {
        self.level().map_or(self.draft.canvas(), Level::rows)
    }

    /// The baseplates.
    pub fn baseplates(&self) -> &'a [Baseplate] {
        &self.draft.plates
    }

    /// The paths, from [`Step::Triangulate`] on.
    pub fn paths(&self) -> &'a [Path] {
        &self.draft.paths
    }

    /// The caves and halls, from [`Step::Negotiate`] on.
    pub fn plans(&self) -> &'a [Plan] {
        &self.draft.plans
    }

    /// The plan that carries the level's theme, from [`Step::Anchor`] on. It is nearly always the
    /// one where the player begins.
    pub fn anchor(&self) -> Option<&'a Plan> {
        (self.step() >= Step::Anchor).then(|| &self.draft.plans[self.draft.anchor])
    }

    /// The level so far, from [`Step::Foundation`] on.
    pub fn level(&self) -> Option<&'a Level> {
        (self.step() >= Step::Foundation).then_some(&self.draft.level)
    }
}

impl fmt::Debug for Snapshot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("step", &self.step())
            .field("restarts", &self.restarts())
            .finish_non_exhaustive()
    }
}
