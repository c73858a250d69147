//! How much input is too much.

use std::fmt::Display;

use mapwright_source::__support::{ByteLimit, Findings, past_limit};
use mapwright_source::{Diagnostic, Severity};

/// Limits on what is read and built. Past one, the error has the code `limit`.
///
/// The defaults are at least ten times what the largest generator of the Network Addon Mod needs.
///
/// ```
/// use mapwright_metarule::{Limits, Metarules};
///
/// let limits = Limits::default().max_names(1);
/// let error = Metarules::parse_with("network Road, Rail : symmetrical", &limits).unwrap_err();
/// assert_eq!(error.code(), "limit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) max_file_bytes: u32,
    pub(crate) max_files: usize,
    pub(crate) max_depth: usize,
    pub(crate) max_line_bytes: usize,
    pub(crate) max_names: usize,
    pub(crate) max_list_items: usize,
    pub(crate) max_segments: usize,
    pub(crate) max_loop_steps: u64,
    pub(crate) max_output_lines: usize,
    pub(crate) max_diagnostics: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_file_bytes: 512 << 20,
            max_files: 10_000,
            max_depth: 32,
            max_line_bytes: 1 << 20,
            max_names: 100_000,
            max_list_items: 1_000_000,
            max_segments: 64,
            max_loop_steps: 12_000_000,
            max_output_lines: 10_000_000,
            max_diagnostics: 10_000,
        }
    }
}

impl Limits {
    /// The size of one `.meta` or RUL2 file. The default is 512 MiB, and the most just under 4 GiB.
    #[must_use]
    pub fn max_file_bytes(self, bytes: u64) -> Self {
        Self { max_file_bytes: bytes.try_into().unwrap_or(u32::MAX), ..self }
    }

    /// The files of one `.meta` input, or the entries of the RUL2 folders. The default is 10,000.
    #[must_use]
    pub fn max_files(self, max_files: usize) -> Self {
        Self { max_files, ..self }
    }

    /// The nesting of includes, of blocks and calls of groups, of brackets and calls of functions,
    /// and of RUL2 folders, each counted alone. The default is 32. Since each level takes stack
    /// space, the most is 128.
    #[must_use]
    pub fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth.min(128), ..self }
    }

    /// The length of a line of a `.meta` file, with those that continue it. The default is 1 MiB.
    #[must_use]
    pub fn max_line_bytes(self, max_line_bytes: usize) -> Self {
        Self { max_line_bytes, ..self }
    }

    /// The names that one `.meta` input declares outside blocks. The default is 100,000.
    #[must_use]
    pub fn max_names(self, max_names: usize) -> Self {
        Self { max_names, ..self }
    }

    /// The items of all lists together. The default is 1,000,000.
    #[must_use]
    pub fn max_list_items(self, max_list_items: usize) -> Self {
        Self { max_list_items, ..self }
    }

    /// The segments of a tile that is put together from other tiles, which could otherwise double at
    /// each `let`. The default is 64.
    #[must_use]
    pub fn max_segments(self, max_segments: usize) -> Self {
        Self { max_segments, ..self }
    }

    /// The work of all blocks and calls together: a step for each turn of a loop, and one for each
    /// line or function that is run (or each 200 bytes of a longer one). What no condition can skip
    /// is counted before it starts. The default is 12,000,000.
    #[must_use]
    pub fn max_loop_steps(self, max_loop_steps: u64) -> Self {
        Self { max_loop_steps, ..self }
    }

    /// The RUL2 lines of one build. The default is 10,000,000.
    #[must_use]
    pub fn max_output_lines(self, max_output_lines: usize) -> Self {
        Self { max_output_lines, ..self }
    }

    /// The errors, or the warnings, that are described one by one. A last diagnostic says that
    /// there are more. The default is 10,000, and the least is 1.
    #[must_use]
    pub fn max_diagnostics(self, count: usize) -> Self {
        Self { max_diagnostics: count.max(1), ..self }
    }

    pub(crate) fn file_size(&self) -> ByteLimit {
        ByteLimit { bytes: self.max_file_bytes.into(), setter: "Limits::max_file_bytes" }
    }

    /// An empty list of diagnostics, with the cap that these limits set.
    pub(crate) fn findings(&self) -> Findings {
        Findings::new(self.max_diagnostics)
    }

    /// What `findings` lists, and then a diagnostic that says if there are more. It gives no
    /// number, because the search for faults stops at the cap.
    pub(crate) fn listed(&self, findings: &Findings) -> Vec<Diagnostic> {
        let mut listed = findings.listed().to_vec();
        if findings.is_cut_short() {
            let severity = if findings.has_errors() { Severity::Error } else { Severity::Warning };
            let what = format!("{severity}s; the rest are not listed");
            let more = exceeded(&what, self.max_diagnostics, "Limits::max_diagnostics");
            listed.push(more.with_severity(severity));
        }
        listed
    }
}

/// The error for more than `limit` of `what`.
pub(crate) fn exceeded(what: &str, limit: impl Display, setter: &'static str) -> Diagnostic {
    past_limit(setter, format!("more than {limit} {what}"))
}
