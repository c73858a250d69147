//! An abandoned base to be found. It needs a broad, dry cave, and a player without a base. For a
//! player with no building at all, it must also be within reach of a hand drill.

use crate::architects::kit::prelude::*;

pub(super) struct GhostBase;

pub(super) static ARCHITECT: GhostBase = GhostBase;

static ABOUT: About = About {
    name: "ghost-base",
    summary: "A lost base: find it and it is yours; wanderers cannot build until they do",
    weight: 0.09,
    radius: 6,
    shuns: &[Tag::Base],
    has_goal: true,
    lore: Lore {
        titles: &["Ghost Town", "Lost Base", "Old Workings", "Silent Beacon"],
        premises: &[
            "An earlier expedition abandoned a base in this cavern. Its beacon is still ticking, \
             and whoever finds it can keep it.",
            "Our records show a base down here that nobody has seen since the tunnels closed \
             behind it.",
            "There is a whole base sealed in the rock somewhere, and it should need nothing but a \
             dusting.",
        ],
        triumphs: &[
            "It is good to see the lights on in that old base again.",
            "The old base is back on our maps.",
        ],
        regrets: &["The old base will have to wait a little longer."],
    },
    ..About::FEATURE
};

/// A crew without a Tool Store has no dynamite.
fn soften_the_way(draft: &mut Draft, id: usize) {
    let way: Vec<Pos> = draft.way_home(id).flat_map(|plan| plan.core.iter().copied()).collect();
    for at in way {
        if draft.level.tiles[at] == Tile::HARD_ROCK {
            draft.level.tiles[at] = Tile::LOOSE_ROCK;
        }
    }
}

impl Architect for GhostBase {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        if !kit::is_dry_cave(plan) || plan.hops < 4 {
            0.0
        } else if draft.has(Tag::NoBase) {
            f64::from(plan.hops <= 8 && draft.way_home(plan.id).all(|it| it.fluid.is_none())) * 15.0
        } else {
            1.0
        }
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.secret, plan.flat) = (true, true);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        kit::YARD
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        kit::require_floor(draft, id, 20)?;
        let base = kit::base::Base::plan(draft, id, &kit::base::CORE, dice)?;
        if draft.has(Tag::NoBase) {
            soften_the_way(draft, id);
            let by_hand = draft.dig(crate::dig::Means::HAND_DRILL);
            draft.awaited_base = by_hand.reached[draft.plans[id].focus].then_some(id);
        }
        base.build(draft);
        let floor = kit::floor_near_focus(draft, id);
        if !floor.is_empty() {
            kit::heap(draft, &floor, 4, dice);
        }
        Ok(())
    }

    fn goals(&self, _: &Draft, _: &mut Dice) -> Vec<Goal> {
        vec![kit::goal(
            Aim::Tally { target: 1 },
            "find the abandoned base",
            "found the abandoned base",
        )]
    }

    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        6
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let mut events: Vec<Event> =
            kit::tally(draft, self).map(|tally| tally.add(1)).into_iter().collect();
        let mut news =
            "That is the old base, and it is all still standing. It is yours.".to_owned();
        if draft.awaited_base.is_some() {
            draft.script.once(Trigger::Start, Event::Disable(Switch::Buildings));
            events.push(Event::Enable(Switch::Buildings));
            news += " With its beacon to aim at, we can send you buildings again.";
        }
        kit::on_discovery(draft, id, &news, events);
    }
}
