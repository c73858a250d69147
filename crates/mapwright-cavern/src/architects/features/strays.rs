//! Miners to be found. They need a dry dead end far from the start.

use crate::kit::*;

pub(super) struct Strays;

const NAME: &str = "strays";

/// Free ground on the way to the strays, as near to them as may be.
fn clue_spot(site: Site<'_>) -> Option<Pos> {
    let is_free =
        |&at: &Pos| !site.is_reserved(at) && site.units().iter().all(|unit| unit.pos() != at);
    let is_plain = |plan: &Plan| plan.hops() > 0 && !plan.erodes() && !plan.is_set_piece();
    let mut on_the_way = site.way_home().filter(|step| is_plain(step.plan()));
    on_the_way.find_map(|step| step.floor().into_iter().find(is_free))
}

impl Architect for Strays {
    fn about(&self) -> About {
        let summary =
            "Miners stranded in far dead ends; an abandoned vehicle on the way is the clue";
        About::new(Role::Feature, NAME, summary)
            .weight(0.6)
            .radius(4)
            .at_most(2)
            .with_goal()
            .lore(lore())
            .lore_for_several(lore_for_several())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        let plan = site.plan();
        let is_far = plan.hops() >= 4 && plan.remoteness() > 0.45;
        f64::from(plan.is_firm_cave() && site.is_secluded() && is_far)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.calm();
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[
            Band::new(BandMaterial::Ground, 2, 2),
            Band::new(BandMaterial::Soft, 1, 1),
            Band::new(BandMaterial::Loose, 1, 1),
        ])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, _: &mut Dice) -> Result<(), NoRoom> {
        cave.site().require_floor(6)?;
        clue_spot(cave.site()).ok_or_else(|| NoRoom::new("a clue"))?;
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        cave.miners(dice.whole(2, 3) as usize, dice);
        if let Some(at) = clue_spot(cave.site()) {
            let kinds = [Vehicle::HoverScout, Vehicle::SmallDigger, Vehicle::SmallTransportTruck];
            cave.add(Unit::vehicle(dice.one_of(kinds), at), dice);
            cave.set_marks(vec![at]);
        }
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        let parties = site.all_by(NAME).count() as u32;
        let whom =
            if parties == 1 { "the missing miners" } else { "both parties of missing miners" };
        vec![Goal::new(Aim::Tally(parties), &format!("find {whom}"), &format!("found {whom}"))]
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        5
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let found = cave.script().int("rescued", 0);
        let mut events = Vec::from_iter(cave.score());
        events.push(found.set(1));
        cave.on_discovery("There they are! Dusty and hungry, but all in one piece.", &events);

        let Some(&vehicle) = cave.site().plan().marks().first() else { return };
        let seen = match cave.discovery(vehicle) {
            Trigger::Start => Trigger::Enter(vehicle),
            discovered => discovered,
        };
        let script = cave.script();
        let hint = script.say(
            "hint",
            "That vehicle belongs to some of the missing miners. They cannot have gone far \
             without it.",
        );
        let events = [found.at_least(1).stops(), hint];
        let clue = script.chain("clue", "Their vehicle has come into view.", &events);
        script.once(seen, clue);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Strays", "Search Party", "Lost Shift", "Roll Call"])
        .premises(&[
            "A survey crew went in ahead of you and has stopped answering. If you come across \
             their vehicle, you are on the right track.",
            "Some of our miners were cut off by a rockfall, deep in the cavern. They left their \
             vehicle somewhere along the way.",
            "We are short at roll call. The missing miners were last heard from on foot, having \
             parked their vehicle to explore a side passage.",
        ])
        .triumphs(&[
            "The miners you found have asked us to say thank you, and to ask about lunch.",
            "Everyone is accounted for.",
        ])
        .regrets(&["We will have to send someone else after those miners."])
}

fn lore_for_several() -> Lore {
    lore().premises(&[
        "Two survey crews went in ahead of you, and both have stopped answering. If you come \
             across a vehicle, you are on the right track.",
        "A rockfall has cut off two parties of miners, deep in the cavern. Each left its \
             vehicle somewhere along the way.",
        "We are two crews short at roll call. Both were last heard from on foot, having \
             parked to explore side passages.",
    ])
}
