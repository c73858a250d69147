//! How a command ends.

use mapwright::source::{Diagnostic, Error};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input, still to be shown: exit 1.
    Input(Error),
    /// A failed check, or errors that have been shown already: exit 1.
    Reported,
    /// Arguments that do not go together: exit 2.
    Usage(String),
    /// Nobody reads the output any more, and printing was all that was left to do: exit 0, quietly.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}
