//! The small forms that recur in a level file: numbers, pairs and transforms.

use std::fmt;

use crate::grid::Pos;

/// World units to a tile.
pub(crate) const TILE: f64 = 300.0;

/// The largest number of nine digits, which is as many as the file takes.
pub(crate) const LARGEST: u32 = 999_999_999;

/// Up to nine digits and nothing else.
pub(crate) fn whole(text: &str) -> Option<u32> {
    let digit =
        |sum: u32, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u32::from(byte - b'0'));
    if matches!(text.len(), 1..=9) { text.bytes().try_fold(0, digit) } else { None }
}

/// Digits, perhaps with a fraction.
pub(crate) fn unsigned(text: &str) -> Option<f64> {
    let Some((units, fraction)) = text.split_once('.') else { return whole(text).map(f64::from) };
    whole(units)?;
    let digits = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    if digits { text.parse().ok() } else { None }
}

fn signed(text: &str) -> Option<f64> {
    text.strip_prefix('-').map_or_else(|| unsigned(text), |size| unsigned(size).map(|size| -size))
}

/// `row,col`.
pub(crate) fn pair(text: &str) -> Option<Pos> {
    let (row, col) = text.split_once(',')?;
    Some(Pos::new(whole(row)? as i32, whole(col)? as i32))
}

/// `row,col/` any number of times.
pub(crate) fn pairs(text: &str) -> Option<Vec<Pos>> {
    if text.is_empty() {
        return Some(Vec::new());
    }
    text.strip_suffix('/')?.split('/').map(pair).collect()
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
        let mut words = text.split_ascii_whitespace();
        let mut triple = |title: &str, keys: [&str; 3]| {
            (words.next()? == title).then_some(())?;
            let mut value = |key| signed(words.next()?.strip_prefix(key)?);
            Some([value(keys[0])?, value(keys[1])?, value(keys[2])?])
        };
        let position = triple("Translation:", ["X=", "Y=", "Z="])?;
        let rotation = triple("Rotation:", ["P=", "Y=", "R="])?;
        let scale = triple("Scale", ["X=", "Y=", "Z="])?;
        words.next().is_none().then_some(Self { position, rotation, scale })
    }

    pub(crate) fn tile(&self) -> Pos {
        let index = |units: f64| (units / TILE).floor() as i32;
        Pos::new(index(self.position[1]), index(self.position[0]))
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y, z], [pitch, yaw, roll], [wide, deep, tall]) =
            (self.position, self.rotation, self.scale);
        write!(f, "Translation: X={x:.3} Y={y:.3} Z={z:.3} ")?;
        write!(f, "Rotation: P={pitch:.6} Y={yaw:.6} R={roll:.6} ")?;
        write!(f, "Scale X={wide:.3} Y={deep:.3} Z={tall:.3}")
    }
}

/// Appends a number. The grids are most of a file, and this is several times faster than `write!`.
#[inline]
pub(crate) fn push_number(out: &mut String, number: i64) {
    if number < 0 {
        out.push('-');
    }
    let size = number.unsigned_abs();
    let digit = |place: u64| char::from(b'0' + (size / place % 10) as u8);
    match size {
        0..10 => out.push(digit(1)),
        10..100 => [10, 1].into_iter().for_each(|place| out.push(digit(place))),
        100..1000 => [100, 10, 1].into_iter().for_each(|place| out.push(digit(place))),
        _ => out.push_str(&size.to_string()),
    }
}
