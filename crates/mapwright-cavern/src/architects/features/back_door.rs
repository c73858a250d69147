//! A shortcut that rewards the long way round. It needs an optional, dry hall through solid rock.

use super::{compass, shortcut};
use crate::kit::*;

pub(super) struct BackDoor;

impl Architect for BackDoor {
    fn about(&self) -> About {
        let summary = "A shortcut that opens only once you have dug to both its ends";
        About::new(Role::Feature, "back-door", summary)
            .weight(0.55)
            .at_most(2)
            .lore(lore())
            .lore_for_several(lore_for_several())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        shortcut::bid(site.plan())
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        shortcut::prime(plan);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[])
    }

    fn furnish(&self, hall: &mut Furnishing<'_>, _: &mut Dice) -> Result<(), NoRoom> {
        shortcut::survey(hall)
    }

    fn program(&self, hall: &mut Scripting<'_>, _: &mut Dice) {
        let plan = hall.site().plan();
        let &[first, .., last] = plan.marks() else { return };
        let script = hall.script();
        let ends = script.int("ends_reached", 0);

        for (here, there) in [(first, last), (last, first)] {
            let way = compass::directions(here, there);
            let advice =
                format!("This rock rings hollow. Dig to its far side, {way}, and it should give.");
            let events = [ends.add(1), ends.at_least(2).stops(), script.say("hollow", &advice)];
            let note = "Someone stands at one end; the first time, they are told of the other.";
            let reached = script.chain("end", note, &events);
            script.once(Trigger::Enter(here), reached);
        }
        let mut events = shortcut::opening(plan);
        events.push(script.say("opened", "The way is clear. That should save some walking."));
        let open = script.chain("open", "Both ends have been reached.", &events);
        script.once(Trigger::Holds(ends.at_least(2)), open);
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Back Door", "Detour", "Loop"]).premises(&[
        "One band of solid rock looks thin enough to fall, if you can dig to both sides of \
             it.",
        "The scans hint at an old tunnel, blocked in the middle. Reach both its ends and it \
             may clear itself.",
        "If a wall rings hollow, it is worth finding out what lies on its other side.",
        "Two of the caves are closer together than they look.",
        "You may have to take the long way out, but there should be a shorter way back.",
    ])
}

fn lore_for_several() -> Lore {
    lore().premises(&[
        "More than one band of solid rock looks thin enough to fall, if you can dig to both \
             sides of it.",
        "The scans hint at old tunnels, each blocked in the middle. Reach both ends of one \
             and it may clear itself.",
        "If a wall rings hollow, it is worth finding out what lies on its other side.",
    ])
}
