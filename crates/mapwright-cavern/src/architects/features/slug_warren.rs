//! Where slugs live. It needs slugs, and a dry hall for a run of holes or a dry cave for a nest.

use crate::architects::kit::prelude::*;

pub(super) struct SlugWarren;

pub(super) static ARCHITECT: SlugWarren = SlugWarren;

static ABOUT: About = About {
    name: "slug-warren",
    summary: "A passage with slug holes, or a nest that empties at once when you are rich",
    weight: 0.2,
    radius: 4,
    most: 2,
    needs: &[Need::Slugs],
    lore: Lore {
        titles: &["Warren", "Slime Trail", "Burrows"],
        premises: &[
            "Part of this cavern is riddled with slug holes. The more crystals you hold, the more \
             interest they will take.",
            "We have spotted a whole warren of slug holes. They will stay quiet until you have \
             something worth draining.",
            "Watch your step: the Slimy Slugs have dug themselves a home here, and a full store \
             of crystals will bring them out.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for SlugWarren {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, _: &Draft, plan: &Plan) -> f64 {
        let suits = plan.fluid.is_none() && !plan.erodes && plan.hops >= 2;
        f64::from(suits) * if plan.cave { 0.6 } else { f64::from(plan.perimeter >= 8.0) }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        if plan.cave {
            recipe![band(Stuff::Ground, 3, 2), band(Stuff::Dirt, 1, 1)]
        } else {
            recipe![band(Stuff::Ground, 1, 1).at_most(), band(Stuff::Dirt, 1, 0).at_most()]
        }
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let count = if draft.plans[id].cave { 6 } else { 3 };
        let holes = kit::dig_slug_holes(draft, id, count, dice);
        draft.plans[id].focus = *holes.first().ok_or_else(|| Setback::no_room("slug holes"))?;
        draft.plans[id].marks = holes;
        Ok(())
    }

    fn program(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let holes = draft.plans[id].marks.clone();
        if !draft.plans[id].cave {
            let slugs = kit::waves::slug_chain(draft, id, &holes, dice.whole(120, 240) as u32);
            for at in draft.plans[id]
                .core
                .clone()
                .into_iter()
                .filter(|at| holes.iter().any(|hole| hole.distance(*at) < 2.5))
            {
                draft.script.whenever(Trigger::Enter(at), slugs.clone());
            }
            return;
        }
        // The bar stays out of reach until the nest is found, since slugs need a hole in view.
        let rich = draft.script.int("rich", crate::script::NEVER);
        let bar = draft.crystal_goal().map_or(20, |goal| (goal / 2).max(3));
        draft.script.once(kit::discovery(draft, holes[0]), rich.set(bar));
        let alarm = draft.script.say(
            "alarm",
            "The slugs have smelled our crystals, and the whole nest is on the move!",
        );
        let slugs = holes.iter().map(|&hole| Event::Emerge(crate::Creature::SlimySlug, hole, 1));
        let swarm =
            draft.script.chain("swarm", "The nest empties.", [alarm].into_iter().chain(slugs));
        draft.script.once(Trigger::Holds(Value::Crystals.at_least(rich)), swarm);
    }
}
