//! A cavern whose rubble holds no ore. It needs nothing but a small, dry cave.

use crate::kit::*;

pub(super) struct BarrenGround;

const RADIUS: usize = 4;
/// What a base with an Ore Refinery takes.
const ORE_FOR_BUILDING: u32 = 90;
const ORE_PER_STUD: f64 = 5.0;

impl Architect for BarrenGround {
    fn about(&self) -> About {
        let summary = "Rubble yields nothing, ore comes from seams, and studs are wanted";
        About::new(Role::Start, "barren-ground", summary)
            .weight(5.5)
            .radius(RADIUS)
            .tagged(Tag::BarrenRubble)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        site.bid_for_home(RADIUS)
    }

    fn modify(&self, cavern: &mut Founding<'_>, _: &mut Dice) {
        cavern.drain();
        cavern.scale_ore(1.2);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::home()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.tool_store(dice)
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        let spare = f64::from(site.ore_in_reach().saturating_sub(ORE_FOR_BUILDING));
        let studs = ((spare * site.goal_share() / ORE_PER_STUD) as u32).clamp(1, 60);
        let what =
            if studs == 1 { "one Building Stud".into() } else { format!("{studs} Building Studs") };
        let refine =
            Goal::new(Aim::Studs(studs), &format!("refine {what}"), &format!("refined {what}"));
        vec![refine, site.crystal_goal(0)]
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let walls = cave.site().walls_in_play();
        let script = cave.script();
        script.section("barren", "Each wall that falls leaves rubble with no ore in it.");
        for at in walls {
            script.once(Trigger::Drill(at), Event::Place(at, Tile::BARREN_RUBBLE));
        }
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Lean Times", "Slag Heap", "Thin Pickings", "Dust"])
        .premises(&[
            "The rock here crumbles to worthless grit, so rubble will give you no ore. Look for \
             the seams, and waste nothing.",
            "Do not count on rubble in this cavern: there is no ore in it. Every piece will have \
             to come from a seam.",
            "The ship needs Building Studs, and this is a poor place to make them. The ore is all \
             in seams, and the rubble is bare.",
        ])
        .triumphs(&["You made a little go a long way.", "The hull repairs can begin at once."])
        .regrets(&["It was always going to be a thin living down there."])
}
