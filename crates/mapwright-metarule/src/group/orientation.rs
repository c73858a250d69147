//! The eight ways in which a square can lie.

use std::fmt;
use std::ops::Mul;

/// `RrFf`: turn `r` quarter turns clockwise and then, if `f` is 1, mirror left to right.
///
/// `g * h` is "first `g`, then `h`". Orientations compare in the order of the variants, the
/// *canonical order*, which decides wherever several would do.
///
/// ```
/// use mapwright_metarule::Orientation::*;
///
/// assert_eq!(R1F0 * R0F1, R1F1);
/// assert_eq!(R0F1 * R1F0, R3F1);
/// assert_eq!(R1F0.inverse(), R3F0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orientation {
    /// Unchanged.
    #[default]
    R0F0,
    /// A quarter turn clockwise.
    R1F0,
    /// A half turn.
    R2F0,
    /// A quarter turn anticlockwise.
    R3F0,
    /// The mirror that exchanges west and east.
    R0F1,
    /// The mirror that exchanges north with east, and south with west.
    R3F1,
    /// The mirror that exchanges north and south.
    R2F1,
    /// The mirror that exchanges north with west, and south with east.
    R1F1,
}

use Orientation::*;

impl Orientation {
    /// All eight, in canonical order.
    pub const ALL: [Self; 8] = [R0F0, R1F0, R2F0, R3F0, R0F1, R3F1, R2F1, R1F1];

    /// The orientation that RUL2 writes as `rotation,flip`, if those are 0 to 3 and 0 or 1.
    pub const fn new(rotation: u8, flip: u8) -> Option<Self> {
        if rotation < 4 && flip < 2 { Some(Self::wrapping(rotation, flip == 1)) } else { None }
    }

    const fn wrapping(rotation: u8, mirrored: bool) -> Self {
        let index = if mirrored { 4 + rotation.wrapping_neg() % 4 } else { rotation % 4 };
        Self::ALL[index as usize]
    }

    /// The number of quarter turns, 0 to 3.
    pub const fn rotation(self) -> u8 {
        if self.is_mirrored() { (self as u8).wrapping_neg() % 4 } else { self as u8 }
    }

    /// Whether the turn is followed by the mirror.
    pub const fn is_mirrored(self) -> bool {
        self as u8 >= 4
    }

    /// The orientation that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.is_mirrored() { self } else { Self::wrapping(4 - self.rotation(), false) }
    }

    /// Reads a name such as `R3F1`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [b'R', rotation, b'F', flip] => Self::from_digits(rotation, flip),
            _ => None,
        }
    }

    pub(crate) fn from_digits(rotation: u8, flip: u8) -> Option<Self> {
        Self::new(rotation.wrapping_sub(b'0'), flip.wrapping_sub(b'0'))
    }

    const fn then(self, next: Self) -> Self {
        // Behind a mirror, turns go the other way.
        let turns = if self.is_mirrored() { 4 - next.rotation() } else { next.rotation() };
        Self::wrapping(self.rotation() + turns, self.is_mirrored() != next.is_mirrored())
    }
}

const PRODUCTS: [[Orientation; 8]; 8] = {
    let mut products = [[R0F0; 8]; 8];
    let mut at = 0;
    while at < 64 {
        products[at / 8][at % 8] = Orientation::ALL[at / 8].then(Orientation::ALL[at % 8]);
        at += 1;
    }
    products
};

impl Mul for Orientation {
    type Output = Self;

    fn mul(self, next: Self) -> Self {
        PRODUCTS[self as usize][next as usize]
    }
}

/// The name, such as `R3F1`.
impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
