//! Crystals on an island that only monsters can get to. It needs monsters that can cross a moat,
//! so ice or lava, and the largest cave there is.

use crate::architects::kit::prelude::*;

pub(super) struct Ferrymen;

pub(super) static ARCHITECT: Ferrymen = Ferrymen;

static ABOUT: About = About {
    name: "ferrymen",
    summary: "200 crystals on an island and no boats; shoot the monsters that carry them ashore, \
              or dig",
    weight: 8.0,
    radius: 10,
    needs: &[Need::Monsters, Need::Biome(&[Biome::Ice, Biome::Lava]), Need::Fluid(MOAT)],
    tags: &[Tag::NoCrossing],
    has_goal: true,
    lore: Lore {
        titles: &["Ferrymen", "Toll", "Far Shore", "Harvest"],
        premises: &[
            "Two hundred crystals lie on an island, and we can send you neither boats nor flyers. \
             The {monster}s wade across with their bellies full, so meet them on the shore. Or do \
             it the slow way, with a drill.",
            "You will see a fortune just across the moat, and nothing that floats or flies can be \
             teleported here. Let the {monster}s carry it over and make them drop it, unless you \
             would rather dig for every crystal.",
            "No boat or flyer will work in this cavern, which leaves the island's crystals to the \
             {monster}s. Each one that you defeat ashore drops what it has eaten. There is also \
             enough in the walls, if you have the patience.",
        ],
        triumphs: &["We may put those monsters on the payroll.", "That is one way to run a ferry."],
        regrets: &["The island keeps its treasure."],
    },
    ..About::START
};

/// What the biome's monsters can wade through.
const MOAT: FluidIn = FluidIn([Fluid::Water, Fluid::Water, Fluid::Lava]);
const ISLAND: std::ops::Range<usize> = 2..4;
const MID_SHORE: usize = 7;

impl Architect for Ferrymen {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        // Without boats, any other lake could cut off the crystals that the slow way needs.
        draft.plans.iter_mut().for_each(Plan::drain);
        draft.plans[id].fluid = Some(MOAT.of(draft.context.biome));
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![
            band(Stuff::Loose, 2, 0),
            band(Stuff::Ground, 2, 0),
            band(Stuff::Fluid, 2, 0),
            band(Stuff::Ground, 3, 1),
            band(Stuff::Soft, 1, 0)
        ]
    }

    fn carve(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let plan = &mut draft.plans[id];
        plan.marks = plan.rings[ISLAND].concat();
        plan.focus = dice.pick(&plan.rings[MID_SHORE]).unwrap_or(plan.focus);
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let mut island = draft.plans[id].marks.clone();
        island.retain(|&at| draft.class(at) == Class::Ground);
        if island.is_empty() || island.iter().any(|&at| draft.reachable[at]) {
            return Err(Setback::no_room("an island"));
        }
        kit::heap(draft, &dice.some(island, usize::MAX), 200, dice);
        kit::base::tool_store(draft, id, dice)
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        // High enough to tempt, but counted from what can be dug on foot.
        vec![kit::crystal_goal(draft, draft.wealth().0 / 4)]
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        for kind in [
            Vehicle::RapidRider,
            Vehicle::CargoCarrier,
            Vehicle::TunnelScout,
            Vehicle::TunnelTransport,
        ] {
            draft.script.once(Trigger::Start, Event::Disable(Switch::Class(kind.class_name())));
        }
        let (context, heart) = (&draft.context, draft.plans[id].core[0]);
        let ferry = [
            // Weapons run on crystals, and nobody is sent before the player can fight.
            Value::Crystals.below(3).stops(),
            Value::Monsters.at_least(context.most_monsters.min(4)).stops(),
            Event::Emerge(context.biome.monster(), heart, 3),
        ];
        draft.script.every(
            "ferry",
            "A monster comes out on the island, eats, and heads for the base.",
            240,
            (45, 75),
            ferry,
        );
    }
}
