//! Waves of monsters and slugs. A cave arms when it is discovered, fires when someone crosses its
//! rim, and then rests.

use crate::dice::Dice;
use crate::grid::Pos;
use crate::level::catalog::Creature;
use crate::script::Script;
use crate::script::language::{Event, Int, Trigger, Value};
use crate::views::scripting::Scripting;
use crate::views::site::Site;

/// Seconds before the first wave in a cave that starts open.
const GRACE: u32 = 300;
const LEAST_REST: u32 = 30;
const MOST_REST: u32 = 36_000;
/// At the base, waves wait while the player has fewer crystals or less air than this.
const POOR: u32 = 5;
const BREATHLESS: u32 = 400;
const MOST_SLUGS: u32 = 4;

/// The quiet that follows any wave, which all caves share.
pub(crate) struct Pause {
    is_on: Int,
    begin: Event,
}

impl Pause {
    pub(crate) fn declare(script: &mut Script, seconds: u32) -> Self {
        script.open_waves_section();
        let is_on = script.int("paused", 0);
        let events = [Event::Wait(seconds as f32), is_on.set(0)];
        Self { is_on, begin: script.spawn("pause", "No wave follows another at once.", &events) }
    }
}

impl Scripting<'_> {
    /// The events of a chain that brings `count` monsters out of the walls of `cave`. The chain
    /// ends there if that would pass the setting `most_monsters`.
    pub fn burst(&mut self, cave: Site<'_>, count: u32, dice: &mut Dice) -> Vec<Event> {
        let most = self.site.most_monsters();

        let is_face = |&at: &Pos| {
            cave.tile(at).is_plain_rock()
                && at.sides().iter().any(|&side| cave.tile(side).is_floor())
        };
        let faces: Vec<Pos> = cave.plan.tiles().filter(is_face).collect();
        let spots: Vec<Pos> =
            (0..count.min(most)).map(|_| dice.pick(&faces).unwrap_or(cave.plan.focus)).collect();
        self.script.summon(cave.biome().monster(), &spots, cave.plan.radius as u32, most)
    }

    /// An event that sends a slug from each of `holes`, if this plan has been found and there are
    /// crystals to drain. It then rests for so many seconds.
    pub fn slugs(&mut self, holes: &[Pos], rest: u32) -> Event {
        let ready = self.arm("slugs_ready");
        let mut events = vec![ready.below(1).stops(), Value::Crystals.below(2 * POOR).stops()];
        events.extend(self.script.summon(Creature::SlimySlug, holes, 1, MOST_SLUGS));
        events.extend(resting(ready, rest));
        let note = "Slugs come up when someone passes, if there are crystals to drain.";
        self.script.chain("slugs", note, &events)
    }

    /// The event that stops or resumes ordinary waves. There is one if the level has monsters and
    /// its start is [`holding_monsters`](crate::kit::About::holding_monsters).
    pub fn hold_waves(&self, held: bool) -> Option<Event> {
        self.site.draft.hold.map(|hold| hold.set(u32::from(held)))
    }

    /// Holds ordinary waves back from the start, until one of `triggers` fires or `seconds` pass.
    pub fn hold_waves_until(&mut self, triggers: &[Trigger], seconds: u32) {
        let Some(hold) = self.site.draft.hold else { return };
        self.script.once(Trigger::Start, hold.set(1));
        for &trigger in triggers {
            self.script.once(trigger, hold.set(0));
        }
        self.script.once(Trigger::Time(seconds), hold.set(0));
    }

    /// The waves that a cave sends unless its architect has calmed it. `pause` is shared by all.
    pub(crate) fn ordinary_waves(&mut self, pause: Option<&Pause>, dice: &mut Dice) {
        let site = self.site;
        let Some(waves) = site.plan.waves else { return };
        let ready = self.arm("wave_ready");
        let mut events = vec![ready.below(1).stops()];
        events.extend(site.draft.hold.map(|hold| hold.at_least(1).stops()));
        events.extend(pause.map(|pause| pause.is_on.at_least(1).stops()));
        if site.is_start() {
            events.push(Value::Crystals.below(POOR).stops());
            if site.draft.context.limited_air {
                events.push(Value::Air.below(BREATHLESS).stops());
            }
        }
        events.extend(self.burst(site, waves.size, dice));
        let rest = (60.0 * f64::from(waves.size) / waves.per_minute) as u32;
        if let Some(pause) = pause {
            events.extend([pause.is_on.set(1), pause.begin.clone()]);
        }
        events.extend(resting(ready, rest.clamp(LEAST_REST, MOST_REST)));
        let note = "Monsters come when someone crosses the rim, unless the cave is resting.";
        let wave = self.script.chain("wave", note, &events);
        self.on_crossing(site, wave);
    }

    /// The slugs of a plain cave's holes.
    pub(crate) fn ordinary_slugs(&mut self, dice: &mut Dice) {
        if let Some(hole) = dice.pick(&self.site.plan.slug_holes) {
            let call = self.slugs(&[hole], dice.whole(150, 300));
            self.on_crossing(self.site, call);
        }
    }

    /// A flag that is 1 while the plan may fire, which is not before it is discovered.
    fn arm(&mut self, name: &str) -> Int {
        let floor = self.site.plan.tiles().find(|&at| self.site.tile(at).is_floor());
        let arming = match floor.map(|at| self.discovery(at)) {
            Some(found @ Trigger::Change(_)) => found,
            _ => Trigger::Time(GRACE),
        };
        let ready = self.script.int(name, 0);
        self.script.once(arming, ready.set(1));
        ready
    }
}

/// The end of a chain. While it waits, other runs of the chain stop at `ready`.
fn resting(ready: Int, seconds: u32) -> [Event; 3] {
    [ready.set(0), Event::Wait(seconds as f32), ready.set(1)]
}
