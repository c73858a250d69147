//! Events: calls, choices, assignments and commands.

use super::reader::{Parsed, Reader, fault};
use super::values::group;
use super::words::{self, Argument, Kind};
use super::{Change, Event, Value};
use crate::grid::Pos;
use crate::level::catalog::Creature;
use crate::level::tile::{Material, Tile};

/// The game documents no nesting of choices at all.
const MOST_NESTING: usize = 16;

impl<'t> Reader<'t> {
    pub(super) fn event(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        if text.starts_with("((") {
            return self.choice(text, depth);
        }
        let (word, rest) =
            text.split_once(':').map_or((text, None), |(word, rest)| (word, Some(rest)));
        if let Some(shape) = words::arguments(word) {
            return self.command(word, shape, rest.unwrap_or_default());
        }
        if text == "return" {
            Ok(Event::Return)
        } else if words::is_name(text) {
            Ok(Event::Call(self.require(text, |kind| kind == Kind::Chain)?.index))
        } else if let Some((target, value)) = text.split_once('=') {
            self.assignment(target, value)
        } else {
            fault("script-syntax", word, "is not an event that the game has")
        }
    }

    fn choice(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        if depth == MOST_NESTING {
            return fault(
                "script-syntax",
                text,
                format!("is nested in {MOST_NESTING} other conditions"),
            );
        }
        let (outer, rest) = group(text, *b"()")?;
        let (condition, "") = group(outer, *b"()")? else {
            return fault("script-syntax", outer, "should be one comparison in double parentheses");
        };
        let test = self.comparison(condition)?;
        if !rest.starts_with('[') {
            return Ok(Event::Choose(test, Box::new([self.event(rest, depth + 1)?, Event::Other])));
        }
        let (then, rest) = group(rest, *b"[]")?;
        let then = self.event(then, depth + 1)?;
        let otherwise =
            if rest.is_empty() { Event::Other } else { self.bracketed(rest, depth + 1)? };
        Ok(Event::Choose(test, Box::new([then, otherwise])))
    }

    /// `[event]`, with nothing after it.
    pub(super) fn bracketed(&mut self, text: &'t str, depth: usize) -> Parsed<'t, Event> {
        match group(text, *b"[]")? {
            (event, "") => self.event(event, depth),
            (_, extra) => fault("script-syntax", extra, "cannot follow the closing bracket"),
        }
    }

    fn assignment(&mut self, left: &'t str, right: &'t str) -> Parsed<'t, Event> {
        let name = left.strip_suffix(['+', '-', '*', '/']).unwrap_or(left);
        let operator = &left[name.len()..];
        if !name.contains('[') && !words::is_writable(name) {
            let is_text = self.require(name, Kind::is_value)?.kind == Kind::Text;
            if is_text && right.starts_with('"') && right.ends_with('"') {
                return Ok(Event::Other);
            }
        }
        let target = self.value(name)?;
        let operation = right.split_once("//").or_else(|| right.split_once(['+', '-', '*']));
        let value = match operation.filter(|terms| !terms.0.is_empty()) {
            Some((first, second)) if operator.is_empty() => {
                self.value(first).and(self.value(second)).map(|_| Value::Unknown)?
            }
            Some(_) => {
                return fault("script-syntax", right, "is a second operation; an event takes one");
            }
            None => self.value(right)?,
        };
        let change = match (operator, value) {
            ("", Value::Number(number)) => Change::To(number),
            ("+", Value::Number(number)) => Change::By(number),
            ("-", Value::Number(number)) => Change::By(-number),
            _ => Change::Unknown,
        };
        Ok(Event::Set(target, change))
    }

    fn command(&mut self, word: &'t str, shape: &[Argument], list: &'t str) -> Parsed<'t, Event> {
        let shape = if list.is_empty() && matches!(word, "win" | "lose") { &[] } else { shape };
        let wanted = shape.len() + usize::from(shape.contains(&Argument::Tile));
        let given = if list.is_empty() { 0 } else { list.split(',').count() };
        if given != wanted {
            return fault("script-syntax", word, format!("takes {wanted} arguments, not {given}"));
        }
        let mut parts = list.split(',');
        let mut next = || parts.next().unwrap_or(list);
        let (mut tile, mut number, mut species): (Option<Pos>, _, _) = (None, None, None);
        for &argument in shape {
            let part = next();
            match argument {
                Argument::Tile => tile = self.tile(part, next())?,
                Argument::Number => number = Some((self.value(part)?, part)),
                Argument::Species => {
                    species = self.argument(argument, part).map(|()| Creature::from_script(part))?
                }
                _ => self.argument(argument, part)?,
            }
        }
        Ok(match (word, tile, number) {
            ("place", _, Some((Value::Number(id), part))) => {
                let placed = Tile::from_id(id as u16);
                if placed.material() == Material::Unknown {
                    return fault("tile-id", part, "is not a tile id");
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
        let unknown = |what: &str| fault("script-undefined", part, format!("is not {what}"));
        match argument {
            Argument::Message if part.starts_with('"') => {
                fault("script-syntax", part, "must be declared as a string and named here")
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
