//! A written rule and its two or four places.

use std::fmt;

use super::pattern::{Pattern, Term};
use crate::display::{debug_as_display, write_joined};
use crate::tile::{IdTile, Segment, Tile};

/// What stands between the `|` and `&` of a rule. Only terms share a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Same,
    Id(IdTile),
    Term(Term),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("%"),
            Self::Id(tile) => tile.fmt(f),
            Self::Term(term) => term.fmt(f),
        }
    }
}

/// Whatever can stand between the `|` of a rule: a [`Segment`], [`Tile`], [`Pattern`] or
/// [`IdTile`], or [`Place::SAME`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place(Contents);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Contents {
    Same,
    Parts(Vec<Part>),
}

impl Place {
    /// `%`: as the third tile it repeats the first, and as the fourth it repeats the second.
    pub const SAME: Self = Self(Contents::Same);

    pub(crate) fn from_parts(parts: Vec<Part>) -> Self {
        if parts == [Part::Same] { Self::SAME } else { Self(Contents::Parts(parts)) }
    }

    pub(crate) fn parts(&self) -> &[Part] {
        match &self.0 {
            Contents::Same => &[Part::Same],
            Contents::Parts(parts) => parts,
        }
    }
}

macro_rules! place_from_segments {
    ($($source:ty),*) => {$(
        impl From<$source> for Place {
            fn from(segments: $source) -> Self {
                Self::from_parts(Pattern::from(segments).0.into_iter().map(Part::Term).collect())
            }
        }
    )*};
}

place_from_segments!(Segment, Tile, &Tile, Pattern, &Pattern);

impl From<IdTile> for Place {
    fn from(tile: IdTile) -> Self {
        Self::from_parts(vec![Part::Id(tile)])
    }
}

impl From<&Place> for Place {
    fn from(place: &Place) -> Self {
        place.clone()
    }
}

/// The tile in `.meta` syntax.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, self.parts(), " & ")
    }
}

/// A metarule: tiles joined with `|`.
///
/// `a | b | c | d` says that `a`, with `b` to its east, becomes `c` with `d`. A rule of two tiles
/// says the same with `~>`. A [`Generator`](crate::Generator) refuses any other shape as a
/// `bad-rule`.
///
/// The [`meta!`](crate::meta) macro is a shorter way to write the builders:
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Dirtroad, Rail: symmetrical; Mis: asymmetrical }
/// assert_eq!(
///     Mis.with_both(SE, ES) | Dirtroad.to(Mis).with_both(WN, NW) & Rail.with(NS),
///     meta!(Mis~SE~ES | (Dirtroad ~> Mis)~WN~NW & Rail~NS),
/// );
/// assert_eq!(
///     Mis.with(WE) | Dirtroad.with(WE) | Place::SAME | Mis.with(WE),
///     meta!(Mis~WE | Dirtroad~WE | % | Mis~WE),
/// );
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Metarule {
    pub(crate) places: Vec<Place>,
}

/// The rule in `.meta` syntax.
impl fmt::Display for Metarule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.places, " | ")
    }
}

debug_as_display!(Place, Metarule);
