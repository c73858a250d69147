//! What a name or an expression of a `.meta` file can stand for. Values outlive the reading, because
//! errors show the ones that led to a rule.

use std::fmt;
use std::sync::Arc;

use crate::display::write_joined;
use crate::dsl::Term;
use crate::group::{Orientation, Symmetry};
use crate::tile::{Flags, FlagsOn, Id, IdTile, Network};

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Network(Network),
    Flags(Flags),
    Number(Number),
    Orientation(Orientation),
    Symmetry(Symmetry),
    /// Segments, perhaps with shorthands. Never empty.
    Tile(Arc<[Term]>),
    IdTile(IdTile),
    /// `depth` is 1 for a tuple that holds no other.
    Tuple {
        values: Arc<[Value]>,
        depth: usize,
    },
    /// Never empty, and never inside a tuple or another list.
    List(Arc<[Value]>),
}

/// A number or an id. A condition is one too: it holds unless it is 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub value: i64,
    pub notation: Notation,
}

/// How a number came to be, which decides how messages show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// Written in hex, or worked out from a number that was.
    Hex,
    /// Written in decimal. As an id, it would be one whose `0x` was forgotten.
    Decimal,
    /// Worked out from decimals, or a condition.
    Computed,
}

impl Number {
    /// The lowest 32 bits, unless it was written in decimal and is not the 0 of a prevent.
    pub(crate) fn id(self) -> Option<u32> {
        (self.notation != Notation::Decimal || self.value == 0).then_some(self.value as u32)
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Number(Number { value: holds.into(), notation: Notation::Computed })
    }
}

impl Value {
    pub(crate) fn tuple(values: Vec<Self>) -> Self {
        let depth = 1 + values.iter().map(Self::depth).max().unwrap_or(0);
        Self::Tuple { values: values.into(), depth }
    }

    /// How many tuples lie within one another.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Tuple { depth, .. } => *depth,
            _ => 0,
        }
    }

    /// The values that `count` variables take from this item, if it has as many.
    pub(crate) fn spread(&self, count: usize) -> Option<&[Self]> {
        match self {
            _ if count == 1 => Some(std::slice::from_ref(self)),
            Self::Tuple { values, .. } if values.len() == count => Some(values),
            _ => None,
        }
    }

    /// The items that it stands for in a loop or a list.
    pub(crate) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// What a message calls a value like this.
    pub(crate) fn sort(&self) -> &'static str {
        match self {
            Self::Network(_) => "a network",
            Self::Flags(_) => "a set of flags",
            Self::Number(Number { notation: Notation::Hex, .. }) => "an id",
            Self::Number(_) => "a number",
            Self::Orientation(_) => "an orientation",
            Self::Symmetry(_) => "a symmetry group",
            Self::Tile(_) => "a tile",
            Self::IdTile(_) => "an `IdTile`",
            Self::Tuple { .. } => "a tuple",
            Self::List(_) => "a list",
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A tuple that is longer, or nested, is only counted.
        const MOST_SHOWN: usize = 6;
        match self {
            Self::Network(network) => network.fmt(f),
            Self::Flags(flags) => FlagsOn { flags: *flags, directed: true }.fmt(f),
            Self::Number(Number { value, notation: Notation::Hex }) => Id(*value as u32).fmt(f),
            Self::Number(number) => number.value.fmt(f),
            Self::Orientation(orientation) => orientation.fmt(f),
            Self::Symmetry(symmetry) => symmetry.fmt(f),
            Self::Tile(terms) => write_joined(f, terms.iter(), " & "),
            Self::IdTile(tile) => tile.fmt(f),
            Self::Tuple { values, depth: 1 } if values.len() <= MOST_SHOWN => {
                f.write_str("(")?;
                write_joined(f, values.iter(), ", ")?;
                f.write_str(")")
            }
            Self::Tuple { values, .. } => write!(f, "a tuple of {}", values.len()),
            Self::List(items) => write!(f, "a list of {}", items.len()),
        }
    }
}

/// `n = Mis, c = Rail`
pub(crate) fn name_values(names: &[String], values: &[Value]) -> String {
    let pairs = names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}
