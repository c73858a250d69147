//! What is wrong with a line, and the likely cause.

use std::ops::Range;

use mapwright_source::did_you_mean;
use nom::Offset;

use super::tokens::{Parsed, STATEMENTS, Stop, is_word_char, word};
use crate::Diagnostic;

/// A diagnostic that has yet to be given its file and line.
pub(super) struct Problem<'a> {
    /// A slice of the line.
    pub at: &'a str,
    pub found: Box<Diagnostic>,
}

pub(super) type Checked<'a, T> = Result<T, Problem<'a>>;

impl<'a> Problem<'a> {
    pub(super) fn new(at: &'a str, code: &'static str, message: impl Into<String>) -> Self {
        Self::at(at, Diagnostic::error(code, message))
    }

    pub(super) fn at(at: &'a str, found: Diagnostic) -> Self {
        Self { at, found: Box::new(found) }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self::at(self.at, self.found.with_help(help))
    }

    pub(super) fn span_in(&self, line: &str) -> Range<usize> {
        let start = line.offset(self.at);
        start..start + self.at.len()
    }
}

/// What `parser` makes of `line`, or the syntax error.
pub(super) fn parse<'a, T>(
    line: &'a str,
    parser: impl FnOnce(&'a str) -> Parsed<'a, T>,
) -> Checked<'a, T> {
    let Stop { rest, expected } = match parser(line) {
        Ok((_, parsed)) => return Ok(parsed),
        Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => stop,
        Err(nom::Err::Incomplete(_)) => Stop { rest: &line[line.len()..], expected: "more" },
    };
    const LONGEST_QUOTE: usize = 40;
    let length = match word(rest) {
        Ok((after, _)) => rest.offset(after).min(LONGEST_QUOTE),
        Err(_) => rest.chars().next().map_or(0, char::len_utf8),
    };
    let at = &rest[..length];
    let found = match at.chars().next() {
        None => "the end of the line".to_owned(),
        Some(c) if c.is_control() || c.is_whitespace() => format!("U+{:04X}", u32::from(c)),
        Some(_) => format!("`{at}`"),
    };
    let problem = Problem::new(at, "syntax", format!("expected {expected}, found {found}"));
    Err(likely_cause(line, rest).into_iter().fold(problem, Problem::with_help))
}

fn likely_cause(line: &str, rest: &str) -> Option<String> {
    let code = line.split("//").next().unwrap_or(line);
    let cause = match rest.chars().next() {
        _ if code.contains(['“', '”', '„', '‘', '’']) => {
            "the line has curly quotes, as word processors make them: write straight ones (\")"
        }
        Some('–' | '—' | '−' | '‐' | '‑') => {
            "this is a typographic dash: write a plain minus (-)"
        }
        Some(c) if c.is_whitespace() || c == '\u{200B}' || c == '\u{FEFF}' => {
            "this is a no-break space or another invisible character: write a plain space"
        }
        Some('#' | ';') => "a comment starts with `//`",
        Some(c) if c.is_alphabetic() && !is_word_char(c) => {
            "a name has only the letters A to Z, digits and `_`"
        }
        _ => {
            let (after, first) = word(line).ok()?;
            let stopped_there = after.trim_ascii_start().len() == rest.len();
            let meant = did_you_mean(first, STATEMENTS).filter(|_| stopped_there)?;
            return Some(format!("did you mean `{meant}` for `{first}`?"));
        }
    };
    Some(cause.to_owned())
}
