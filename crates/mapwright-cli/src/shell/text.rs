//! Wording, and keeping users' text from acting as anything else.

use std::borrow::Cow;
use std::fmt::Write;

/// "1 map" or "2 maps", for nouns whose plural adds an s.
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// A user's text as one column of a table, on one line.
pub(crate) fn column(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\t' => shown += "\\t",
            '\n' => shown += "\\n",
            '\r' => shown += "\\r",
            _ if character.is_control() => drop(write!(shown, "\\u{:04x}", u32::from(character))),
            _ => shown.push(character),
        }
    }
    shown.into()
}
