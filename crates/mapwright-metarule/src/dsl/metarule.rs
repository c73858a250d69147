//! A written rule and its two or four places.

use std::fmt;
use std::ops::Mul;

use super::allow::{Check, CheckSet};
use super::pattern::{Pattern, Term, tile_of};
use crate::display::{debug_as_display, write_joined};
use crate::group::Orientation;
use crate::tile::{IdTile, Segment, Tile};

/// What stands between the `|` and `&` of a rule. Only terms share a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Same,
    Prevent,
    Id(IdTile),
    Term(Term),
}

impl Part {
    pub(crate) fn term(&self) -> Option<&Term> {
        match self {
            Self::Term(term) => Some(term),
            _ => None,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("%"),
            Self::Prevent => f.write_str("0"),
            Self::Id(tile) => tile.fmt(f),
            Self::Term(term) => term.fmt(f),
        }
    }
}

/// Whatever can stand between the `|` of a rule: a [`Segment`], [`Tile`], [`Pattern`] or
/// [`IdTile`], [`Place::SAME`] or [`Place::PREVENT`]. `place * orientation` turns it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place(Contents);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Contents {
    Same,
    Prevent,
    Parts(Vec<Part>),
}

impl Place {
    /// `%`: as the third tile it repeats the first, and as the fourth it repeats the second.
    pub const SAME: Self = Self(Contents::Same);

    /// `0`: as the third and fourth tile, it makes the game refuse the pair.
    pub const PREVENT: Self = Self(Contents::Prevent);

    /// The tile, if the place is segments with no shorthand.
    pub fn tile(&self) -> Option<Tile> {
        if self.terms().all(Term::is_plain) { tile_of(self.terms(), false, false) } else { None }
    }

    /// The id tile, if the place is one.
    pub fn id_tile(&self) -> Option<IdTile> {
        match self.parts() {
            [Part::Id(tile)] => Some(*tile),
            _ => None,
        }
    }

    pub(crate) fn from_parts(parts: Vec<Part>) -> Self {
        match parts[..] {
            [Part::Same] => Self::SAME,
            [Part::Prevent] => Self::PREVENT,
            _ => Self(Contents::Parts(parts)),
        }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.parts().iter().filter_map(Part::term)
    }

    pub(super) fn map_terms(&self, mut change: impl FnMut(Term) -> Term) -> Self {
        let changed = |part: &Part| part.term().map_or(*part, |&term| Part::Term(change(term)));
        Self::from_parts(self.parts().iter().map(changed).collect())
    }

    /// The place with the old network of each `(old ~> new)`.
    pub(crate) fn before(&self) -> Self {
        self.map_terms(|term| Term { replacement: None, ..term })
    }

    pub(crate) fn parts(&self) -> &[Part] {
        match &self.0 {
            Contents::Same => &[Part::Same],
            Contents::Prevent => &[Part::Prevent],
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

impl Mul<Orientation> for Place {
    type Output = Self;

    fn mul(self, orientation: Orientation) -> Self {
        match self.id_tile() {
            Some(tile) => (tile * orientation).into(),
            None => self.map_terms(|term| term * orientation),
        }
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
    pub(crate) allowed: CheckSet,
}

impl Metarule {
    /// The rule, marked as meaning what `check` would find in it.
    #[must_use]
    pub fn allow(self, check: Check) -> Self {
        Self { allowed: self.allowed.with(check), ..self }
    }
}

/// The rule that has these places between its `|`.
impl FromIterator<Place> for Metarule {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        Self { places: places.into_iter().collect(), allowed: CheckSet::default() }
    }
}

/// The rule in `.meta` syntax.
impl fmt::Display for Metarule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.places, " | ")
    }
}

debug_as_display!(Place, Metarule);
