//! Guessing which name a user meant.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;

/// Edit distance is quadratic, and nobody misspells a name that is longer than this.
const LONGEST_NAME: usize = 200;

/// The candidate that `name` is most likely a misspelling of, if any is close.
///
/// Letter case is ignored. About one edit in three characters is allowed; the first of several
/// equally close candidates wins.
pub fn did_you_mean<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    Guesser::default().guess(name, candidates)
}

/// `diagnostic`, with "did you mean …?" as its help if there is a guess.
pub fn suggest(diagnostic: Diagnostic, meant: Option<&str>) -> Diagnostic {
    match meant {
        Some(name) => diagnostic.with_help(format!("did you mean `{name}`?")),
        None => diagnostic,
    }
}

/// Makes all the guesses for one file, within a budget: a file with thousands of unknown names and
/// thousands of known ones must still be refused quickly.
#[derive(Clone, Debug)]
pub struct Guesser {
    /// The pairs of letters that may still be compared.
    budget: Cell<usize>,
}

impl Default for Guesser {
    fn default() -> Self {
        Self { budget: Cell::new(30_000_000) }
    }
}

impl Guesser {
    /// As [`did_you_mean`], among the candidates that the budget still pays for.
    pub fn guess<'a>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        self.nearest(name, &mut candidates.into_iter())
    }

    fn nearest<'a>(
        &self,
        name: &str,
        candidates: &mut dyn Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        /// What a comparison costs besides its letters, counted in letters.
        const OVERHEAD: usize = 8;
        if name.len() > LONGEST_NAME {
            return None;
        }
        let wanted = name.to_lowercase();
        let mut distance_to_beat = (wanted.chars().count() / 3).max(1) + 1;
        let mut nearest = None;
        for candidate in candidates {
            let cost = (name.len() + OVERHEAD) * (candidate.len().min(LONGEST_NAME) + OVERHEAD);
            self.budget.update(|left| left.saturating_sub(cost));
            if self.budget.get() == 0 {
                break;
            }
            if candidate == name || candidate.len() > LONGEST_NAME {
                continue;
            }
            let distance = strsim::osa_distance(&wanted, &candidate.to_lowercase());
            if distance < distance_to_beat {
                distance_to_beat = distance;
                nearest = Some(candidate);
            }
        }
        nearest
    }
}
