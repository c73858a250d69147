//! A heap of loose crystals. It needs a dry dead end away from the start.

use crate::architects::kit::prelude::*;

pub(super) struct Trove;

pub(super) static ARCHITECT: Trove = Trove;

static ABOUT: About = About {
    name: "trove",
    summary: "A heap of loose crystals, often with sleeping guards; the camera shows it if it \
              would win",
    weight: 0.7,
    radius: 4,
    lore: Lore {
        titles: &["Trove", "Nest Egg", "Windfall"],
        premises: &[
            "Somewhere in here is a heap of crystals that is just lying on the floor.",
            "One sealed cave glows so brightly on the scanner that we had the scanner checked.",
            "Something has been gathering crystals in a far cave. We do not know what, or whether \
             it is coming back.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for Trove {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        f64::from(kit::is_dry_cave(plan) && kit::is_secluded(draft, plan) && plan.hops >= 4)
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.secret, plan.crystals) = (true, plan.crystals / 3);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![band(Stuff::Ground, 2, 3), band(Stuff::Loose, 1, 1), band(Stuff::Tough, 1, 0)]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let floor = kit::require_floor(draft, id, 7)?;
        kit::heap(draft, &floor[..7], dice.whole(25, 45) as u32, dice);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        if draft.context.monsters && dice.chance(0.7) {
            kit::crew::sleepers(draft, id, dice.whole(1, 3) as usize, dice);
        }
    }

    fn cutscene_bid(&self, draft: &Draft, _: &Plan) -> u8 {
        if draft.crystal_goal().is_some() { 2 } else { 0 }
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let plan = &draft.plans[id];
        let Some((goal, camera)) = draft.crystal_goal().zip(kit::cutscene(plan)) else { return };
        let (found, here) = (kit::discovery(draft, plan.focus), kit::crystals_in(draft, id));
        let news = draft.script.say(
            "news",
            "There are enough crystals in this cave to finish the job. Bring them home!",
        );
        let events = [Value::Crystals.below(goal.saturating_sub(here)).stops(), camera, news];
        let show = draft.script.chain(
            "found",
            "Shows the heap, if it would meet the crystal goal.",
            events,
        );
        draft.script.once(found, show);
    }
}
