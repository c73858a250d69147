//! Architects: the kinds of cave and hall. Each has a say in the steps that follow its choosing.

mod about;
mod features;
pub(crate) mod kit;
mod oyster;
mod starts;
mod terrain;

use crate::dice::Dice;
use crate::generate::{Draft, Goal, Plan, Setback};
pub(crate) use about::{About, FluidIn, Lore, Need, Tag};
pub use about::{ArchitectInfo, Role};
use oyster::Oyster;
pub(crate) use terrain::{UNASSIGNED, plainest};

/// Declares the modules of a folder, and lists the `ARCHITECT` of each as `ALL`.
macro_rules! roster {
    ($($module:ident,)*) => {
        $(mod $module;)*
        pub(super) static ALL: &[&dyn super::Architect] = &[$(&$module::ARCHITECT),*];
    };
}
use roster;

/// The hooks are in the order of their steps. `id` is the plan that the architect has been given.
pub(crate) trait Architect: Sync {
    fn about(&self) -> &About;

    /// Anchor and Establish: how well a plan suits it, or 0 if its preconditions are not met.
    fn bid(&self, draft: &Draft, plan: &Plan) -> f64;

    /// Mod, for the anchor alone. It may change other plans, and settings that are still unused.
    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        draft.plans[id].drain();
    }

    /// Establish: adjusts the plan's size, budget and flags.
    fn prime(&self, _: &mut Plan, _: &mut Dice) {}

    /// Rough: the material of each ring.
    fn oyster(&self, plan: &Plan) -> Oyster;

    /// Rough: what rings cannot express.
    fn carve(&self, _: &mut Draft, _id: usize, _: &mut Dice) {}

    /// Fine: buildings and resources. A feature that fails, before it has changed any tile, is left
    /// out of the level.
    fn furnish(&self, _: &mut Draft, _id: usize, _: &mut Dice) -> Result<(), Setback> {
        Ok(())
    }

    /// Populate: units and hazards.
    fn populate(&self, _: &mut Draft, _id: usize, _: &mut Dice) {}

    /// Aerate, for the anchor alone: the air at the start and at most, in place of the
    /// simulation's.
    fn air(&self) -> Option<(u32, u32)> {
        None
    }

    /// Adjure, once for all its plans.
    fn goals(&self, _: &Draft, _: &mut Dice) -> Vec<Goal> {
        Vec::new()
    }

    /// Preprogram: how much it wants the camera when its plan is discovered; 0 for not at all.
    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        0
    }

    /// Program: its part of the script.
    fn program(&self, _: &mut Draft, _id: usize, _: &mut Dice) {}
}

/// The starts, then the features, then the terrain.
pub(crate) fn all() -> impl Iterator<Item = &'static dyn Architect> {
    let terrain = terrain::ALL.iter().map(|terrain| terrain as &dyn Architect);
    starts::ALL.iter().chain(features::ALL).copied().chain(terrain)
}

pub(crate) fn named(name: &str) -> Option<&'static dyn Architect> {
    all().find(|architect| architect.about().name == name)
}

/// Every kind of cave and hall: the starts, the features and the plain terrain. Their names go in
/// [`Settings::favour`](crate::Settings::favour), [`ban`](crate::Settings::ban) and
/// [`force`](crate::Settings::force).
pub fn architects() -> impl Iterator<Item = ArchitectInfo> {
    all().map(|architect| ArchitectInfo(architect.about()))
}
