//! Values, tiles and comparisons.

use mapwright_source::__support::Fault;
use mapwright_source::Diagnostic;

use super::grammar::{self, ValueForm};
use super::reader::{Name, Parsed, Reader, decisive, fault};
use super::words::{self, Kind};
use super::{Stock, Test, Value};
use crate::codes;
use crate::grid::Pos;
use crate::level::catalog::Building;

/// Splits `(a(b))c` into `a(b)` and `c`.
pub(super) fn in_parentheses(text: &str) -> Parsed<'_, (&str, &str)> {
    match grammar::parenthesised(text) {
        Ok((rest, inside)) => Ok((inside, rest)),
        Err(_) => fault(codes::SCRIPT_SYNTAX, text, "should be enclosed in ()"),
    }
}

/// Splits `[a]b` into `a` and `b`.
pub(super) fn in_brackets(text: &str) -> Parsed<'_, (&str, &str)> {
    match grammar::bracketed(text) {
        Ok((rest, inside)) => Ok((inside, rest)),
        Err(_) => fault(codes::SCRIPT_SYNTAX, text, "should be enclosed in []"),
    }
}

impl<'t> Reader<'t, '_> {
    /// A declared name of a kind that `fits`.
    pub(super) fn require(&self, name: &'t str, fits: fn(Kind) -> bool) -> Parsed<'t, Name> {
        match self.names.get(name) {
            Some(&found) if fits(found.kind) => Ok(found),
            Some(_) => {
                fault(codes::SCRIPT_UNDEFINED, name, "is declared as a kind that does not fit here")
            }
            None => fault(codes::SCRIPT_UNDEFINED, name, "is not declared"),
        }
    }

    pub(super) fn value(&mut self, text: &'t str) -> Parsed<'t, Value> {
        match grammar::single_value(text) {
            Some(ValueForm::Number(number)) => return Ok(Value::Number(number)),
            Some(ValueForm::Name) => return self.named_value(text),
            Some(ValueForm::Function { word, arguments }) => {
                let Some((first, second)) = grammar::function_arguments(arguments) else {
                    return fault(
                        codes::SCRIPT_SYNTAX,
                        text,
                        "takes two plain values, each in parentheses",
                    );
                };
                if word == "get" {
                    self.tile(first, second)?;
                } else {
                    self.value(first)?;
                    self.value(second)?;
                }
            }
            Some(ValueForm::Element { array, index }) => {
                self.require(array, |kind| kind == Kind::Array)?;
                self.value(index)?;
            }
            Some(ValueForm::Field { unit, field }) => {
                if !words::is_last_unit(unit) {
                    self.require(unit, Kind::is_unit)?;
                }
                if !words::is_field(field) {
                    return fault(codes::SCRIPT_UNDEFINED, field, "is not a field of a unit");
                }
            }
            None if text.starts_with('-') => {
                return fault(
                    codes::SCRIPT_SYNTAX,
                    text,
                    "is negative, which the game cannot read; subtract from 0",
                );
            }
            None => return fault(codes::SCRIPT_SYNTAX, text, "is not a single value"),
        }
        Ok(Value::Unknown)
    }

    fn named_value(&self, text: &'t str) -> Parsed<'t, Value> {
        Ok(match (self.names.get(text), text) {
            (Some(&Name { kind: Kind::Number | Kind::Flag, index, .. }), _) => {
                Value::Variable(index)
            }
            (Some(name), _) if name.kind.is_value() => Value::Unknown,
            (_, "crystals") => Value::Stock(Stock::Crystals),
            (_, "ore") => Value::Stock(Stock::Ore),
            (_, "studs") => Value::Stock(Stock::Studs),
            _ if words::is_built_in(text) => (words::constant(text).map(Value::Number))
                .or_else(|| Building::from_script(text).map(Value::CountOf))
                .unwrap_or(Value::Unknown),
            _ => return self.require(text, Kind::is_value).map(|_| Value::Unknown),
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
            codes::RANGE,
            if at.row < self.level.rows() { col } else { row },
            &format!("puts tile {at} off the map"),
        )
    }

    /// Warns of a form that the game's documentation does not have.
    pub(super) fn doubt(&mut self, piece: &'t str, message: &str) {
        self.note(Fault::at(piece, Diagnostic::warning(codes::UNDOCUMENTED, message)));
    }

    pub(super) fn comparison(&mut self, text: &'t str) -> Parsed<'t, Test> {
        let (left, sign, right) = grammar::comparison(text).unwrap_or_default();
        let (less, equal, greater) = match sign {
            "<" => (true, false, false),
            "<=" => (true, true, false),
            "==" => (false, true, false),
            "!=" => (true, false, true),
            ">=" => (false, true, true),
            ">" => (false, false, true),
            _ => {
                return fault(
                    codes::SCRIPT_SYNTAX,
                    text,
                    "is not one comparison by == != < <= > or >=",
                );
            }
        };
        Ok(Test {
            left: decisive(self.value(left))?,
            right: decisive(self.value(right))?,
            less,
            equal,
            greater,
        })
    }
}
