//! Values, tiles and comparisons.

use mapwright_source::Severity;

use super::reader::{Fault, Name, Parsed, Reader, fault};
use super::words::{self, Kind};
use super::{Stock, Test, Value};
use crate::grid::Pos;
use crate::level::catalog::Building;
use crate::level::syntax::unsigned;

/// Splits `(a(b))c` into `a(b)` and `c`.
pub(super) fn group(text: &str, [open, close]: [u8; 2]) -> Parsed<'_, (&str, &str)> {
    let mut depth = 0;
    if text.as_bytes().first() == Some(&open) {
        for (at, byte) in text.bytes().enumerate() {
            depth += i32::from(byte == open) - i32::from(byte == close);
            if depth == 0 {
                return Ok((&text[1..at], &text[at + 1..]));
            }
        }
    }
    fault("script-syntax", text, format!("should be enclosed in {}{}", open as char, close as char))
}

impl<'t> Reader<'t> {
    /// A declared name of a kind that `fits`.
    pub(super) fn require(&self, name: &'t str, fits: impl Fn(Kind) -> bool) -> Parsed<'t, Name> {
        match self.names.get(name) {
            Some(&found) if fits(found.kind) => Ok(found),
            Some(_) => {
                fault("script-undefined", name, "is declared as a kind that does not fit here")
            }
            None => fault("script-undefined", name, "is not declared"),
        }
    }

    pub(super) fn value(&mut self, text: &'t str) -> Parsed<'t, Value> {
        if let Some(number) = unsigned(text) {
            return Ok(Value::Number(number));
        }
        if words::is_name(text) {
            return self.named_value(text);
        }
        if let Some(rest) = text.strip_prefix("get").or(text.strip_prefix("random"))
            && rest.starts_with('(')
        {
            let (first, rest) = group(rest, *b"()")?;
            let (second, rest) = group(rest, *b"()")?;
            if !rest.is_empty() || first.contains('(') || second.contains('(') {
                return fault("script-syntax", text, "takes two plain values, each in parentheses");
            } else if text.starts_with("get") {
                self.tile(first, second)?;
            } else {
                self.value(first).and(self.value(second))?;
            }
        } else if let Some((array, index)) =
            text.strip_suffix(']').and_then(|it| it.split_once('['))
            && !index.contains('[')
        {
            self.require(array, |kind| kind == Kind::Array)?;
            self.value(index)?;
        } else if let Some((unit, field)) = text.split_once('.').filter(|it| words::is_name(it.0)) {
            if !words::is_last_unit(unit) {
                self.require(unit, Kind::is_unit)?;
            }
            if !words::is_field(field) {
                return fault("script-undefined", field, "is not a field of a unit");
            }
        } else if text.starts_with('-') {
            return fault(
                "script-syntax",
                text,
                "is negative, which the game cannot read; subtract from 0",
            );
        } else {
            return fault("script-syntax", text, "is not a single value");
        }
        Ok(Value::Unknown)
    }

    fn named_value(&self, text: &'t str) -> Parsed<'t, Value> {
        Ok(match (self.require(text, Kind::is_value), text) {
            (Ok(Name { kind: Kind::Number | Kind::Flag, index, .. }), _) => Value::Variable(index),
            (Ok(_), _) => Value::Unknown,
            (Err(_), "crystals") => Value::Stock(Stock::Crystals),
            (Err(_), "ore") => Value::Stock(Stock::Ore),
            (Err(_), "studs") => Value::Stock(Stock::Studs),
            (Err(fault), _) if !words::is_built_in(text) => return Err(fault),
            (Err(_), _) => (words::constant(text).map(Value::Number))
                .or_else(|| Building::from_script(text).map(Value::CountOf))
                .unwrap_or(Value::Unknown),
        })
    }

    /// The tile that two values name, unless they are only known in play.
    pub(super) fn tile(&mut self, row: &'t str, col: &'t str) -> Parsed<'t, Option<Pos>> {
        let (Value::Number(down), Value::Number(across)) = (self.value(row)?, self.value(col)?)
        else {
            return Ok(None);
        };
        if down.fract() != 0.0 || across.fract() != 0.0 {
            let piece = if down.fract() != 0.0 { row } else { col };
            self.doubt(piece, "is a fraction of a tile, which the game may not accept");
        }
        let at = Pos::new(down as i32, across as i32);
        if self.level.tiles.contains(at) {
            return Ok(Some(at));
        }
        fault(
            "range",
            if at.row < self.level.rows() { col } else { row },
            format!("puts tile {at} off the map"),
        )
    }

    /// Warns of a form that the game's documentation does not have.
    pub(super) fn doubt(&mut self, piece: &'t str, message: &str) {
        self.note(
            Fault { code: "undocumented", piece, message: message.into() },
            Severity::Warning,
        );
    }

    pub(super) fn comparison(&mut self, text: &'t str) -> Parsed<'t, Test> {
        const SIGNS: [char; 4] = ['<', '=', '>', '!'];
        let (left, rest) = text.split_at(text.find(SIGNS).unwrap_or(text.len()));
        let right = rest.trim_start_matches(SIGNS);
        let (less, equal, greater) = match &rest[..rest.len() - right.len()] {
            "<" => (true, false, false),
            "<=" => (true, true, false),
            "==" => (false, true, false),
            "!=" => (true, false, true),
            ">=" => (false, true, true),
            ">" => (false, false, true),
            _ => {
                return fault("script-syntax", text, "is not one comparison by == != < <= > or >=");
            }
        };
        Ok(Test { left: self.value(left)?, right: self.value(right)?, less, equal, greater })
    }
}
