//! The errors and warnings of one load.

use std::ops::Range;

use mapwright_source::__support::{Findings, Guesser, locate, suggest};
use mapwright_source::{Diagnostic, Error, Severity, Source};

/// Bytes of the grammar's text.
pub(crate) type Span = Range<usize>;

/// Nobody reads more than this many of one severity, and each costs time to place.
const MOST_LISTED: usize = 100;

/// Places what the stages of loading find in the grammar's text.
pub(crate) struct Report<'a> {
    pub source: &'a Source,
    pub guesser: Guesser,
    findings: Findings,
}

impl<'a> Report<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, guesser: Guesser::default(), findings: Findings::new(MOST_LISTED) }
    }

    pub(crate) fn add(&mut self, span: Span, found: Diagnostic) {
        self.findings.add_with(found.severity(), found.code(), || locate(found, self.source, span));
    }

    /// A warning that takes a search to word, which is skipped if it will not be listed.
    pub(crate) fn warn_with(
        &mut self,
        span: Span,
        code: &'static str,
        describe: impl FnOnce(&Guesser) -> Diagnostic,
    ) {
        let placed = || locate(describe(&self.guesser), self.source, span);
        self.findings.add_with(Severity::Warning, code, placed);
    }

    /// The warnings in the order of the text. After an error they would mostly be its echoes, so
    /// they are dropped.
    pub(crate) fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        if self.findings.has_errors() {
            self.findings.drop_warnings();
        }
        self.findings.finish()
    }
}

/// `found`, advising the nearest of `names` if one is near. Brackets and `$` do not count as
/// differences, so `<town>` finds `$town`.
pub(crate) fn suggest_name(
    found: Diagnostic,
    name: &str,
    names: &[&str],
    guesser: &Guesser,
) -> Diagnostic {
    let spelt = |wanted: &str| names.iter().copied().find(|other| bare(other) == wanted);
    let nearest = spelt(bare(name))
        .or_else(|| spelt(guesser.guess(bare(name), names.iter().copied().map(bare))?));
    suggest(found, nearest)
}

/// A rule's name without its brackets or `$`.
pub(crate) fn bare(name: &str) -> &str {
    name.trim_matches(['<', '>', '$'])
}
