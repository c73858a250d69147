//! A crew with no buildings. Any cave will do: on a lake they camp on a spit, with a boat or flyer.

use crate::architects::kit::prelude::*;

pub(super) struct Wanderers;

pub(super) static ARCHITECT: Wanderers = Wanderers;

static ABOUT: About = About {
    name: "wanderers",
    summary: "A few miners, usually with a vehicle, and no buildings",
    weight: 15.0,
    radius: 4,
    tags: &[Tag::NoBase],
    has_goal: true,
    holds_monsters: true,
    lore: Lore {
        titles: &["Wanderers", "Long Walk", "Far Camp", "Drifters"],
        premises: &[
            "A survey party has strayed far from any base, and has only what it could carry.",
            "The teleporter set your miners down, then failed before a single building could \
             follow.",
            "Your crew has been on the move for days, without a roof or a Tool Store to its name.",
            "You have a handful of miners down there and not one building.",
        ],
        triumphs: &[
            "Your crew walked in with nothing, and will ride home in style.",
            "The wanderers have earned a long rest.",
        ],
        regrets: &["We are bringing the survey party home before they wander any further."],
    },
    ..About::START
};

const SPIT_RADIUS: usize = 7;

impl Architect for Wanderers {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        let roomy_lake =
            plan.fluid.is_some() && plan.plates.len() == 1 && plan.radius + 2 >= SPIT_RADIUS;
        if roomy_lake { 0.7 } else { kit::bid_for_home(draft, plan, ABOUT.radius) }
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let plan = &mut draft.plans[id];
        if plan.fluid.is_some() && plan.radius + 2 >= SPIT_RADIUS {
            plan.radius = plan.radius.max(SPIT_RADIUS);
        } else {
            plan.drain();
        }
    }

    fn oyster(&self, plan: &Plan) -> Oyster {
        match plan.fluid {
            Some(_) => recipe![band(Stuff::Fluid, 5, 1), band(Stuff::Soft, 2, 0).keeping_fluid()],
            None => kit::HOME,
        }
    }

    fn carve(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        if draft.plans[id].fluid.is_some() {
            kit::carving::spit(draft, id, dice);
        }
    }

    fn furnish(&self, draft: &mut Draft, id: usize, _: &mut Dice) -> Result<(), Setback> {
        kit::require_floor(draft, id, 8).map(drop)
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let on_land = kit::crew::spots(draft, id, 1, dice).pop();
        let ride = match draft.plans[id].fluid {
            Some(Fluid::Water) => draft
                .tiles_of(id, Class::Water)
                .into_iter()
                .find(|&at| !draft.level.tiles[at].is_hidden())
                .map(|at| (Vehicle::RapidRider, at)),
            Some(Fluid::Lava) => on_land.map(|at| (Vehicle::TunnelScout, at)),
            None => {
                let kind = dice.one_of([
                    Vehicle::HoverScout,
                    Vehicle::SmallDigger,
                    Vehicle::SmallTransportTruck,
                ]);
                on_land.filter(|_| dice.chance(0.8)).map(|at| (kind, at))
            }
        };
        if let Some((kind, at)) = ride {
            kit::crew::driven(draft, kind, at, None, dice);
        }
        kit::crew::miners(draft, id, dice.whole(2, 4) as usize, dice);
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        // If there is a base to find, that is their way to settle.
        if kit::base::site_of(draft, Building::PowerStation).is_some() {
            return Vec::new();
        }
        let settle = kit::goal(
            Aim::Build(Building::SupportStation),
            "build a Support Station",
            "built a Support Station",
        );
        vec![settle, kit::crystal_goal(draft, 0)]
    }

    fn program(&self, draft: &mut Draft, _: usize, _: &mut Dice) {
        // Without a base they have no weapons.
        let found = draft.awaited_base.map(|base| kit::discovery(draft, draft.plans[base].focus));
        let settled = found.unwrap_or(Trigger::Built(Building::PowerStation));
        kit::waves::hold_until(draft, &[settled], 1200);
    }
}
