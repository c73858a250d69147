//! What is wrong with a line, and the likely cause.

use mapwright_source::__support::{Fault, did_you_mean, is_curly_quote};

use super::tokens::{Parsed, STATEMENTS, Stop, is_word_char, word};
use crate::codes;

pub(super) type Checked<'a, T> = Result<T, Fault<'a>>;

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
    let fault = Fault::expected(rest, codes::SYNTAX, expected, "the end of the line");
    Err(likely_cause(line, rest).into_iter().fold(fault, Fault::with_help))
}

fn likely_cause(line: &str, rest: &str) -> Option<String> {
    let code = line.split("//").next().unwrap_or(line);
    let cause = match rest.chars().next() {
        _ if code.contains(is_curly_quote) => {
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
            if !stopped_there {
                return None;
            }
            let meant = did_you_mean(first, STATEMENTS)?;
            return Some(format!("did you mean `{meant}` for `{first}`?"));
        }
    };
    Some(cause.to_owned())
}
