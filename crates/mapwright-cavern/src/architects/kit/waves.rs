//! Waves of monsters and slugs. A cave arms when it is discovered, fires when someone crosses its
//! rim, and then rests.

use super::{discovery, tripwires};
use crate::dice::Dice;
use crate::generate::Draft;
use crate::script::{Event, Int, NEVER, Trigger, Value};
use crate::{Creature, Pos};

/// Seconds before the first wave in a cave that starts open.
const GRACE: u32 = 300;
const LEAST_REST: u32 = 30;
/// At the base, waves wait while the player has fewer crystals or less air than this.
const POOR: u32 = 5;
const BREATHLESS: u32 = 400;
const MOST_SLUGS: u32 = 4;

/// The time before which no wave may follow the last.
pub(crate) fn declare_pause(draft: &mut Draft) -> Option<Int> {
    (draft.context.monsters && draft.context.wave_pause > 0).then(|| {
        draft.script.section("waves", "Waves: what the monsters of every cave share.");
        draft.script.int("quiet_until", 0)
    })
}

/// The events that bring `count` monsters out of a plan's walls, as far as the limit allows.
pub(in crate::architects) fn burst(
    draft: &Draft,
    id: usize,
    count: u32,
    dice: &mut Dice,
) -> Vec<Event> {
    let (plan, most) = (&draft.plans[id], draft.context.most_monsters);
    let count = count.min(most);
    let is_face = |&at: &Pos| {
        draft.level.tiles[at].is_plain_rock()
            && at.sides().iter().any(|&side| draft.class(side).is_floor())
    };
    let faces: Vec<Pos> = plan.inner().filter(is_face).collect();
    let emerge = |_| {
        Event::Emerge(
            draft.context.biome.monster(),
            dice.pick(&faces).unwrap_or(plan.focus),
            plan.radius as u32,
        )
    };
    [Value::Monsters.above(most - count).stops()]
        .into_iter()
        .chain((0..count).map(emerge))
        .collect()
}

pub(crate) fn monsters(draft: &mut Draft, id: usize, quiet_until: Option<Int>, dice: &mut Dice) {
    let Some(waves) = draft.plans[id].waves else { return };
    let ready = arm(draft, id, "wave_ready");
    let mut events = vec![Value::Time.below(ready).stops()];
    events.extend(draft.hold.map(|hold| hold.at_least(1).stops()));
    events.extend(quiet_until.map(|quiet| Value::Time.below(quiet).stops()));
    if id == draft.start {
        events.push(Value::Crystals.below(POOR).stops());
        events.extend(draft.context.limited_air.then(|| Value::Air.below(BREATHLESS).stops()));
    }
    events.extend(burst(draft, id, waves.size, dice));
    let rest = (60.0 * f64::from(waves.size) / waves.per_minute) as u32;
    events.push(ready.set_in(rest.clamp(LEAST_REST, NEVER)));
    events.extend(quiet_until.map(|quiet| quiet.set_in(draft.context.wave_pause)));
    let wave = draft.script.chain(
        "wave",
        "Monsters come when someone crosses the rim, unless the cave is resting.",
        events,
    );
    on_crossing(draft, id, wave);
}

/// Slugs come out of the holes of ordinary caves, once there are crystals for them to drain.
pub(crate) fn slugs(draft: &mut Draft, id: usize, dice: &mut Dice) {
    let plan = &draft.plans[id];
    let Some(hole) = dice.pick(&plan.marks).filter(|_| !plan.is_set_piece()) else {
        return;
    };
    let call = slug_chain(draft, id, &[hole], dice.whole(150, 300) as u32);
    on_crossing(draft, id, call);
}

/// A chain that sends a slug from each of `holes`, and then rests for so many seconds.
pub(in crate::architects) fn slug_chain(
    draft: &mut Draft,
    id: usize,
    holes: &[Pos],
    rest: u32,
) -> Event {
    let ready = arm(draft, id, "slugs_ready");
    let guards = [
        Value::Time.below(ready),
        Value::Crystals.below(2 * POOR),
        Value::Slugs.at_least(MOST_SLUGS),
    ];
    let slugs = holes.iter().map(|&hole| Event::Emerge(Creature::SlimySlug, hole, 1));
    let events =
        guards.map(|guard| guard.stops()).into_iter().chain(slugs).chain([ready.set_in(rest)]);
    draft.script.chain(
        "slugs",
        "Slugs come up when someone passes, if there are crystals to drain.",
        events,
    )
}

/// The time from which a plan may fire: never, until it is discovered.
fn arm(draft: &mut Draft, id: usize, name: &str) -> Int {
    let floor = draft.plans[id].inner().find(|&at| draft.class(at).is_floor());
    match floor.map(|at| discovery(draft, at)) {
        Some(found @ Trigger::Change(_)) => {
            let ready = draft.script.int(name, NEVER);
            draft.script.once(found, ready.set(0));
            ready
        }
        _ => draft.script.int(name, GRACE),
    }
}

pub(in crate::architects) fn on_crossing(draft: &mut Draft, id: usize, event: Event) {
    for at in tripwires(draft, id) {
        draft.script.whenever(Trigger::Enter(at), event.clone());
    }
}

/// Holds ordinary waves back from the start until one of `triggers` fires or `seconds` pass.
pub(in crate::architects) fn hold_until(draft: &mut Draft, triggers: &[Trigger], seconds: u32) {
    let Some(hold) = draft.hold else { return };
    draft.script.once(Trigger::Start, hold.set(1));
    for &trigger in triggers.iter().chain(&[Trigger::Holds(Value::Time.at_least(seconds))]) {
        draft.script.once(trigger, hold.set(0));
    }
}

/// The event that stops or resumes ordinary waves, in a level that has any.
pub(in crate::architects) fn hold(draft: &Draft, held: bool) -> Option<Event> {
    draft.hold.map(|hold| hold.set(u32::from(held)))
}
