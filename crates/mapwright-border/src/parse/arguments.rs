//! Numbers, colours, and the punctuation of argument lists.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{alpha0, char, digit1};
use nom::combinator::{consumed, not, opt, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::fault::{CURLY_QUOTES, Fault, Parsed};
use crate::syntax::Paint;
use crate::{Colour, colour};

const LARGEST_NUMBER: f64 = 1_000_000.0;
const GRADIENT_STOPS: std::ops::RangeInclusive<usize> = 2..=8;

pub(super) trait Reads<'a, T>: Parser<&'a str, Output = T, Error = Fault<'a>> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = Fault<'a>>> Reads<'a, T> for P {}

pub(super) fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn symbol<'a>(wanted: char) -> impl Reads<'a, ()> {
    move |input: &'a str| match input.trim_start().strip_prefix(wanted) {
        Some(rest) => Ok((rest, ())),
        None => Fault::expected(input.trim_start(), &format!("`{wanted}`")).fail(),
    }
}

/// `(arguments)`. An error within that has no advice of its own shows the call's `form`.
pub(super) fn call<'a, T>(form: &'static str, arguments: impl Reads<'a, T>) -> impl Reads<'a, T> {
    let mut whole = delimited((symbol('('), blanks), arguments, symbol(')'));
    move |input| {
        let advise = |fault: Fault<'a>| fault.help(format!("the form is {form}"));
        whole.parse(input).map_err(|failed| failed.map(advise))
    }
}

/// An argument after the first.
pub(super) fn then<'a, T>(argument: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(separator, argument)
}

/// An argument after the first, which fails softly at the end of the list.
pub(super) fn then_maybe<'a, T>(argument: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(not((blanks, char(')'))), then(argument))
}

fn separator(input: &str) -> Parsed<'_, ()> {
    let (rest, gap) = recognize((blanks, opt(char(',')), blanks)).parse(input)?;
    // At `)` the argument's own parser says better what is missing.
    if gap.is_empty() && !rest.starts_with(')') {
        return Fault::expected(rest, "`,`").fail();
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
    move |input: &'a str| {
        let fraction = || recognize((char::<_, ()>('.'), digit1));
        let digits =
            recognize((opt(char('-')), alt((recognize((digit1, opt(fraction()))), fraction()))));
        let Ok((rest, (text, value))) = consumed(digits.map_res(str::parse::<f64>)).parse(input)
        else {
            return Fault::expected(input, &format!("a number for the {what}")).fail();
        };
        let rule = match sign {
            _ if value.abs() > LARGEST_NUMBER => "can be at most 1000000 in size",
            Sign::NotNegative if value < 0.0 => "cannot be negative",
            Sign::Positive if value <= 0.0 => "must be above 0",
            // Adding zero turns -0 into 0.
            _ => return Ok((rest, value + 0.0)),
        };
        Fault::new(text, "bad-number", format!("the {what} {rule}")).fail()
    }
}

pub(super) fn colour(input: &str) -> Parsed<'_, Colour> {
    let (rest, text) = if input.starts_with('"') { quoted(input)? } else { alpha0(input)? };
    if rest.len() == input.len() {
        let fault = Fault::expected(input, "a colour");
        return match input.chars().next() {
            Some('#' | '\'') => fault.help("put the colour in double quotes").fail(),
            _ => fault.fail(),
        };
    }
    match Colour::read(text) {
        Some(colour) => Ok((rest, colour)),
        None => {
            let (message, help) = colour::unknown(text);
            let written = &input[..input.len() - rest.len()];
            Fault::new(written, "unknown-colour", message).help(help).fail()
        }
    }
}

fn quoted(input: &str) -> Parsed<'_, &str> {
    let ends = |letter| matches!(letter, '"' | '\n' | '\r') || CURLY_QUOTES.contains(&letter);
    let (rest, text) = preceded(char('"'), take_till(ends)).parse(input)?;
    match rest.chars().next() {
        Some('"') => Ok((&rest[1..], text)),
        None | Some('\n' | '\r') => {
            Fault::new(&input[..1], "syntax", "this quote is never closed").fail()
        }
        Some(curly) => Fault::curly_quote(&rest[..curly.len_utf8()]).fail(),
    }
}

pub(super) fn paint(input: &str) -> Parsed<'_, Paint> {
    let (rest, "G") = alpha0(input)? else { return colour.map(Paint::Colour).parse(input) };
    let stops = call("G(colour, colour, ...)", (stop, many0(then_maybe(stop))));
    let (rest, (written, (first, mut stops))) = consumed(stops).parse(rest)?;
    stops.insert(0, first);
    if !GRADIENT_STOPS.contains(&stops.len()) {
        let message = format!("a gradient has 2 to 8 colours, not {}", stops.len());
        return Fault::new(written, "bad-gradient", message).fail();
    }
    Ok((rest, Paint::Gradient(stops)))
}

fn stop(input: &str) -> Parsed<'_, Colour> {
    match consumed(colour).parse(input)? {
        (_, (written, colour)) if colour.is_none() => {
            Fault::new(written, "bad-gradient", "`none` cannot be part of a gradient").fail()
        }
        (rest, (_, colour)) => Ok((rest, colour)),
    }
}
