//! English articles, plurals, past tenses and titles, by spelling rules and lists of exceptions.
//!
//! The lists are our own. A grammar must give the same text in later releases, which a dependency's
//! growing dictionary would break, and the crates that inflect need either `regex` or a megabyte of
//! tables.

pub(crate) mod article;
pub(crate) mod case;
pub(crate) mod past;
pub(crate) mod plural;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use mapwright_source::__support::span_of;

fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u')
}

/// Words, or pairs written `word:form`, with spaces between them. They are indexed on first use.
struct List {
    text: &'static str,
    index: OnceLock<BTreeMap<&'static str, &'static str>>,
}

impl List {
    const fn new(text: &'static str) -> Self {
        Self { text, index: OnceLock::new() }
    }

    /// The form that is listed for `word`. A word that stands alone is its own form.
    fn get(&self, word: &str) -> Option<&'static str> {
        let pair = |entry: &'static str| entry.split_once(':').unwrap_or((entry, entry));
        self.index.get_or_init(|| self.text.split(' ').map(pair).collect()).get(word).copied()
    }

    fn has(&self, word: &str) -> bool {
        self.get(word).is_some()
    }
}

/// Where each word of `text` lies. A hyphen divides words, and an apostrophe within one does not.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    const APOSTROPHES: [char; 2] = ['\'', '’'];
    text.split(|letter: char| !letter.is_alphanumeric() && !APOSTROPHES.contains(&letter))
        .map(|word| word.trim_matches(APOSTROPHES))
        .filter(|word| !word.is_empty())
        .map(|word| span_of(text, word))
}

/// `word` without its `y`, if that follows a consonant and so turns into `i` before an ending.
fn before_y(word: &str) -> Option<&str> {
    let stem = word.strip_suffix('y')?;
    (!stem.is_empty() && (!stem.ends_with(is_vowel) || stem.ends_with("qu"))).then_some(stem)
}

fn is_all_capitals(word: &str) -> bool {
    word.chars().filter(|letter| letter.is_uppercase()).count() > 1
        && !word.contains(char::is_lowercase)
}

/// `text` with the word at `place` changed by `rule`, which sees it in lower case. The word keeps
/// its capitals.
fn inflect(text: &str, place: Range<usize>, rule: fn(&str) -> String) -> String {
    let word = &text[place.clone()];
    let changed = rule(&word.to_lowercase());
    let mut result = text[..place.start].to_owned();
    if is_all_capitals(word) && !article::is_spelt_out(word) {
        result += &changed.to_uppercase();
    } else {
        let mut written = word.chars();
        for letter in changed.chars() {
            if written.next().is_some_and(char::is_uppercase) {
                result.extend(letter.to_uppercase());
            } else {
                result.push(letter);
            }
        }
    }
    result + &text[place.end..]
}
