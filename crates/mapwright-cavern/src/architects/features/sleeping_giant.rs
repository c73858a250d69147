//! A huge monster sealed in solid rock. It needs monsters, and a very broad, dry cave away from
//! the start.

use crate::architects::kit::prelude::*;

pub(super) struct SleepingGiant;

pub(super) static ARCHITECT: SleepingGiant = SleepingGiant;

static ABOUT: About = About {
    name: "sleeping-giant",
    summary: "Digging round a sealed core sets off tremors, then frees a double-size monster",
    weight: 0.22,
    radius: 7,
    needs: &[Need::Monsters],
    has_goal: true,
    lore: Lore {
        titles: &["Giant", "Sleeper", "Colossus", "Heartbeat"],
        premises: &[
            "Something twice the size of any {monster} is sealed in a ball of solid rock. Dig \
             around it and it will come out to see you.",
            "The seismograph is picking up a heartbeat. It comes from a shell of solid rock that \
             ought to crack if you clear the dirt around it.",
            "We cannot mine here in peace while a giant {monster} sleeps under us. Strip the dirt \
             from its shell to wake it, and be ready.",
        ],
        triumphs: &[
            "They will be telling the story of that giant in the canteen for years.",
            "The seismograph has finally gone quiet.",
        ],
        regrets: &["Some things are better left asleep."],
    },
    ..About::FEATURE
};

/// The rings of solid rock.
const SHELL: std::ops::Range<usize> = 2..4;
/// The walls to dig for the first tremor, for the second, and to free it.
const STIRRINGS: [u32; 3] = [2, 5, 8];

impl Architect for SleepingGiant {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn bid(&self, _: &Draft, plan: &Plan) -> f64 {
        f64::from(kit::is_dry_cave(plan) && plan.hops >= 4)
    }

    fn prime(&self, plan: &mut Plan, _: &mut Dice) {
        (plan.secret, plan.waves) = (true, None);
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        recipe![
            band(Stuff::Ground, 2, 0),
            band(Stuff::Solid, 2, 0),
            band(Stuff::Dirt, 1, 0),
            band(Stuff::Ground, 1, 2),
            band(Stuff::Soft, 1, 1)
        ]
    }

    fn furnish(&self, draft: &mut Draft, id: usize, dice: &mut Dice) -> Result<(), Setback> {
        let plan = &draft.plans[id];
        let mut lair = plan.rings[..SHELL.start].concat();
        lair.retain(|&at| draft.class(at) == Class::Ground);
        let mut packing = plan.rings[SHELL.end].clone();
        packing.retain(|&at| draft.class(at) == Class::Soft && draft.reachable[at]);
        if packing.len() < STIRRINGS[2] as usize
            || !lair.contains(&plan.focus)
            || draft.reachable[plan.focus]
        {
            return Err(Setback::no_room(ABOUT.name));
        }
        draft.breaches.extend(plan.rings[SHELL].concat());
        draft.plans[id].marks = packing;
        kit::heap(draft, &lair, 15, dice);
        Ok(())
    }

    fn populate(&self, draft: &mut Draft, id: usize, dice: &mut Dice) {
        let giant =
            Unit::creature(draft.context.biome.monster(), draft.plans[id].focus).scaled(2.0);
        kit::crew::add(draft, giant, dice);
    }

    fn goals(&self, draft: &Draft, _: &mut Dice) -> Vec<Goal> {
        let foe = format!("the giant {}", draft.context.biome.monster());
        vec![kit::goal(
            Aim::Tally { target: 1 },
            format!("defeat {foe}"),
            format!("defeated {foe}"),
        )]
    }

    fn cutscene_bid(&self, _: &Draft, _: &Plan) -> u8 {
        7
    }

    fn program(&self, draft: &mut Draft, id: usize, _: &mut Dice) {
        let tally = kit::tally(draft, self);
        let (plan, script) = (&draft.plans[id], &mut draft.script);
        let dug = script.int("dug", 0);
        plan.marks.iter().for_each(|&at| script.once(Trigger::Drill(at), dug.add(1)));
        let warnings = [
            "The ground is shaking. Something in that rock does not like the noise.",
            "The shell is cracking. Arm your miners before you dig any more.",
        ];
        for (strength, (walls, text)) in (1..).zip(STIRRINGS.into_iter().zip(warnings)) {
            let warning = script.say("warning", text);
            let tremor =
                script.chain("tremor", "The giant stirs.", [Event::Shake(strength), warning]);
            script.once(Trigger::Holds(dug.at_least(walls)), tremor);
        }
        // From the outside in and a tile at a time, so that no tick reveals two caves.
        let shell = plan.rings[SHELL].iter().rev().flatten();
        let falls = shell.flat_map(|&at| [Event::Drill(at), Event::Wait(0.1)]);
        let free =
            script.chain("free", "The shell bursts.", [Event::Shake(4)].into_iter().chain(falls));
        script.once(Trigger::Holds(dug.at_least(STIRRINGS[2])), free);

        let giant =
            draft.level.units.iter().find(|unit| unit.pos() == plan.focus).and_then(Unit::id);
        let giant = script.creature("giant", giant.unwrap_or_default());
        let cheer = script.say("cheer", "The giant is down! Well fought.");
        let beaten = script.chain(
            "beaten",
            "The giant is dead.",
            tally.map(|it| it.add(1)).into_iter().chain([cheer]),
        );
        script.once(Trigger::Dead(giant), beaten);
        kit::on_discovery(
            draft,
            id,
            "It is awake, and it is enormous. Bring it down before it reaches the base!",
            [],
        );
    }
}
