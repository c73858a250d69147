//! The lines of a theme.

use nom::Parser;
use nom::character::complete::{alphanumeric1, char};
use nom::combinator::consumed;
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::expression::{AFTER_EXPRESSION, Expression, argument, expression};
use super::fault::{A_STATEMENT, CONSTRAINT_END, Cause, Fault};
use super::name_map::{NameMap, name_map};
use super::token::{Parsed, expect, line_end, name, skip_blanks, skip_gaps, spaced};
use crate::report::Report;
use crate::text::{before_comment, split_line};

const NAME: &str = "RandomizationName";
const DESCRIPTION: &str = "DescriptionAddition";
const SETLAND: &str = "UseSetland";
pub(crate) const PROPERTIES: [&str; 3] = [NAME, DESCRIPTION, SETLAND];

/// A property without a value. With a value, its name is that of an ordinary set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    UseExtraSets,
    NoRepeatedSites,
    NoRepeatedItems,
}

pub(crate) const SWITCHES: [(&str, Switch); 3] = [
    ("UseExtraSets", Switch::UseExtraSets),
    ("NoRepeatedSites", Switch::NoRepeatedSites),
    ("NoRepeatedItems", Switch::NoRepeatedItems),
];

pub(crate) enum Statement<'a> {
    RandomizationName(&'a str),
    DescriptionAddition(&'a str),
    UseSetland,
    Switch(Switch),
    Set(Definition<'a>),
    NameMap(NameMap<'a>),
    /// A set with a syntax error, which is kept so that its uses raise no further errors.
    BrokenSet {
        name: &'a str,
        constrained: bool,
    },
}

pub(crate) struct Definition<'a> {
    /// The whole line, without its comment.
    pub text: &'a str,
    pub name: &'a str,
    pub constraints: Vec<WrittenConstraint<'a>>,
    pub value_text: &'a str,
    pub value: Expression<'a>,
}

pub(crate) struct WrittenConstraint<'a> {
    pub text: &'a str,
    pub feature: &'a str,
    pub values: Expression<'a>,
}

/// Parses a whole theme. After a syntax error it carries on with the next line.
pub(crate) fn statements<'a>(text: &'a str, report: &mut Report<'a>) -> Vec<Statement<'a>> {
    let mut statements = Vec::new();
    let mut input = skip_gaps(text);
    while !input.is_empty() {
        let parsed = if input.starts_with('%') {
            name_map(input, report).map(|(rest, map)| (rest, Statement::NameMap(map)))
        } else {
            property_or_set(input)
        };
        input = skip_gaps(match parsed {
            Ok((rest, statement)) => {
                statements.push(statement);
                rest
            }
            Err(failed) => {
                if let Ok((rest, name)) = head(input) {
                    let constrained = skip_blanks(rest).starts_with(['_', '(']);
                    statements.push(Statement::BrokenSet { name, constrained });
                }
                Fault::report(failed, report)
            }
        });
    }
    statements
}

fn property_or_set(input: &str) -> Parsed<'_, Statement<'_>> {
    let (rest, name) = head(input)?;
    if let Some(&(_, switch)) = SWITCHES.iter().find(|(known, _)| *known == name)
        && let Ok((rest, ())) = line_end(skip_blanks(rest))
    {
        return Ok((rest, Statement::Switch(switch)));
    }
    match name {
        NAME => property_value(rest, before_comment)
            .map(|(rest, value)| (rest, Statement::RandomizationName(value))),
        // Prose contains dashes, so this line has no comment.
        DESCRIPTION => property_value(rest, |line| line)
            .map(|(rest, value)| (rest, Statement::DescriptionAddition(value))),
        SETLAND => expect("the end of the line, since #UseSetland takes no value", line_end)
            .map(|()| Statement::UseSetland)
            .parse(rest),
        "U" => Err(Fault::failure(&input[1..], Cause::ReservedName)),
        _ => {
            let (rest, constraints) = many0(spaced(constraint)).parse(rest)?;
            let (rest, _) =
                expect("`=`, or a constraint such as `_Fort(3)`", char('=')).parse(rest)?;
            let (rest, (value_text, value)) = spaced(consumed(expression)).parse(rest)?;
            let text = &input[..input.len() - rest.len()];
            let (rest, ()) = expect(AFTER_EXPRESSION, line_end).parse(rest)?;
            Ok((rest, Statement::Set(Definition { text, name, constraints, value_text, value })))
        }
    }
}

/// `#Name`, which ends before the first `_Word(`.
fn head(input: &str) -> Parsed<'_, &str> {
    let (input, _) = expect(A_STATEMENT, char('#')).parse(input)?;
    let (rest, word) = name(input)
        .map_err(|_| Fault::failure(input, Cause::Expected("a name straight after `#`")))?;
    let has_constraint = skip_blanks(rest).starts_with('(');
    let end = match word.rfind('_') {
        Some(underscore) if has_constraint => underscore,
        _ => word.len(),
    };
    let (name, rest) = input.split_at(end);
    Ok((rest, name))
}

fn property_value<'a>(input: &'a str, cut: fn(&str) -> &str) -> Parsed<'a, &'a str> {
    let (rest, _) = expect("`=` and a value", char('=')).parse(input)?;
    let (line, rest) = split_line(rest);
    let value = cut(line).trim();
    let unquoted = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    Ok((rest, unquoted.unwrap_or(value)))
}

fn constraint(input: &str) -> Parsed<'_, WrittenConstraint<'_>> {
    let close = expect(CONSTRAINT_END, char(')'));
    let feature = terminated(expect("a feature", alphanumeric1), expect("`(`", char('(')));
    preceded(char('_'), consumed((feature, terminated(argument, close))))
        .map(|(text, (feature, values))| WrittenConstraint { text, feature, values })
        .parse(input)
}
