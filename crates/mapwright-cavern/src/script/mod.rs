//! A builder of level scripts that cannot repeat a name or a trigger.
//!
//! The game allows a trigger only once in a script, so any number of handlers may be given for one,
//! and they are merged when the script is written.

pub(crate) mod language;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Pos;
use language::{Arrow, BuildingVar, Chain, CreatureVar, Event, Int, Message, Trigger, Value};

/// A time, in seconds, that no game reaches.
pub(crate) const NEVER: u32 = 9_999_999;

/// The lines of one cave or topic, which are written together under a comment.
#[derive(Clone, Debug, Default)]
struct Section {
    /// Starts each of its names, which keeps them clear of the game's reserved words.
    prefix: String,
    title: String,
    declarations: Vec<String>,
    /// Whether each repeats, and what it does. Filled in last, once the handlers are merged.
    triggers: Vec<(Trigger, bool, Event)>,
    chains: Vec<(Chain, String, Vec<Event>)>,
}

#[derive(Clone, Debug)]
struct Handler {
    section: usize,
    repeats: bool,
    event: Event,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    sections: Vec<Section>,
    current: usize,
    names: Vec<String>,
    taken: BTreeSet<String>,
    handlers: BTreeMap<Trigger, Vec<Handler>>,
}

impl Script {
    /// Puts what follows in the section with this prefix, which is opened if it is new.
    pub(crate) fn section(&mut self, prefix: &str, title: &str) {
        self.current =
            self.sections.iter().position(|it| it.prefix == prefix).unwrap_or_else(|| {
                self.sections.push(Section {
                    prefix: prefix.into(),
                    title: title.into(),
                    ..Section::default()
                });
                self.sections.len() - 1
            });
    }

    pub(crate) fn int(&mut self, name: &str, first: u32) -> Int {
        Int(self.declare("int", name, format_args!("={first}")))
    }

    /// Declares a message, and returns the event that shows it.
    pub(crate) fn say(&mut self, name: &str, text: &str) -> Event {
        // The language has no escapes.
        let text = text.replace('"', "'").replace(['#', '{', '}', '\\', '\r', '\n'], " ");
        Event::Say(Message(self.declare("string", name, format_args!("=\"{text}\""))))
    }

    pub(crate) fn arrow(&mut self, name: &str) -> Arrow {
        Arrow(self.declare("arrow", name, format_args!("=yellow")))
    }

    /// A name for the building on a tile, or for one that is saved later.
    pub(crate) fn building(&mut self, name: &str, at: Option<Pos>) -> BuildingVar {
        let value = at.map_or(String::new(), |at| format!("={at}"));
        BuildingVar(self.declare("building", name, format_args!("{value}")))
    }

    pub(crate) fn creature(&mut self, name: &str, id: u32) -> CreatureVar {
        CreatureVar(self.declare("creature", name, format_args!("={id}")))
    }

    /// Declares a chain with `note` as its comment, and returns the event that calls it.
    ///
    /// A caller waits while the chain does, and so do other handlers of the same trigger: start a
    /// chain that waits with [`after`](Self::after) or [`every`](Self::every).
    pub(crate) fn chain(&mut self, name: &str, note: &str, events: &[Event]) -> Event {
        Event::Call(self.add_chain(name, note, events))
    }

    /// Runs a chain after `first` seconds, and again at random intervals within `between`.
    pub(crate) fn every(
        &mut self,
        name: &str,
        note: &str,
        first: u32,
        between: std::ops::RangeInclusive<u32>,
        events: &[Event],
    ) {
        let chain = self.add_chain(name, note, events);
        let chain = self.names[chain.0].clone();
        let (least, most) = between.into_inner();
        self.declare(
            "timer",
            &format!("{name}_timer"),
            format_args!("={first},{least},{most},{chain}"),
        );
    }

