//! The grammar of a line.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, peek, success, value};
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::syntax::*;
use super::tokens::*;
use crate::group::{Orientation, Symmetry};
use crate::tile::{Flags, NetworkKind, Projection, Restriction};

const A_NAME: &str = "a name";
const A_SEGMENT: &str = "a segment, such as `Road~NS`";
const AN_ORIENTATION: &str = "an orientation, such as `R1F0`";

/// A whole line, comment included.
pub(super) fn line(input: &str) -> Parsed<'_, Statement<'_>> {
    let (rest, statement) = statement(input)?;
    let expected = match statement {
        Statement::Rule(_) => "`&`, `|` or the end of the line",
        _ => "the end of the line",
    };
    expect(expected, end_of_line).parse(rest).map(|(rest, ())| (rest, statement))
}

/// A tile and nothing else.
pub(super) fn whole_tile(input: &str) -> Parsed<'_, Vec<SegmentText<'_>>> {
    terminated(plain_tile, expect("`&` or the end", end_of_line)).parse(input)
}

/// An id, perhaps with an orientation, and nothing else.
pub(super) fn whole_id(input: &str) -> Parsed<'_, (IdText<'_>, Option<Orientation>)> {
    let oriented = (id, opt(preceded(sign(","), orientation)));
    terminated(oriented, expect("an orientation or the end", end_of_line)).parse(input)
}

fn statement(input: &str) -> Parsed<'_, Statement<'_>> {
    if end_of_line(input).is_ok() {
        return Ok((input, Statement::Blank));
    }
    let (rest, first) = word(input).unwrap_or((input, ""));
    let equals = || expect("`=`", sign("="));
    match first {
        "network" => (names, expect("`,` or `:`", sign(":")), kind, opt(keyword("handed")))
            .map(|(names, _, kind, handed)| Statement::Network {
                names,
                kind,
                handed: handed.is_some(),
            })
            .parse(rest),
        "flags" => (expect(A_NAME, name), equals(), flags)
            .map(|(name, _, flags)| Statement::Flags { name, flags })
            .parse(rest),
        "tile" | "exact" => (plain_tile, expect("`&` or `=`", sign("=")), piece, opt(restriction))
            .map(|(tile, _, piece, restriction)| Statement::Tile {
                exact: first == "exact",
                tile,
                piece: PieceText { restriction, ..piece },
            })
            .parse(rest),
        "orientations" => (id, equals(), expect(AN_ORIENTATION, many1(orientation_name)))
            .map(|(id, _, set)| Statement::Orientations { id, set: set.into_iter().collect() })
            .parse(rest),
        "variants" => plain_tile.map(Statement::Variants).parse(rest),
        "include" => expect("a path in double quotes", string).map(Statement::Include).parse(rest),
        "flush" => Ok((rest, Statement::Flush)),
        "createRules" => {
            expect("`()`", (sign("("), sign(")"))).map(|_| Statement::Flush).parse(rest)
        }
        "list" => (expect(A_NAME, name), equals(), items)
            .map(|(name, _, items)| Statement::List { name, items })
            .parse(rest),
        "for" => (names, expect("`,` or `in`", keyword("in")), items)
            .map(|(variables, _, items)| Statement::For(LoopHead { variables, items }))
            .parse(rest),
        "end" => Ok((rest, Statement::End)),
        "Rules" => preceded(expect("`+=`", sign("+=")), rule).parse(rest),
        _ => rule(input),
    }
}

fn comma(input: &str) -> Parsed<'_, &str> {
    expect("`,`", sign(",")).parse(input)
}

fn close(input: &str) -> Parsed<'_, &str> {
    expect("`)`", sign(")")).parse(input)
}

fn names(input: &str) -> Parsed<'_, Vec<&str>> {
    separated_list1(sign(","), expect(A_NAME, name)).parse(input)
}

fn kind(input: &str) -> Parsed<'_, NetworkKind> {
    let kinds = alt((
        value(NetworkKind::Symmetrical, keyword("symmetrical")),
        value(NetworkKind::Asymmetrical, keyword("asymmetrical")),
        value(NetworkKind::AvenueLike, keyword("avenuelike")),
    ));
    expect("`symmetrical`, `asymmetrical` or `avenuelike`", kinds).parse(input)
}

fn rule(input: &str) -> Parsed<'_, Statement<'_>> {
    separated_list1(sign("|"), place).map(Statement::Rule).parse(input)
}

fn place(input: &str) -> Parsed<'_, PlaceText<'_>> {
    alt((
        sign("%").map(|_| PlaceText::Same),
        preceded(keyword("IdTile"), id_tile),
        separated_list1(sign("&"), segment(true)).map(PlaceText::Segments),
    ))
    .parse(input)
}

fn id_tile(input: &str) -> Parsed<'_, PlaceText<'_>> {
    let restricted =
        preceded(sign(","), expect("`nonMirroredOnly` or `mirroredOnly`", restriction));
    delimited(expect("`(`", sign("(")), (piece, comma, group, opt(restricted)), close)
        .map(|(piece, _, group, restriction)| {
            PlaceText::Id(PieceText { restriction, ..piece }, group)
        })
        .parse(input)
}

fn group(input: &str) -> Parsed<'_, GroupText<'_>> {
    let method = expect("`.symmetries`", (sign("."), keyword("symmetries")));
    let groups = alt((
        word.map_opt(Symmetry::from_name).map(GroupText::Named),
        delimited(sign("("), plain_tile, (close, method)).map(GroupText::Of),
    ));
    expect("a group, such as `noSymmetries` or `(Road~NS).symmetries`", groups).parse(input)
}

