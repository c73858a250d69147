//! The view of Program.

use crate::grid::Pos;
use crate::script::Script;
use crate::script::language::{Event, Trigger};
use crate::views::site::Site;

/// An architect's part of the script. The map is final, and can only be read.
#[derive(Debug)]
pub struct Scripting<'a> {
    pub(crate) site: Site<'a>,
    pub(crate) script: &'a mut Script,
}

impl<'a> Scripting<'a> {
    /// The cave or hall.
    pub fn site(&self) -> Site<'a> {
        self.site
    }

    /// The level's script. What is added goes under this plan's heading.
    pub fn script(&mut self) -> &mut Script {
        self.script
    }

    /// The event that counts one towards the architect's [`Aim::Tally`](crate::kit::Aim::Tally), if
    /// it has set one.
    pub fn score(&self) -> Option<Event> {
        let own = self.site.plan.assigned().id;
        let (_, tally) = self.site.draft.tallies.iter().find(|(architect, _)| *architect == own)?;
        Some(tally.add(1))
    }

    /// The trigger of a floor tile's discovery, or of the level's start if it is in view from then.
    pub fn discovery(&self, at: Pos) -> Trigger {
        let zones = &self.site.draft.zones;
        match zones.of.get(at) {
            // One tile stands for its zone, so that every handler shares one trigger.
            Some(&Some(zone)) if self.site.tile(at).is_hidden() => {
                Trigger::Change(zones.tiles[zone as usize][0])
            }
            _ => Trigger::Start,
        }
    }

    /// The camera move of its discovery, if it has won the bidding for it.
    pub fn cutscene(&self) -> Option<Event> {
        self.site.plan.has_cutscene.then_some(Event::Pan(self.site.plan.focus))
    }

    /// When its focus is discovered, plays its [`cutscene`](Self::cutscene), says `text` and does
    /// `events`.
    pub fn on_discovery(&mut self, text: &str, events: &[Event]) {
        let mut all = Vec::from_iter(self.cutscene());
        all.push(self.script.say("news", text));
        all.extend_from_slice(events);
        let found = self.script.chain("found", "The cave has been discovered.", &all);
        self.script.once(self.discovery(self.site.plan.focus), found);
    }

    /// Does `event` each time that someone crosses the rim of `cave`.
    pub fn on_crossing(&mut self, cave: Site<'_>, event: Event) {
        for at in cave.tripwires() {
            self.script.whenever(Trigger::Enter(at), event.clone());
        }
    }
}
