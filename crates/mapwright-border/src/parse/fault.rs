//! Syntax errors, in the form that nom passes up.

use mapwright_source::__support::{Fault, is_curly_quote, locate, span_of};
use mapwright_source::{Diagnostic, Source};
use nom::IResult;
use nom::error::{ErrorKind, ParseError};

use crate::codes;

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Failure<'a>>;

pub(super) enum Failure<'a> {
    /// One of nom's own errors, which only steer it between branches, at the text given.
    NoMatch(&'a str),
    Fault(Fault<'a>),
}

/// Ends the parse.
pub(super) fn fail<T>(fault: Fault<'_>) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Failure::Fault(fault)))
}

/// Marks the word or character at the start of `input`, where `wanted` should have been.
pub(super) fn expected<'a>(input: &'a str, wanted: &str) -> Fault<'a> {
    let fault = Fault::expected(input, codes::SYNTAX, wanted, "the end of the border");
    if !fault.at.starts_with(is_curly_quote) {
        return fault;
    }
    Fault::new(fault.at, codes::CURLY_QUOTE, format!("`{}` is a curly quote", fault.at))
        .with_help("MBDL takes straight double quotes (\")")
}

impl Failure<'_> {
    /// Gives advice, unless there is some already.
    pub(super) fn or_help(self, help: String) -> Self {
        match self {
            Self::NoMatch(_) => self,
            Self::Fault(fault) => Self::Fault(fault.or_help(help)),
        }
    }

    pub(super) fn locate(self, source: &Source) -> Diagnostic {
        let fault = match self {
            Self::NoMatch(rest) => Fault::new(&rest[..0], codes::SYNTAX, "this is not MBDL"),
            Self::Fault(fault) => fault,
        };
        // An early end is marked after the last word, not on a blank line.
        let start = span_of(source.text(), fault.at).start.min(source.text().trim_end().len());
        locate(*fault.diagnostic, source, start..start + fault.at.len())
    }
}

impl<'a> ParseError<&'a str> for Failure<'a> {
    fn from_error_kind(input: &'a str, _: ErrorKind) -> Self {
        Self::NoMatch(input)
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}
