//! Splitting a `.map` file into comments and commands.

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, is_curly_quote};
use mapwright_source::Diagnostic;

use crate::codes;
use crate::report::Report;
use crate::text::{before_comment, split_line};

pub(super) enum Line<'a> {
    Comment(&'a str),
    Command(Command<'a>),
    /// The text of a `#description`, without its quotes.
    Description {
        text: &'a str,
        quoted: bool,
    },
    /// A blank line, or text that the game skips.
    Other,
}

pub(super) struct Command<'a> {
    /// The command and its arguments.
    pub text: &'a str,
    /// Without the `#`.
    pub name: &'a str,
    pub arguments: &'a str,
}

/// Takes the next line from `input`, or several if a description spans them.
pub(super) fn next_line<'a>(input: &mut &'a str, report: &mut Report<'a>) -> Line<'a> {
    let start = input.trim_start();
    let line;
    (line, *input) = split_line(start);
    let Some(after_hash) = line.strip_prefix('#') else {
        return line.strip_prefix("--").map_or(Line::Other, Line::Comment);
    };
    let name_length = after_hash.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let (name, rest) = after_hash.split_at(name_length);
    if name == "description" {
        let from_value = &start[line.len() - rest.trim_start().len()..];
        return description(from_value, input, report);
    }
    let arguments = first_command(before_comment(rest), report).trim_end();
    let text = &line[..1 + name.len() + arguments.len()];
    Line::Command(Command { text, name, arguments: arguments.trim_start() })
}

/// `text` up to a second command, which is warned about.
fn first_command<'a>(text: &'a str, report: &mut Report<'a>) -> &'a str {
    let mut quoted = false;
    let second = text.as_bytes().windows(2).position(|pair| {
        quoted ^= pair[0] == b'"';
        !quoted && pair[0] == b'#' && pair[1].is_ascii_lowercase()
    });
    let (first, second) = text.split_at(second.unwrap_or(text.len()));
    if !second.is_empty() {
        let problem =
            Diagnostic::warning(codes::SECOND_COMMAND, "only a line's first command is read");
        report.add(second.trim_end(), problem.with_help("put this one on a line of its own"));
    }
    first
}

/// Reads the description that `value` starts with, and moves `input` past its last line.
fn description<'a>(value: &'a str, input: &mut &'a str, report: &mut Report<'a>) -> Line<'a> {
    let Some(inside) = value.strip_prefix('"') else {
        let text = first_command(before_comment(split_line(value).0), report).trim_end();
        if text.starts_with(is_curly_quote) {
            let message = "a curly quote does not open a description, so it ends with this line";
            let problem = Diagnostic::warning(codes::CURLY_QUOTES, message);
            report.add(text, problem.with_help(USE_STRAIGHT_QUOTES));
        }
        return Line::Description { text, quoted: false };
    };
    // A curly quote inside is most likely the one that was meant to close it.
    let advise = |problem: Diagnostic, text: &str| {
        if text.contains(['“', '”']) { problem.with_help(USE_STRAIGHT_QUOTES) } else { problem }
    };
    let Some((text, after)) = inside.split_once('"') else {
        let problem =
            Diagnostic::error(codes::UNCLOSED_DESCRIPTION, "this description never closes");
        report.add(&value[..1], advise(problem, inside));
        return Line::Other;
    };
    let trailing;
    (trailing, *input) = split_line(after);
    let trailing = first_command(before_comment(trailing), report).trim();
    if !trailing.is_empty() {
        let line = report.line(value);
        let message =
            format!("the description from line {line} ends at the quote before this text");
        report.add(
            trailing,
            advise(Diagnostic::warning(codes::TEXT_AFTER_DESCRIPTION, message), text),
        );
    }
    Line::Description { text, quoted: true }
}
