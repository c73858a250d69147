//! The kinds of mistake that a check looks for, which a rule can be allowed to make.

use std::fmt;

use crate::codes;

/// A kind of mistake that builds without a word, and that [`Metarules::check`] and
/// [`Generator::check`] find. It displays as its code.
///
/// Where one is meant, end the line with `// allow: CODE`, or use [`Metarule::allow`].
///
/// [`Metarules::check`]: crate::Metarules::check
/// [`Generator::check`]: crate::Generator::check
/// [`Metarule::allow`]: crate::Metarule::allow
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// `wrong-group`: the group of an [`IdTile`](crate::IdTile) is not that of the tile with its id.
    WrongGroup,
    /// `shared-id`: two different tiles have one id.
    SharedId,
    /// `reversed-traffic`: a result turns the traffic round where its two tiles meet.
    ReversedTraffic,
    /// `dropped-line`: a line is left out for an earlier one, although its result differs.
    DroppedLine,
}

impl Check {
    /// All of them.
    pub const ALL: &[Self] =
        &[Self::WrongGroup, Self::SharedId, Self::ReversedTraffic, Self::DroppedLine];

    /// The [code](crate::Diagnostic::code) of its findings.
    pub const fn code(self) -> &'static str {
        match self {
            Self::WrongGroup => codes::WRONG_GROUP,
            Self::SharedId => codes::SHARED_ID,
            Self::ReversedTraffic => codes::REVERSED_TRAFFIC,
            Self::DroppedLine => codes::DROPPED_LINE,
        }
    }

    /// The check whose findings have `code`.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.code() == code)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CheckSet(u8);

impl CheckSet {
    pub(crate) fn with(self, check: Check) -> Self {
        Self(self.0 | 1 << check as u8)
    }

    pub(crate) fn contains(self, check: Check) -> bool {
        self.with(check) == self
    }
}
