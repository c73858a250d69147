//! Collecting the errors and warnings of one job, up to a cap.

use crate::codes;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Error;

/// Diagnostics in the order that they were found. Those past the cap are only counted, and a last
/// diagnostic says how many there were, so none is dropped in silence.
#[derive(Clone, Debug)]
pub struct Findings {
    listed: Vec<Diagnostic>,
    counts: Vec<Count>,
    most: usize,
    is_per_code: bool,
    setter: Option<&'static str>,
}

/// How many of one kind were found, listed or not.
#[derive(Clone, Debug)]
struct Count {
    severity: Severity,
    /// `None` where all codes count together.
    code: Option<&'static str>,
    found: usize,
}

impl Findings {
    /// Lists `most` errors and as many warnings.
    pub fn new(most: usize) -> Self {
        Self { listed: Vec::new(), counts: Vec::new(), most, is_per_code: false, setter: None }
    }

    /// Lists `most` errors and as many warnings of each code.
    pub fn per_code(most: usize) -> Self {
        Self { is_per_code: true, ..Self::new(most) }
    }

    /// Names the method that raises the cap, such as `Limits::max_diagnostics`.
    #[must_use]
    pub fn raised_by(self, setter: &'static str) -> Self {
        Self { setter: Some(setter), ..self }
    }

    /// Lists or counts `diagnostic`.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.add_with(diagnostic.severity(), diagnostic.code(), || diagnostic);
    }

    /// As [`add`](Self::add), for a diagnostic that takes time to word or to place: `describe` is
    /// called only if it will be listed.
    pub fn add_with(
        &mut self,
        severity: Severity,
        code: &'static str,
        describe: impl FnOnce() -> Diagnostic,
    ) {
        if self.count_one(severity, code) <= self.most {
            self.listed.push(describe().with_severity(severity));
        }
    }

    /// How many of this kind there now are.
    fn count_one(&mut self, severity: Severity, code: &'static str) -> usize {
        let code = self.is_per_code.then_some(code);
        for count in &mut self.counts {
            if count.severity == severity && count.code == code {
                count.found += 1;
                return count.found;
            }
        }
        self.counts.push(Count { severity, code, found: 1 });
        1
    }

    /// What is listed so far.
    pub fn listed(&self) -> &[Diagnostic] {
        &self.listed
    }

    /// Whether an error was found.
    pub fn has_errors(&self) -> bool {
        self.counts.iter().any(|count| count.severity == Severity::Error)
    }

    /// Whether anything was left out, so that a search for more can stop.
    pub fn is_cut_short(&self) -> bool {
        self.counts.iter().any(|count| count.found > self.most)
    }

    /// Forgets the warnings, for readers whose warnings would only be echoes of an error.
    pub fn drop_warnings(&mut self) {
        self.listed.retain(Diagnostic::is_error);
        self.counts.retain(|count| count.severity == Severity::Error);
    }

    /// Puts what is listed in the order of its file.
    pub fn sort_by_place(&mut self) {
        self.listed.sort_by_key(|found| found.location().map(|at| (at.line(), at.column())));
    }

    /// What is listed, followed by a count of each kind that was cut short. A count has the
    /// severity of what it counts, and its code where the cap is for each code, or else `limit`.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let mut all = self.listed;
        let file = all.last().and_then(Diagnostic::file).map(ToOwned::to_owned).unwrap_or_default();
        for count in self.counts.iter().filter(|count| count.found > self.most) {
            let unlisted = count.found - self.most;
            let noun = format!("{}{}", count.severity, if unlisted == 1 { "" } else { "s" });
            let message = match count.code {
                Some(code) => format!("not listed: {unlisted} more `{code}` {noun}"),
                None => format!("not listed: {unlisted} more {noun}"),
            };
            let rest = Diagnostic::error(count.code.unwrap_or(codes::LIMIT), message)
                .with_severity(count.severity)
                .with_file(&file);
            all.push(match self.setter {
                Some(setter) => rest.with_limit(setter),
                None => rest,
            });
        }
        all
    }

    /// The warnings of one file, in its order.
    ///
    /// # Errors
    ///
    /// An error that holds everything, if an error was found.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, Error> {
        self.sort_by_place();
        Error::check(self.into_diagnostics())
    }
}
