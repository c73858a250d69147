//! The view of Establish, where an architect adjusts the plan that it has been given.

use crate::draft::plan::Plan;

/// What an architect may change of its own plan, before the plan has a shape.
#[derive(Debug)]
pub struct Priming<'a> {
    pub(crate) plan: &'a mut Plan,
}

impl Priming<'_> {
    /// The plan.
    pub fn plan(&self) -> &Plan {
        self.plan
    }

    /// Keeps its floor out of view until the player digs to it.
    pub fn hide(&mut self) {
        self.plan.secret = true;
    }

    /// Keeps its floor level enough to build on, and free of landslides.
    pub fn flatten(&mut self) {
        self.plan.flat = true;
    }

    /// Lets lava eat its ground, or not.
    pub fn set_erodes(&mut self, erodes: bool) {
        self.plan.erodes = erodes;
    }

    /// Gives it at least so many rings, up to 20.
    pub fn widen(&mut self, rings: usize) {
        self.plan.widen(rings);
    }

    /// Sets the crystals and the ore that go in its walls, up to 10,000 of each.
    pub fn set_budget(&mut self, crystals: u32, ore: u32) {
        self.plan.set_budget(crystals, ore);
    }

    /// Sends no ordinary waves of monsters from here.
    pub fn calm(&mut self) {
        self.plan.waves = None;
    }

    /// Multiplies the rate of its waves by `faster`, and adds `more` monsters to each.
    pub fn provoke(&mut self, faster: f64, more: u32) {
        if let Some(waves) = &mut self.plan.waves {
            waves.per_minute *= faster;
            waves.size = waves.size.saturating_add(more);
        }
    }
}
