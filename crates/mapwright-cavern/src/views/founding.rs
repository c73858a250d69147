//! The view of Mod, where the start changes the cavern.

use crate::about::Fluid;
use crate::draft::Draft;
use crate::draft::plan::Plan;
use crate::views::site::Site;

/// What a start may change before the other plans have architects: fluids, the size of its own
/// cave, where the player begins, and settings that no step has used yet.
#[derive(Debug)]
pub struct Founding<'a> {
    pub(crate) draft: &'a mut Draft,
}

impl Founding<'_> {
    /// The start's own cave, which is the level's anchor.
    pub fn site(&self) -> Site<'_> {
        Site::at(self.draft, self.draft.anchor)
    }

    fn anchor(&mut self) -> &mut Plan {
        &mut self.draft.plans[self.draft.anchor]
    }

    /// Takes the fluid and the erosion out of its cave.
    pub fn drain(&mut self) {
        self.anchor().drain();
    }

    /// Takes them out of every cave and hall.
    pub fn drain_everything(&mut self) {
        for plan in &mut self.draft.plans {
            plan.drain();
        }
    }

    /// Gives its cave a fluid.
    pub fn flood(&mut self, fluid: Fluid) {
        self.anchor().fluid = Some(fluid);
    }

    /// Gives its cave at least so many rings, up to 20.
    pub fn widen(&mut self, rings: usize) {
        self.anchor().widen(rings);
    }

    /// Puts its cave in view from the first, as the player's own always is.
    pub fn show(&mut self) {
        self.anchor().shown = true;
    }

    /// Has the player begin in another cave, by its [`Plan::index`]. That cave is drained, and has
    /// this architect too.
    pub fn begin_in(&mut self, cave: usize) {
        match self.draft.plans.get_mut(cave) {
            Some(plan) if plan.cave => {
                plan.drain();
                self.draft.start = cave;
            }
            _ => self.draft.refuse(self.draft.anchor, format!("plan {cave} is not a cave")),
        }
    }

    /// Multiplies the ore of every cave.
    pub fn scale_ore(&mut self, factor: f64) {
        self.draft.context.cave_ore = self.draft.context.cave_ore.scaled(factor);
    }

    /// Multiplies the air that the simulation gives.
    pub fn scale_air(&mut self, factor: f64) {
        self.draft.context.air_margin *= factor;
    }

    /// Makes the chance that a find is a seam at least this much.
    pub fn raise_seam_chance(&mut self, chance: f64) {
        self.draft.context.seam_chance = self.draft.context.seam_chance.max(chance);
    }
}
