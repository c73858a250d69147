//! A fault that a parser has found in some text, before it is given a file and a line.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// The characters of a user's text that a message quotes.
const LONGEST_QUOTE: usize = 60;

/// A diagnostic, and the slice of the parsed text that it is about.
#[derive(Clone, Debug)]
pub struct Fault<'text> {
    /// The text to mark. It must be a slice of the text that the fault is later placed in.
    pub at: &'text str,
    /// Boxed, to keep the stack frames of recursive parsers small.
    pub diagnostic: Box<Diagnostic>,
}

impl<'text> Fault<'text> {
    /// An error about `at`.
    pub fn new(at: &'text str, code: &'static str, message: impl Into<String>) -> Self {
        Self::at(at, Diagnostic::error(code, message))
    }

    /// Any diagnostic about `at`.
    pub fn at(at: &'text str, diagnostic: Diagnostic) -> Self {
        Self { at, diagnostic: Box::new(diagnostic) }
    }

    /// "expected `wanted`, found …", which marks the word or character that `rest` starts with.
    /// `end` is what to call an empty `rest`, such as "the end of the line".
    pub fn expected(rest: &'text str, code: &'static str, wanted: &str, end: &str) -> Self {
        let token = token_at(rest);
        Self::new(token, code, format!("expected {wanted}, found {}", describe_token(token, end)))
    }

    /// Gives advice, in place of any that there is.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self::at(self.at, self.diagnostic.with_help(help))
    }

    /// Gives advice, unless there is some already.
    #[must_use]
    pub fn or_help(self, help: impl Into<String>) -> Self {
        if self.diagnostic.help().is_some() { self } else { self.with_help(help) }
    }

    /// The diagnostic, with its file and line in `source`.
    pub fn locate(self, source: &Source) -> Diagnostic {
        locate(*self.diagnostic, source, span_of(source.text(), self.at))
    }
}

/// `diagnostic`, placed at the bytes `span` of `source`.
pub fn locate(diagnostic: Diagnostic, source: &Source, span: Range<usize>) -> Diagnostic {
    diagnostic.with_file(source.path()).with_location(source.location(span))
}

/// The bytes of `text` that its slice `part` covers. Text from elsewhere is placed at the end.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len());
    start..(start + part.len()).min(text.len())
}

/// The word that `rest` starts with, or else its first character.
pub fn token_at(rest: &str) -> &str {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word_length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
    &rest[..rest.ceil_char_boundary(word_length.max(1))]
}

/// What a message calls `token`: `end` if it is empty, and its code point if it cannot be seen.
pub fn describe_token(token: &str, end: &str) -> String {
    match token.chars().next() {
        None => end.to_owned(),
        Some('\r' | '\n') => "the end of the line".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some(first) if is_invisible(first) => format!("U+{:04X}", u32::from(first)),
        Some(_) => format!("`{}`", shorten(token)),
    }
}

fn is_invisible(letter: char) -> bool {
    let has_no_width = matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    letter.is_control() || letter.is_whitespace() || has_no_width
}

/// A user's text, cut to a length that fits in a message.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
