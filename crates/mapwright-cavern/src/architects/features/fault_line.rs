//! A shortcut that an earthquake opens. It needs an optional, dry hall through solid rock.

use super::shortcut;
use crate::kit::*;

pub(super) struct FaultLine;

impl Architect for FaultLine {
    fn about(&self) -> About {
        let summary =
            "A tremor warns you; later solid rock splits into a shortcut, often with monsters";
        About::new(Role::Feature, "fault-line", summary)
            .weight(0.7)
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

    fn program(&self, hall: &mut Scripting<'_>, dice: &mut Dice) {
        let site = hall.site();
        let near_cave = site.way_home().next().unwrap_or(site.start());
        let mut events = shortcut::opening(site.plan());
        events.push(hall.script().say(
            "split",
            "The fault has given way, and there is a new tunnel where solid rock used to be.",
        ));
        if site.has_monsters() && dice.chance(0.7) {
            events.extend(hall.burst(near_cave, 2, dice));
        }
        let script = hall.script();
        let split = script.chain("split", "The rock splits open.", &events);
        let later = Event::Wait(dice.whole(90, 240) as f32);
        let warning = script
            .say("warning", "Did you feel that? Something nearby is under a great deal of strain.");
        let events = [Event::Shake(1), warning, later, split];
        let tremor = script.chain("tremor", "A warning of what is to come.", &events);

        let traffic = script.int("traffic", 0);
        script.once(Trigger::Holds(traffic.at_least(dice.whole(15, 40))), tremor);
        hall.on_crossing(near_cave, traffic.add(1));
    }
}

fn lore() -> Lore {
    Lore::default().titles(&["Fault", "Tremor", "Rift"]).premises(&[
        "A fault runs through the solid rock here. If you feel a tremor, expect the map to \
             change.",
        "The seismograph has been twitching all morning, so do not trust even solid rock to \
             stay shut.",
        "The rock is under strain, and heavy traffic may be all that it takes to crack it.",
        "Tremors have been recorded here. The last one opened a tunnel overnight.",
        "Our geologists think that a new tunnel could split open at any time.",
    ])
}

fn lore_for_several() -> Lore {
    lore().premises(&[
        "Faults run through the solid rock here. If you feel a tremor, expect the map to \
             change.",
        "The rock is under strain in more than one place, and heavy traffic may be all that \
             it takes to crack it.",
        "Tremors have been recorded here. The last one opened a tunnel overnight.",
    ])
}
