//! The grammar of the script language, over one line in lower case.
//!
//! Each parser tells the form of a phrase and gives its parts as slices. The reader then asks for
//! the form of each part in turn, so that a fault is marked on the smallest piece that has it and
//! nesting is counted where its limit is known.
//!
//! ```text
//! line        = declaration | trigger | [name "::"] [event] ";"
//! declaration = type " " name ["=" constant]
//! trigger     = ("if" | "when") "(" cause ")" (choice | "[" event "]")
//! cause       = word ":" arguments | name "." name | comparison
//! event       = choice | command [":" arguments] | "return" | name | assignment
//! choice      = "((" comparison "))" (event | "[" event "]" ["[" event "]"])
//! assignment  = value [operator] "=" value [operator value]
//! comparison  = value sign value
//! value       = number | name | function "(" value ")" "(" value ")"
//!             | name "[" value "]" | name "." field
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until1, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, map_opt, opt, peek, rest, value, verify};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::words::{self, Argument, Kind};
use crate::level::syntax::{Phrase, number, whole_text};

fn name(text: &str) -> Phrase<'_, &str> {
    let letters = take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    verify(letters, |word: &str| !word.as_bytes()[0].is_ascii_digit()).parse(text)
}

pub(super) fn is_name(text: &str) -> bool {
    whole_text(name(text)).is_some()
}

/// What stands between `open` and its own `close`. It counts, where recursion could overflow.
fn enclosed(text: &str, open: u8, close: u8) -> Phrase<'_, &str> {
    let (inside, _) = char(char::from(open)).parse(text)?;
    let mut depth = 1;
    for (at, byte) in inside.bytes().enumerate() {
        depth += i32::from(byte == open) - i32::from(byte == close);
        if depth == 0 {
            return Ok((&inside[at + 1..], &inside[..at]));
        }
    }
    Err(nom::Err::Error(()))
}

pub(super) fn parenthesised(text: &str) -> Phrase<'_, &str> {
    enclosed(text, b'(', b')')
}

pub(super) fn bracketed(text: &str) -> Phrase<'_, &str> {
    enclosed(text, b'[', b']')
}

/// The text up to the first colon, and what follows that colon if there is one.
fn word_and_arguments(text: &str) -> Phrase<'_, (&str, Option<&str>)> {
    (take_till(|letter| letter == ':'), opt(preceded(char(':'), rest))).parse(text)
}

#[derive(Clone, Copy)]
pub(super) enum LineForm<'t> {
    Blank,
    Declaration {
        kind: Kind,
        name: &'t str,
        first: Option<&'t str>,
    },
    /// `tail` starts at the parenthesis of the cause.
    Trigger {
        repeats: bool,
        tail: &'t str,
    },
    ChainHead {
        name: &'t str,
        body: &'t str,
    },
    Event(&'t str),
}

/// The form of a line that has lost its comment and its indent.
pub(super) fn line(text: &str) -> LineForm<'_> {
    let kind = map_opt(name, Kind::declared_by);
    let first = opt(preceded(char('='), rest));
    let declaration = (terminated(kind, one_of(" \t")), take_till(|letter| letter == '='), first)
        .map(|(kind, name, first)| LineForm::Declaration { kind, name, first });
    let keyword = alt((value(false, tag("if")), value(true, tag("when"))));
    let trigger = separated_pair(keyword, peek(char('(')), rest)
        .map(|(repeats, tail)| LineForm::Trigger { repeats, tail });
    let chain_name = take_till(|letter| matches!(letter, ':' | '(' | '"'));
    let head = separated_pair(chain_name, tag("::"), rest)
        .map(|(name, body)| LineForm::ChainHead { name, body });
    whole_text(alt((value(LineForm::Blank, eof), trigger, declaration, head)).parse(text))
        .unwrap_or(LineForm::Event(text))
}

pub(super) enum CauseForm<'t> {
    Time(&'t str),
    OnTile { word: &'t str, arguments: &'t str },
    Signal { subject: &'t str, signal: &'t str },
    Comparison,
}

