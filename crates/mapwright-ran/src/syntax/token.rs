//! The smallest pieces of the language.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{eof, opt, peek, recognize, value};
use nom::sequence::preceded;
use nom::{Err, IResult, Parser};

use super::fault::{Cause, Fault};
use crate::text::{is_line_end, split_line};

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Fault<'a>>;

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `input` from its first character that is no blank. Text pasted from the web has no-break spaces.
pub(super) fn skip_blanks(input: &str) -> &str {
    input.trim_start_matches(|c: char| c.is_whitespace() && !is_line_end(c))
}

/// `input` after any blanks, comments and line ends.
pub(super) fn skip_gaps(mut input: &str) -> &str {
    while let Some(comment) = input.trim_start().strip_prefix("--") {
        input = split_line(comment).1;
    }
    input.trim_start()
}

/// `parser`, after any blanks.
pub(super) fn spaced<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    move |input| parser.parse(skip_blanks(input))
}

/// `parser`, after any blanks, at a place where nothing else will do.
pub(super) fn expect<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    move |input| {
        let input = skip_blanks(input);
        parser.parse(input).map_err(|failed| match failed {
            Err::Error(_) => Fault::failure(input, Cause::Expected(what)),
            failure => failure,
        })
    }
}

pub(super) fn number(input: &str) -> Parsed<'_, u64> {
    let (rest, digits) = digit1(input)?;
    let number = digits.parse().map_err(|_| Fault::failure(input, Cause::HugeNumber))?;
    Ok((rest, number))
}

pub(super) fn name(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(|c| c.is_ascii_alphabetic()), take_while(is_name_part))).parse(input)
}

/// Text in double quotes, without them. It has no escapes, and stays on one line.
pub(super) fn quoted(input: &str) -> Parsed<'_, &str> {
    let (rest, text) =
        preceded(char('"'), take_till(|letter| letter == '"' || is_line_end(letter)))
            .parse(input)?;
    let rest = rest.strip_prefix('"').ok_or(Fault::failure(input, Cause::UnclosedText))?;
    Ok((rest, text))
}

/// An optional comment, up to the end of the line.
pub(super) fn line_end(input: &str) -> Parsed<'_, ()> {
    let comment = preceded(tag("--"), take_till(is_line_end));
    value((), (opt(comment), peek(alt((eof, recognize(one_of("\r\n"))))))).parse(input)
}
