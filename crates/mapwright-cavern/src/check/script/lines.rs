//! The shapes that a single line of a script can have.

use super::reader::{Parsed, fault};
use super::words::Kind;
use mapwright_source::__support::span_of;

/// A line without its comment.
pub(super) fn code_of(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code.trim_end())
}

/// The type, name and first value of a declaration.
pub(super) fn declaration(code: &str) -> Option<(Kind, &str, Option<&str>)> {
    let (word, rest) = code.split_once([' ', '\t'])?;
    let (name, value) =
        rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
    Some((Kind::declared_by(word)?, name, value))
}

/// The name and first event of a line that opens a chain.
pub(super) fn chain_head(code: &str) -> Option<(&str, &str)> {
    let (name, rest) = code.split_once(':')?;
    Some((name, rest.strip_prefix(':')?)).filter(|_| !name.contains(['(', '"']))
}

/// Checks quotes and spaces. A declaration has one space, before its `name`.
pub(super) fn punctuation<'t>(
    code: &'t str,
    name: Option<&'t str>,
    is_text: bool,
) -> Parsed<'t, ()> {
    let name_span = name.map(|name| span_of(code, name));
    let mut quote = None;
    for (at, letter) in code.char_indices() {
        let piece = || &code[at..at + letter.len_utf8()];
        let allowed = |name: &std::ops::Range<usize>| {
            at + 1 == name.start && letter == ' ' || is_text && at > name.end
        };
        if letter == '"' {
            quote = quote.xor(Some(at));
        } else if quote.is_some() {
        } else if matches!(letter, '\u{201C}' | '\u{201D}') {
            return fault("script-syntax", piece(), "is a curly quote; the game takes only \"");
        } else if letter.is_whitespace() && !name_span.as_ref().is_some_and(allowed) {
            return fault(
                "script-space",
                piece(),
                "is a space where the script language allows none",
            );
        }
    }
    match quote {
        Some(at) => fault(
            "script-syntax",
            &code[at..],
            "is never closed; # starts a comment even in a string",
        ),
        None => Ok(()),
    }
}
