//! Declared names, and the meaning of the syntax that uses them.

use std::sync::Arc;

use mapwright_source::__support::{Fault, did_you_mean};

use super::fault::Checked;
use super::syntax::*;
use super::tokens::is_reserved;
use crate::codes;
use crate::dsl::Term;
use crate::maps::IndexMap;
use crate::tile::flags::NAMED;
use crate::tile::{Flags, IdTile, Network, Resolution, Segment, Tile};
use crate::transduce::Value;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Value(Value),
    List(Arc<[Value]>),
}

impl Meaning {
    fn sort(&self) -> &'static str {
        match self {
            Self::Value(Value::Network(_)) => A_NETWORK,
            Self::Value(Value::Flags(_)) => FLAGS,
            Self::Value(Value::Id(_)) => AN_ID,
            Self::Value(Value::Tuple(_)) => "a tuple",
            Self::List(_) => "a list",
        }
    }
}

const A_NETWORK: &str = "a network";
const FLAGS: &str = "a set of flags";
const AN_ID: &str = "an id";

/// Names in the order of their declaration, so the variables of open loops come last.
#[derive(Clone, Debug)]
pub(super) struct Names(IndexMap<Box<str>, Meaning>);

impl Default for Names {
    fn default() -> Self {
        let entry = |&(name, flags): &(&str, _)| (name.into(), Meaning::Value(Value::Flags(flags)));
        Self(NAMED.iter().map(entry).collect())
    }
}

impl Names {
    /// How many have been declared.
    pub(super) fn declared(&self) -> usize {
        self.0.len() - NAMED.len()
    }

    /// Forgets all but the first `count` declared names.
    pub(super) fn truncate(&mut self, count: usize) {
        self.0.truncate(NAMED.len() + count);
    }

    /// Changes the meaning of the name that was declared as number `index`.
    pub(super) fn assign(&mut self, index: usize, value: Value) {
        self.0[NAMED.len() + index] = Meaning::Value(value);
    }

