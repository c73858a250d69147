//! Why a province gets nothing.

use std::fmt;

/// Why a province got nothing. Where several reasons hold, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LeftAlone {
    /// It is solid rock, in Dominions 6.
    CaveWall,
    /// `#start`, `#specstart`, `#teamstart` or its terrain makes it a start.
    Start,
    /// The base map selects it with `#land`, or gives it a `#commander`, `#owner` or `#poptype`.
    Scripted,
    /// It lies within the [rings](crate::Options::spare_rings) around a start.
    NearStart,
    /// It is not among the [share](crate::Options::share) that was picked.
    OutsideShare,
    /// It was open, but the theme drew nothing to put there.
    NothingDrawn,
}

impl fmt::Display for LeftAlone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::CaveWall => "cave wall",
            Self::Start => "start",
            Self::Scripted => "already scripted",
            Self::NearStart => "near a start",
            Self::OutsideShare => "outside the share",
            Self::NothingDrawn => "nothing drawn",
        })
    }
}
