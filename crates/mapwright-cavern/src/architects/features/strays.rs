//! Miners to be found. They need a dry dead end far from the start.

use crate::architects::kit::prelude::*;

pub(super) struct Strays;

pub(super) static ARCHITECT: Strays = Strays;

static ABOUT: About = About {
    name: "strays",
    summary: "Miners stranded in far dead ends; an abandoned vehicle on the way is the clue",
    weight: 0.6,
    radius: 4,
    most: 2,
    has_goal: true,
    lore: Lore {
        titles: &["Strays", "Search Party", "Lost Shift", "Roll Call"],
        premises: &[
            "A survey crew went in ahead of you and has stopped answering. If you come across \
             their vehicle, you are on the right track.",
            "Some of our miners were cut off by a rockfall, deep in the cavern. They left their \
             vehicle somewhere along the way.",
            "We are short at roll call. The missing miners were last heard from on foot, having \
             parked their vehicle to explore a side passage.",
        ],
        triumphs: &[
            "The miners you found have asked us to say thank you, and to ask about lunch.",
            "Everyone is accounted for.",
        ],
        regrets: &["We will have to send someone else after those miners."],
    },
    ..About::FEATURE
};

/// Free ground on the way to the strays, as near to them as may be.
fn clue_site(draft: &Draft, id: usize) -> Option<Pos> {
    let on_the_way =
        draft.way_home(id).filter(|plan| plan.hops > 0 && !plan.erodes && !plan.is_set_piece());
    let mut floor = on_the_way.flat_map(|plan| kit::floor_near_focus(draft, plan.id));
    floor.find(|&at| {
        !draft.is_reserved_from(usize::MAX, at)
            && draft.level.units.iter().all(|unit| unit.pos() != at)
    })
}

impl Architect for Strays {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, draft: &Draft, plan: &Plan) -> f64 {
        f64::from(
            kit::is_dry_cave(plan)
                && kit::is_secluded(draft, plan)
                && plan.hops >= 4
                && plan.remoteness > 0.45,
        )
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.secret, plan.waves) = (true, None);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![band(Stuff::Ground, 2, 2), band(Stuff::Soft, 1, 1), band(Stuff::Loose, 1, 1)]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, _: &mut Dice) -> Result<(), Setback> {
        kit::require_floor(draft, id, 6)?;
        clue_site(draft, id).map(drop).ok_or_else(|| Setback::no_room("a clue"))
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        kit::crew::miners(draft, id, dice.whole(2, 3) as usize, dice);
        if let Some(at) = clue_site(draft, id) {
            let kind = dice.one_of([
                Vehicle::HoverScout,
                Vehicle::SmallDigger,
                Vehicle::SmallTransportTruck,
            ]);
            kit::crew::add(draft, Unit::vehicle(kind, at), dice);
            draft.plans[id].marks = vec![at];
        }
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        let target = draft.plans_by(self).count() as u32;
        let whom =
            if target == 1 { "the missing miners" } else { "both parties of missing miners" };
        vec![kit::goal(Aim::Tally { target }, format!("find {whom}"), format!("found {whom}"))]
    }

    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        5
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let found = draft.script.int("rescued", 0);
        let count = kit::tally(draft, self).map(|tally| tally.add(1));
        kit::on_discovery(
            draft,
            id,
            "There they are! Dusty and hungry, but all in one piece.",
            count.into_iter().chain([found.set(1)]),
        );
        for at in draft.plans[id].marks.clone() {
            let hint = draft.script.say(
                "hint",
                "That is the missing crew's vehicle. They cannot have gone far without it.",
            );
            let clue = draft.script.chain(
                "clue",
                "Their vehicle has come into view.",
                [found.at_least(1).stops(), hint],
            );
            let seen = match kit::discovery(draft, at) {
                Trigger::Start => Trigger::Enter(at),
                discovered => discovered,
            };
            draft.script.once(seen, clue);
        }
    }
}
