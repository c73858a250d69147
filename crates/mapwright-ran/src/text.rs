//! What themes and maps have in common as text: lines, `--` comments, and quotes without escapes.

use std::borrow::Cow;

pub(crate) fn is_line_end(letter: char) -> bool {
    letter == '\n' || letter == '\r'
}

/// The first line of `text`, and the rest from its line end on.
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| is_line_end(byte.into()));
    text.split_at(end.unwrap_or(text.len()))
}

/// `line` up to the first `--` outside quotes.
pub(crate) fn before_comment(line: &str) -> &str {
    let mut quoted = false;
    let comment = line.as_bytes().windows(2).position(|pair| {
        quoted ^= pair[0] == b'"';
        !quoted && pair == b"--"
    });
    &line[..comment.unwrap_or(line.len())]
}

/// `text` as it can stand between quotes on one line.
pub(crate) fn quotable(text: &str) -> Cow<'_, str> {
    if text.contains(|letter: char| letter == '"' || letter.is_control()) {
        text.replace('"', "'").replace(char::is_control, " ").into()
    } else {
        text.into()
    }
}
