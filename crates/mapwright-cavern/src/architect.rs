//! The trait of the kinds of cave and hall, and the list of those that one run may choose from.

use std::sync::Arc;

use mapwright_source::Error;

use crate::codes;

use crate::about::About;
use crate::about::goal::Goal;
use crate::dice::Dice;
use crate::draft::Draft;
use crate::draft::plan::{ArchitectId, Plan};
use crate::draft::retry::NoRoom;
use crate::oyster::Oyster;
use crate::views::carving::Carving;
use crate::views::founding::Founding;
use crate::views::furnishing::Furnishing;
use crate::views::populating::Populating;
use crate::views::priming::Priming;
use crate::views::scripting::Scripting;
use crate::views::site::Site;

/// A kind of cave or hall. [`kit`](crate::kit) has an example.
///
/// The hooks are in the order of their steps, and each is given a view of just what it may read and
/// change there. They run again if a layout is given up, so an architect keeps no state: what one
/// hook picks for a later one goes in its plan's marks. Every random choice comes from `dice`.
#[allow(unused_variables)]
pub trait Architect: Send + Sync {
    /// Its name, odds, needs and words. This is asked once.
    fn about(&self) -> About;

    /// Anchor and Establish: how well a plan suits it, as a factor on its weight, or 0 for not at
    /// all. There are no tiles yet.
    fn bid(&self, site: Site<'_>) -> f64;

    /// Mod, for a start alone: changes the cavern around it. By default it drains its own cave.
    fn modify(&self, cavern: &mut Founding<'_>, dice: &mut Dice) {
        cavern.drain();
    }

    /// Establish: adjusts its plan's size, budget and flags.
    fn prime(&self, plan: &mut Priming<'_>, dice: &mut Dice) {}

    /// Rough: the material of each ring.
    fn oyster(&self, plan: &Plan) -> Oyster;

    /// Rough: the shapes that rings cannot express.
    fn carve(&self, cave: &mut Carving<'_>, dice: &mut Dice) {}

    /// Fine: buildings, seams and loose crystals.
    ///
    /// # Errors
    ///
    /// If the cave has turned out too small. A feature then becomes plain terrain, so it should
    /// fail before it changes anything. For a start, or a forced feature, the layout is given up.
    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        Ok(())
    }

    /// Populate: miners, vehicles, creatures and landslides.
    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {}

    /// Aerate, for a start alone: the air at first and at most, in place of the simulation's.
    fn air(&self) -> Option<(u32, u32)> {
        None
    }

    /// Adjure: its objectives. This is asked once, at one of its plans.
    fn goals(&self, site: Site<'_>, dice: &mut Dice) -> Vec<Goal> {
        Vec::new()
    }

    /// Preprogram: how much it wants the camera when its plan is discovered; 0 for not at all.
    /// The built-in features bid from 1 to 7.
    fn cutscene_bid(&self, site: Site<'_>) -> u8 {
        0
    }

    /// Program: its part of the script.
    fn program(&self, cave: &mut Scripting<'_>, dice: &mut Dice) {}
}

/// The architects of one run. Clones share them.
#[derive(Clone)]
pub(crate) struct Roster {
    architects: Arc<[Arc<dyn Architect>]>,
    /// What each has said of itself, by [`ArchitectId`].
    pub(crate) abouts: Arc<[About]>,
    /// How many are built in. They come first.
    built_in: usize,
}

impl Roster {
    pub(crate) fn new(architects: Vec<Arc<dyn Architect>>) -> Self {
        let abouts = architects.iter().map(|architect| architect.about()).collect();
        Self { built_in: architects.len(), architects: architects.into(), abouts }
    }

    pub(crate) fn add(&mut self, outsider: Arc<dyn Architect>) {
        self.abouts = self.abouts.iter().cloned().chain([outsider.about()]).collect();
        self.architects = self.architects.iter().cloned().chain([outsider]).collect();
    }

    /// The names of those that have been added.
    pub(crate) fn outsiders(&self) -> Vec<&'static str> {
        self.names().split_off(self.built_in)
    }

    /// Refuses an outsider that settings or a level could not hold.
    pub(crate) fn check(&self) -> Result<(), Error> {
        for (index, about) in self.abouts.iter().enumerate().skip(self.built_in) {
            let is_taken = self.abouts[..index].iter().any(|other| other.name == about.name);
            if let Some(flaw) = about.flaw().or(is_taken.then_some("another has that name")) {
                let message = format!("the architect {:?} cannot be used: {flaw}", about.name);
                return Err(Error::new(codes::BAD_ARCHITECT, message));
            }
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.abouts.iter().map(|about| about.name).collect()
    }

    pub(crate) fn get(&self, id: ArchitectId) -> &dyn Architect {
        &*self.architects[id.0]
    }

    /// The architect of a plan that has been given one.
    pub(crate) fn of(&self, plan: &Plan) -> &dyn Architect {
        self.get(plan.assigned().id)
    }

    /// An architect's bid for a plan, kept to what can be weighed and summed.
    pub(crate) fn bid(&self, id: ArchitectId, draft: &Draft, plan: &Plan) -> f64 {
        const HIGHEST: f64 = 1e9;
        let bid = self.get(id).bid(Site::new(draft, plan));
        if bid > 0.0 { bid.min(HIGHEST) } else { 0.0 }
    }
}
