//! Syntax errors, and what to tell the author about them.

use mapwright_source::__support::{USE_STRAIGHT_QUOTES, describe_token, is_curly_quote, token_at};
use mapwright_source::Diagnostic;
use nom::Err;
use nom::error::{ErrorKind, ParseError};

use crate::codes;
use crate::report::Report;
use crate::text::split_line;

pub(super) const A_SET: &str = "a set in braces, or the name of one";
pub(super) const AN_ITEM: &str = "a number, a name in quotes or `}`";
pub(super) const AFTER_ITEM: &str = "`,` or `}`";
pub(super) const CONSTRAINT_END: &str = "`)`";
pub(super) const A_STATEMENT: &str =
    "a set (`#Name = ...`), a name map (`%Name = ...`) or a comment";

/// nom's error. Most are thrown away when another branch matches, so one holds no message.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    /// The text from the fault on.
    rest: &'a str,
    cause: Cause,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Cause {
    Expected(&'static str),
    HugeNumber,
    ReservedName,
    UnclosedText,
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, cause: Cause::Expected("something else") }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'a> Fault<'a> {
    pub(super) fn failure(rest: &'a str, cause: Cause) -> Err<Self> {
        Err::Failure(Self { rest, cause })
    }

    /// Records a failure, and returns the text from the end of its line on.
    pub(super) fn report(failed: Err<Self>, report: &mut Report<'a>) -> &'a str {
        let (Err::Error(fault) | Err::Failure(fault)) = failed else {
            unreachable!("only streaming parsers ask for more input")
        };
        let (line, rest) = split_line(fault.rest);
        let (at, problem) = describe(line, fault.cause);
        report.add(at, problem);
        rest
    }
}

/// The part of `line` to mark, and the message. `line` starts at the fault.
fn describe(line: &str, cause: Cause) -> (&str, Diagnostic) {
    let found = token_at(line);
    let curly =
        |message| Diagnostic::error(codes::CURLY_QUOTES, message).with_help(USE_STRAIGHT_QUOTES);
    let problem = match cause {
        Cause::HugeNumber => Diagnostic::error(
            codes::NUMBER_TOO_LARGE,
            format!("a number can be at most {}", u64::MAX),
        ),
        Cause::ReservedName => {
            Diagnostic::error(codes::SYNTAX, "`U` means union, so it is not a name")
        }
        Cause::UnclosedText if line.contains(['“', '”']) => {
            curly("this text is closed with a curly quote".to_owned())
        }
        Cause::UnclosedText => Diagnostic::error(codes::SYNTAX, "this text has no closing `\"`")
            .with_help("a name must end on the line where it starts"),
        Cause::Expected(what) if found.starts_with(is_curly_quote) => {
            curly(format!("expected {what}, found the curly quote {found}"))
        }
        Cause::Expected(what) => {
            let found_text = if line.starts_with("--") {
                "a comment".to_owned()
            } else {
                describe_token(found, "the end of the line")
            };
            let problem =
                Diagnostic::error(codes::SYNTAX, format!("expected {what}, found {found_text}"));
            match advice(what, found, line) {
                Some(help) => problem.with_help(help),
                None => problem,
            }
        }
    };
    (found, problem)
}

/// Help for the slips that people make most.
fn advice(expected: &str, found: &str, line: &str) -> Option<&'static str> {
    Some(match found {
        "–" | "—" | "−" => {
            "word processors put in long dashes; write `-`, or `--` for a comment"
        }
        _ if expected == A_STATEMENT && line.starts_with(['{', '}', '^', '\\', ',']) => {
            "a set must fit on one line"
        }
        "/" if line.starts_with("//") => "a comment starts with `--`",
        "u" | "|" | "+" | "&" | "/" => "the operators are `U` (union), `^` (intersection) and `\\`",
        "<" | "*" | "x" | "X" => "a value, range or set takes one weight, written as `<x3>`",
        "(" if expected == A_SET => {
            "there are no parentheses; name the inner set on an earlier line"
        }
        "{" if expected == AN_ITEM => "braces do not nest; join sets with `U`",
        "-" if expected == AN_ITEM && !line.starts_with("--") => "values cannot be negative",
        "-" | "," if expected == CONSTRAINT_END => "several values go in braces, as in `({1-5,8})`",
        "-" if expected == AFTER_ITEM && !line.starts_with("--") => "only two numbers make a range",
        "'" => "a name stands in double quotes",
        "\"" if expected == A_SET => "names go in braces, as in `{\"Troll King\"}`",
        "." => "values and weights are whole numbers",
        _ if expected == A_SET && found.starts_with(|c: char| c.is_ascii_digit()) => {
            "numbers go in braces, as in `{7}` or `{1-5}`"
        }
        _ if expected == AN_ITEM && found.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            "put the name of a unit, site or item in double quotes; join named sets with `U`"
        }
        _ => return None,
    })
}
