//! The grammar of an expression. Numbers, conditions and tiles share it, and the evaluation tells
//! them apart.
//!
//! These functions recurse at each bracket, so the caller limits the nesting of brackets first.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::preceded;

use crate::group::{Orientation, Symmetry};
use crate::text::syntax::{Expr, Kind, Operator, SegmentText, Span};
use crate::text::tokens::*;
use crate::tile::Flags;
use crate::transduce::Value;

pub(super) const A_VALUE: &str = "a name, a number, flags or a tuple";

/// How tightly an operator binds, from the loosest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    Join,
    Shift,
    Sum,
    Product,
    Operand,
}

/// The level of an operator, and that of its right operand.
fn levels(operator: Operator) -> (Level, Level) {
    use Operator::*;
    match operator {
        Or => (Level::Or, Level::And),
        And => (Level::And, Level::Not),
        Equal | Unequal | Less | AtMost | Greater | AtLeast | In | Has => {
            (Level::Comparison, Level::BitOr)
        }
        BitOr => (Level::BitOr, Level::Join),
        Join => (Level::Join, Level::Shift),
        ShiftLeft | ShiftRight => (Level::Shift, Level::Sum),
        Add | Subtract => (Level::Sum, Level::Product),
        Multiply => (Level::Product, Level::Operand),
    }
}

/// The operator that `input` starts with, and the text behind it.
fn operator(input: &str) -> Option<(&str, Operator)> {
    let input = skip_blanks(input);
    let (length, operator) = match input.as_bytes() {
        [b'&', b'&', ..] | [b'|', b'|', ..] => return None,
        [b'=', b'=', ..] => (2, Operator::Equal),
        [b'!', b'=', ..] => (2, Operator::Unequal),
        [b'<', b'=', ..] => (2, Operator::AtMost),
        [b'>', b'=', ..] => (2, Operator::AtLeast),
        [b'<', b'<', ..] => (2, Operator::ShiftLeft),
        [b'>', b'>', ..] => (2, Operator::ShiftRight),
        [b'<', ..] => (1, Operator::Less),
        [b'>', ..] => (1, Operator::Greater),
        [b'|', ..] => (1, Operator::BitOr),
        [b'&', ..] => (1, Operator::Join),
        [b'+', ..] => (1, Operator::Add),
        [b'-', ..] => (1, Operator::Subtract),
        [b'*', ..] => (1, Operator::Multiply),
        [b'a'..=b'z', ..] => match word(input).ok()?.1 {
            "or" => (2, Operator::Or),
            "and" => (3, Operator::And),
            "in" => (2, Operator::In),
            "has" => (3, Operator::Has),
            _ => return None,
        },
        _ => return None,
    };
    Some((&input[length..], operator))
}

/// What follows the prefix `keyword`. It is one only before an operand, where no name could stand.
fn after_prefix<'a>(input: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = after(input, keyword)?;
    let has_operand = skip_blanks(rest).starts_with(|next| next == '(' || is_word_char(next));
    (has_operand && !rest.starts_with(is_word_char)).then_some(rest)
}

/// The expression of `kind` that was read from `input`, leaving `rest`.
fn node<'a>(input: &'a str, rest: &'a str, kind: Kind) -> Parsed<'a, Expr> {
    Ok((rest, Expr { span: Span::between(skip_blanks(input), rest), kind }))
}

/// Any expression. `wanted` is what an error says should have stood there.
pub(super) fn expression<'a>(wanted: &'static str, input: &'a str) -> Parsed<'a, Expr> {
    let mut cases = Vec::new();
    let mut rest = input;
    while let Some(next) = after_prefix(rest, "if") {
        let (next, condition) = chain(Level::Or, "a condition", next)?;
        let (next, _) = expect("`then`", keyword("then")).parse(next)?;
        let (next, value) = chain(Level::Or, wanted, next)?;
        (rest, _) = expect("`else`", keyword("else")).parse(next)?;
        cases.push((condition, value));
    }
    let (rest, last) = chain(Level::Or, wanted, rest)?;
    if cases.is_empty() {
        Ok((rest, last))
    } else {
        node(input, rest, Kind::Choice(cases, last.into()))
    }
}

