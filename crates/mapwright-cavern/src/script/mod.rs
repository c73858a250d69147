//! A builder of level scripts that cannot repeat a name, a trigger or a chain.

mod finish;
pub(crate) mod language;
mod write;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::grid::Pos;
use crate::level::catalog::Creature;
use language::{Arrow, BuildingVar, Chain, CreatureVar, Event, Int, Message, Trigger, Value};

/// The lines of one cave or topic, which are written together under a comment.
#[derive(Clone, Debug, Default)]
struct Section {
    /// Starts each of its names, which keeps them clear of the game's reserved words.
    prefix: String,
    title: String,
    declarations: String,
    triggers: String,
    chains: String,
}

#[derive(Clone, Debug)]
struct Name {
    text: String,
    /// Whether it is a chain that waits, or calls one that does.
    waits: bool,
}

#[derive(Clone, Debug)]
struct Handler {
    section: usize,
    repeats: bool,
    event: Event,
}

/// A level's script, while it is being written.
///
/// The `name` of anything is only a hint: it gets its section's prefix, and a number if it is
/// taken. The game allows a trigger only once in a script, but any number of handlers may be given
/// for one here. They are merged, and none has to wait for another.
#[derive(Clone, Debug)]
pub struct Script {
    sections: Vec<Section>,
    current: usize,
    /// By handle.
    names: Vec<Name>,
    taken: HashSet<String>,
    /// The handle of each message and chain by its text, so that an equal one shares it.
    shared: HashMap<String, usize>,
    handlers: BTreeMap<Trigger, Vec<Handler>>,
    populations: Vec<(Creature, Int)>,
}

/// The language has no escapes, and the level no room for a curly brace.
fn plain(text: &str) -> String {
    text.replace('"', "'").replace(['#', '{', '}', '\\', '\r', '\n'], " ").trim_end().to_owned()
}

