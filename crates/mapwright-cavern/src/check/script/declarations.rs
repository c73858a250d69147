//! Names, and their first values.

use std::collections::HashMap;

use mapwright_source::__support::span_of;

use super::grammar::{self, LineForm};
use super::reader::{Name, Parsed, Reader, fault};
use super::words::{self, Kind};
use super::{Cause, Chain, Trigger};
use crate::codes;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::syntax::{pair, unsigned, whole};
use crate::level::unit::UnitKind;

/// What a declaration calls a unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum UnitKey {
    /// A building goes by any of its tiles.
    Tile(Pos),
    /// Ids count separately for miners, vehicles and creatures.
    Id(Kind, u32),
}

pub(super) struct UnitEntry {
    at: Pos,
    is_named: bool,
}

pub(super) fn unit_directory(level: &Level) -> HashMap<UnitKey, UnitEntry> {
    let mut directory = HashMap::new();
    for unit in level.units.iter().filter(|unit| level.tiles.contains(unit.pos())) {
        let by_id = |kind| Vec::from_iter(unit.id().map(|id| UnitKey::Id(kind, id)));
        let keys = match unit.kind {
            UnitKind::Building(_) => unit.footprint().into_iter().map(UnitKey::Tile).collect(),
            UnitKind::Miner => by_id(Kind::Miner),
            UnitKind::Vehicle(_) => by_id(Kind::Vehicle),
            UnitKind::Creature(_) => by_id(Kind::Creature),
        };
        for key in keys {
            directory.insert(key, UnitEntry { at: unit.pos(), is_named: false });
        }
    }
    directory
}

impl<'t> Reader<'t, '_> {
    /// Takes note of the name that a line declares, if any.
    pub(super) fn declare(&mut self, form: LineForm<'t>) -> Parsed<'t, ()> {
        let (kind, name) = match form {
            LineForm::Declaration { kind, name, .. } => (kind, name.trim()),
            LineForm::ChainHead { name, .. } => (Kind::Chain, name.trim()),
            _ => return Ok(()),
        };
        if self.names.contains_key(name) {
            return fault(
                codes::SCRIPT_DUPLICATE,
                name,
                "is declared twice; letter case is ignored",
            );
        }
        self.add_name(name, kind);
        self.spellings.push(&self.line.written[span_of(self.line.folded, name)]);
        let is_entry_point = matches!(name, "init" | "tick");
        if !grammar::is_name(name) {
            fault(codes::SCRIPT_SYNTAX, name, "is not a name of letters, digits and underscores")
        } else if words::is_reserved(name) || is_entry_point && kind != Kind::Chain {
            fault(
                codes::SCRIPT_RESERVED,
                name,
                "is a word of the script language, so it cannot be a name",
            )
        } else {
            Ok(())
        }
    }

    pub(super) fn add_name(&mut self, name: &'t str, kind: Kind) {
        let index = if kind == Kind::Chain {
            let chains = &mut self.script.chains;
            chains.push(Chain { name: name.into(), line: self.line.index, events: Vec::new() });
            chains.len() - 1
        } else {
            self.script.variables.push(0.0);
            self.script.variables.len() - 1
        };
        self.names.insert(name, Name { kind, index, unit: None });
    }

    pub(super) fn initialise(
        &mut self,
        kind: Kind,
        name: &'t str,
        first: &'t str,
    ) -> Parsed<'t, ()> {
        let number = match kind {
            Kind::Number => unsigned(first),
            Kind::Flag => words::constant(first).filter(|&flag| flag <= 1.0),
            Kind::Text => {
                let inner = first.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                (!inner.unwrap_or(first).contains('"')).then_some(0.0)
            }
            Kind::Arrow => words::is_colour(first).then_some(0.0),
            Kind::Timer => match grammar::timer(first) {
                Some(chain) => {
                    let event = self.event(chain, 0)?;
                    self.script.triggers.push(Trigger {
                        cause: Cause::Anything,
                        repeats: true,
                        event,
                    });
                    Some(0.0)
                }
                None => None,
            },
            Kind::Array | Kind::Chain => None,
            _ => return self.bind(kind, name, first),
        };
        let Some(number) = number else {
            return fault(codes::SCRIPT_SYNTAX, first, "is not a first value for this type");
        };
        if let Some(declared) = self.names.get(name)
            && declared.kind == kind
        {
            self.script.variables[declared.index] = number;
        }
        Ok(())
    }

    fn bind(&mut self, kind: Kind, name: &'t str, first: &'t str) -> Parsed<'t, ()> {
        let key = match kind {
            Kind::Building => pair(first).map(UnitKey::Tile),
            _ => whole(first).map(|id| UnitKey::Id(kind, id)),
        };
        let Some(unit) = key.and_then(|key| self.units.get_mut(&key)) else {
            return fault(codes::SCRIPT_UNDEFINED, first, "is no such unit of this level");
        };
        if std::mem::replace(&mut unit.is_named, true) {
            return fault(
                codes::SCRIPT_DUPLICATE,
                first,
                "already has a name, and a unit can have only one",
            );
        }
        if let Some(declared) = self.names.get_mut(name) {
            declared.unit = Some(unit.at);
        }
        Ok(())
    }
}
