//! Syntax errors.

use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Offset};

use crate::{Diagnostic, Source};

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Fault<'a>>;

pub(super) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub(super) struct Fault<'a> {
    /// The part of the text to mark.
    at: &'a str,
    /// Boxed to keep the parser's stack frames small. nom's own errors, which only steer it
    /// between branches, have none.
    cause: Option<Box<Cause>>,
}

struct Cause {
    code: &'static str,
    message: String,
    help: Option<String>,
}

impl<'a> Fault<'a> {
    pub(super) fn new(at: &'a str, code: &'static str, message: impl Into<String>) -> Self {
        Self { at, cause: Some(Box::new(Cause { code, message: message.into(), help: None })) }
    }

    /// Marks the word or character at the start of `input`, where `wanted` should have been.
    pub(super) fn expected(input: &'a str, wanted: &str) -> Self {
        const SHOWN: usize = 40;
        let word = input.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(input.len());
        let at = &input[..input.ceil_char_boundary(word.clamp(1, SHOWN))];
        if at.starts_with(CURLY_QUOTES) {
            return Self::curly_quote(at);
        }
        let found = if at.is_empty() { "the end of the border".into() } else { format!("`{at}`") };
        Self::new(at, "syntax", format!("expected {wanted}, but found {found}"))
    }

    pub(super) fn curly_quote(at: &'a str) -> Self {
        Self::new(at, "curly-quote", format!("`{at}` is a curly quote"))
            .help("a colour goes in straight double quotes (\")")
    }

    /// Gives advice, unless there is some already.
    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        if let Some(cause) = &mut self.cause {
            cause.help.get_or_insert_with(|| help.into());
        }
        self
    }

    pub(super) fn fail<T>(self) -> Parsed<'a, T> {
        Err(nom::Err::Failure(self))
    }

    pub(super) fn into_diagnostic(self, source: &Source) -> Diagnostic {
        let text = source.text();
        // An early end is marked after the last word, not on a blank line.
        let start = text.offset(self.at).min(text.trim_end().len());
        let span = start..start + self.at.len();
        let Some(cause) = self.cause else {
            return source.error(span, "syntax", "this is not MBDL");
        };
        let error = source.error(span, cause.code, cause.message);
        cause.help.into_iter().fold(error, Diagnostic::with_help)
    }
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(input: &'a str, _: ErrorKind) -> Self {
        Self { at: &input[..0], cause: None }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}
