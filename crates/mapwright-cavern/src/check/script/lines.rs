//! Comments, quotes and spaces, which are settled before the grammar sees a line.

use super::reader::{Parsed, fault};
use crate::codes;

use mapwright_source::__support::{is_curly_quote, span_of};

/// A line without its comment.
pub(super) fn code_of(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code.trim_end())
}

/// Checks quotes and spaces. A declaration has one space, before its `name`.
pub(super) fn punctuation<'t>(
    code: &'t str,
    name: Option<&'t str>,
    is_text: bool,
) -> Parsed<'t, ()> {
    // Nearly every line has no quote or space at all.
    if code.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"') {
        return Ok(());
    }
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
        } else if is_curly_quote(letter) {
            return fault(
                codes::SCRIPT_SYNTAX,
                piece(),
                "is a curly quote; the game takes only \"",
            );
        } else if letter.is_whitespace() && !name_span.as_ref().is_some_and(allowed) {
            return fault(
                codes::SCRIPT_SPACE,
                piece(),
                "is a space where the script language allows none",
            );
        }
    }
    match quote {
        Some(at) => fault(
            codes::SCRIPT_SYNTAX,
            &code[at..],
            "is never closed; # starts a comment even in a string",
        ),
        None => Ok(()),
    }
}
