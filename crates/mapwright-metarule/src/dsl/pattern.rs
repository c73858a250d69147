//! The two shorthands: `(a ~> b)~F` and `n~F~G`.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Mul;

use crate::display::{debug_as_display, write_joined};
use crate::group::Orientation;
use crate::tile::{Flags, FlagsOn, Network, Projection, Segment, Tile};

/// One segment as it is written. It stands for up to four: before and after the rule applies,
/// with the first and the second set of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub network: Network,
    pub replacement: Option<Network>,
    /// With their signs, which may count for only one of the two networks.
    pub flags: Flags,
    pub second_flags: Option<Flags>,
    pub projection: Option<Projection>,
}

impl Term {
    pub(crate) fn segment(&self, second: bool, after: bool) -> Segment {
        let network = if after { self.replacement.unwrap_or(self.network) } else { self.network };
        let flags = if second { self.second_flags.unwrap_or(self.flags) } else { self.flags };
        network.with(flags).with_projection(self.projection)
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.replacement.is_none() && self.second_flags.is_none()
    }
}

/// The tile that `terms` make with one set of flags, before or after the rule applies.
pub(crate) fn tile_of<'a>(
    terms: impl IntoIterator<Item = &'a Term>,
    second: bool,
    after: bool,
) -> Option<Tile> {
    Tile::from_segments(terms.into_iter().map(|term| term.segment(second, after)))
}

impl Mul<Orientation> for Term {
    type Output = Self;

    fn mul(self, orientation: Orientation) -> Self {
        if self.is_plain() {
            return (self.segment(false, false) * orientation).into();
        }
        // A network that has no direction drops the signs later.
        let turned = |flags: Flags| flags.oriented(orientation, true);
        Self { flags: turned(self.flags), second_flags: self.second_flags.map(turned), ..self }
    }
}

impl From<Segment> for Term {
    fn from(segment: Segment) -> Self {
        Self {
            network: segment.network(),
            replacement: None,
            flags: segment.flags(),
            second_flags: None,
            projection: segment.projection(),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.replacement {
            _ if self.is_plain() => return self.segment(false, false).fmt(f),
            Some(after) => write!(f, "({} ~> {after})", self.network)?,
            None => self.network.fmt(f)?,
        }
        let directed =
            self.network.is_directed() || self.replacement.is_some_and(Network::is_directed);
        let mut sets = std::iter::once(self.flags).chain(self.second_flags);
        sets.try_for_each(|flags| write!(f, "~{}", FlagsOn { flags, directed }))
    }
}

/// A tile of a metarule that may use the shorthands `(a ~> b)~F` and `n~F~G`.
///
/// It comes from [`Replacement::with`] or [`Network::with_both`], and `&` joins it with segments,
/// tiles and other patterns. `pattern * orientation` turns it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pattern(pub(super) Vec<Term>);

impl From<Segment> for Pattern {
    fn from(segment: Segment) -> Self {
        Self(vec![segment.into()])
    }
}

impl From<&Tile> for Pattern {
    fn from(tile: &Tile) -> Self {
        Self(tile.segments().iter().map(|&segment| segment.into()).collect())
    }
}

impl From<Tile> for Pattern {
    fn from(tile: Tile) -> Self {
        Self::from(&tile)
    }
}

impl From<&Pattern> for Pattern {
    fn from(pattern: &Pattern) -> Self {
        pattern.clone()
    }
}

impl Mul<Orientation> for Pattern {
    type Output = Self;

    fn mul(self, orientation: Orientation) -> Self {
        Self(self.0.into_iter().map(|term| term * orientation).collect())
    }
}

/// The tile in `.meta` syntax.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_joined(f, &self.0, " & ")
    }
}

debug_as_display!(Pattern);

/// `(before ~> after)`: one network in the tiles that a rule matches, another in its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    before: Network,
    after: Network,
}

impl Replacement {
    /// `(before ~> after)~flags`
    pub fn with(self, flags: impl Into<Flags>) -> Pattern {
        pattern(self.before, Some(self.after), flags.into(), None)
    }

    /// `(before ~> after)~first~second`
    pub fn with_both(self, first: impl Into<Flags>, second: impl Into<Flags>) -> Pattern {
        pattern(self.before, Some(self.after), first.into(), Some(second.into()))
    }
}

impl Network {
    /// `(self ~> after)`
    pub fn to(self, after: impl Borrow<Network>) -> Replacement {
        Replacement { before: self, after: *after.borrow() }
    }

    /// `self~first~second`. The rule stands for two: one with every first set of flags, and one
    /// with every second set.
    pub fn with_both(self, first: impl Into<Flags>, second: impl Into<Flags>) -> Pattern {
        pattern(self, None, first.into(), Some(second.into()))
    }
}

fn pattern(
    network: Network,
    replacement: Option<Network>,
    flags: Flags,
    second_flags: Option<Flags>,
) -> Pattern {
    Pattern(vec![Term { network, replacement, flags, second_flags, projection: None }])
}
