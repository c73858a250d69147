//! The words, numbers and signs of the `.meta` format. Each parser skips the blanks before it.

use nom::bytes::complete::{tag, take_till, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{consumed, opt};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{delimited, preceded};
use nom::{Err, IResult, Parser};

use crate::group::{Orientation, Symmetry};

/// Where parsing stopped, and what should have stood there.
pub(super) struct Stop<'a> {
    pub rest: &'a str,
    pub expected: &'static str,
}

impl<'a> ParseError<&'a str> for Stop<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, expected: "something else" }
    }

    fn append(_: &'a str, _: ErrorKind, stop: Self) -> Self {
        stop
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Stop<'a>>;

/// A parser of a line.
pub(super) trait Reads<'a, T>: Parser<&'a str, Output = T, Error = Stop<'a>> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Stop<'a>>> Reads<'a, T> for P {}

pub(super) fn skip_blanks(input: &str) -> &str {
    input.trim_ascii_start()
}

/// Commits to `parser`: if it does not match, the line is wrong, and `expected` says what is missing.
pub(super) fn expect<'a, T>(
    expected: &'static str,
    mut parser: impl Reads<'a, T>,
) -> impl Reads<'a, T> {
    move |input: &'a str| match parser.parse(input) {
        Err(Err::Error(_)) => Err(Err::Failure(Stop { rest: skip_blanks(input), expected })),
        other => other,
    }
}

/// Also gives the text that `parser` read.
pub(super) fn spanned<'a, T>(parser: impl Reads<'a, T>) -> impl Reads<'a, (&'a str, T)> {
    let mut parser = consumed(parser);
    move |input: &'a str| parser.parse(skip_blanks(input))
}

pub(super) fn sign<'a>(text: &'static str) -> impl Reads<'a, &'a str> {
    move |input: &'a str| tag(text)(skip_blanks(input))
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A run of letters, digits and underscores.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    take_while1(is_word_char)(skip_blanks(input))
}

pub(super) fn keyword<'a>(text: &'static str) -> impl Reads<'a, &'a str> {
    nom::combinator::verify(word, move |found: &str| found == text)
}

pub(super) fn name(input: &str) -> Parsed<'_, &str> {
    nom::combinator::verify(word, |found: &str| !found.as_bytes()[0].is_ascii_digit()).parse(input)
}

pub(super) fn hex(input: &str) -> Parsed<'_, u32> {
    let value = |word: &str| {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"))?;
        if digits.len() <= 8 { u32::from_str_radix(digits, 16).ok() } else { None }
    };
    word.map_opt(value).parse(input)
}

pub(super) fn integer(input: &str) -> Parsed<'_, i16> {
    let value = |(sign, digits): (Option<char>, &str)| {
        digits.parse::<i16>().ok().map(|size| if sign == Some('-') { -size } else { size })
    };
    (opt(one_of("+-")), digit1).map_opt(value).parse(skip_blanks(input))
}

/// The text between double quotes.
pub(super) fn string(input: &str) -> Parsed<'_, &str> {
    delimited(sign("\""), take_till(|c| c == '"'), expect("a closing `\"`", char('"'))).parse(input)
}

pub(super) fn end_of_line(input: &str) -> Parsed<'_, ()> {
    let comment = preceded(tag("//"), take_while(|_| true));
    (opt(comment), nom::combinator::eof).map(drop).parse(skip_blanks(input))
}

/// The words that start a statement.
pub(super) const STATEMENTS: [&str; 13] = [
    "network",
    "flags",
    "tile",
    "exact",
    "orientations",
    "variants",
    "include",
    "flush",
    "createRules",
    "list",
    "for",
    "end",
    "Rules",
];

/// Whether `word` belongs to the format, and so cannot be a name.
pub(super) fn is_reserved(word: &str) -> bool {
    const OTHERS: [&str; 12] = [
        "symmetrical",
        "asymmetrical",
        "avenuelike",
        "handed",
        "in",
        "IdTile",
        "symmetries",
        "projectLeft",
        "projectRight",
        "reverse",
        "nonMirroredOnly",
        "mirroredOnly",
    ];
    STATEMENTS.contains(&word)
        || OTHERS.contains(&word)
        || Symmetry::from_name(word).is_some()
        || Orientation::from_name(word).is_some()
}
