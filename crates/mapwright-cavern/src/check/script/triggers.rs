//! Triggers.

use super::grammar::{self, CauseForm};
use super::reader::{Parsed, Reader, fault};
use super::values::in_parentheses;
use super::words::{self, Kind};
use super::{Cause, Event, Trigger, Value};
use crate::codes;
use crate::level::catalog::Building;

impl<'t> Reader<'t, '_> {
    /// What follows `if` or `when`.
    pub(super) fn trigger(&mut self, repeats: bool, tail: &'t str) -> Parsed<'t, ()> {
        let (head, rest) = in_parentheses(tail)?;
        let cause = self.cause(head)?;
        let event = if rest.starts_with("((") && rest.ends_with(']') {
            self.event(rest, 0)?
        } else {
            self.bracketed(rest, 0)?
        };
        if let Event::Wait = event {
            return fault(codes::SCRIPT_SYNTAX, rest, "works only inside an event chain");
        }
        self.script.triggers.push(Trigger { cause, repeats, event });
        if !head.starts_with("time:") && !self.triggers_seen.insert(head) {
            return fault(
                codes::SCRIPT_TRIGGER,
                head,
                "is already a trigger; call both events from one chain",
            );
        }
        Ok(())
    }

    fn cause(&mut self, head: &'t str) -> Parsed<'t, Cause> {
        match grammar::cause(head) {
            CauseForm::Time(seconds) => {
                let is_start = self.value(seconds)? == Value::Number(0.0);
                Ok(if is_start { Cause::Start } else { Cause::Anything })
            }
            CauseForm::OnTile { word, arguments } => self.on_tile(word, arguments),
            CauseForm::Signal { subject, signal } => self.on_signal(subject, signal),
            CauseForm::Comparison => self.comparison(head).map(Cause::Holds),
        }
    }

    fn on_tile(&mut self, word: &'t str, arguments: &'t str) -> Parsed<'t, Cause> {
        if arguments.contains(':') {
            self.doubt(arguments, "has a colon where the game's documentation has a comma");
        }
        let mut parts = arguments.split([',', ':']);
        let (Some(row), Some(col)) = (parts.next(), parts.next()) else {
            return fault(codes::SCRIPT_SYNTAX, arguments, "should be `row,col`");
        };
        let tile = self.tile(row, col)?;
        match (word, parts.next(), parts.next()) {
            (_, None, _) => {}
            ("change", Some(id), None) => drop(self.value(id)?),
            ("enter" | "walk" | "drive", Some(who), None) => {
                if !words::is_built_in(who) && !Kind::declared_by(who).is_some_and(Kind::is_unit) {
                    self.require(who, Kind::is_unit)?;
                }
            }
            _ => {
                return fault(
                    codes::SCRIPT_SYNTAX,
                    arguments,
                    &format!("is more than {word} takes"),
                );
            }
        }
        Ok(match (word, tile) {
            ("laserhit", _) | (_, None) => Cause::Anything,
            ("drill" | "laser", Some(at)) => Cause::Fallen(at),
            ("click" | "hover" | "reinforce", Some(at)) => Cause::Seen(at),
            ("change", Some(at)) => Cause::Changed(at),
            (_, Some(at)) => Cause::Reached(at),
        })
    }

    fn on_signal(&mut self, subject: &'t str, signal: &'t str) -> Parsed<'t, Cause> {
        let is_group =
            words::is_class(subject) || Kind::declared_by(subject).is_some_and(Kind::is_unit);
        let unit = if is_group { None } else { self.require(subject, Kind::is_unit)?.unit };
        if !words::is_signal(signal) {
            self.doubt(signal, "is not a documented signal, and may never fire");
        }
        Ok(match Building::from_class(subject) {
            Some(building) if matches!(signal, "new" | "built") => Cause::Built(building),
            Some(building) => Cause::Standing { building, powered: signal.starts_with("power") },
            None => unit.map_or(Cause::Anything, Cause::Seen),
        })
    }
}
