//! Events: calls, choices, assignments and commands.

use super::grammar::{self, EventForm};
use super::reader::{Parsed, Reader, decisive, fault};
use super::values::{in_brackets, in_parentheses};
use super::words::{self, Argument, Kind};
use super::{Change, Event, Value};
use crate::codes;
use crate::grid::Pos;
use crate::level::catalog::Creature;
use crate::level::tile::{Material, Tile};

/// The game documents no nesting of choices at all.
const MOST_NESTING: usize = 16;

impl<'t> Reader<'t, '_> {
    pub(super) fn event(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        match grammar::event(text) {
            EventForm::Choice => self.choice(text, depth),
            EventForm::Command { word, shape, list } => self.command(word, shape, list),
            EventForm::Return => Ok(Event::Return),
            EventForm::Call => {
                Ok(Event::Call(self.require(text, |kind| kind == Kind::Chain)?.index))
            }
            EventForm::Assignment { target, operator, source } => {
                decisive(self.assignment(target, operator, source))
            }
            EventForm::Unknown(word) => {
                fault(codes::SCRIPT_SYNTAX, word, "is not an event that the game has")
            }
        }
    }

    fn choice(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        if depth == MOST_NESTING {
            return fault(
                codes::SCRIPT_SYNTAX,
                text,
                &format!("is nested in {MOST_NESTING} other conditions"),
            );
        }
        let (outer, rest) = in_parentheses(text)?;
        let (condition, "") = in_parentheses(outer)? else {
            return fault(
                codes::SCRIPT_SYNTAX,
                outer,
                "should be one comparison in double parentheses",
            );
        };
        let test = self.comparison(condition)?;
        if !rest.starts_with('[') {
            return Ok(Event::Choose(test, Box::new([self.event(rest, depth + 1)?, Event::Other])));
        }
        let (then, rest) = in_brackets(rest)?;
        let then = self.event(then, depth + 1)?;
        let otherwise =
            if rest.is_empty() { Event::Other } else { self.bracketed(rest, depth + 1)? };
        Ok(Event::Choose(test, Box::new([then, otherwise])))
    }

    /// `[event]`, with nothing after it.
    pub(super) fn bracketed(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        match in_brackets(text)? {
            (event, "") => self.event(event, depth),
            (_, extra) => fault(codes::SCRIPT_SYNTAX, extra, "cannot follow the closing bracket"),
        }
    }

    fn assignment(
        &mut self,
        name: &'t str,
        operator: Option<char>,
        right: &'t str,
    ) -> Parsed<'t, Event> {
        if !name.contains('[') && !words::is_writable(name) {
            let is_text = self.require(name, Kind::is_value)?.kind == Kind::Text;
            if is_text && right.starts_with('"') && right.ends_with('"') {
                return Ok(Event::Other);
            }
        }
        let target = self.value(name)?;
        let value = match grammar::operation(right) {
            Some((first, second)) if operator.is_none() => {
                self.value(first).and(self.value(second)).map(|_| Value::Unknown)?
            }
            Some(_) => {
                return fault(
                    codes::SCRIPT_SYNTAX,
                    right,
                    "is a second operation; an event takes one",
                );
            }
            None => self.value(right)?,
        };
        let change = match (operator, value) {
            (None, Value::Number(number)) => Change::To(number),
            (Some('+'), Value::Number(number)) => Change::By(number),
            (Some('-'), Value::Number(number)) => Change::By(-number),
            _ => Change::Unknown,
        };
        Ok(Event::Set(target, change))
    }

    fn command(&mut self, word: &'t str, shape: &[Argument], list: &'t str) -> Parsed<'t, Event> {
        let shape = if list.is_empty() && matches!(word, "win" | "lose") { &[] } else { shape };
        let wanted = shape.len() + usize::from(shape.contains(&Argument::Tile));
        let given = if list.is_empty() { 0 } else { list.split(',').count() };
        if given != wanted {
            return fault(
                codes::SCRIPT_SYNTAX,
                word,
                &format!("takes {wanted} arguments, not {given}"),
            );
        }
        let mut parts = list.split(',');
        let mut next = || parts.next().unwrap_or(list);
        let mut tile: Option<Pos> = None;
        let mut number = None;
        let mut species = None;
        for &argument in shape {
            let part = next();
            match argument {
                Argument::Tile => tile = self.tile(part, next())?,
                Argument::Number => number = Some((self.value(part)?, part)),
                Argument::Species => {
                    self.argument(argument, part)?;
                    species = Creature::from_script(part);
                }
                _ => self.argument(argument, part)?,
            }
        }
        Ok(match (word, tile, number) {
            ("place", _, Some((Value::Number(id), part))) => {
                let placed = Tile::from_id(id as u16);
                if placed.material() == Material::Unknown {
                    return fault(codes::TILE_ID, part, "is not a tile id");
                }
                tile.map_or(Event::Other, |at| Event::Place(at, placed))
            }
            ("drill", Some(at), _) => Event::Drill(at),
            ("showarrow" | "highlightarrow", Some(at), _) => {
                Event::Arrow { at, line: self.line.index }
            }
            ("emerge", ..) => species.map_or(Event::Other, Event::Emerge),
            ("wait" | "truewait", ..) => Event::Wait,
            ("enable", ..) => Event::Enable(list.into()),
            ("disable", ..) => Event::Disable(list.into()),
            ("win", ..) => Event::Win,
            _ => Event::Other,
        })
    }

    fn argument(&mut self, argument: Argument, part: &'t str) -> Parsed<'t, ()> {
        let is_species = || Creature::from_script(part).is_some();
        let unknown = |what: &str| fault(codes::SCRIPT_UNDEFINED, part, &format!("is not {what}"));
        match argument {
            Argument::Message if part.starts_with('"') => {
                fault(codes::SCRIPT_SYNTAX, part, "must be declared as a string and named here")
            }
            Argument::Message => self.value(part).map(drop),
            Argument::Arrow => self.require(part, |kind| kind == Kind::Arrow).map(drop),
            Argument::Timer => self.require(part, |kind| kind == Kind::Timer).map(drop),
            Argument::Unit => self.require(part, Kind::is_unit).map(drop),
            Argument::Beast if !is_species() && !words::is_last_unit(part) => {
                self.require(part, |kind| kind == Kind::Creature).map(drop)
            }
            Argument::Direction if !words::is_direction(part) => unknown("A, N, S, E or W"),
            Argument::Species if !is_species() => unknown("a class of creature"),
            Argument::Switch if !words::is_switch(part) => {
                unknown("something that can be disabled")
            }
            _ => Ok(()),
        }
    }
}
