//! Text that is valid, but that its writer probably meant as syntax. It keeps its meaning as text,
//! and gets a warning.

use std::collections::BTreeSet;

use mapwright_source::__support::{Fault, shorten};
use mapwright_source::Diagnostic;
use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, space0};
use nom::combinator::{consumed, recognize};
use nom::multi::many0_count;

use super::tokens::{Parsed, any_reference, blanks, rule_name, word};
use crate::codes;
use crate::number::decimal;

/// The names of the rules, and of the host's values.
pub(super) type Names<'a> = BTreeSet<&'a str>;

/// A slip that starts where `rest` does, outside quotes and backticks.
pub(super) fn in_text<'a>(rest: &'a str, is_word_start: bool, names: &Names) -> Option<Fault<'a>> {
    match rest.as_bytes() {
        [b'#', b' ' | b'\t', ..] if is_word_start => {
            Some(late_comment(&rest[..1], "this `#` and what follows it are text, not a comment"))
        }
        [b'#', ..] => tracery_tag(rest, names),
        [b'[', ..] => weight_before_remark(rest),
        _ => None,
    }
}

fn late_comment<'a>(at: &'a str, message: &str) -> Fault<'a> {
    let help = "a comment needs a line of its own, which starts with `#`; a backslash before this \
                keeps it as text";
    Fault::at(at, Diagnostic::warning(codes::LATE_COMMENT, message).with_help(help))
}

fn weight_before_remark(rest: &str) -> Option<Fault<'_>> {
    let weight = recognize((char('['), blanks, decimal, blanks, char(']')));
    let (after, (weight, _)) = (weight, space0).parse(rest).ok()?;
    let is_remark = ["#", "//", "/*", ";", "--"].iter().any(|mark| after.starts_with(mark));
    is_remark
        .then(|| late_comment(weight, "this is text and no weight, because a remark follows it"))
}

/// `#name#` or `#name.modifier#`, with the name.
fn tag(input: &str) -> Parsed<'_, (&str, &str)> {
    let name = recognize((
        word,
        take_while(|letter: char| letter.is_alphanumeric() || "_-".contains(letter)),
    ));
    let modifiers = many0_count((char('.'), word));
    let whole = (char('#'), name, modifiers, char('#')).map(|(_, name, _, _)| name);
    consumed(whole).parse(input)
}

pub(super) fn tracery_tag<'a>(rest: &'a str, names: &Names) -> Option<Fault<'a>> {
    let (_, (written, name)) = tag(rest).ok()?;
    let is_colour =
        matches!(name.len(), 3 | 6) && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_colour && !names.contains(format!("<{name}>").as_str()) {
        return None;
    }
    let message = format!("{} is Tracery's way to refer to a rule", shorten(written));
    let name = shorten(name);
    let help = if written.contains('.') {
        format!("here a rule is <{name}>, and a modifier is a function, as in `Text.a(<{name}>)`")
    } else {
        format!("write <{name}>; a whole Tracery grammar can be run or converted as JSON")
    };
    Some(Fault::at(written, Diagnostic::warning(codes::TRACERY_SYNTAX, message).with_help(help)))
}

/// A reference to a rule in the text between single quotes, which is likely to be speech.
pub(super) fn in_quotes<'a>(quoted: &'a str, names: &Names) -> Option<Fault<'a>> {
    quoted.match_indices(['<', '$']).find_map(|(at, _)| {
        let (_, (written, reference)) = consumed(any_reference).parse(&quoted[at..]).ok()?;
        names.contains(reference.name.as_ref()).then(|| {
            let message = format!("{written} is not expanded between single quotes");
            let help =
                "for speech, write \\' as the opening quote, or use double quotes; both are kept";
            Fault::at(
                written,
                Diagnostic::warning(codes::QUOTED_REFERENCE, message).with_help(help),
            )
        })
    })
}

/// Whether the line is `word => …`, `<two words> => …` or `<name> -> …`.
pub(super) fn looks_like_a_head(line: &str) -> bool {
    let wrong_arrow = rule_name(line).is_ok_and(|(rest, _)| {
        ["->", "::=", ":=", "=", "⇒", "→"].iter().any(|arrow| rest.trim_start().starts_with(arrow))
    });
    let wrong_name = line.split_once("=>").is_some_and(|(name, _)| {
        let name = name.trim_end();
        let bracketed = name.rfind('<') == Some(0) && name.ends_with('>');
        !name.ends_with(['\\', '\'']) && (bracketed || !name.contains(char::is_whitespace))
    });
    wrong_arrow || wrong_name
}
