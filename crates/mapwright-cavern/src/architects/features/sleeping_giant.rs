//! A huge monster sealed in solid rock. It needs monsters, and a very broad, dry cave away from
//! the start.

use crate::kit::*;

pub(super) struct SleepingGiant;

/// The rings of solid rock.
const SHELL: std::ops::Range<usize> = 2..4;
/// The walls to dig for each tremor, and what the player is told.
const STIRRINGS: [(u32, &str); 2] = [
    (2, "The ground is shaking. Something in that rock does not like the noise."),
    (5, "The shell is cracking. Arm your miners before you dig any more."),
];
/// The walls to dig to free it.
const WAKING: u32 = 8;
/// The ordinary monsters that stand for it if it gets away.
const BROOD: u32 = 4;

/// Tremors as the dirt around the shell is dug, and then its fall.
fn wake(plan: &Plan, script: &mut Script) {
    let dug = script.int("dug", 0);
    for &at in plan.marks() {
        script.once(Trigger::Drill(at), dug.add(1));
    }
    for (strength, (walls, text)) in (1..).zip(STIRRINGS) {
        let warning = script.say("warning", text);
        let tremor = script.chain("tremor", "The giant stirs.", &[Event::Shake(strength), warning]);
        script.once(Trigger::Holds(dug.at_least(walls)), tremor);
    }
    // From the outside in and a tile at a time, so that no tick reveals two caves.
    let mut events = vec![Event::Shake(4)];
    for &at in plan.rings()[SHELL].iter().rev().flatten() {
        events.extend([Event::Drill(at), Event::Wait(0.1)]);
    }
    let free = script.chain("free", "The shell bursts.", &events);
    script.once(Trigger::Holds(dug.at_least(WAKING)), free);
}

/// The game also reports a creature as dead when it walks back into the rock. That is no victory,
/// but the giant is gone for good, so its brood has to be beaten instead.
fn fight(cave: &mut Scripting<'_>, giant: CreatureVar) {
    let site = cave.site();
    let monster = site.biome().monster();
    let score = cave.score();
    let script = cave.script();
    let fled = script.int("fled", 0);
    let brood_beaten = script.int("brood_beaten", 0);
    let is_alive = Value::LastCreatureHealth.above(0);

    let news = format!(
        "The giant has burrowed away, and its brood is coming out. Beat {BROOD} monsters to \
         finish it."
    );
    let flight = script.say("flight", &news);
    let mut events = vec![is_alive.then(fled.set(1)), is_alive.then(flight), is_alive.stops()];
    events.extend(score.clone());
    events.push(script.say("cheer", "The giant is down! Well fought."));
    let gone = script.chain("gone", "The giant is dead, unless it has health left.", &events);
    script.once(Trigger::Dead(giant), gone);

    let mut events = vec![fled.below(1).stops(), brood_beaten.at_least(BROOD).stops()];
    events.extend(script.summon(monster, &[site.plan().focus()], 15, site.most_monsters()));
    script.every(
        "brood",
        "After its flight, its brood comes out one by one.",
        60,
        45..=75,
        &events,
    );
    let events = [fled.below(1).stops(), is_alive.stops(), brood_beaten.add(1)];
    let count = script.chain("count", "Counts the monsters that fall after its flight.", &events);
    script.whenever(Trigger::AnyDead(monster), count);
    let mut events = Vec::from_iter(score);
    events.push(script.say("routed", "That was the last of its brood. The giant is beaten."));
    let routed = script.chain("routed", "Its brood is beaten.", &events);
    script.once(Trigger::Holds(brood_beaten.at_least(BROOD)), routed);
}

impl Architect for SleepingGiant {
    fn about(&self) -> About {
        let summary =
            "Digging round a sealed core sets off tremors, then frees a double-size monster";
        About::new(Role::Feature, "sleeping-giant", summary)
            .weight(0.22)
            .radius(7)
            .needs(Need::Monsters)
            .with_goal()
            .lore(lore())
    }

    fn bid(&self, site: Site<'_>) -> f64 {
        f64::from(site.plan().is_firm_cave() && site.plan().hops() >= 4)
    }

    fn prime(&self, plan: &mut Priming<'_>, _: &mut Dice) {
        plan.hide();
        plan.calm();
    }

    fn oyster(&self, _: &Plan) -> Oyster {
        Oyster::new(&[
            Band::new(BandMaterial::Ground, 2, 0),
            Band::new(BandMaterial::Solid, 2, 0),
            Band::new(BandMaterial::Dirt, 1, 0),
            Band::new(BandMaterial::Ground, 1, 2),
            Band::new(BandMaterial::Soft, 1, 1),
        ])
    }

    fn furnish(&self, cave: &mut Furnishing<'_>, dice: &mut Dice) -> Result<(), NoRoom> {
        let site = cave.site();
        let plan = site.plan();
        let mut lair = plan.tiles_in(0..SHELL.start);
        lair.retain(|&at| site.tile(at).is_walkable());
        let mut packing = plan.tiles_in(SHELL.end..SHELL.end + 1);
        packing.retain(|&at| site.tile(at).is_soft() && site.can_reach(at));
        let is_sealed = lair.contains(&plan.focus()) && !site.can_reach(plan.focus());
        if packing.len() < WAKING as usize || !is_sealed {
            return Err(NoRoom::new("a giant"));
        }
        cave.will_open(&plan.tiles_in(SHELL));
        cave.set_marks(packing);
        cave.heap(&lair, 15, dice);
        Ok(())
    }

    fn populate(&self, cave: &mut Populating<'_>, dice: &mut Dice) {
        let site = cave.site();
        cave.add(Unit::creature(site.biome().monster(), site.plan().focus()).scaled(2.0), dice);
    }

    fn goals(&self, site: Site<'_>, _: &mut Dice) -> Vec<Goal> {
        let foe = format!("the giant {}", site.biome().monster());
        vec![Goal::new(Aim::Tally(1), &format!("defeat {foe}"), &format!("defeated {foe}"))]
    }

    fn cutscene_bid(&self, _: Site<'_>) -> u8 {
        7
    }

    fn program(&self, cave: &mut Scripting<'_>, _: &mut Dice) {
        let site = cave.site();
        wake(site.plan(), cave.script());
        let giant = site.units().iter().find(|unit| unit.pos() == site.plan().focus());
        let giant = cave.script().creature("giant", giant.and_then(Unit::id).unwrap_or_default());
        fight(cave, giant);
        let news = "It is awake, and it is enormous. Bring it down before it reaches the base!";
        cave.on_discovery(news, &[]);
    }
}

fn lore() -> Lore {
    Lore::default()
        .titles(&["Giant", "Sleeper", "Colossus", "Heartbeat"])
        .premises(&[
            "Something twice the size of any {monster} is sealed in a ball of solid rock. Dig \
             around it and it will come out to see you.",
            "The seismograph is picking up a heartbeat. It comes from a shell of solid rock that \
             ought to crack if you clear the dirt around it.",
            "We cannot mine here in peace while a giant {monster} sleeps under us. Strip the dirt \
             from its shell to wake it, and be ready.",
        ])
        .triumphs(&[
            "They will be telling the story of that giant in the canteen for years.",
            "The seismograph has finally gone quiet.",
        ])
        .regrets(&["Some things are better left asleep."])
}