    /// Returns an event that makes `event` happen once, so many seconds later.
    pub(crate) fn after(&mut self, name: &str, seconds: u32, event: Event) -> Event {
        let due = self.int(&format!("{name}_due"), NEVER);
        self.once(Trigger::Holds(Value::Time.at_least(due)), event);
        due.set_in(seconds)
    }

    pub(crate) fn once(&mut self, trigger: Trigger, event: Event) {
        self.handle(trigger, false, event);
    }

    pub(crate) fn whenever(&mut self, trigger: Trigger, event: Event) {
        self.handle(trigger, true, event);
    }

    /// The text of the script.
    pub(crate) fn finish(mut self) -> String {
        for (trigger, handlers) in std::mem::take(&mut self.handlers) {
            self.merge(trigger, handlers);
        }
        self.write()
    }

    fn merge(&mut self, trigger: Trigger, handlers: Vec<Handler>) {
        let repeats = handlers.iter().any(|handler| handler.repeats);
        self.current = handlers[0].section;
        let mut events = Vec::new();
        for handler in handlers {
            events.push(if repeats && !handler.repeats {
                let done = self.int("done", 0);
                let note = "Runs only once, though its trigger repeats.";
                self.chain("once", note, &[done.at_least(1).stops(), done.set(1), handler.event])
            } else {
                handler.event
            });
        }
        if trigger == Trigger::Start {
            self.names.push("init".into());
            let (init, note) = (Chain(self.names.len() - 1), "The game runs this first.");
            return self.sections[self.current].chains.push((init, note.into(), events));
        }
        let event = match &events[..] {
            [only] if !matches!(only, Event::If(..) | Event::Wait(_)) => only.clone(),
            _ => self.chain(
                "all",
                "A trigger may be written only once, so this does all its work.",
                &events,
            ),
        };
        self.sections[self.current].triggers.push((trigger, repeats, event));
    }

    fn handle(&mut self, trigger: Trigger, repeats: bool, event: Event) {
        self.handlers.entry(trigger).or_default().push(Handler {
            section: self.current,
            repeats,
            event,
        });
    }

    fn add_chain(&mut self, name: &str, note: &str, events: &[Event]) -> Chain {
        let chain = Chain(self.name(name));
        self.sections[self.current].chains.push((chain, note.into(), events.to_vec()));
        chain
    }

    fn declare(&mut self, kind: &str, name: &str, value: std::fmt::Arguments<'_>) -> usize {
        let index = self.name(name);
        self.sections[self.current]
            .declarations
            .push(format!("{kind} {}{value}", self.names[index]));
        index
    }

    /// A name that no other has, numbered if need be.
    fn name(&mut self, wanted: &str) -> usize {
        let stem = format!("{}_{wanted}", self.sections[self.current].prefix)
            .to_ascii_lowercase()
            .replace('-', "_");
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{stem}{number}");
        }
        self.names.push(name);
        self.names.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handlers_of_one_trigger_merge_and_keep_their_own_repetition() {
        let mut script = Script::default();
        script.section("cave", "A cave.");
        let [first, second] = [0, 0].map(|start| script.int("count", start));
        script.once(Trigger::Enter(Pos::new(1, 2)), first.add(1));
        script.whenever(Trigger::Enter(Pos::new(1, 2)), second.add(1));
        let text = script.finish();
        let code: Vec<&str> =
            text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let expected = "int cave_count=0|int cave_count2=0|int \
                        cave_done=0|when(enter:1,2)[cave_all]|cave_once::;|((cave_done>=1))return;\
                        |cave_done=1;|cave_count+=1;|cave_all::;|cave_once;|cave_count2+=1;";
        assert_eq!(code.join("|"), expected);
    }

    #[test]
    fn a_message_cannot_break_out_of_its_string() {
        let mut script = Script::default();
        script.section("cave", "A cave.");
        script.say("text", "a \"b\" #c}\nd");
        assert!(script.finish().contains("string cave_text=\"a 'b'  c  d\"\n"));
    }
}
