//! An abandoned base to be found. It needs a broad, dry cave, and a player without a base. For a
//! player with no building at all, it must also be within reach of a hand drill.

use crate::kit::*;

pub(super) struct GhostBase;

/// A crew without a Tool Store has no dynamite.
fn soften_the_way(cave: &mut Furnishing<'_>) {
    let site = cave.site();
    let mut way: Vec<Pos> = site.way_home().flat_map(|step| step.plan().core()).copied().collect();
    way.retain(|&at| site.tile(at) == Tile::HARD_ROCK);
    for at in way {
        cave.set_tile(at, Tile::LOOSE_ROCK);
    }
}

impl Architect for GhostBase {
    fn about(&self) -> About {
        let summary = "A lost base: find it and it is yours; wanderers cannot build until they do";
        About::new(Role::Feature, "ghost-base", summary)
            .weight(0.09)
            .radius(6)
            .shuns(Tag::Base)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        if !plan.is_firm_cave() || plan.hops() < 4 {
            0.0
        } else if site.has(Tag::NoBase) {
            let is_walkable = plan.hops() <= 8 && site.way_home().all(|step| step.plan().is_dry());
            if is_walkable { 15.0 } else { 0.0 }
        } else {
            1.0
        }
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.flatten();
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::yard()
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        cave.site().require_floor(20)?;
        let base = cave.site().fit_base(&Base::CORE, dice)?;
        if cave.site().has(Tag::NoBase) {
            soften_the_way(cave);
            cave.await_discovery();
        }
        cave.build(base);
        cave.heap(&cave.site().floor(), 4, dice);
        Ok(())
    }

    fn goals(&self, _: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        vec![Goal::new(Aim::Tally(1), "find the abandoned base", "found the abandoned base")]
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        6
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let mut events = Vec::from_iter(cave.score());
        let mut news =
            "That is the old base, and it is all still standing. It is yours.".to_owned();
        if cave.site().awaited_base().is_some() {
            cave.script().once(Trigger::Start, Event::Disable(Switch::Buildings));
            events.push(Event::Enable(Switch::Buildings));
            news += " With its beacon to aim at, we can send you buildings again.";
        }
        cave.on_discovery(&news, &events);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Ghost Town", "Lost Base", "Old Workings", "Silent Beacon"])
        .premises(&[
            "An earlier expedition abandoned a base in this cavern. Its beacon is still ticking, \
             and whoever finds it can keep it.",
            "Our records show a base down here that nobody has seen since the tunnels closed \
             behind it.",
            "There is a whole base sealed in the rock somewhere, and it should need nothing but a \
             dusting.",
        ])
        .triumphs(&[
            "It is good to see the lights on in that old base again.",
            "The old base is back on our maps.",
        ])
        .regrets(&["The old base will have to wait a little longer."])
}
