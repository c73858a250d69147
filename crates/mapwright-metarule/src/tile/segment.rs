//! One network's course across one tile.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Mul;

use mapwright_source::Error;

use super::edges::Flags;
use super::flags::{NAMED, SharedDiagLeft, SharedDiagRight};
use super::network::{Network, NetworkKind};
use crate::codes;
use crate::display::debug_as_display;
use crate::group::Orientation;

/// The mark that tells the two pieces of a mirror variant or a handed network apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Projection {
    /// `.projectLeft`
    Left,
    /// `.projectRight`
    Right,
}

impl Projection {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A network with flags, written `Mis~WE`, and perhaps a [`Projection`] mark.
///
/// `segment * orientation` turns or mirrors the flags and leaves the mark as it is.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Mis: asymmetrical }
/// assert_eq!(Mis.with(NS) * R1F0, Mis.with(EW));
/// assert_eq!(Mis.with(NS).reverse()?, Mis.with(SN));
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Segment {
    network: Network,
    projection: Option<Projection>,
    flags: Flags,
}

impl Network {
    /// The segment `self~flags`.
    pub fn with(self, flags: impl Into<Flags>) -> Segment {
        Segment::new(self, flags.into())
    }
}

impl Segment {
    /// The segment `network~flags`. A symmetrical network drops the signs.
    pub const fn new(network: Network, flags: Flags) -> Self {
        let flags = if network.is_directed() { flags } else { flags.unsigned() };
        Self { network, projection: None, flags }
    }

    /// The network.
    pub const fn network(self) -> Network {
        self.network
    }

    /// The flags.
    pub const fn flags(self) -> Flags {
        self.flags
    }

    /// The mark, if there is one.
    pub const fn projection(self) -> Option<Projection> {
        self.projection
    }

    /// The segment marked left.
    ///
    /// # Errors
    ///
    /// `bad-modifier`, if it is marked already.
    pub fn project_left(self) -> Result<Self, Error> {
        self.project(Projection::Left)
    }

    /// The segment marked right.
    ///
    /// # Errors
    ///
    /// `bad-modifier`, if it is marked already.
    pub fn project_right(self) -> Result<Self, Error> {
        self.project(Projection::Right)
    }

    pub(crate) fn project(self, side: Projection) -> Result<Self, Error> {
        match self.projection {
            None => Ok(self.with_projection(Some(side))),
            Some(_) => Err(Error::new(codes::BAD_MODIFIER, format!("{self} is marked already"))),
        }
    }

    /// The segment with its traffic running the other way.
    ///
    /// # Errors
    ///
    /// `bad-modifier`, for an unmarked shared diagonal of an avenue-like network, which carries
    /// both directions.
    pub fn reverse(self) -> Result<Self, Error> {
        if self.network.kind() == NetworkKind::AvenueLike
            && self.projection.is_none()
            && [SharedDiagLeft, SharedDiagRight].contains(&self.flags)
        {
            let message = format!("{self} carries both directions, so it cannot be reversed");
            return Err(Error::new(codes::BAD_MODIFIER, message));
        }
        Ok(Self::new(self.network, self.flags.negated()).with_projection(self.projection))
    }

    pub(crate) const fn with_projection(self, projection: Option<Projection>) -> Self {
        Self { projection, ..self }
    }

    /// Whether an orientation could turn one of the two into the other, flags aside.
    pub(crate) fn is_akin_to(&self, other: &Self) -> bool {
        self.network == other.network && self.projection == other.projection
    }
}

/// Two writes, where the derived hash takes eight. Resolving is mostly hashing.
impl Hash for Segment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.network.name().as_bytes());
        state.write_u64(
            self.flags.packed() ^ self.projection.map_or(0, |side| side as u64 + 1) << 62,
        );
    }
}

impl Mul<Orientation> for Segment {
    type Output = Self;

    fn mul(self, orientation: Orientation) -> Self {
        Self { flags: self.flags.oriented(orientation, self.network.is_directed()), ..self }
    }
}

/// Flags as a network reads them, shown by name if they have one.
pub(crate) struct FlagsOn {
    pub flags: Flags,
    pub directed: bool,
}

impl fmt::Display for FlagsOn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let read = |flags: Flags| if self.directed { flags } else { flags.unsigned() };
        match NAMED.iter().find(|(_, named)| read(*named) == read(self.flags)) {
            Some((name, _)) => f.write_str(name),
            None => self.flags.fmt(f),
        }
    }
}

/// The segment in `.meta` syntax.
impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let network = self.network;
        let flags = FlagsOn { flags: self.flags, directed: network.is_directed() };
        match self.projection {
            None => write!(f, "{network}~{flags}"),
            Some(side) => write!(f, "({network}~{flags}).project{side:?}"),
        }
    }
}

debug_as_display!(Segment);
