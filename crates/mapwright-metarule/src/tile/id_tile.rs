//! Tiles described by the game's ids.

use std::fmt;
use std::ops::Mul;

use crate::display::debug_as_display;
use crate::group::{Orientation, OrientationSet, Symmetry};

/// An id, shown as RUL2 writes it.
pub(crate) struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:08X}", self.0)
    }
}

/// One of the game's pieces in one orientation, as RUL2 writes it: `0x57020000,3,0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    id: u32,
    orientation: Orientation,
}

impl Piece {
    /// The piece `id`, oriented by `orientation`.
    pub const fn new(id: u32, orientation: Orientation) -> Self {
        Self { id, orientation }
    }

    /// The id.
    pub const fn id(self) -> u32 {
        self.id
    }

    /// The orientation.
    pub const fn orientation(self) -> Orientation {
        self.orientation
    }
}

impl Mul<Orientation> for Piece {
    type Output = Self;

    fn mul(self, next: Orientation) -> Self {
        Self::new(self.id, self.orientation * next)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rotation, mirrored) = (self.orientation.rotation(), self.orientation.is_mirrored());
        write!(f, "{},{rotation},{}", Id(self.id), u8::from(mirrored))
    }
}

/// Which orientations the game can store a piece in, unless the
/// [`OrientationTable`](crate::OrientationTable) says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Restriction {
    /// It is never stored mirrored.
    NonMirroredOnly,
    /// It is always stored mirrored.
    MirroredOnly,
}

impl Restriction {
    /// The orientations that it leaves.
    pub(crate) fn permitted(self) -> OrientationSet {
        match self {
            Self::NonMirroredOnly => OrientationSet::UNMIRRORED,
            Self::MirroredOnly => OrientationSet::MIRRORED,
        }
    }
}

/// The word of the `.meta` format.
impl fmt::Display for Restriction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NonMirroredOnly => "nonMirroredOnly",
            Self::MirroredOnly => "mirroredOnly",
        })
    }
}

/// A [`Resolver`](crate::Resolver)'s answer: the piece that looks like the tile, and perhaps a
/// [`Restriction`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Resolution {
    id: u32,
    orientation: Orientation,
    restriction: Option<Restriction>,
}

impl Resolution {
    /// The piece `id`, oriented by `orientation`, with no restriction.
    pub const fn new(id: u32, orientation: Orientation) -> Self {
        Self { id, orientation, restriction: None }
    }

    /// Sets the restriction.
    #[must_use]
    pub fn restricted(self, restriction: impl Into<Option<Restriction>>) -> Self {
        Self { restriction: restriction.into(), ..self }
    }

    /// The id and the orientation.
    pub const fn piece(self) -> Piece {
        Piece::new(self.id, self.orientation)
    }

    /// The restriction, if there is one.
    pub const fn restriction(self) -> Option<Restriction> {
        self.restriction
    }

    pub(crate) const fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    pub(crate) fn with_symmetry(self, symmetry: Symmetry) -> IdTile {
        IdTile::new(self.id, self.orientation, symmetry).restricted(self.restriction)
    }
}

impl From<(u32, Orientation)> for Resolution {
    fn from((id, orientation): (u32, Orientation)) -> Self {
        Self::new(id, orientation)
    }
}

impl From<Piece> for Resolution {
    fn from(piece: Piece) -> Self {
        Self::new(piece.id, piece.orientation)
    }
}

impl From<IdTile> for Resolution {
    fn from(tile: IdTile) -> Self {
        Self::new(tile.id, tile.orientation).restricted(tile.restriction)
    }
}

/// As on the right side of a `tile` line.
impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.piece())?;
        self.restriction.map_or(Ok(()), |restriction| write!(f, " {restriction}"))
    }
}

/// A tile of a metarule that is given by its id, for pieces that flags do not describe.
///
/// The symmetry group is that of the tile *as it lies in the rule*. A build takes it on trust, and
/// [`Check::WrongGroup`](crate::Check::WrongGroup) does not. `tile * orientation` changes the group
/// along with the orientation.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// let stub = IdTile::new(0x57000100, R0F0, Cyc2B);
/// assert_eq!((stub * R1F0).to_string(), "IdTile(0x57000100,1,0,Cyc2D)");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IdTile {
    id: u32,
    orientation: Orientation,
    symmetry: Symmetry,
    restriction: Option<Restriction>,
}

impl IdTile {
    /// The piece `id`, oriented by `orientation`, which then has the group `symmetry`.
    pub const fn new(id: u32, orientation: Orientation, symmetry: Symmetry) -> Self {
        Self { id, orientation, symmetry, restriction: None }
    }

    /// Sets the restriction.
    #[must_use]
    pub fn restricted(self, restriction: impl Into<Option<Restriction>>) -> Self {
        Self { restriction: restriction.into(), ..self }
    }

    /// The id and the orientation.
    pub const fn piece(self) -> Piece {
        Piece::new(self.id, self.orientation)
    }

    /// The symmetry group.
    pub const fn symmetries(self) -> Symmetry {
        self.symmetry
    }

    /// The restriction, if there is one.
    pub const fn restriction(self) -> Option<Restriction> {
        self.restriction
    }

    /// The orientations that the game may store it in, failing an entry in the orientation table.
    pub(crate) fn usual_orientations(self) -> OrientationSet {
        self.symmetry.representatives() & self.permitted()
    }

    /// The orientations in which the piece looks as it does here.
    pub(crate) fn lookalikes(self) -> OrientationSet {
        self.orientation * self.symmetry.members()
    }

    /// The orientations that its restriction leaves, if it has one.
    pub(crate) fn permitted(self) -> OrientationSet {
        self.restriction.map_or(OrientationSet::ALL, Restriction::permitted)
    }
}

impl Mul<Orientation> for IdTile {
    type Output = Self;

    fn mul(self, next: Orientation) -> Self {
        Self {
            orientation: self.orientation * next,
            symmetry: self.symmetry.oriented(next),
            ..self
        }
    }
}

/// The tile in `.meta` syntax.
impl fmt::Display for IdTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "IdTile({},{}", self.piece(), self.symmetry)?;
        self.restriction.map_or(Ok(()), |restriction| write!(f, ",{restriction}"))?;
        f.write_str(")")
    }
}

debug_as_display!(Piece, Resolution, IdTile);