fn identifier(text: &str) -> String {
    text.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

impl Script {
    pub(crate) fn new() -> Self {
        Self {
            sections: vec![Section {
                prefix: "level".into(),
                title: "The level.".into(),
                ..Section::default()
            }],
            current: 0,
            names: Vec::new(),
            taken: HashSet::new(),
            shared: HashMap::new(),
            handlers: BTreeMap::new(),
            populations: Vec::new(),
        }
    }

    /// Puts what follows under the heading with this prefix, which is opened if it is new.
    pub fn section(&mut self, prefix: &str, title: &str) {
        let mut prefix = identifier(prefix);
        if !prefix.starts_with(|first: char| first.is_ascii_alphabetic()) {
            prefix.insert(0, 's');
        }
        let known = self.sections.iter().position(|section| section.prefix == prefix);
        self.current = known.unwrap_or(self.sections.len());
        if known.is_none() {
            self.sections.push(Section { prefix, title: plain(title), ..Section::default() });
        }
    }

    /// Declares a variable with its first value.
    pub fn int(&mut self, name: &str, first: u32) -> Int {
        Int(self.declare("int", name, &format!("={first}")))
    }

    /// Declares a message, and returns the event that shows it. Quotes become apostrophes, and what
    /// else the language cannot hold becomes a space.
    pub fn say(&mut self, name: &str, text: &str) -> Event {
        let value = format!("=\"{}\"", plain(text));
        if let Some(&handle) = self.shared.get(&value) {
            return Event::Say(Message(handle));
        }
        let handle = self.declare("string", name, &value);
        self.shared.insert(value, handle);
        Event::Say(Message(handle))
    }

    /// Declares an arrow.
    pub fn arrow(&mut self, name: &str) -> Arrow {
        Arrow(self.declare("arrow", name, "=yellow"))
    }

    /// Declares a name for the building on a tile, or for one that is [saved](Event::Save) later.
    pub fn building(&mut self, name: &str, at: Option<Pos>) -> BuildingVar {
        let value = at.map_or(String::new(), |at| format!("={at}"));
        BuildingVar(self.declare("building", name, &value))
    }

    /// Declares a name for the creature with this [id](crate::Unit::id).
    pub fn creature(&mut self, name: &str, id: u32) -> CreatureVar {
        CreatureVar(self.declare("creature", name, &format!("={id}")))
    }

    /// Declares a chain with `note` as its comment, and returns the event that calls it. If the
    /// script has a chain of the same events already, that one is called.
    pub fn chain(&mut self, name: &str, note: &str, events: &[Event]) -> Event {
        let body = self.spell_chain(events);
        if let Some(&handle) = self.shared.get(&body) {
            return Event::Call(Chain(handle));
        }
        let handle = self.name(name);
        self.names[handle].waits = events.iter().any(|event| self.waits(event));
        let chains = &mut self.sections[self.current].chains;
        _ = write!(chains, "\n# {}\n{}::;\n{body}", plain(note), self.names[handle].text);
        self.shared.insert(body, handle);
        Event::Call(Chain(handle))
    }

    /// Returns an event that starts a chain, and does not wait for it.
    pub fn spawn(&mut self, name: &str, note: &str, events: &[Event]) -> Event {
        let due = self.int(&format!("{name}_due"), 0);
        // The trigger fires in every frame while its test holds, so the chain ends that at once.
        let chain = self.chain(name, note, &[&[due.set(0)], events].concat());
        self.whenever(Trigger::Holds(Value::Int(due).is(1)), chain);
        due.set(1)
    }

    /// Runs a chain after `first` seconds, and again each time after a random `pause` in seconds.
    pub fn every(
        &mut self,
        name: &str,
        note: &str,
        first: u32,
        pause: RangeInclusive<u32>,
        events: &[Event],
    ) {
        let work = self.chain(name, note, events);
        let due = self.int(&format!("{name}_due"), 0);
        let events =
            [due.set(0), work, Event::WaitBetween(*pause.start(), *pause.end()), due.set(1)];
        let round =
            self.chain(&format!("{name}_round"), "Does its work, waits and begins again.", &events);
        self.whenever(Trigger::Holds(Value::Int(due).is(1)), round);
        self.once(Trigger::Time(first), due.set(1));
    }

    /// The events of a chain that brings a creature out near each of `spots`, within `radius`
    /// tiles. The chain ends there if more than `most` such summoned creatures would then be about.
    pub fn summon(
        &mut self,
        creature: Creature,
        spots: &[Pos],
        radius: u32,
        most: u32,
    ) -> Vec<Event> {
        let population = self.population(creature);
        let count = spots.len() as u32;
        // One that fails to emerge is reported as dead, so it has to be counted first.
        let mut events = vec![
            Value::Int(population).above(most.saturating_sub(count)).stops(),
            population.add(count),
        ];
        events.extend(spots.iter().map(|&at| Event::Emerge(creature, at, radius)));
        events
    }

    /// Does `event` the first time that `trigger` fires.
    pub fn once(&mut self, trigger: Trigger, event: Event) {
        self.handle(trigger, false, event);
    }

    /// Does `event` every time that `trigger` fires.
    pub fn whenever(&mut self, trigger: Trigger, event: Event) {
        self.handle(trigger, true, event);
    }

    pub(crate) fn open_waves_section(&mut self) {
        self.section("waves", "Waves: what the monsters and slugs of every cave share.");
    }

    /// How many summoned creatures are about. The game's own count may include sleepers.
    fn population(&mut self, creature: Creature) -> Int {
        if let Some(&(_, count)) = self.populations.iter().find(|(kind, _)| *kind == creature) {
            return count;
        }
        let section = self.current;
        self.open_waves_section();
        let count = self.int(&format!("{creature}s out"), 0);
        let events = [count.below(1).stops(), Event::Subtract(count, 1)];
        let gone = self.chain("gone", "One fewer is about.", &events);
        self.whenever(Trigger::AnyDead(creature), gone);
        self.populations.push((creature, count));
        self.current = section;
        count
    }

    fn handle(&mut self, trigger: Trigger, repeats: bool, event: Event) {
        // Nothing else runs until `init` has ended, so what waits is started by the clock.
        let trigger = if trigger == Trigger::Start && self.waits(&event) {
            Trigger::Time(0)
        } else {
            trigger
        };
        let repeats = repeats && !matches!(trigger, Trigger::Start | Trigger::Time(_));
        let handler = Handler { section: self.current, repeats, event };
        self.handlers.entry(trigger).or_default().push(handler);
    }

    fn waits(&self, event: &Event) -> bool {
        match event {
            Event::Wait(_) | Event::WaitBetween(..) => true,
            Event::Call(chain) => self.names.get(chain.0).is_some_and(|name| name.waits),
            Event::If(_, event) => self.waits(event),
            _ => false,
        }
    }

    fn declare(&mut self, kind: &str, name: &str, value: &str) -> usize {
        let handle = self.name(name);
        let declarations = &mut self.sections[self.current].declarations;
        declarations.extend([kind, " ", &self.names[handle].text, value, "\n"]);
        handle
    }

    /// A name that no other has, numbered if need be.
    fn name(&mut self, wanted: &str) -> usize {
        let stem = format!("{}_{}", self.sections[self.current].prefix, identifier(wanted));
        let mut text = stem.clone();
        let mut number = 1;
        while !self.taken.insert(text.clone()) {
            number += 1;
            text = format!("{stem}{number}");
        }
        self.names.push(Name { text, waits: false });
        self.names.len() - 1
    }
}