pub(super) fn cause(text: &str) -> CauseForm<'_> {
    let time = preceded(tag("time:"), rest).map(CauseForm::Time);
    let on_tile = separated_pair(verify(name, words::is_tile_trigger), char(':'), rest)
        .map(|(word, arguments)| CauseForm::OnTile { word, arguments });
    let signal = terminated(separated_pair(name, char('.'), name), opt((char(':'), rest)))
        .map(|(subject, signal)| CauseForm::Signal { subject, signal });
    whole_text(alt((time, on_tile, signal)).parse(text)).unwrap_or(CauseForm::Comparison)
}

#[derive(Clone, Copy)]
pub(super) enum EventForm<'t> {
    Choice,
    Command {
        word: &'t str,
        shape: &'static [Argument],
        list: &'t str,
    },
    Return,
    Call,
    Assignment {
        target: &'t str,
        operator: Option<char>,
        source: &'t str,
    },
    /// With the text before its first colon.
    Unknown(&'t str),
}

pub(super) fn event(text: &str) -> EventForm<'_> {
    let choice = value(EventForm::Choice, (tag("(("), rest));
    let command = map_opt(word_and_arguments, |(word, list)| {
        Some(EventForm::Command {
            word,
            shape: words::arguments(word)?,
            list: list.unwrap_or_default(),
        })
    });
    let call = terminated(name, eof)
        .map(|word| if word == "return" { EventForm::Return } else { EventForm::Call });
    let target = take_till(|letter| matches!(letter, '=' | '+' | '-' | '*' | '/'));
    let assignment = (target, opt(one_of("+-*/")), preceded(char('='), rest))
        .map(|(target, operator, source)| EventForm::Assignment { target, operator, source });
    let unknown = word_and_arguments.map(|(word, _)| EventForm::Unknown(word));
    whole_text(alt((choice, command, call, assignment, unknown)).parse(text))
        .unwrap_or(EventForm::Unknown(text))
}

/// The two sides of `a+b`, `a-b`, `a*b` or `a//b`.
pub(super) fn operation(text: &str) -> Option<(&str, &str)> {
    let quotient = separated_pair(take_until1("//"), tag("//"), rest);
    let term = take_till1(|letter| matches!(letter, '+' | '-' | '*'));
    whole_text(alt((quotient, separated_pair(term, one_of("+-*"), rest))).parse(text))
}

/// The left side of a comparison, its sign, and its right side.
pub(super) fn comparison(text: &str) -> Option<(&str, &str, &str)> {
    let is_sign = |letter| matches!(letter, '<' | '=' | '>' | '!');
    whole_text((take_till(is_sign), take_while1(is_sign), rest).parse(text))
}

pub(super) enum ValueForm<'t> {
    Number(f64),
    Name,
    /// `get` or `random`, and the text from its first parenthesis on.
    Function {
        word: &'t str,
        arguments: &'t str,
    },
    Element {
        array: &'t str,
        index: &'t str,
    },
    Field {
        unit: &'t str,
        field: &'t str,
    },
}

pub(super) fn single_value(text: &str) -> Option<ValueForm<'_>> {
    let constant = terminated(number, eof).map(ValueForm::Number);
    let named = terminated(name, eof).map(|_| ValueForm::Name);
    let function = separated_pair(alt((tag("get"), tag("random"))), peek(char('(')), rest)
        .map(|(word, arguments)| ValueForm::Function { word, arguments });
    let index = delimited(char('['), take_till(|letter| matches!(letter, '[' | ']')), char(']'));
    let element = (name, index).map(|(array, index)| ValueForm::Element { array, index });
    let field =
        separated_pair(name, char('.'), rest).map(|(unit, field)| ValueForm::Field { unit, field });
    whole_text(alt((constant, named, function, element, field)).parse(text))
}

/// The two arguments of a function, neither of which may hold another.
pub(super) fn function_arguments(text: &str) -> Option<(&str, &str)> {
    let plain = || verify(parenthesised, |inside: &str| !inside.contains('('));
    whole_text((plain(), plain()).parse(text))
}

/// The chain that a timer's `DELAY,MIN,MAX,CHAIN` calls.
pub(super) fn timer(text: &str) -> Option<&str> {
    let seconds = || terminated(number, char(','));
    let chain = take_till(|letter| letter == ',');
    whole_text(preceded((seconds(), seconds(), seconds()), chain).parse(text))
}
