//! A shortcut that rewards the long way round. It needs an optional, dry hall through solid rock.

use crate::architects::kit::prelude::*;

pub(super) struct BackDoor;

pub(super) static ARCHITECT: BackDoor = BackDoor;

static ABOUT: About = About {
    name: "back-door",
    summary: "A shortcut that opens only once you have dug to both its ends",
    weight: 0.55,
    most: 2,
    lore: Lore {
        titles: &["Back Door", "Detour", "Loop"],
        premises: &[
            "One band of solid rock looks thin enough to fall, if you can dig to both sides of it.",
            "The scans hint at an old tunnel, blocked in the middle. Reach both its ends and it \
             may clear itself.",
            "If a wall rings hollow, it is worth finding out what lies on its other side.",
            "Two of the caves are closer together than they look.",
            "You may have to take the long way out, but there should be a shorter way back.",
        ],
        ..Lore::NONE
    },
    ..About::FEATURE
};

impl Architect for BackDoor {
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

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let (plan, script) = (&draft.plans[id], &mut draft.script);
        let (ends, pointer) = (script.int("ends_reached", 0), script.arrow("other_end"));
        let hollow = script.say(
            "hollow",
            "This rock rings hollow. Dig to the marked spot on its far side and it should give.",
        );
        let [first, last] = kit::shortcut::mouths(plan);
        for (here, there) in [(first, last), (last, first)] {
            let events = [
                ends.add(1),
                ends.at_least(2).stops(),
                hollow.clone(),
                Event::Show(pointer, there),
            ];
            let reached = script.chain(
                "end",
                "Someone stands at one end; the first time, the other is marked.",
                events,
            );
            script.once(Trigger::Enter(here), reached);
        }
        let mut open = vec![Event::Hide(pointer), Event::Pan(plan.focus)];
        open.extend(kit::shortcut::opening(plan));
        open.push(script.say("opened", "The way is clear. That should save some walking."));
        let open = script.chain("open", "Both ends have been reached.", open);
        script.once(Trigger::Holds(ends.at_least(2)), open);
    }
}
