//! A cavern whose rubble holds no ore. It needs nothing but a small, dry cave.

use crate::architects::kit::prelude::*;

pub(super) struct BarrenGround;

pub(super) static ARCHITECT: BarrenGround = BarrenGround;

static ABOUT: About = About {
    name: "barren-ground",
    summary: "Rubble yields nothing, ore comes from seams, and studs are wanted",
    weight: 5.5,
    radius: 4,
    tags: &[Tag::BarrenRubble],
    has_goal: true,
    lore: Lore {
        titles: &["Lean Times", "Slag Heap", "Thin Pickings", "Dust"],
        premises: &[
            "The rock here crumbles to worthless grit, so rubble will give you no ore. Look for \
             the seams, and waste nothing.",
            "Do not count on rubble in this cavern: there is no ore in it. Every piece will have \
             to come from a seam.",
            "The ship needs Building Studs, and this is a poor place to make them. The ore is all \
             in seams, and the rubble is bare.",
        ],
        triumphs: &["You made a little go a long way.", "The hull repairs can begin at once."],
        regrets: &["It was always going to be a thin living down there."],
    },
    ..About::START
};

/// What a base with an Ore Refinery takes.
const ORE_FOR_BUILDING: u32 = 90;
const ORE_PER_STUD: f64 = 5.0;

impl Architect for BarrenGround {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        kit::bid_for_home(draft, plan, ABOUT.radius)
    }

    fn modify(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        draft.plans[id].drain();
        draft.context.cave_ore = draft.context.cave_ore.scaled(1.2);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::HOME
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        kit::base::tool_store(draft, id, dice)
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        let spare = f64::from(draft.wealth().1.saturating_sub(ORE_FOR_BUILDING));
        let studs = ((spare * draft.context.goal_share / ORE_PER_STUD) as u32).clamp(1, 60);
        let what =
            if studs == 1 { "one Building Stud".into() } else { format!("{studs} Building Studs") };
        vec![
            kit::goal(Aim::Studs(studs), format!("refine {what}"), format!("refined {what}")),
            kit::crystal_goal(draft, 0),
        ]
    }

    fn program(&self, draft: &mut Draft, _: usize, _: &mut Dice) {
        draft.script.section("barren", "Each wall that falls leaves rubble with no ore in it.");
        for at in draft.playable.find_all(|&playable| playable) {
            if !draft.class(at).is_floor() {
                draft.script.once(Trigger::Drill(at), Event::Place(at, Tile::BARREN_RUBBLE));
            }
        }
    }
}
