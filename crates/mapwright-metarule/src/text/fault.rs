//! What is wrong with a line, and the likely cause.

use mapwright_source::__support::{Fault, did_you_mean, is_curly_quote};

use super::tokens::{Parsed, SOFT_STATEMENTS, STATEMENTS, Stop, is_word_char, split_keyword, word};
use crate::codes;
use crate::limits::{Limits, exceeded};
use crate::lines::code_bytes;

pub(super) type Checked<'a, T> = Result<T, Fault<'a>>;

/// A bracket behind an operator can lie within ten levels of them, and so takes far more stack than
/// that of a tuple. This holds however high `max_depth` is.
const DEEPEST_FORMULA: usize = 16;

/// Refuses brackets that nest too deeply for the parser, which recurses at each.
pub(super) fn limit_brackets<'a>(text: &'a str, keyword: &str, limits: &Limits) -> Checked<'a, ()> {
    /// `IdTile(…,(Road~(0,2,0,2)).symmetries)`, which no limit forbids.
    const IN_PLAIN_TILES: usize = 3;
    let most = match keyword {
        "list" | "for" => limits.max_depth,
        _ => limits.max_depth.max(IN_PLAIN_TILES),
    };
    if memchr::memchr_iter(b'(', text.as_bytes()).nth(most.min(DEEPEST_FORMULA)).is_none() {
        return Ok(());
    }
    // For each open bracket, how many up to it may follow an operator.
    let mut open = Vec::new();
    let mut previous = b'(';
    for (at, byte) in code_bytes(text).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        match byte {
            // No expression follows a path.
            b'"' => break,
            b'(' => {
                let starts_value = open.is_empty() || matches!(previous, b'(' | b',');
                let in_formula = open.last().unwrap_or(&0) + usize::from(!starts_value);
                if open.len() == most {
                    let too_deep = exceeded("levels of brackets", most, "Limits::max_depth");
                    return Err(Fault::at(&text[at..=at], too_deep));
                }
                if in_formula > DEEPEST_FORMULA {
                    return Err(too_intricate(
                        "brackets behind operators",
                        DEEPEST_FORMULA,
                        &text[at..=at],
                    ));
                }
                open.push(in_formula);
            }
            b')' => drop(open.pop()),
            _ => {}
        }
        previous = byte;
    }
    Ok(())
}

/// The error for more than `most` levels of `what`, where the stack and no setting is the limit.
pub(super) fn too_intricate<'a>(what: &str, most: usize, at: &'a str) -> Fault<'a> {
    Fault::new(at, codes::LIMIT, format!("more than {most} levels of {what}"))
        .with_help("work parts of the expression out with `let`")
}

/// What `parser` makes of `line`, or the syntax error.
pub(super) fn parse<'a, T>(
    line: &'a str,
    parser: impl FnOnce(&'a str) -> Parsed<'a, T>,
) -> Checked<'a, T> {
    let Stop { rest, expected } = match parser(line) {
        Ok((_, parsed)) => return Ok(parsed),
        Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => stop,
        Err(nom::Err::Incomplete(_)) => Stop { rest: &line[line.len()..], expected: "more" },
    };
    let fault = Fault::expected(rest, codes::SYNTAX, expected, "the end of the line");
    Err(likely_cause(line, rest).into_iter().fold(fault, Fault::with_help))
}

fn likely_cause(line: &str, rest: &str) -> Option<String> {
    let code = line.split("//").next().unwrap_or(line);
    let cause = match rest.chars().next() {
        _ if code.contains(is_curly_quote) => {
            "the line has curly quotes, as word processors make them: write straight ones (\")"
        }
        Some('–' | '—' | '−' | '‐' | '‑') => {
            "this is a typographic dash: write a plain minus (-)"
        }
        Some(c) if c.is_whitespace() || c == '\u{200B}' || c == '\u{FEFF}' => {
            "this is a no-break space or another invisible character: write a plain space"
        }
        _ if rest.starts_with("~>") => "a replacement needs brackets: `(old ~> new)~WE`",
        _ if rest.starts_with("&&") || rest.starts_with("||") || rest.starts_with('!') => {
            "conditions are joined by the words `and`, `or` and `not`"
        }
        Some('=') if matches!(split_keyword(line).0, "if" | "else" | "for") => "`==` compares",
        Some(',') if code.trim_start().starts_with("0x") => {
            "this looks like an orientation cache, which `orientations \"path\"` reads"
        }
        Some(',') if code.contains("| 0") => "a prevent is written `a | b | 0 | 0`",
        Some('#' | ';') => "a comment starts with `//`",
        Some(c) if c.is_alphabetic() && !is_word_char(c) => {
            "a name has only the letters A to Z, digits and `_`"
        }
        _ => {
            let (after, first) = word(line).ok()?;
            let stopped_there = after.trim_ascii_start().len() == rest.len();
            if !stopped_there {
                return None;
            }
            let meant = did_you_mean(first, STATEMENTS.into_iter().chain(SOFT_STATEMENTS))?;
            return Some(format!("did you mean `{meant}` for `{first}`?"));
        }
    };
    Some(cause.to_owned())
}
