//! The errors and warnings of one file, placed by slices of its text.

use std::ops::Range;

use mapwright_source::__support::{Findings, Guesser, locate, span_of};
use mapwright_source::{Diagnostic, Error, Source};

use crate::limits::Limits;

/// The problems found so far in one source.
pub(crate) struct Report<'a> {
    source: &'a Source,
    findings: Findings,
    guesser: Guesser,
}

impl<'a> Report<'a> {
    pub(crate) fn new(source: &'a Source, limits: &Limits) -> Self {
        let findings = Findings::new(limits.diagnostics).raised_by("Limits::max_diagnostics");
        Self { source, findings, guesser: Guesser::default() }
    }

    /// Records `problem` at `at`, which is a slice of the source's own text.
    pub(crate) fn add(&mut self, at: &'a str, problem: Diagnostic) {
        let span = self.span(at);
        self.findings
            .add_with(problem.severity(), problem.code(), || locate(problem, self.source, span));
    }

    /// The candidate that `name` is a misspelling of.
    pub(crate) fn guess<'c>(
        &self,
        name: &str,
        known: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        self.guesser.guess(name, known)
    }

    pub(crate) fn span(&self, at: &'a str) -> Range<usize> {
        span_of(self.source.text(), at)
    }

    pub(crate) fn line(&self, at: &'a str) -> usize {
        self.source.line_number(self.span(at).start)
    }

    /// The warnings, or an error that holds everything, in the order of the file.
    pub(crate) fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        self.findings.finish()
    }
}
