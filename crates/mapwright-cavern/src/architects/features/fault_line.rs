//! A shortcut that an earthquake opens. It needs an optional, dry hall through solid rock.

use crate::architects::kit::prelude::*;

pub(super) struct FaultLine;

pub(super) static ARCHITECT: FaultLine = FaultLine;

static ABOUT: About = About {
    name: "fault-line",
    summary: "A tremor warns you; later solid rock splits into a shortcut, often with monsters",
    weight: 0.7,
    most: 2,
    lore: Lore {
        titles: &["Fault", "Tremor", "Rift"],
        premises: &[
            "A fault runs through the solid rock here. If you feel a tremor, expect the map to \
             change.",
            "The seismograph has been twitching all morning, so do not trust even solid rock to \
             stay shut.",
            "The rock is under strain, and heavy traffic may be all that it takes to crack it.",
            "Tremors have been recorded here. The last one opened a tunnel overnight.",
            "Our geologists think that a new tunnel could split open at any time.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for FaultLine {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, _: &Draft, plan: &Plan) -> f64 {
        kit::shortcut::bid(plan)
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        kit::shortcut::prime(plan);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, _: &mut Dice) -> Result<(), Setback> {
        kit::shortcut::survey(draft, id)
    }

    fn program(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let plan = &draft.plans[id];
        let (near_cave, mut split) =
            (plan.parent.unwrap_or(draft.start), kit::shortcut::opening(plan));
        split.insert(0, Event::Pan(plan.focus));
        split.push(draft.script.say(
            "split",
            "The fault has given way, and there is a new tunnel where solid rock used to be.",
        ));
        if draft.context.monsters && dice.chance(0.7) {
            split.extend(kit::waves::burst(draft, near_cave, 2, dice));
        }
        let split = draft.script.chain("split", "The rock splits open.", split);
        let later = draft.script.after("split", dice.whole(90, 240) as u32, split);
        let warning = draft
            .script
            .say("warning", "Did you feel that? Something nearby is under a great deal of strain.");
        let tremor = draft.script.chain(
            "tremor",
            "A warning of what is to come.",
            [Event::Shake(1), warning, later],
        );

        let traffic = draft.script.int("traffic", 0);
        kit::waves::on_crossing(draft, near_cave, traffic.add(1));
        draft.script.once(Trigger::Holds(traffic.at_least(dice.whole(15, 40) as u32)), tremor);
    }
}
