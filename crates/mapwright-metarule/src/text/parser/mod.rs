//! The grammar of a statement.

mod expression;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek, value};
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use self::expression::{A_VALUE, expression, flags, tile};
use super::syntax::*;
use super::tokens::*;
use crate::group::Orientation;
use crate::tile::NetworkKind;

const A_NAME: &str = "a name";
const AN_ID: &str = "an id: `0x` and one to eight hex digits";

/// A whole statement, comment included.
pub(super) fn line(input: &str) -> Parsed<'_, Statement> {
    let (rest, statement) = statement(input)?;
    let expected = match statement {
        Statement::Rule(_) => "`&`, `|` or the end of the line",
        _ => "the end of the line",
    };
    expect(expected, end_of_line).parse(rest).map(|(rest, ())| (rest, statement))
}

/// A tile, an id or a piece, and nothing else.
pub(super) fn query(input: &str) -> Parsed<'_, Vec<Expr>> {
    let (rest, parts) = list_of("a tile or an id", input)?;
    expect("the end", end_of_line).parse(rest).map(|(rest, ())| (rest, parts))
}

/// Tiles with `|` between them, and nothing else.
pub(super) fn whole_places(input: &str) -> Parsed<'_, Vec<PlaceText>> {
    terminated(places, expect("`&`, `|` or the end", end_of_line)).parse(input)
}

fn statement(input: &str) -> Parsed<'_, Statement> {
    if end_of_line(input).is_ok() {
        return Ok((input, Statement::Blank));
    }
    let (first, rest) = split_keyword(input);
    match first {
        "network" => networks(rest),
        "flags" => (new_name, equals, flags)
            .map(|(name, _, flags)| Statement::Flags { name, flags })
            .parse(rest),
        "tile" | "exact" => entry(rest, first == "exact"),
        "orientations" => orientations(rest),
        "variants" => tile.map(Statement::Variants).parse(rest),
        "include" => expect("a path in double quotes", string).map(Statement::Include).parse(rest),
        "flush" => Ok((rest, Statement::Blank)),
        "createRules" => {
            expect("`()`", (sign("("), sign(")"))).map(|_| Statement::Blank).parse(rest)
        }
        "list" => (new_name, equals, values)
            .map(|(name, _, items)| Statement::List { name, items })
            .parse(rest),
        "let" => binding(rest),
        "define" => define(rest),
        "for" => loop_head(rest),
        "if" => condition.map(Statement::If).parse(rest),
        "else" => opt(preceded(keyword("if"), condition)).map(Statement::Else).parse(rest),
        "end" => Ok((rest, Statement::End)),
        "Rules" => preceded(expect("`+=`", sign("+=")), rule_or_call).parse(rest),
        _ => rule_or_call(input),
    }
}

fn equals(input: &str) -> Parsed<'_, &str> {
    expect("`=`", sign("=")).parse(input)
}

fn new_name(input: &str) -> Parsed<'_, Span> {
    expect(A_NAME, name).parse(input)
}

fn condition(input: &str) -> Parsed<'_, Expr> {
    expression("a condition", input)
}

/// Expressions with commas between them. `first` says what the first should be.
fn list_of<'a>(first: &'static str, input: &'a str) -> Parsed<'a, Vec<Expr>> {
    let (mut rest, item) = expression(first, input)?;
    let mut items = vec![item];
    while let Ok((next, ())) = comma(rest) {
        let (next, item) = expression(A_VALUE, next)?;
        items.push(item);
        rest = next;
    }
    Ok((rest, items))
}

fn values(input: &str) -> Parsed<'_, Vec<Expr>> {
    list_of(A_VALUE, input)
}

fn variables(input: &str) -> Parsed<'_, Variables> {
    let (rest, spans) = separated_list1(comma, new_name).parse(input)?;
    let names = spans.iter().map(|span| span.of(input).to_owned()).collect();
    Ok((rest, Variables { spans, names }))
}

fn networks(input: &str) -> Parsed<'_, Statement> {
    let kinds = alt((
        value(NetworkKind::Symmetrical, keyword("symmetrical")),
        value(NetworkKind::Asymmetrical, keyword("asymmetrical")),
        value(NetworkKind::AvenueLike, keyword("avenuelike")),
    ));
    let named = (new_name, opt(bracketed_attributes).map(Option::unwrap_or_default));
    let (rest, names) = separated_list1(comma, named).parse(input)?;
    let (rest, _) = expect("`,` or `:`", sign(":")).parse(rest)?;
    let (rest, kind) =
        expect("`symmetrical`, `asymmetrical` or `avenuelike`", kinds).parse(rest)?;
    let (rest, handed) = opt(keyword("handed")).parse(rest)?;
    let starts_attributes = alt((comma, peek((name, sign("="))).map(drop)));
    let (rest, shared) =
        opt(alt((bracketed_attributes, preceded(starts_attributes, attributes)))).parse(rest)?;
    let shared = shared.unwrap_or_default();
    Ok((rest, Statement::Network(NetworksText { names, kind, handed: handed.is_some(), shared })))
}