/// An expression that ends before a `|`.
pub(super) fn tile(input: &str) -> Parsed<'_, Expr> {
    chain(Level::Join, "a segment, such as `Road~NS`", input)
}

/// Operands with the operators of level `loosest` and tighter.
fn chain<'a>(loosest: Level, wanted: &'static str, input: &'a str) -> Parsed<'a, Expr> {
    let (mut rest, first) = match after_prefix(input, "not") {
        Some(rest) if loosest <= Level::Not => {
            let (rest, negated) = chain(Level::Comparison, "a condition", rest)?;
            node(input, rest, Kind::Not(negated.into()))?
        }
        _ => signed(wanted, input)?,
    };
    let mut others = Vec::new();
    let mut has_compared = false;
    while let Some((next, operator)) = operator(rest) {
        let (level, right) = levels(operator);
        if level < loosest {
            break;
        }
        if level == Level::Comparison && std::mem::replace(&mut has_compared, true) {
            return refuse(rest, "`and` or `or` between two comparisons");
        }
        let (next, operand) = match operator {
            Operator::Has => {
                let (end, _) = expect("the name of an attribute", name).parse(next)?;
                node(next, end, Kind::Name)?
            }
            Operator::Join | Operator::Add => chain(right, wanted, next)?,
            _ => chain(right, "a value", next)?,
        };
        others.push((operator, operand));
        rest = next;
    }
    if others.is_empty() {
        Ok((rest, first))
    } else {
        node(input, rest, Kind::Chain(first.into(), others))
    }
}

fn signed<'a>(wanted: &'static str, input: &'a str) -> Parsed<'a, Expr> {
    match skip_blanks(input).split_at_checked(1) {
        Some(("-", rest)) => {
            let (rest, negated) = operand("a number", rest)?;
            node(input, rest, Kind::Negate(negated.into()))
        }
        Some(("+", rest)) => operand("a number", rest),
        _ => operand(wanted, input),
    }
}

/// An atom with its fields, and with its flags if that makes a segment.
fn operand<'a>(wanted: &'static str, input: &'a str) -> Parsed<'a, Expr> {
    let (rest, first) = atom(wanted, input)?;
    if let Kind::Segment(_) = first.kind {
        return fields(input, rest, first);
    }
    let (rest, network) = fields(input, rest, first)?;
    if after_tilde(rest).is_none() {
        return Ok((rest, network));
    }
    let (rest, segment) = segment(input, rest, network, None)?;
    fields(input, rest, segment)
}

fn after_tilde(input: &str) -> Option<&str> {
    after(input, "~").filter(|rest| !rest.starts_with('>'))
}

/// The flags of a segment that starts at `input`, and whose networks end at `rest`.
fn segment<'a>(
    input: &'a str,
    rest: &'a str,
    network: Expr,
    replacement: Option<Expr>,
) -> Parsed<'a, Expr> {
    let Some(rest) = after_tilde(rest) else { return refuse(rest, "`~` and flags") };
    let (rest, first) = flags(rest)?;
    let (rest, second_flags) = match after_tilde(rest) {
        Some(rest) => flags.map(Some).parse(rest)?,
        None => (rest, None),
    };
    let text = SegmentText { network, replacement, flags: first, second_flags };
    node(input, rest, Kind::Segment(text.into()))
}

/// A name, a call or something in brackets.
pub(super) fn flags(input: &str) -> Parsed<'_, Expr> {
    const WANTED: &str = "flags, such as `WE` or `(-2,0,2,0)`";
    match after(input, "(") {
        Some(inside) => brackets(input, inside, false),
        None => atom(WANTED, input),
    }
}

