//! The right side of a rule.

use mapwright_source::__support::Fault;
use mapwright_source::Diagnostic;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::{eof, peek, recognize};
use nom::sequence::delimited;

use super::tokens::{Cursor, LINE_ENDS, Parsed, blanks, escaped, reference};
use super::{Alternative, Expression, Name, Piece, Weight, expression};
use crate::codes;
use crate::limits::Limits;
use crate::number::signed_decimal;
use crate::report::Report;

pub(super) fn parse<'a>(
    cursor: Cursor<'a>,
    limits: &'a Limits,
    report: &mut Report,
) -> Result<Vec<Alternative>, Fault<'a>> {
    let mut reader = Reader { cursor, limits, report, list_indent: None };
    let mut alternatives = vec![reader.alternative(false)?];
    while reader.cursor.take(char('|')).is_some() {
        alternatives.push(reader.alternative(true)?);
    }
    Ok(alternatives)
}

struct Reader<'a, 'r, 's> {
    cursor: Cursor<'a>,
    limits: &'a Limits,
    report: &'r mut Report<'s>,
    /// The indent of the current line, if the line before it ended with `|`.
    list_indent: Option<usize>,
}

impl<'a> Reader<'a, '_, '_> {
    /// Reads from after `=>` or `|` to the next `|` or the rule's end.
    fn alternative(&mut self, after_bar: bool) -> Result<Alternative, Fault<'a>> {
        let start = self.cursor.offset();
        if let Some(indent) = self.cursor.take(blanks).and_then(indent_after) {
            self.list_indent = after_bar.then_some(indent);
        }
        let mut pieces = Vec::new();
        let mut spaced = false;
        let weight = loop {
            if matches!(self.cursor.peek(), None | Some('|')) {
                break Weight::Fixed(1.0);
            } else if let Some(weight) = self.weight()? {
                break weight;
            }
            let word_start = spaced || pieces.is_empty();
            if spaced {
                push_text(&mut pieces, " ");
            }
            self.piece(word_start, &mut pieces)?;
            spaced = self.whitespace();
        };
        if pieces.is_empty() {
            let warning =
                Diagnostic::warning(codes::EMPTY_ALTERNATIVE, "this alternative is empty");
            self.report
                .add(start - 1..start, warning.with_help("write '' if it should give no text"));
        }
        pieces.shrink_to_fit();
        Ok(Alternative { pieces, weight })
    }

    /// Passes the whitespace after a piece, and tells whether there was any.
    fn whitespace(&mut self) -> bool {
        let run = self.cursor.take(blanks).unwrap_or_default();
        if let Some(indent) = indent_after(run) {
            let joined = !matches!(self.cursor.peek(), None | Some('|'));
            if self.list_indent.take().is_some_and(|above| indent <= above) && joined {
                let at = self.cursor.offset();
                let message = "this line and the one before it form one alternative";
                let warning = Diagnostic::warning(codes::MISSING_BAR, message)
                    .with_help("end the line before with `|`, or indent this one further");
                self.report.add(at..at + 1, warning);
            }
        }
        !run.is_empty()
    }

    fn weight(&mut self) -> Result<Option<Weight>, Fault<'a>> {
        let start = self.cursor.offset();
        let mut ahead = self.cursor;
        let weight = if let Some(weight) = ahead.take(last_in_brackets(signed_decimal)) {
            if weight < 0.0 {
                let message = "a weight cannot be negative";
                return Err(Fault::new(ahead.since(start), codes::BAD_WEIGHT, message));
            }
            Weight::Fixed(weight)
        } else if ahead.take(last_in_brackets(backticked)).is_some() {
            self.cursor.take((char('['), blanks));
            Weight::Computed(Box::new(self.expression()?))
        } else {
            return Ok(None);
        };
        self.cursor = ahead;
        self.whitespace();
        Ok(Some(weight))
    }

    fn piece(&mut self, word_start: bool, pieces: &mut Vec<Piece>) -> Result<(), Fault<'a>> {
        let start = self.cursor.offset();
        if let Some(name) = self.cursor.take(reference) {
            let span = start..self.cursor.offset();
            pieces.push(Piece::Reference(Name { text: name.into(), span }));
        } else if self.cursor.peek() == Some('`') {
            pieces.push(Piece::Expression(self.expression()?));
        } else if word_start && let Some(text) = quoted(self.cursor.rest, '\'', '\'') {
            self.cursor.advance(text.len() + 2);
            push_text(pieces, text);
        } else {
            if word_start && quoted(self.cursor.rest, '‘', '’').is_some() {
                let message = "curly quotes are copied as text, and protect nothing";
                let warning = Diagnostic::warning(codes::CURLY_QUOTE, message)
                    .with_help("use straight quotes ('), or write \\‘ to keep this one");
                self.report.add(start..start + '‘'.len_utf8(), warning);
            }
            let letter = self.letter();
            push_text(pieces, letter.encode_utf8(&mut [0; 4]));
        }
        Ok(())
    }

    /// A plain or escaped character. A backslash that ends its line escapes nothing.
    fn letter(&mut self) -> char {
        let letter = self.cursor.take_char().unwrap_or(' ');
        match self.cursor.peek() {
            Some(next) if letter == '\\' && !LINE_ENDS.contains(&next) => {
                self.cursor.take_char();
                escaped(next)
            }
            _ => letter,
        }
    }

    fn expression(&mut self) -> Result<Expression, Fault<'a>> {
        let start = self.cursor.offset();
        let Some(inside) = self.cursor.take(backticked) else {
            let message = "this backtick is never closed";
            return Err(Fault::new(&self.cursor.rest[..1], codes::UNCLOSED_BACKTICK, message)
                .with_help("write \\` for a backtick in the text"));
        };
        let terms =
            expression::parse(Cursor { rest: inside, ..self.cursor }, self.limits.max_nesting)?;
        Ok(Expression { terms, span: start..self.cursor.offset() })
    }
}

fn backticked(input: &str) -> Parsed<'_, &str> {
    delimited(char('`'), take_till(|letter| letter == '`'), char('`')).parse(input)
}

/// `[inner]` with nothing after it in the alternative.
fn last_in_brackets<'a, T>(
    inner: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Parser<&'a str, Output = T, Error = ()> {
    let end = peek((blanks, alt((eof, recognize(char('|'))))));
    delimited((char('['), blanks), inner, (blanks, char(']'), end))
}

/// The text between quotes, unless they are apostrophes.
fn quoted(input: &str, open: char, close: char) -> Option<&str> {
    let inside = input.strip_prefix(open)?;
    let (text, rest) = inside.split_at(inside.find([open, close, '\n', '\r'])?);
    (!rest.strip_prefix(close)?.starts_with(char::is_alphanumeric)).then_some(text)
}

/// The indent that a run of whitespace ends with, if it holds a line end.
fn indent_after(run: &str) -> Option<usize> {
    const TAB: usize = 4;
    let (_, indent) = run.rsplit_once(LINE_ENDS)?;
    let step = |at, blank| if blank == '\t' { (at / TAB + 1) * TAB } else { at + 1 };
    Some(indent.chars().fold(0, step))
}

fn push_text(pieces: &mut Vec<Piece>, more: &str) {
    match pieces.last_mut() {
        Some(Piece::Text(text)) => text.push_str(more),
        _ => pieces.push(Piece::Text(more.into())),
    }
}
