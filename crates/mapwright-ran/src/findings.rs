//! Collecting all the errors and warnings of one file.

use std::cell::Cell;
use std::ops::Range;

use mapwright_source::{Diagnostic, Error, Source, did_you_mean};
use nom::Offset;

use crate::Limits;
use crate::limits::raise_with;

/// The problems found so far. Places are given as slices of the source's own text.
pub(crate) struct Findings<'a> {
    source: &'a Source,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    most: usize,
    unlisted: usize,
    /// The pairs of letters that guessing at names may still compare.
    guesswork: Cell<usize>,
}

impl<'a> Findings<'a> {
    pub(crate) fn new(source: &'a Source, limits: &Limits) -> Self {
        let most = limits.diagnostics;
        let guesswork = Cell::new(30_000_000);
        Self { source, errors: Vec::new(), warnings: Vec::new(), most, unlisted: 0, guesswork }
    }

    pub(crate) fn add(&mut self, at: &'a str, problem: Diagnostic) {
        let span = self.span(at);
        let list = if problem.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() < self.most {
            list.push(locate(problem, self.source, span));
        } else {
            self.unlisted += 1;
        }
    }

    /// The candidate that `name` is a misspelling of. Comparing names is slow, so after tens of
    /// thousands of pairs there are no more guesses.
    pub(crate) fn guess<'c>(
        &self,
        name: &str,
        known: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let affordable = known.into_iter().take_while(|known| {
            let cost = (name.len() + 8).saturating_mul(known.len() + 8);
            self.guesswork.update(|left| left.saturating_sub(cost));
            self.guesswork.get() > 0
        });
        did_you_mean(name, affordable)
    }

    pub(crate) fn span(&self, at: &'a str) -> Range<usize> {
        let start = self.source.text().offset(at);
        start..start + at.len()
    }

    pub(crate) fn line(&self, at: &'a str) -> usize {
        self.source.line_number(self.span(at).start)
    }

    /// The warnings, or an error that holds everything, in the order of the file.
    pub(crate) fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        let mut all = self.errors;
        all.extend(self.warnings);
        all.sort_by_key(|found| found.location().map(|at| (at.line(), at.column())));
        if self.unlisted > 0 {
            let message = format!("not listed: {} more", self.unlisted);
            let rest = Diagnostic::warning("limit", message).with_file(self.source.path());
            all.push(rest.with_help(raise_with("Limits::max_diagnostics")));
        }
        Error::check(all)
    }
}

/// `problem`, placed at the bytes `span` of `source`.
pub(crate) fn locate(problem: Diagnostic, source: &Source, span: Range<usize>) -> Diagnostic {
    problem.with_file(source.path()).with_location(source.location(span))
}

/// `problem` with a guess at the name that was meant, if there is one.
pub(crate) fn suggest(problem: Diagnostic, meant: Option<&str>) -> Diagnostic {
    match meant {
        Some(name) => problem.with_help(format!("did you mean `{name}`?")),
        None => problem,
    }
}

/// A user's text, cut to a length that fits in a message.
pub(crate) fn shorten(text: impl ToString) -> String {
    const LONGEST: usize = 60;
    let mut text = text.to_string();
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "...");
    }
    text
}

/// The quotation marks that word processors put in place of `"`.
pub(crate) const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‟', '‘', '’', '«', '»'];

pub(crate) const USE_STRAIGHT_QUOTES: &str =
    "word processors put in curly quotes; replace them with straight ones (\")";
