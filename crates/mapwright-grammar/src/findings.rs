//! The errors and warnings of one load.

use std::ops::Range;

use crate::{Diagnostic, Error, Source};

/// Nobody reads more than this many of one severity, and each costs time to place.
const MOST: usize = 100;

/// Something wrong at a place in the grammar's text.
pub(crate) struct Fault {
    span: Range<usize>,
    code: &'static str,
    message: String,
    help: Option<String>,
}

impl Fault {
    pub(crate) fn new(span: Range<usize>, code: &'static str, message: impl Into<String>) -> Self {
        Self { span, code, message: message.into(), help: None }
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Advises the nearest of `names`, or else `otherwise`.
    pub(crate) fn suggest<'a>(
        self,
        name: &str,
        names: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
    ) -> Self {
        self.help(suggestion(name, names).unwrap_or_else(|| otherwise.into()))
    }

    pub(crate) fn into_error(self, source: &Source) -> Diagnostic {
        let error = source.error(self.span, self.code, self.message);
        self.help.into_iter().fold(error, Diagnostic::with_help)
    }
}

/// "did you mean …?" for the nearest of `names`. Brackets and `$` do not count as differences.
pub(crate) fn suggestion<'a>(
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    // Comparing is quadratic in the names' length, and is done for many warnings.
    const MOST_COMPARED: usize = 500;
    const LONGEST: usize = 40;
    fn bare(name: &str) -> &str {
        name.trim_matches(['<', '>', '$'])
    }
    let is_near = |other: &&str| name.len() <= LONGEST && other.len().abs_diff(name.len()) <= 4;
    let names: Vec<&str> = names.into_iter().filter(is_near).take(MOST_COMPARED).collect();
    let find = |wanted: &str| names.iter().find(|other| bare(other) == wanted);
    let nearest = find(bare(name)).or_else(|| {
        find(mapwright_source::did_you_mean(bare(name), names.iter().copied().map(bare))?)
    })?;
    Some(format!("did you mean {nearest}?"))
}

pub(crate) struct Findings<'a> {
    source: &'a Source,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Findings<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, errors: Vec::new(), warnings: Vec::new() }
    }

    pub(crate) fn line_number(&self, offset: usize) -> usize {
        self.source.line_number(offset)
    }

    pub(crate) fn error(&mut self, fault: impl FnOnce() -> Fault) {
        if self.errors.len() < MOST {
            self.errors.push(fault().into_error(self.source));
        }
    }

    pub(crate) fn warn(&mut self, fault: impl FnOnce() -> Fault) {
        if self.warnings.len() < MOST {
            let found = fault().into_error(self.source);
            self.warnings.push(found.with_severity(mapwright_source::Severity::Warning));
        }
    }

    /// The warnings in the order of the text. After an error they would mostly be its echoes, so
    /// they are dropped.
    pub(crate) fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        let mut found = if self.errors.is_empty() { self.warnings } else { self.errors };
        found.sort_by_key(|found| found.location().map(|at| (at.line(), at.column())));
        Error::check(found)
    }
}