    pub(super) fn declare<'a>(&mut self, name: &'a str, meaning: Meaning) -> Checked<'a, ()> {
        if is_reserved(name) {
            let message = format!("`{name}` is a word of the format, and cannot be a name");
            return Err(Fault::new(name, codes::SYNTAX, message));
        }
        if let Some((index, _, known)) = self.0.get_full(name) {
            let how = if index < NAMED.len() { "predefined" } else { "declared already" };
            let message = format!("`{name}` is {how}, as {}", known.sort());
            return Err(Fault::new(name, codes::REDEFINED, message));
        }
        self.0.insert(name.into(), meaning);
        Ok(())
    }

    /// Adds advice to an error about an undeclared name. This searches all names.
    pub(super) fn advise<'a>(&self, fault: Fault<'a>) -> Fault<'a> {
        if fault.diagnostic.code() != codes::UNKNOWN_NAME || self.0.contains_key(fault.at) {
            return fault;
        }
        match did_you_mean(fault.at, self.0.keys().map(|name| &**name)) {
            Some(meant) => fault.with_help(format!("did you mean `{meant}`?")),
            None => fault.with_help("declare it above, with `network`, `flags`, `list` or `for`"),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Meaning> {
        self.0.get(name)
    }

    fn look_up<'a, T>(
        &self,
        name: &'a str,
        wanted: &str,
        pick: impl FnOnce(&Value) -> Option<T>,
    ) -> Checked<'a, T> {
        let meaning = self.0.get(name);
        if let Some(Meaning::Value(value)) = meaning
            && let Some(picked) = pick(value)
        {
            return Ok(picked);
        }
        let message = match meaning {
            Some(other) => format!("`{name}` is {}, not {wanted}", other.sort()),
            None => format!("`{name}` is not declared"),
        };
        Err(Fault::new(name, codes::UNKNOWN_NAME, message))
    }

    pub(super) fn network<'a>(&self, name: &'a str) -> Checked<'a, Network> {
        self.look_up(name, A_NETWORK, |value| match value {
            Value::Network(network) => Some(*network),
            _ => None,
        })
    }

    pub(super) fn flags<'a>(&self, text: FlagsText<'a>) -> Checked<'a, Flags> {
        match text {
            FlagsText::Numbers(flags) => Ok(flags),
            FlagsText::Name(name) => self.look_up(name, FLAGS, |value| match value {
                Value::Flags(flags) => Some(*flags),
                _ => None,
            }),
        }
    }

    pub(super) fn id<'a>(&self, terms: &IdText<'a>) -> Checked<'a, u32> {
        terms.iter().try_fold(0, |sum: u32, &term| {
            Ok(sum.wrapping_add(match term {
                IdTerm::Number(id) => id,
                IdTerm::Name(name) => self.look_up(name, AN_ID, |value| match value {
                    Value::Id(id) => Some(*id),
                    _ => None,
                })?,
            }))
        })
    }

    pub(super) fn piece<'a>(&self, text: &PieceText<'a>) -> Checked<'a, Resolution> {
        Ok(Resolution::new(self.id(&text.id)?, text.orientation).restricted(text.restriction))
    }

    pub(super) fn id_tile<'a>(
        &self,
        piece: &PieceText<'a>,
        group: &GroupText<'a>,
    ) -> Checked<'a, IdTile> {
        Ok(self.piece(piece)?.with_symmetry(match group {
            GroupText::Named(symmetry) => *symmetry,
            GroupText::Of(tile) => self.tile(tile)?.symmetries(),
        }))
    }

    /// A segment with no shorthands.
    pub(super) fn segment<'a>(&self, text: &SegmentText<'a>) -> Checked<'a, Segment> {
        let segment = self.network(text.network)?.with(self.flags(text.flags)?);
        text.modifiers.iter().try_fold(segment, |segment, &(at, modifier)| {
            let modified = match modifier {
                Modifier::Project(side) => segment.project(side),
                Modifier::Reverse => segment.reverse(),
            };
            modified.map_err(|error| Fault::at(at, error.primary().clone()))
        })
    }

    pub(super) fn tile<'a>(&self, segments: &[SegmentText<'a>]) -> Checked<'a, Tile> {
        let segments: Checked<Vec<_>> = segments.iter().map(|text| self.segment(text)).collect();
        Ok(Tile::from_segments(segments?).expect("the grammar asks for a segment"))
    }

    pub(super) fn term<'a>(&self, text: &SegmentText<'a>) -> Checked<'a, Term> {
        if text.replacement.is_none() && text.second_flags.is_none() {
            return self.segment(text).map(Term::from);
        }
        Ok(Term {
            network: self.network(text.network)?,
            replacement: text.replacement.map(|name| self.network(name)).transpose()?,
            flags: self.flags(text.flags)?,
            second_flags: text.second_flags.map(|flags| self.flags(flags)).transpose()?,
            projection: None,
        })
    }

    fn list_named(&self, item: &Item) -> Option<&[Value]> {
        let Item::Name(name) = item else { return None };
        match self.0.get(*name)? {
            Meaning::List(values) => Some(values),
            Meaning::Value(_) => None,
        }
    }

    /// How many [`values`](Self::values) there will be.
    pub(super) fn count(&self, items: &[Item]) -> usize {
        let lengths = items.iter().map(|item| self.list_named(item).map_or(1, <[_]>::len));
        lengths.fold(0, usize::saturating_add)
    }

    /// The items, with each list's name replaced by its items.
    pub(super) fn values<'a>(&self, items: &[Item<'a>]) -> Checked<'a, Vec<Value>> {
        let mut values = Vec::with_capacity(self.count(items));
        for item in items {
            match self.list_named(item) {
                Some(list) => values.extend_from_slice(list),
                None => values.push(self.value(item)?),
            }
        }
        Ok(values)
    }

    fn value<'a>(&self, item: &Item<'a>) -> Checked<'a, Value> {
        match item {
            Item::Name(name) => self.look_up(name, "a single value", |value| Some(value.clone())),
            Item::Id(id) => Ok(Value::Id(*id)),
            Item::Flags(flags) => Ok(Value::Flags(*flags)),
            Item::Tuple(items) => {
                items.iter().map(|item| self.value(item)).collect::<Checked<_>>().map(Value::Tuple)
            }
        }
    }
}
