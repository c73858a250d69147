//! The right side of a rule.

use mapwright_source::__support::{Fault, span_of};
use mapwright_source::Diagnostic;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::{eof, peek, recognize};
use nom::sequence::delimited;

use super::hints::{self, Names};
use super::tokens::{Cursor, LINE_ENDS, Parsed, any_reference, blanks, escaped};
use super::{Alternative, Expression, Name, Piece, Weight, expression, push_text};
use crate::codes;
use crate::limits::Limits;
use crate::number::signed_decimal;
use crate::report::Report;

pub(super) fn parse<'a>(
    cursor: Cursor<'a>,
    names: &'a Names<'a>,
    limits: &'a Limits,
    report: &mut Report,
) -> Result<Vec<Alternative>, Fault<'a>> {
    let mut reader = Reader { cursor, names, limits, report, list_indent: None, has_remark: false };
    let mut alternatives = vec![reader.alternative(false)?];
    while reader.cursor.take(char('|')).is_some() {
        alternatives.push(reader.alternative(true)?);
    }
    Ok(alternatives)
}

struct Reader<'a, 'r, 's> {
    cursor: Cursor<'a>,
    names: &'a Names<'a>,
    limits: &'a Limits,
    report: &'r mut Report<'s>,
    /// The indent of the current line, if the line before it ended with `|`.
    list_indent: Option<usize>,
    /// Whether a remark in this alternative has been warned of.
    has_remark: bool,
}

impl<'a> Reader<'a, '_, '_> {
    /// Reads from after `=>` or `|` to the next `|` or the rule's end.
    fn alternative(&mut self, after_bar: bool) -> Result<Alternative, Fault<'a>> {
        let start = self.cursor.offset();
        if let Some(indent) = self.cursor.take(blanks).and_then(indent_after) {
            self.list_indent = after_bar.then_some(indent);
        }
        self.has_remark = false;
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
        if let Some(reference) = self.reference() {
            pieces.push(reference);
        } else if self.cursor.peek() == Some('`') {
            pieces.push(Piece::Expression(self.expression()?));
        } else if word_start && let Some(text) = quoted(self.cursor.rest, '\'', '\'') {
            self.hint(hints::in_quotes(text, self.names));
            self.cursor.advance(text.len() + 2);
            push_text(pieces, text);
        } else {
            if word_start && quoted(self.cursor.rest, '‘', '’').is_some() {
                let start = self.cursor.offset();
                let message = "curly quotes are copied as text, and protect nothing";
                let warning = Diagnostic::warning(codes::CURLY_QUOTE, message)
                    .with_help("use straight quotes ('), or write \\‘ to keep this one");
                self.report.add(start..start + '‘'.len_utf8(), warning);
            }
            self.hint(hints::in_text(self.cursor.rest, word_start, self.names));
            let letter = self.letter();
            push_text(pieces, letter.encode_utf8(&mut [0; 4]));
        }
        Ok(())
    }

    fn reference(&mut self) -> Option<Piece> {
        if !self.cursor.rest.starts_with(['<', '$']) {
            return None;
        }
        let mut ahead = self.cursor;
        let reference = ahead.take(any_reference)?;
        let span = self.cursor.offset()..ahead.offset();
        if reference.needs_its_rule() && !self.names.contains(reference.name.as_ref()) {
            // In capitals it is markup, such as `<!DOCTYPE>`.
            if reference.is_unrepeated && reference.name.contains(char::is_lowercase) {
                let message = format!("there is no rule {}, so this is text", reference.name);
                let warning = Diagnostic::warning(codes::NOT_A_REFERENCE, message)
                    .with_help("add the rule, or write \\< if this is plain text");
                self.report.add(span, warning);
            }
            return None;
        }
        self.cursor = ahead;
        let name = Name { text: reference.name.into(), span };
        Some(if reference.is_unrepeated { Piece::Unrepeated(name) } else { Piece::Reference(name) })
    }

    /// One remark is one slip, though both its weight and its `#` show it.
    fn hint(&mut self, hint: Option<Fault>) {
        let Some(Fault { at, diagnostic }) = hint else { return };
        let is_remark = diagnostic.code() == codes::LATE_COMMENT;
        if !(is_remark && std::mem::replace(&mut self.has_remark, true)) {
            self.report.add(span_of(self.cursor.text, at), *diagnostic);
        }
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
