//! "A" or "an", which goes by sound and not by spelling.

use super::{List, is_all_capitals, is_vowel, words};

/// The starts of words that sound otherwise than their first letter suggests. The longest match
/// decides, so `unin` (uninvited) overrules `uni` (unicorn).
static TAKE_A: List = List::new(
    "eu ewe ewer once oneness oneself onesie onetime ouija ouab ubiq ufo uganda uke ukr uku \
     ulul ulys unanim unary uni unidim unidir unimod ura ure uri uro uru usa use usi usu uta \
     ute uti uto uvu",
);
static TAKE_AN: List = List::new(
    "euler heir honest honor honour hors hour unid unig unill unim unin unir uniss unitem ytt \
     ygg yves yvonne",
);

const LONGEST_START: usize = "oneness".len();

/// Initials that look like a word.
static SPELT_OUT: List = List::new("eu sos suv ufo uk un url us usb uv");

/// The letters whose names start with a vowel sound.
const AN_LETTERS: &str = "aefhilmnorsx";

/// `text` after its article.
pub(crate) fn with_article(text: &str) -> String {
    let start = text.len() - text.trim_start().len();
    let (blanks, phrase) = text.split_at(start);
    if phrase.is_empty() {
        return text.into();
    }
    let takes_an =
        words(phrase).next().is_some_and(|first| starts_with_vowel_sound(&phrase[first]));
    format!("{blanks}{} {phrase}", if takes_an { "an" } else { "a" })
}

fn starts_with_vowel_sound(word: &str) -> bool {
    let lower = word.to_lowercase();
    let Some(first) = lower.chars().next() else { return false };
    if first.is_ascii_digit() {
        // Eight, eleven and eighteen, also as a count of thousands or millions.
        let digits = lower.bytes().take_while(u8::is_ascii_digit).count();
        return first == '8' || (digits % 3 == 2 && ["11", "18"].contains(&&lower[..2]));
    }
    if is_spelt_out(word) {
        return AN_LETTERS.contains(first);
    }
    if lower == "one" || lower == "ones" {
        return false;
    }
    let longest = |starts: &List| {
        let lengths = 1..=lower.len().min(LONGEST_START);
        lengths.rev().find(|&length| lower.get(..length).is_some_and(|start| starts.has(start)))
    };
    match (longest(&TAKE_A), longest(&TAKE_AN)) {
        (None, None) => is_vowel(first) || "àáâãäåæèéêëìíîïòóôõöøœùúûü".contains(first),
        (a, an) => an > a,
    }
}

/// Whether the word is read letter by letter: the x of x-ray, or FBI, but not FROG.
pub(super) fn is_spelt_out(word: &str) -> bool {
    static CLUSTERS: List = List::new(
        "bl br ch cl cr dr dw fl fr gh gl gn gr kn kr ph pl pr ps rh sc sh sk sl sm sn sp sq st \
         sw th tr tw wh wr",
    );
    let letters = word.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    if !letters.is_ascii() {
        return false;
    } else if letters.len() == 1 {
        return true;
    } else if !is_all_capitals(letters) {
        return false;
    }
    let lower = letters.to_ascii_lowercase();
    let is_sounded = |letter: char| is_vowel(letter) || letter == 'y';
    let can_be_said = lower[..2].contains(is_sounded) || CLUSTERS.has(&lower[..2]);
    !can_be_said || !lower.contains(is_sounded) || SPELT_OUT.has(&lower)
}
