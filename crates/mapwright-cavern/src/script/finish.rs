//! Merging the handlers of each trigger, and putting the sections together.

use std::fmt::Write;

use super::language::{Event, Trigger};
use super::{Handler, Script, Section};

impl Script {
    /// The text of the script.
    pub(crate) fn finish(mut self) -> String {
        let mut spawned = Vec::new();
        // Merging may add triggers of its own.
        while let Some((trigger, handlers)) = self.handlers.pop_first() {
            self.merge(trigger, handlers, &mut spawned);
        }
        let mut text = String::new();
        for Section { title, declarations, triggers, chains, .. } in &self.sections {
            if declarations.len() + triggers.len() + chains.len() > 0 {
                text.extend(["# == ", title, "\n", declarations, triggers, chains, "\n"]);
            }
        }
        text
    }

    /// `spawned` holds each event that has had to be started apart, with the event that starts it.
    fn merge(
        &mut self,
        trigger: Trigger,
        handlers: Vec<Handler>,
        spawned: &mut Vec<(Event, Event)>,
    ) {
        let repeats = handlers.iter().any(|handler| handler.repeats);
        self.current = handlers[0].section;
        let mut events = Vec::new();
        // A caller waits while its chain does. So one handler that waits can go last, and any other
        // is started apart.
        let mut last = None;
        for handler in handlers {
            let event = if repeats && !handler.repeats {
                self.only_once(handler.event)
            } else {
                handler.event
            };
            if !self.waits(&event) {
                events.push(event);
            } else if let Some(earlier) = last.replace(event) {
                events.push(self.apart(earlier, spawned));
            }
        }
        events.extend(last);

        if trigger == Trigger::Start {
            let body = self.spell_chain(&events);
            let chains = &mut self.sections[self.current].chains;
            return chains.extend(["\n# The game runs this first.\ninit::;\n", &body]);
        }
        let event = match &events[..] {
            [only] if !matches!(only, Event::If(..) | Event::Wait(_) | Event::WaitBetween(..)) => {
                only.clone()
            }
            _ => self.chain(
                "all",
                "A trigger may be written only once, so this does all its work.",
                &events,
            ),
        };
        let mut triggers = std::mem::take(&mut self.sections[self.current].triggers);
        let word = if repeats { "when" } else { "if" };
        _ = writeln!(triggers, "{word}({})[{}]", self.spelt(trigger), self.spelt(&event));
        self.sections[self.current].triggers = triggers;
    }

    fn only_once(&mut self, event: Event) -> Event {
        let done = self.int("done", 0);
        let note = "Runs only once, though its trigger repeats.";
        self.chain("once", note, &[done.at_least(1).stops(), done.set(1), event])
    }

    fn apart(&mut self, event: Event, spawned: &mut Vec<(Event, Event)>) -> Event {
        if let Some((_, start)) = spawned.iter().find(|(known, _)| *known == event) {
            return start.clone();
        }
        let note = "Starts a chain that waits, so that the rest of its trigger need not.";
        let start = self.spawn("apart", note, std::slice::from_ref(&event));
        spawned.push((event, start.clone()));
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Pos;

    const STEP: Trigger = Trigger::Enter(Pos::new(1, 2));

    fn code(script: Script) -> String {
        let text = script.finish();
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.collect::<Vec<_>>().join(" ").replace("level_", "")
    }

    #[test]
    fn handlers_of_one_trigger_merge_and_keep_their_own_repetition() {
        let mut script = Script::new();
        let [first, second] = [0, 0].map(|start| script.int("count", start));
        script.once(STEP, first.add(1));
        script.whenever(STEP, second.add(1));
        let expected = "int count=0 int count2=0 int done=0 when(enter:1,2)[all] \
                        once::; ((done>=1))return; done=1; count+=1; all::; once; count2+=1;";
        assert_eq!(code(script), expected);
    }

    #[test]
    fn no_handler_waits_for_another() {
        let mut script = Script::new();
        for event in [Event::Wait(1.0), Event::Wait(2.0), Event::Shake(3)] {
            script.whenever(STEP, event);
        }
        let expected = "int apart_due=0 when(enter:1,2)[all] when(apart_due==1)[apart] \
                        apart::; apart_due=0; wait:1; all::; apart_due=1; shake:3; wait:2;";
        assert_eq!(code(script), expected);
    }

    #[test]
    fn equal_chains_and_messages_are_shared() {
        let mut script = Script::new();
        let [first, second] = ["a", "b"].map(|name| {
            let hello = script.say(name, "Hello");
            script.chain(name, "Greets.", &[hello])
        });
        assert_eq!(first, second);
        assert_eq!(code(script), "string a=\"Hello\" a2::; msg:a;");
    }

    #[test]
    fn no_name_note_or_message_can_break_out_of_its_line() {
        let mut script = Script::new();
        script.section("9 lives", "One\nwin");
        let hello = script.say("a=b;", "a \"b\" #c}\nd");
        script.chain("\n", "Two\nwin", &[hello]);
        let expected = "string s9_lives_a_b_=\"a 'b'  c  d\" s9_lives__::; msg:s9_lives_a_b_;";
        assert_eq!(code(script), expected);
    }
}