fn plain_tile(input: &str) -> Parsed<'_, Vec<SegmentText<'_>>> {
    separated_list1(sign("&"), segment(false)).parse(input)
}

/// `~>` and a second set of flags are allowed only `in_rule`.
fn segment<'a>(in_rule: bool) -> impl Reads<'a, SegmentText<'a>> {
    let parts = move |input: &'a str| {
        let (rest, bracket) = opt(sign("(")).parse(input)?;
        let (rest, network) = name(rest)?;
        let (rest, replacement) = match bracket {
            Some(_) if in_rule => {
                opt(delimited(sign("~>"), expect(A_NAME, name), close)).parse(rest)?
            }
            _ => (rest, None),
        };
        let (rest, first) = preceded(tilde(in_rule), flags).parse(rest)?;
        let (rest, (second_flags, modifiers)) = match (bracket, replacement) {
            (Some(_), None) => (success(None), preceded(close, modifiers)).parse(rest)?,
            _ if in_rule => (opt(preceded(sign("~"), flags)), success(Vec::new())).parse(rest)?,
            _ => (rest, (None, Vec::new())),
        };
        let text = "";
        Ok((
            rest,
            SegmentText { text, network, replacement, flags: first, second_flags, modifiers },
        ))
    };
    expect(A_SEGMENT, spanned(parts)).map(|(text, segment)| SegmentText { text, ..segment })
}

fn tilde<'a>(in_rule: bool) -> impl Reads<'a, &'a str> {
    let arrow = match in_rule {
        true => "`~` and flags (a replacement needs brackets: `(old ~> new)~WE`)",
        false => "`~` and flags (`~>` belongs in rules)",
    };
    preceded(expect(arrow, not(sign("~>"))), expect("`~` and flags", sign("~")))
}

fn modifiers(input: &str) -> Parsed<'_, Vec<(&str, Modifier)>> {
    let modifier = alt((
        value(Modifier::Project(Projection::Left), keyword("projectLeft")),
        value(Modifier::Project(Projection::Right), keyword("projectRight")),
        value(Modifier::Reverse, keyword("reverse")),
    ));
    let call = preceded(
        sign("."),
        expect("`projectLeft`, `projectRight` or `reverse`", spanned(modifier)),
    );
    expect("`.projectLeft`, `.projectRight` or `.reverse`", many1(call)).parse(input)
}

fn flags(input: &str) -> Parsed<'_, FlagsText<'_>> {
    let either = alt((name.map(FlagsText::Name), numbers.map(FlagsText::Numbers)));
    expect("flags, such as `WE` or `(-2,0,2,0)`", either).parse(input)
}

fn numbers(input: &str) -> Parsed<'_, Flags> {
    let number = || expect("a number from -32767 to 32767", integer);
    let next = || preceded(expect("`,` (flags are four numbers)", sign(",")), number());
    let last = expect("`)` (flags are four numbers)", sign(")"));
    delimited(sign("("), (number(), next(), next(), next()), last).map(Flags::from).parse(input)
}

fn piece(input: &str) -> Parsed<'_, PieceText<'_>> {
    (id, expect("`,` and an orientation", sign(",")), orientation)
        .map(|(id, _, orientation)| PieceText { id, orientation, restriction: None })
        .parse(input)
}

fn id(input: &str) -> Parsed<'_, IdText<'_>> {
    let term = alt((hex.map(IdTerm::Number), name.map(IdTerm::Name)));
    separated_list1(sign("+"), expect("an id: `0x` and one to eight hex digits", term)).parse(input)
}

fn orientation_name(input: &str) -> Parsed<'_, Orientation> {
    word.map_opt(Orientation::from_name).parse(input)
}

fn orientation(input: &str) -> Parsed<'_, Orientation> {
    let digit = |most: u8| {
        word.map_opt(move |word| word.parse().ok().filter(|&n| n <= most && word.len() == 1))
    };
    let rotation = expect("a rotation from 0 to 3, or a name such as `R1F0`", digit(3));
    let digits =
        (rotation, expect("`,` and a flip", sign(",")), expect("a flip, 0 or 1", digit(1)));
    alt((orientation_name, digits.map_opt(|(r, _, f)| Orientation::new(r, f)))).parse(input)
}

fn restriction(input: &str) -> Parsed<'_, Restriction> {
    alt((
        value(Restriction::NonMirroredOnly, keyword("nonMirroredOnly")),
        value(Restriction::MirroredOnly, keyword("mirroredOnly")),
    ))
    .parse(input)
}

fn items(input: &str) -> Parsed<'_, Vec<Item<'_>>> {
    separated_list1(sign(","), item).parse(input)
}

/// This recurses, so the caller limits the nesting of brackets first.
fn item(input: &str) -> Parsed<'_, Item<'_>> {
    let starts_flags = (sign("("), not(hex), integer);
    let more = expect("`,` (a tuple has at least two values)", sign(","));
    let tuple = delimited(sign("("), (item, more, items), close).map(|(first, _, mut others)| {
        others.insert(0, first);
        Item::Tuple(others)
    });
    let any = alt((
        name.map(Item::Name),
        hex.map(Item::Id),
        preceded(peek(starts_flags), numbers).map(Item::Flags),
        tuple,
    ));
    expect("a name, an id, flags or a tuple", any).parse(input)
}
