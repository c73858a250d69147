//! Set expressions.
//!
//! ```text
//! expression = term { ("U" | "^" | "\") term }
//! term       = ( "{" [ item { "," item } [ "," ] ] "}" | name ) [ weight ]
//! item       = ( number [ "-" number ] | quoted ) [ weight ]
//! weight     = "<x" number ">"
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{consumed, not, opt, value, verify};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded};

use super::fault::{A_SET, AFTER_ITEM, AN_ITEM, Cause, Fault};
use super::token::{Parsed, expect, name, number, quoted, spaced};

pub(super) const AFTER_EXPRESSION: &str = "`U`, `^`, `\\` or the end of the line";

pub(crate) struct Expression<'a> {
    pub first: Term<'a>,
    pub rest: Vec<(Operator, Term<'a>)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Union,
    Intersection,
    Difference,
}

pub(crate) struct Term<'a> {
    pub text: &'a str,
    pub operand: Operand<'a>,
    pub weight: Option<u64>,
}

pub(crate) enum Operand<'a> {
    Items(Vec<Item<'a>>),
    Name(&'a str),
}

pub(crate) struct Item<'a> {
    pub text: &'a str,
    pub member: Member<'a>,
    pub weight: u64,
}

pub(crate) enum Member<'a> {
    Numbers {
        first: u64,
        last: u64,
    },
    /// Without its quotes.
    Name(&'a str),
}

pub(super) fn expression(input: &str) -> Parsed<'_, Expression<'_>> {
    (expect(A_SET, term), many0((spaced(operator), expect(A_SET, term))))
        .map(|(first, rest)| Expression { first, rest })
        .parse(input)
}

/// What stands between a constraint's parentheses: one number or name, or an expression.
pub(super) fn argument(input: &str) -> Parsed<'_, Expression<'_>> {
    let one_number = number.map(|value| Member::Numbers { first: value, last: value });
    let single = consumed(alt((one_number, quoted_name))).map(|(text, member)| {
        let operand = Operand::Items(vec![Item { text, member, weight: 1 }]);
        Expression { first: Term { text, operand, weight: None }, rest: Vec::new() }
    });
    alt((spaced(single), expression)).parse(input)
}

fn operator(input: &str) -> Parsed<'_, Operator> {
    alt((
        value(Operator::Union, verify(name, |word: &str| word == "U")),
        value(Operator::Intersection, char('^')),
        value(Operator::Difference, char('\\')),
    ))
    .parse(input)
}

fn term(input: &str) -> Parsed<'_, Term<'_>> {
    let named = verify(name, |word: &str| word != "U").map(Operand::Name);
    consumed((alt((items.map(Operand::Items), named)), opt(spaced(weight))))
        .map(|(text, (operand, weight))| Term { text, operand, weight })
        .parse(input)
}

fn items(input: &str) -> Parsed<'_, Vec<Item<'_>>> {
    let list = separated_list1(spaced(char(',')), spaced(item));
    let (rest, list) = preceded(char('{'), opt((list, opt(spaced(char(',')))))).parse(input)?;
    let expected = if matches!(list, Some((_, None))) { AFTER_ITEM } else { AN_ITEM };
    let (rest, _) = expect(expected, char('}')).parse(rest)?;
    Ok((rest, list.map(|(items, _)| items).unwrap_or_default()))
}

fn item(input: &str) -> Parsed<'_, Item<'_>> {
    let dash = spaced((char('-'), not(char('-'))));
    let end = preceded(dash, expect("the last number of the range", number));
    let numbers = (number, opt(end))
        .map(|(first, last)| Member::Numbers { first, last: last.unwrap_or(first) });
    consumed((alt((numbers, quoted_name)), opt(spaced(weight))))
        .map(|(text, (member, weight))| Item { text, member, weight: weight.unwrap_or(1) })
        .parse(input)
}

fn quoted_name(input: &str) -> Parsed<'_, Member<'_>> {
    let (rest, text) = quoted(input)?;
    // In `{"A”, "B"}`, the quote that seems to close the first name opens the second.
    if text.contains(['“', '”']) {
        return Err(Fault::failure(input, Cause::UnclosedText));
    }
    Ok((rest, Member::Name(text)))
}

fn weight(input: &str) -> Parsed<'_, u64> {
    delimited(tag("<x"), expect("a weight", number), expect("`>` after the weight", char('>')))
        .parse(input)
}
