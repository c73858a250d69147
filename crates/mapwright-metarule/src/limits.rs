//! How much input is too much.

use crate::Diagnostic;

/// Limits on what is read and built. Past one, the error has the code `limit`.
///
/// The defaults are at least ten times what the largest generator of the Network Addon Mod needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) max_file_bytes: u32,
    pub(crate) max_files: usize,
    pub(crate) max_depth: usize,
    pub(crate) max_line_bytes: usize,
    pub(crate) max_names: usize,
    pub(crate) max_list_items: usize,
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

    /// The nesting of includes, of loops, of brackets and of RUL2 folders, each counted alone.
    /// The default is 32. The most is 128, since each level takes stack space.
    #[must_use]
    pub fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth.min(128), ..self }
    }

    /// The length of a line of a `.meta` file. The default is 1 MiB.
    #[must_use]
    pub fn max_line_bytes(self, max_line_bytes: usize) -> Self {
        Self { max_line_bytes, ..self }
    }

    /// The networks, flags and lists that one `.meta` input declares. The default is 100,000.
    #[must_use]
    pub fn max_names(self, max_names: usize) -> Self {
        Self { max_names, ..self }
    }

    /// The items of all lists together. The default is 1,000,000.
    #[must_use]
    pub fn max_list_items(self, max_list_items: usize) -> Self {
        Self { max_list_items, ..self }
    }

    /// The work of all loops together: a step for each turn, and one for each line that is run (or
    /// each 200 bytes of a longer line). It is counted before a loop starts. The default is
    /// 12,000,000.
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
}

/// The error for more than `limit` of `what`.
pub(crate) fn exceeded(what: &str, limit: impl std::fmt::Display, setter: &str) -> Diagnostic {
    raised_by(Diagnostic::error("limit", format!("more than {limit} {what}")), setter)
}

/// Adds the way out to a `limit` error, and leaves others alone.
pub(crate) fn raised_by(found: Diagnostic, setter: &str) -> Diagnostic {
    match found.code() {
        "limit" => found.with_help(format!("`Limits::{setter}` raises this limit")),
        _ => found,
    }
}

/// Diagnostics, up to [`Limits::max_diagnostics`], and then one that says that there are more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capped {
    kept: Vec<Diagnostic>,
    is_cut_short: bool,
}

impl Capped {
    pub(crate) fn push(&mut self, limits: &Limits, describe: impl FnOnce() -> Diagnostic) {
        let most = limits.max_diagnostics;
        match self.kept.last() {
            _ if self.is_cut_short => {}
            Some(last) if self.kept.len() >= most => {
                let what = format!("{}s; the rest are not listed", last.severity());
                let more = exceeded(&what, most, "max_diagnostics").with_severity(last.severity());
                self.kept.push(more);
                self.is_cut_short = true;
            }
            _ => self.kept.push(describe()),
        }
    }

    pub(crate) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}

impl std::ops::Deref for Capped {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}
