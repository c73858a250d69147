//! What the other Mapwright crates share for reporting faults. They pin this crate's exact version,
//! so nothing here is part of the public API.

mod fault;
mod findings;
mod limit;
mod quotes;
mod suggest;

pub use fault::{Fault, describe_token, locate, shorten, span_of, token_at};
pub use findings::Findings;
pub use limit::{ByteLimit, past_limit};
pub use quotes::{USE_STRAIGHT_QUOTES, is_curly_quote};
pub use suggest::{Guesser, did_you_mean, suggest};

pub use crate::paths::{normalize_path, relative_path};

use crate::diagnostic::Diagnostic;
use crate::error::Error;

/// The warnings of a check, if it found nothing worse.
///
/// # Errors
///
/// An error that holds all of `diagnostics`, if any of them is an error.
pub fn check(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Error> {
    Error::check(diagnostics)
}