/// The fields at `rest`, if any, of `base`, which starts at `input`.
fn fields<'a>(input: &'a str, rest: &'a str, base: Expr) -> Parsed<'a, Expr> {
    if after(rest, ".").is_none() {
        return Ok((rest, base));
    }
    let field = preceded(sign("."), expect("an attribute or a modifier", name));
    let (rest, names) = many1(field).parse(rest)?;
    node(input, rest, Kind::Fields(base.into(), names))
}

fn atom<'a>(wanted: &'static str, input: &'a str) -> Parsed<'a, Expr> {
    if let Some(inside) = after(input, "(") {
        return brackets(input, inside, true);
    }
    let Ok((rest, text)) = word(input) else { return refuse(input, wanted) };
    let literal = |value| node(input, rest, Kind::Literal(value));
    if text.as_bytes()[0].is_ascii_digit() {
        return match number_of(text) {
            Some(number) => literal(Value::Number(number)),
            None => refuse(input, "a number, or an id: `0x` and one to eight hex digits"),
        };
    }
    if let Some(orientation) = Orientation::from_name(text) {
        return literal(Value::Orientation(orientation));
    }
    if let Some(symmetry) = Symmetry::from_name(text) {
        return literal(Value::Symmetry(symmetry));
    }
    match after(rest, "(") {
        Some(inside) if text == "IdTile" => id_tile(input, inside),
        None if text == "IdTile" => refuse(rest, "`(`"),
        Some(inside) => {
            let (end, arguments) = arguments(inside)?;
            node(input, end, Kind::Call(Span::between(skip_blanks(input), rest), arguments))
        }
        None => node(input, rest, Kind::Name),
    }
}

/// Flags, a tuple, an expression in brackets or, if it `may_replace`, `(old ~> new)~F`.
fn brackets<'a>(input: &'a str, inside: &'a str, may_replace: bool) -> Parsed<'a, Expr> {
    if let Ok((rest, flags)) = four_integers(inside) {
        return node(input, rest, Kind::Literal(Value::Flags(flags)));
    }
    let (rest, first) = expression(A_VALUE, inside)?;
    if may_replace && let Some(rest) = after(rest, "~>") {
        let (rest, replacement) = expression("a network", rest)?;
        return segment(input, close(rest)?.0, first, Some(replacement));
    }
    let (rest, values) = up_to_bracket(first, rest)?;
    node(input, rest, Kind::Brackets(values))
}

fn four_integers(inside: &str) -> Parsed<'_, Flags> {
    let next = || preceded(comma, integer);
    let (rest, (edges, _)) = ((integer, next(), next(), next()), sign(")")).parse(inside)?;
    Ok((rest, edges.into()))
}

fn arguments(inside: &str) -> Parsed<'_, Vec<Expr>> {
    if let Some(rest) = after(inside, ")") {
        return Ok((rest, Vec::new()));
    }
    let (rest, first) = expression(A_VALUE, inside)?;
    up_to_bracket(first, rest)
}

/// `first`, and the expressions that follow it up to the closing bracket.
fn up_to_bracket(first: Expr, mut rest: &str) -> Parsed<'_, Vec<Expr>> {
    let mut values = vec![first];
    while let Ok((next, ())) = comma(rest) {
        let (next, value) = expression(A_VALUE, next)?;
        values.push(value);
        rest = next;
    }
    let (rest, _) = expect("`,` or `)`", sign(")")).parse(rest)?;
    Ok((rest, values))
}

fn id_tile<'a>(input: &'a str, inside: &'a str) -> Parsed<'a, Expr> {
    let (rest, mut parts) = arguments(inside)?;
    let last = parts.last().map_or("", |last| last.span.of(input));
    let restricted = opt(nom::combinator::all_consuming(restriction)).parse(last)?.1;
    if restricted.is_some() {
        parts.pop();
    }
    node(input, rest, Kind::IdTile(parts, restricted))
}
