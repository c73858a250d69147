//! Where each element was written.

use std::ops::Range;

use mapwright_source::__support::locate;
use mapwright_source::{Diagnostic, Source};

/// The text of a border, with the place of each element in the order that they start.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub source: Source,
    pub spans: Vec<Range<usize>>,
}

impl Origin {
    pub(crate) fn error(
        &self,
        element: usize,
        code: &'static str,
        text: impl Into<String>,
    ) -> Diagnostic {
        self.source.error(self.spans[element].clone(), code, text)
    }

    pub(crate) fn place(&self, element: usize, found: Diagnostic) -> Diagnostic {
        locate(found, &self.source, self.spans[element].clone())
    }
}
