//! The small forms that recur in a level file: numbers, pairs and transforms.

use std::fmt;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, digit1, multispace0, multispace1};
use nom::combinator::{map_opt, opt, recognize};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::grid::Pos;

/// World units to a tile.
pub(crate) const TILE: f64 = 300.0;

/// The largest number of nine digits, which is as many as the file takes.
pub(crate) const LARGEST: u32 = 999_999_999;

pub(crate) type Phrase<'t, T> = IResult<&'t str, T, ()>;

/// What a parser has made of a text, if it has used all of it.
pub(crate) fn whole_text<T>(parsed: Phrase<'_, T>) -> Option<T> {
    match parsed {
        Ok(("", value)) => Some(value),
        _ => None,
    }
}

/// Up to nine digits and nothing else. Every value of a grid comes through here, so it is a loop.
pub(crate) fn whole(text: &str) -> Option<u32> {
    let digit =
        |sum: u32, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0'));
    if matches!(text.len(), 1..=9) { text.bytes().try_fold(0, digit) } else { None }
}

/// A whole number.
pub(crate) fn count(text: &str) -> Phrase<'_, u32> {
    map_opt(take_while_m_n(1, 9, |letter: char| letter.is_ascii_digit()), whole).parse(text)
}

/// Digits, perhaps with a fraction.
pub(crate) fn number(text: &str) -> Phrase<'_, f64> {
    map_opt(recognize((count, opt((char('.'), digit1)))), |digits: &str| digits.parse().ok())
        .parse(text)
}

/// `row,col`.
pub(crate) fn position(text: &str) -> Phrase<'_, Pos> {
    separated_pair(count, char(','), count)
        .map(|(row, col)| Pos::new(row as i32, col as i32))
        .parse(text)
}

/// `row,col/` any number of times.
pub(crate) fn positions(text: &str) -> Phrase<'_, Vec<Pos>> {
    many0(terminated(position, char('/'))).parse(text)
}

/// A text that is one [`number`].
pub(crate) fn unsigned(text: &str) -> Option<f64> {
    whole_text(number(text))
}

/// A text that is one [`position`].
pub(crate) fn pair(text: &str) -> Option<Pos> {
    whole_text(position(text))
}

/// A text that is [`positions`].
pub(crate) fn pairs(text: &str) -> Option<Vec<Pos>> {
    whole_text(positions(text))
}

/// A title and three keyed numbers, such as `Scale X=1 Y=1 Z=1`.
fn triple<'t>(text: &'t str, title: &str, keys: [&str; 3]) -> Phrase<'t, [f64; 3]> {
    let keyed = |key| {
        let signed = (opt(char('-')), number)
            .map(|(minus, size)| if minus.is_some() { -size } else { size });
        preceded((multispace1, tag(key)), signed)
    };
    let numbers = (keyed(keys[0]), keyed(keys[1]), keyed(keys[2]));
    preceded((multispace0, tag(title)), numbers).map(Into::into).parse(text)
}

/// Where something is, how it is turned and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// East, south and up, in world units.
    pub position: [f64; 3],
    /// Pitch, yaw and roll, in degrees.
    pub rotation: [f64; 3],
    pub scale: [f64; 3],
}

impl Transform {
    pub(crate) fn centred_on(at: Pos) -> Self {
        let centre = |index: i32| (f64::from(index) + 0.5) * TILE;
        Self {
            position: [centre(at.col), centre(at.row), 0.0],
            rotation: [0.0; 3],
            scale: [1.0; 3],
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (text, position) = triple(text, "Translation:", ["X=", "Y=", "Z="]).ok()?;
        let (text, rotation) = triple(text, "Rotation:", ["P=", "Y=", "R="]).ok()?;
        let scale = whole_text(triple(text.trim_end(), "Scale", ["X=", "Y=", "Z="]))?;
        Some(Self { position, rotation, scale })
    }

    pub(crate) fn tile(&self) -> Pos {
        let index = |units: f64| (units / TILE).floor() as i32;
        Pos::new(index(self.position[1]), index(self.position[0]))
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.position;
        let [pitch, yaw, roll] = self.rotation;
        let [wide, deep, tall] = self.scale;
        write!(f, "Translation: X={x:.3} Y={y:.3} Z={z:.3} ")?;
        write!(f, "Rotation: P={pitch:.6} Y={yaw:.6} R={roll:.6} ")?;
        write!(f, "Scale X={wide:.3} Y={deep:.3} Z={tall:.3}")
    }
}

/// Appends a number. The grids are most of a file, and this is several times faster than `write!`.
#[inline]
pub(crate) fn push_number(out: &mut String, number: i64) {
    match u8::try_from(number) {
        // Most values of the grids are one digit, for which a copy costs more than the digit.
        Ok(digit @ 0..10) => out.push(char::from(b'0' + digit)),
        _ => out.push_str(itoa::Buffer::new().format(number)),
    }
}