fn bracketed_attributes(input: &str) -> Parsed<'_, Vec<Attribute>> {
    delimited(sign("("), attributes, close).parse(input)
}

fn attributes(input: &str) -> Parsed<'_, Vec<Attribute>> {
    let attribute = |input| {
        let (rest, name) = expect("an attribute, such as `height=1`", name).parse(input)?;
        let (rest, _) = equals(rest)?;
        let (rest, value) = expression(A_VALUE, rest)?;
        Ok((rest, Attribute { name, value }))
    };
    separated_list1(comma, attribute).parse(input)
}

fn entry(input: &str, exact: bool) -> Parsed<'_, Statement> {
    let (rest, tile) = tile(input)?;
    let (rest, _) = expect("`&` or `=`", sign("=")).parse(rest)?;
    let (rest, piece) = list_of(AN_ID, rest)?;
    let (rest, restriction) = opt(restriction).parse(rest)?;
    Ok((rest, Statement::Tile { exact, tile, piece, restriction }))
}

fn orientations(input: &str) -> Parsed<'_, Statement> {
    if let (rest, Some(path)) = opt(string).parse(input)? {
        return Ok((rest, Statement::OrientationCache(path)));
    }
    let (rest, id) = expression(AN_ID, input)?;
    let members = many1(word.map_opt(Orientation::from_name));
    let members = expect("an orientation, such as `R1F0`", members);
    let (rest, (_, set, fixed)) = (equals, members, opt(keyword("fixed"))).parse(rest)?;
    let set = set.into_iter().collect();
    Ok((rest, Statement::Orientations { id, set, is_fixed: fixed.is_some() }))
}

fn signature(input: &str) -> Parsed<'_, Signature> {
    let (rest, (name, _)) = (new_name, expect("`(` and the parameters", sign("("))).parse(input)?;
    let (rest, parameters) = match after(rest, ")") {
        Some(rest) => (rest, Variables::default()),
        None => terminated(variables, expect("`,` or `)`", sign(")"))).parse(rest)?,
    };
    Ok((rest, Signature { name, parameters }))
}

fn define(input: &str) -> Parsed<'_, Statement> {
    match word(input) {
        // A call of it would be read as that statement.
        Ok((_, name)) if SOFT_STATEMENTS.contains(&name) => {
            refuse(input, "a name that does not start a statement")
        }
        _ => signature.map(Statement::Define).parse(input),
    }
}

fn binding(input: &str) -> Parsed<'_, Statement> {
    if (name, sign("(")).parse(input).is_ok() {
        let (rest, (signature, _)) = (signature, equals).parse(input)?;
        let (rest, body) = expression(A_VALUE, rest)?;
        return Ok((rest, Statement::Function { signature, body }));
    }
    let (rest, (variables, _, values)) = (variables, equals, values).parse(input)?;
    Ok((rest, Statement::Let { variables, values }))
}

fn loop_head(input: &str) -> Parsed<'_, Statement> {
    let (rest, (variables, _)) = (variables, expect("`,` or `in`", keyword("in"))).parse(input)?;
    let (rest, items) = values(rest)?;
    let (rest, condition) = opt(preceded(keyword("where"), condition)).parse(rest)?;
    Ok((rest, Statement::For(LoopHead { variables, items, condition })))
}

fn rule_or_call(input: &str) -> Parsed<'_, Statement> {
    let (rest, mut places) = places(input)?;
    let statement = match &mut places[..] {
        [PlaceText::Tile(Expr { kind: Kind::Name, .. })] => {
            return refuse(rest, "`~` and flags, `|`, or the `(` of a call");
        }
        [PlaceText::Tile(Expr { kind: Kind::Call(name, arguments), .. })] => {
            Statement::Call { name: *name, arguments: std::mem::take(arguments) }
        }
        _ => Statement::Rule(places),
    };
    Ok((rest, statement))
}

fn places(input: &str) -> Parsed<'_, Vec<PlaceText>> {
    separated_list1(sign("|"), place).parse(input)
}

fn place(input: &str) -> Parsed<'_, PlaceText> {
    if let Some(rest) = after(input, "%") {
        return Ok((rest, PlaceText::Same));
    }
    let (rest, tile) = tile(input)?;
    // Around a lone segment, brackets have no use but to take a modifier.
    if let Kind::Brackets(inner) = &tile.kind
        && let [Expr { kind: Kind::Segment(_), .. }] = inner[..]
    {
        return refuse(rest, "`.projectLeft`, `.projectRight` or `.reverse`");
    }
    Ok((rest, PlaceText::Tile(tile)))
}
