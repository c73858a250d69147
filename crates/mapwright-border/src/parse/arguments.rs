//! Numbers, colours, and the punctuation of argument lists.

use mapwright_source::__support::{Fault, is_curly_quote};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{alpha0, char, digit1};
use nom::combinator::{consumed, not, opt, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::fault::{Failure, Parsed, expected, fail};
use crate::codes;
use crate::colour::{self, Colour};
use crate::syntax::Paint;

const LARGEST_NUMBER: f64 = 1_000_000.0;
const GRADIENT_STOPS: std::ops::RangeInclusive<usize> = 2..=8;

pub(super) trait Reads<'a, T>: Parser<&'a str, Output = T, Error = Failure<'a>> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = Failure<'a>>> Reads<'a, T> for P {}

pub(super) fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

pub(super) fn symbol<'a>(wanted: char) -> impl Reads<'a, ()> {
    move |input: &'a str| match input.trim_start().strip_prefix(wanted) {
        Some(rest) => Ok((rest, ())),
        None => fail(expected(input.trim_start(), &format!("`{wanted}`"))),
    }
}

/// `(arguments)`. An error within that has no advice of its own shows the call's `form`.
pub(super) fn call<'a, T>(form: &'static str, arguments: impl Reads<'a, T>) -> impl Reads<'a, T> {
    let mut whole = delimited((symbol('('), blanks), arguments, symbol(')'));
    move |input| whole.parse(input).map_err(|failed| with_form(failed, form))
}

pub(super) fn with_form<'a>(failed: nom::Err<Failure<'a>>, form: &str) -> nom::Err<Failure<'a>> {
    failed.map(|failure| failure.or_help(format!("the form is {form}")))
}

/// An argument after the first.
pub(super) fn then<'a, T>(argument: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(separator, argument)
}

/// An argument after the first, which fails softly at the end of the list.
pub(super) fn then_maybe<'a, T>(argument: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(not((blanks, char(')'))), then(argument))
}

pub(super) fn separator(input: &str) -> Parsed<'_, ()> {
    let (rest, gap) = recognize((blanks, opt(char(',')), blanks)).parse(input)?;
    // At `)` the argument's own parser says better what is missing.
    if gap.is_empty() && !rest.starts_with(')') {
        return fail(expected(rest, "`,`"));
    }
    Ok((rest, ()))
}

#[derive(Clone, Copy)]
pub(super) enum Sign {
    Any,
    NotNegative,
    Positive,
}

/// A number that is called `what` in messages.
pub(super) fn number<'a>(what: &'static str, sign: Sign) -> impl Reads<'a, f64> {
    number_within(what, sign, LARGEST_NUMBER)
}

pub(super) fn number_within<'a>(
    what: &'static str,
    sign: Sign,
    largest: f64,
) -> impl Reads<'a, f64> {
    move |input: &'a str| {
        let fraction = || recognize((char::<_, ()>('.'), digit1));
        let digits =
            recognize((opt(char('-')), alt((recognize((digit1, opt(fraction()))), fraction()))));
        let Ok((rest, (text, value))) = consumed(digits.map_res(str::parse::<f64>)).parse(input)
        else {
            return fail(expected(input, &format!("a number for the {what}")));
        };
        let rule = match sign {
            _ if value.abs() > largest => &format!("can be at most {largest} in size"),
            Sign::NotNegative if value < 0.0 => "cannot be negative",
            Sign::Positive if value <= 0.0 => "must be above 0",
            // Adding zero turns -0 into 0.
            _ => return Ok((rest, value + 0.0)),
        };
        fail(Fault::new(text, codes::BAD_NUMBER, format!("the {what} {rule}")))
    }
}

pub(super) fn colour(input: &str) -> Parsed<'_, Colour> {
    let (rest, text) = if input.starts_with('"') { quoted(input)? } else { alpha0(input)? };
    if rest.len() == input.len() {
        let fault = expected(input, "a colour");
        return match input.chars().next() {
            Some('#' | '\'') => fail(fault.with_help("put the colour in double quotes")),
            _ => fail(fault),
        };
    }
    match Colour::read(text) {
        Some(colour) => Ok((rest, colour)),
        None => {
            let written = &input[..input.len() - rest.len()];
            fail(Fault::at(written, colour::unknown(text)))
        }
    }
}

fn quoted(input: &str) -> Parsed<'_, &str> {
    let ends = |letter| matches!(letter, '"' | '\n' | '\r') || is_curly_quote(letter);
    let (rest, text) = preceded(char('"'), take_till(ends)).parse(input)?;
    match rest.chars().next() {
        Some('"') => Ok((&rest[1..], text)),
        None | Some('\n' | '\r') => {
            fail(Fault::new(&input[..1], codes::SYNTAX, "this quote is never closed"))
        }
        Some(_) => fail(expected(rest, "`\"`")),
    }
}

pub(super) fn paint(input: &str) -> Parsed<'_, Paint> {
    let (rest, "G") = alpha0(input)? else { return colour.map(Paint::Colour).parse(input) };
    let stops = call("G(colour, colour, ...)", (stop, many0(then_maybe(stop))));
    let (rest, (written, (first, mut stops))) = consumed(stops).parse(rest)?;
    stops.insert(0, first);
    if !GRADIENT_STOPS.contains(&stops.len()) {
        let message = format!("a gradient has 2 to 8 colours, not {}", stops.len());
        return fail(Fault::new(written, codes::BAD_GRADIENT, message));
    }
    Ok((rest, Paint::Gradient(stops)))
}

fn stop(input: &str) -> Parsed<'_, Colour> {
    match consumed(colour).parse(input)? {
        (_, (written, colour)) if colour.is_none() => {
            fail(Fault::new(written, codes::BAD_GRADIENT, "`none` cannot be part of a gradient"))
        }
        (rest, (_, colour)) => Ok((rest, colour)),
    }
}
