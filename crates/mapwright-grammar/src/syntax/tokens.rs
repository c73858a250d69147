//! Names, blanks and escapes, and a cursor that knows its place in the text.

use std::borrow::Cow;

use mapwright_source::__support::span_of;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::recognize;
use nom::sequence::delimited;
use nom::{IResult, Parser};

pub(crate) type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    let first = satisfy(|first| in_word(first) && !first.is_ascii_digit());
    recognize((first, take_while(in_word))).parse(input)
}

fn one_time_name(input: &str) -> Parsed<'_, &str> {
    recognize((char('$'), word)).parse(input)
}

/// What stands between `<` and `>`.
fn ordinary_name(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(in_word), take_while(|letter| in_word(letter) || letter == '-')))
        .parse(input)
}

/// `<name>` or `$name`.
pub(super) fn rule_name(input: &str) -> Parsed<'_, &str> {
    alt((recognize((char('<'), ordinary_name, char('>'))), one_time_name)).parse(input)
}

pub(super) struct Reference<'a> {
    /// As `<name>` or `$name`.
    pub name: Cow<'a, str>,
    pub is_unrepeated: bool,
}

impl Reference<'_> {
    /// `<!DOCTYPE>` and `<3>` are ordinary text, so these forms count only where the rule exists.
    pub(super) fn needs_its_rule(&self) -> bool {
        self.is_unrepeated || self.name[1..].starts_with(|first: char| first.is_ascii_digit())
    }
}

/// A rule's name, `<$name>` or `<!name>`.
pub(super) fn any_reference(input: &str) -> Parsed<'_, Reference<'_>> {
    let plain = alt((rule_name, delimited(char('<'), one_time_name, char('>'))))
        .map(|name| Reference { name: name.into(), is_unrepeated: false });
    let unrepeated = delimited(tag("<!"), ordinary_name, char('>'))
        .map(|name| Reference { name: format!("<{name}>").into(), is_unrepeated: true });
    alt((plain, unrepeated)).parse(input)
}

/// The character that a backslash and `letter` stand for.
pub(super) fn escaped(letter: char) -> char {
    if letter == 'n' { '\n' } else { letter }
}

/// A place in the text, with what is left to read there.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    /// The whole grammar, which `rest` is a part of.
    pub text: &'a str,
}

impl<'a> Cursor<'a> {
    pub(super) fn offset(&self) -> usize {
        span_of(self.text, self.rest).start
    }

    /// What was read since the offset `start`.
    pub(super) fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.offset()]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub(super) fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    pub(super) fn take_char(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.advance(letter.len_utf8());
        Some(letter)
    }

    /// Moves past what `parser` reads, if it matches.
    pub(super) fn take<T>(
        &mut self,
        mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    ) -> Option<T> {
        let (rest, found) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }
}
