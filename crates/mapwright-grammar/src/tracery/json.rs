//! The symbols of a JSON file, with the place of each string.
//!
//! `serde_json` checks the file and decodes its strings, but tells no places. So the checked text
//! is walked once more.

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, is_curly_quote, span_of};
use mapwright_source::Diagnostic;
use serde_json::{Deserializer, Value};

use crate::codes;
use crate::report::{Report, Span};

pub(super) struct Symbol {
    pub key: Text,
    pub rules: Vec<Text>,
}

/// A decoded string.
pub(super) struct Text {
    pub text: String,
    /// In the file, without the quotes.
    pub span: Span,
    escapes: Vec<Escape>,
}

/// Where an escape such as `\n` ends, in the decoded text and in the file.
struct Escape {
    decoded: usize,
    written: usize,
}

impl Text {
    fn new(text: String, span: Span, file: &str) -> Self {
        let mut escapes = Vec::new();
        let mut written = span.start;
        for (at, letter) in text.char_indices() {
            let length = match file.as_bytes()[written..] {
                [b'\\', b'u', ..] => 6 * letter.len_utf16(),
                [b'\\', ..] => 2,
                _ => letter.len_utf8(),
            };
            written += length;
            if length != letter.len_utf8() {
                escapes.push(Escape { decoded: at + letter.len_utf8(), written });
            }
        }
        Self { text, span, escapes }
    }

    /// Where `part`, a slice of the decoded text, lies in the file.
    pub(super) fn place(&self, part: &str) -> Span {
        let in_file = |at: usize| {
            let before = self.escapes.partition_point(|escape| escape.decoded <= at);
            match self.escapes[..before].last() {
                Some(escape) => escape.written + at - escape.decoded,
                None => self.span.start + at,
            }
        };
        let span = span_of(&self.text, part);
        in_file(span.start)..in_file(span.end)
    }
}

pub(super) fn symbols(report: &mut Report) -> Vec<Symbol> {
    let file = report.source.text();
    if let Err(cause) = serde_json::from_str::<Value>(file) {
        report_syntax(&cause, report);
        return Vec::new();
    }
    let mut walker = Walker { file, rest: file };
    let mut symbols = Vec::new();
    walker.pass('{');
    while let Some(key) = walker.text(report) {
        walker.pass(':');
        let mut rules = Vec::new();
        if walker.pass('[') {
            while !walker.pass(']') && !walker.rest.is_empty() {
                rules.extend(walker.text(report));
                walker.pass(',');
            }
        } else {
            rules.extend(walker.text(report));
        }
        symbols.push(Symbol { key, rules });
        walker.pass(',');
    }
    symbols
}

fn report_syntax(cause: &serde_json::Error, report: &mut Report) {
    let file = report.source.text();
    let lines_before = file.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
    let at = file.floor_char_boundary(at);
    let full = cause.to_string();
    let what = full.split(" at line ").next().unwrap_or_default();
    let help = if file[at..].starts_with(is_curly_quote) {
        USE_STRAIGHT_QUOTES
    } else {
        "JSON wants double quotes round every name and rule, `\\\\#` for a plain #, and no comma \
         before `]` or `}`"
    };
    let error = Diagnostic::error(codes::BAD_TRACERY, format!("this is not JSON: {what}"));
    report.add(at..file.ceil_char_boundary(at + 1), error.with_help(help));
}

struct Walker<'a> {
    file: &'a str,
    rest: &'a str,
}

impl Walker<'_> {
    fn pass(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    /// Passes the next value, and gives it if it is a string or a number.
    fn text(&mut self, report: &mut Report) -> Option<Text> {
        let start = self.rest.trim_start();
        let mut values = Deserializer::from_str(start).into_iter::<Value>();
        let Some(Ok(value)) = values.next() else {
            self.rest = "";
            return None;
        };
        let (written, rest) = start.split_at(values.byte_offset());
        self.rest = rest;
        let span = span_of(self.file, written);
        match value {
            Value::String(text) => Some(Text::new(text, span.start + 1..span.end - 1, self.file)),
            Value::Number(_) => Some(Text::new(written.into(), span, self.file)),
            _ => {
                let message = "a symbol takes a string, or a list of strings";
                report.add(span, Diagnostic::error(codes::BAD_TRACERY, message));
                None
            }
        }
    }
}
