//! The words, numbers and signs of the `.meta` format. Each parser skips the blanks before it.

use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{Err, IResult, Parser};

use super::syntax::Span;
use crate::group::{Orientation, Symmetry};
use crate::tile::Restriction;
use crate::transduce::{Notation, Number};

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

/// Stops for good at `rest`.
pub(super) fn refuse<'a, T>(rest: &'a str, expected: &'static str) -> Parsed<'a, T> {
    Err(Err::Failure(Stop { rest: skip_blanks(rest), expected }))
}

/// What follows the sign `text`, if `input` starts with it.
#[inline]
pub(super) fn after<'a>(input: &'a str, text: &str) -> Option<&'a str> {
    let input = skip_blanks(input);
    // Most attempts fail, and at the first byte.
    if input.as_bytes().first() == text.as_bytes().first() {
        input.strip_prefix(text)
    } else {
        None
    }
}

/// A comma. The statement goes on past any comments and line ends behind it.
pub(super) fn comma(input: &str) -> Parsed<'_, ()> {
    let (mut rest, _) = sign(",").parse(input)?;
    while let Some(comment) = after(rest, "//")
        && let Some(end) = comment.find(['\n', '\r'])
    {
        rest = &comment[end..];
    }
    Ok((rest, ()))
}

pub(super) fn close(input: &str) -> Parsed<'_, &str> {
    expect("`)`", sign(")")).parse(input)
}

pub(super) fn sign<'a>(text: &'static str) -> impl Reads<'a, &'a str> {
    move |input: &'a str| match after(input, text) {
        Some(rest) => Ok((rest, text)),
        None => Err(Err::Error(Stop::from_error_kind(skip_blanks(input), ErrorKind::Tag))),
    }
}

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A run of letters, digits and underscores.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    let input = skip_blanks(input);
    // On bytes this is several times as fast as `take_while1`, which decodes each character.
    match input.bytes().position(|byte| !is_word_char(byte.into())).unwrap_or(input.len()) {
        0 => Err(Err::Error(Stop::from_error_kind(input, ErrorKind::AlphaNumeric))),
        length => Ok((&input[length..], &input[..length])),
    }
}

pub(super) fn keyword<'a>(text: &'static str) -> impl Reads<'a, &'a str> {
    verify(word, move |found: &str| found == text)
}

pub(super) fn name(input: &str) -> Parsed<'_, Span> {
    let starts_with_letter = |found: &str| !found.as_bytes()[0].is_ascii_digit();
    let (rest, _) = verify(word, starts_with_letter).parse(input)?;
    Ok((rest, Span::between(skip_blanks(input), rest)))
}

/// The value of a word that starts with a digit.
pub(super) fn number_of(word: &str) -> Option<Number> {
    match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        Some(digits) if digits.len() > 8 => None,
        Some(digits) => {
            let value = i64::from_str_radix(digits, 16).ok()?;
            Some(Number { value, notation: Notation::Hex })
        }
        None => Some(Number { value: word.parse().ok()?, notation: Notation::Decimal }),
    }
}

pub(super) fn restriction(input: &str) -> Parsed<'_, Restriction> {
    let named = |word| match word {
        "nonMirroredOnly" => Some(Restriction::NonMirroredOnly),
        "mirroredOnly" => Some(Restriction::MirroredOnly),
        _ => None,
    };
    word.map_opt(named).parse(input)
}

pub(super) fn integer(input: &str) -> Parsed<'_, i16> {
    let value = |(sign, digits): (Option<char>, &str)| {
        digits.parse::<i16>().ok().map(|size| if sign == Some('-') { -size } else { size })
    };
    (opt(one_of("+-")), digit1).map_opt(value).parse(skip_blanks(input))
}

/// The text between double quotes.
pub(super) fn string(input: &str) -> Parsed<'_, Span> {
    let (start, _) = sign("\"").parse(input)?;
    let (end, _) = take_till(|c| c == '"')(start)?;
    let (rest, _) = expect("a closing `\"`", char('"')).parse(end)?;
    Ok((rest, Span::between(start, end)))
}

pub(super) fn end_of_line(input: &str) -> Parsed<'_, ()> {
    let comment = preceded(tag("//"), take_while(|_| true));
    (opt(comment), nom::combinator::eof).map(drop).parse(skip_blanks(input))
}

/// The reserved words that start a statement.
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

/// The words that start a statement too, but are not reserved.
pub(super) const SOFT_STATEMENTS: [&str; 4] = ["let", "if", "else", "define"];

/// The keyword that a statement starts with and the text behind it, or no word and all of the text.
pub(super) fn split_keyword(statement: &str) -> (&str, &str) {
    let Ok((rest, first)) = word(statement) else { return ("", statement) };
    let starts_rule = || skip_blanks(rest).starts_with(['~', '|', '&', '*', '.']);
    if STATEMENTS.contains(&first) || (SOFT_STATEMENTS.contains(&first) && !starts_rule()) {
        (first, rest)
    } else {
        ("", statement)
    }
}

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
