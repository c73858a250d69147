//! Capital letters.

use super::{List, words};

/// Articles, and short conjunctions and prepositions.
static SMALL_WORDS: List = List::new(
    "a an and as at but by for from in into nor of on onto or per the to upon via vs with",
);

/// The very first character in upper case, whatever it is.
pub(crate) fn upper_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first letter in upper case. Leading punctuation, such as a quotation mark, is passed over.
pub(crate) fn capitalize(text: &str) -> String {
    let (lead, rest) = text.split_at(text.find(char::is_alphanumeric).unwrap_or(0));
    lead.to_owned() + &upper_first(rest)
}

pub(crate) fn capitalize_all(text: &str) -> String {
    capitalize_words(text, false)
}

/// Every word gets a capital, but for small ones within the title. No capital is taken away.
pub(crate) fn title(text: &str) -> String {
    capitalize_words(text, true)
}

fn capitalize_words(text: &str, spares_small_words: bool) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    let mut places = words(text).peekable();
    while let Some(place) = places.next() {
        let gap = &text[copied..place.start];
        let word = &text[place.clone()];
        let starts_a_part = copied == 0 || gap.contains([':', '.', '?', '!', '—', '\n']);
        let is_inside = !starts_a_part && places.peek().is_some();
        result += gap;
        if spares_small_words && is_inside && SMALL_WORDS.has(word) {
            result += word;
        } else {
            result += &upper_first(word);
        }
        copied = place.end;
    }
    result + &text[copied..]
}
