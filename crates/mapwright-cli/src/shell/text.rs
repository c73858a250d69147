//! Wording, and keeping users' text from acting as anything else.
//!
//! A name from a downloaded map may hold control characters, which a terminal obeys. They are shown as
//! `\u001b`, a form that also keeps its meaning inside a JSON string.

use std::borrow::Cow;

/// "1 map" or "2 maps", for nouns whose plural adds an s.
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// A user's text as one column of a table, on one line.
pub(crate) fn column(text: &str) -> Cow<'_, str> {
    escape(text, |_| true)
}

/// Text without control characters, but for tabs and line ends.
pub(super) fn harmless(text: &str) -> Cow<'_, str> {
    escape(text, |rest| !rest.starts_with(['\t', '\n']) && !rest.starts_with("\r\n"))
}

/// [`harmless`] for text that may be in another encoding, whose own bytes stay.
pub(super) fn harmless_bytes(bytes: &[u8]) -> Vec<u8> {
    let mut shown = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        shown.extend_from_slice(harmless(chunk.valid()).as_bytes());
        shown.extend_from_slice(chunk.invalid());
    }
    shown
}

/// Escapes each control character that `is_unwanted`, given the text from that character on.
fn escape(text: &str, is_unwanted: fn(&str) -> bool) -> Cow<'_, str> {
    let mut shown = String::new();
    let mut copied = 0;
    for (at, character) in text.char_indices() {
        if character.is_control() && is_unwanted(&text[at..]) {
            shown += &text[copied..at];
            shown += &format!("\\u{:04x}", u32::from(character));
            copied = at + character.len_utf8();
        }
    }
    if copied == 0 { text.into() } else { (shown + &text[copied..]).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_but_for_the_layout() {
        assert_eq!(harmless("é\t\x1b[2J\r\n\rb\u{9b}\n"), "é\t\\u001b[2J\r\n\\u000db\\u009b\n");
        assert_eq!(harmless_bytes(b"caf\xE9\x07"), b"caf\xE9\\u0007");
        assert_eq!(column("a\tb\n"), "a\\u0009b\\u000a");
    }
}
