//! Advice on misspelt names.

use mapwright_source::{Diagnostic, did_you_mean};

/// Adds the nearest of the `known` names as help, if any is near.
pub(crate) fn suggest<'a>(
    problem: Diagnostic,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    match did_you_mean(name, known) {
        Some(near) => problem.with_help(format!("did you mean `{near}`?")),
        None => problem,
    }
}
