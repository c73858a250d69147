//! One error or warning, with its place and its fix.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input cannot be used as it is.
    Error,
    /// The input works, but probably not as its author meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A stretch of one line of a text file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    line: usize,
    column: usize,
    excerpt: String,
    marked: Range<usize>,
}

impl Location {
    /// Bytes of a long line that are kept on each side of the mark, and within it.
    const CONTEXT: usize = 200;

    /// The bytes `span` of `line_text`, which is line number `line` (from 1) of its file.
    ///
    /// A span that leaves the line or splits a character is trimmed to fit.
    pub fn new(line: usize, line_text: &str, span: Range<usize>) -> Self {
        let text = line_text.trim_end_matches(['\r', '\n']);
        let start = text.floor_char_boundary(span.start);
        let end = text.floor_char_boundary(span.end.clamp(start, start + Self::CONTEXT));
        let from = text.floor_char_boundary(start.saturating_sub(Self::CONTEXT));
        let to = text.floor_char_boundary(end + Self::CONTEXT);
        Self {
            line,
            column: text[..start].chars().count() + 1,
            excerpt: text[from..to].to_owned(),
            marked: start - from..end - from,
        }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The text of the line, or the part around the mark if the line is very long.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`excerpt`](Self::excerpt) that the diagnostic is about.
    pub fn marked(&self) -> Range<usize> {
        self.marked.clone()
    }
}

/// An error or warning about a user's input.
///
/// It displays as `file:line:column: severity: message`, followed by the help if there is any.
///
/// ```
/// use mapwright_source::Diagnostic;
///
/// let problem = Diagnostic::warning("unused-layer", "no rule reads the layer Roofs")
///     .with_file("town.tmx")
///     .with_help("rename it to Roof");
/// assert_eq!(problem.code(), "unused-layer");
/// assert_eq!(
///     problem.to_string(),
///     "town.tmx: warning: no rule reads the layer Roofs\n  help: rename it to Roof"
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    severity: Severity,
    code: &'static str,
    message: String,
    file: Option<PathBuf>,
    location: Option<Location>,
    help: Option<String>,
    limit: Option<&'static str>,
}

impl Diagnostic {
    /// An error. `code` names its kind in a few hyphenated words, such as `missing-file`.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            file: None,
            location: None,
            help: None,
            limit: None,
        }
    }

    /// A warning. `code` names its kind in a few hyphenated words.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::error(code, message).with_severity(Severity::Warning)
    }

    /// Changes the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Names the file. An empty path stands for text that has no file.
    #[must_use]
    pub fn with_file(mut self, file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        self.file = if file.as_os_str().is_empty() { None } else { Some(file) };
        self
    }

    /// Names the place in the file.
    #[must_use]
    pub fn with_location(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    /// Adds advice on how to fix the problem.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Names the method that raises the limit which was passed, such as `Limits::max_cells`, and
    /// makes that the help.
    #[must_use]
    pub fn with_limit(mut self, setter: &'static str) -> Self {
        self.limit = Some(setter);
        self.with_help(format!("`{setter}` raises this limit"))
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The kind of problem. Match on this in code: messages may be reworded, codes stay.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The cause, for people.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file that has the problem.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The place in the file.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// How to fix the problem.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The method that raises the limit which was passed, such as `Limits::max_cells`. With it a
    /// tool can word the help in terms of its own settings.
    pub fn limit(&self) -> Option<&'static str> {
        self.limit
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, &self.location) {
            (Some(file), Some(at)) => write!(f, "{}:{}:{}: ", file.display(), at.line, at.column)?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(at)) => write!(f, "{}:{}: ", at.line, at.column)?,
            (None, None) => {}
        }
        write!(f, "{}: {}", self.severity, self.message)?;
        match &self.help {
            Some(help) => write!(f, "\n  help: {help}"),
            None => Ok(()),
        }
    }
}
