//! The arguments of the elements that put text into a border: `TITLE` and `GRATICULE`.

use std::str::FromStr;

use mapwright_source::__support::{Fault, is_curly_quote};
use mapwright_source::{Error, Source};
use nom::character::complete::{alpha0, one_of};
use nom::combinator::{consumed, opt};
use nom::{Finish, Parser};

use super::arguments::{Reads, Sign, colour, number, number_within, then, then_maybe};
use super::fault::{Parsed, expected, fail};
use crate::codes;
use crate::syntax::{Graticule, Title};

/// Metres round the Earth fit many times over.
const LARGEST_COORDINATE: f64 = 1e9;

pub(super) fn title(input: &str) -> Parsed<'_, Title> {
    let look =
        then_maybe((number("size", Sign::Positive), opt(then_maybe((colour, then(colour))))));
    let (rest, (text, look)) = (string, opt(look)).parse(input)?;
    let (size, colours) = look.unwrap_or((Title::USUAL_SIZE, None));
    let mut title = Title::new(text).sized(size);
    if let Some((ink, ground)) = colours {
        title = title.coloured(ink, ground);
    }
    Ok((rest, title))
}

fn string(input: &str) -> Parsed<'_, String> {
    let Some(inside) = input.strip_prefix('"') else {
        return fail(expected(input, "a title in double quotes"));
    };
    let mut text = String::new();
    let mut letters = inside.char_indices();
    while let Some((at, written)) = letters.next() {
        let letter = match written {
            '"' if text.trim().is_empty() => {
                return fail(Fault::new(&input[..at + 2], codes::BAD_TITLE, "the title is empty"));
            }
            '"' => return Ok((&inside[at + 1..], text)),
            '\n' | '\r' => break,
            '\\' => match letters.next() {
                Some((_, 'n')) => '\n',
                Some((_, escaped)) => escaped,
                None => break,
            },
            _ => written,
        };
        // XML cannot hold these.
        if (letter.is_control() && letter != '\n') || matches!(letter, '\u{FFFE}' | '\u{FFFF}') {
            let message = format!("a title cannot hold the character {letter:?}");
            return fail(Fault::new(
                &inside[at..at + written.len_utf8()],
                codes::BAD_TITLE,
                message,
            ));
        }
        text.push(letter);
    }
    let help = if text.contains(is_curly_quote) {
        "a curly quote does not close it"
    } else {
        "write \\n for a new line of the title"
    };
    fail(Fault::new(&input[..1], codes::SYNTAX, "this quote is never closed").with_help(help))
}

/// A number, or with `'` a number of minutes.
fn coordinate<'a>(what: &'static str, sign: Sign) -> impl Reads<'a, f64> {
    (number_within(what, sign, LARGEST_COORDINATE), opt(one_of("'′")))
        .map(|(number, minutes)| if minutes.is_some() { number / 60.0 } else { number })
}

fn units(input: &str) -> Parsed<'_, ()> {
    match alpha0(input)? {
        (rest, word) if word.eq_ignore_ascii_case("UNITS") => Ok((rest, ())),
        _ => fail(expected(input, "UNITS")),
    }
}

pub(super) fn graticule(input: &str) -> Parsed<'_, Graticule> {
    let numbers = (
        coordinate("west", Sign::Any),
        then(coordinate("south", Sign::Any)),
        then(coordinate("east", Sign::Any)),
        then(coordinate("north", Sign::Any)),
        then(coordinate("step", Sign::Positive)),
    );
    let (rest, (written, (west, south, east, north, step))) = consumed(numbers).parse(input)?;
    let (rest, units) = match rest.trim_start() {
        "" => (rest, None),
        _ => opt(then_maybe(units)).parse(rest)?,
    };
    let graticule = Graticule { west, south, east, north, step, is_plain: units.is_some() };
    let problem = if west == east || south == north {
        "opposite edges of the map cannot have the same coordinate"
    } else if graticule.is_in_degrees() && south > north {
        "the south is north of the north"
    } else {
        return Ok((rest, graticule));
    };
    fail(
        Fault::new(written, codes::BAD_GRATICULE, problem)
            .with_help("the order is west, south, east, north, step"),
    )
}

/// Reads the arguments alone: `W,S,E,N,STEP` or `W,S,E,N,STEP,units`.
impl FromStr for Graticule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = Source::from(text);
        let whole = |input| match graticule(input)? {
            ("", found) => Ok(("", found)),
            (rest, _) => fail(expected(rest, "the end")),
        };
        let (_, found) =
            whole(source.text().trim()).finish().map_err(|failure| failure.locate(&source))?;
        Ok(found)
    }
}
