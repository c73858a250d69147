//! `%Name = { 1 => "One", ... }`, which may span lines.

use mapwright_source::Diagnostic;
use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::consumed;
use nom::sequence::preceded;

use super::fault::{Cause, Fault};
use super::token::{Parsed, expect, line_end, name, number, quoted, skip_blanks, skip_gaps};
use crate::codes;
use crate::report::Report;

pub(crate) struct NameMap<'a> {
    pub name: &'a str,
    pub entries: Vec<Entry<'a>>,
    /// False after a syntax error, which may have cost entries.
    pub complete: bool,
}

pub(crate) struct Entry<'a> {
    pub key_text: &'a str,
    pub key: u64,
    pub text: &'a str,
}

/// Parses a name map. After a faulty line it carries on with the next, to find every fault.
pub(super) fn name_map<'a>(input: &'a str, report: &mut Report<'a>) -> Parsed<'a, NameMap<'a>> {
    let (rest, name) = preceded(char('%'), expect("a name after `%`", name)).parse(input)?;
    let mut map = NameMap { name, entries: Vec::new(), complete: true };
    let mut step =
        (expect("`=`", char('=')), within_map("`{`", char('{'))).parse(rest).map(|(rest, _)| rest);
    loop {
        let rest = skip_gaps(step.unwrap_or_else(|failed| {
            map.complete = false;
            Fault::report(failed, report)
        }));
        if let Some(rest) = rest.strip_prefix('}') {
            let rest = match expect("the end of the line", line_end).parse(rest) {
                Ok((rest, ())) => rest,
                Err(failed) => Fault::report(failed, report),
            };
            return Ok((rest, map));
        }
        if starts_statement(rest) {
            if map.complete {
                report.add(
                    name,
                    Diagnostic::error(codes::SYNTAX, "this name map has no closing `}`"),
                );
            }
            return Ok((rest, map));
        }
        step = entry(rest).and_then(|(rest, entry)| {
            map.entries.push(entry);
            separator(rest)
        });
    }
}

fn starts_statement(input: &str) -> bool {
    input.is_empty() || input.starts_with(['#', '%'])
}

/// Like [`expect`], but also after comments and line ends. It never runs into the next statement.
fn within_map<'a, T>(
    what: &'static str,
    parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    let mut parser = expect(what, parser);
    move |input: &'a str| {
        let next = skip_gaps(input);
        parser.parse(if starts_statement(next) { input } else { next })
    }
}

fn entry(input: &str) -> Parsed<'_, Entry<'_>> {
    let key = expect("a number or `}`", consumed(number));
    (key, within_map("`=>`", tag("=>")), within_map("a name in double quotes", quoted))
        .map(|((key_text, key), _, text)| Entry { key_text, key, text })
        .parse(input)
}

/// A missing comma is reported where it belongs, so that the next line is still read.
fn separator(input: &str) -> Result<&str, nom::Err<Fault<'_>>> {
    let next = skip_gaps(input);
    match next.strip_prefix(',') {
        Some(rest) => Ok(rest),
        None if next.starts_with('}') || starts_statement(next) => Ok(next),
        None => Err(Fault::failure(skip_blanks(input), Cause::Expected("`,` or `}`"))),
    }
}
