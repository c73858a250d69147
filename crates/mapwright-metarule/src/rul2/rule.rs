//! One RUL2 rule, and when two are the same.

use std::fmt;

use super::pair::{FORMS, Pair};
use crate::display::debug_as_display;
use crate::group::Orientation;
use crate::tile::Piece;

/// A RUL2 rule: where the game finds one pair of pieces, it puts another.
///
/// It parses from and displays as a line of RUL2, without a comment. `==` compares rules as they
/// are written; [`is_equivalent`](Self::is_equivalent) compares them as the game does.
///
/// ```
/// use mapwright_metarule::Rule;
///
/// let rule: Rule = "0x1,1,0,0x2,3,0=0x1,1,0,0x3,3,0".parse()?;
/// let turned: Rule = "0x2,1,0,0x1,3,0=0x3,1,0,0x1,3,0".parse()?;
/// assert!(rule != turned && rule.is_equivalent(turned));
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    // Apart, these take 20 bytes; as four pieces they would take 32.
    ids: [u32; 4],
    orientations: [Orientation; 4],
}

impl Rule {
    /// The length of a line with its line end.
    pub(crate) const LINE_BYTES: usize = 60;

    /// The rule `before=after`.
    pub fn new(before: Pair, after: Pair) -> Self {
        let pieces = [before.west(), before.east(), after.west(), after.east()];
        Self::from_parts(pieces.map(Piece::id), pieces.map(Piece::orientation))
    }

    pub(crate) const fn from_parts(ids: [u32; 4], orientations: [Orientation; 4]) -> Self {
        Self { ids, orientations }
    }

    const fn piece(self, at: usize) -> Piece {
        Piece::new(self.ids[at], self.orientations[at])
    }

    /// The pair that the rule matches.
    pub const fn before(self) -> Pair {
        Pair::new(self.piece(0), self.piece(1))
    }

    /// The pair that it puts in its place.
    pub const fn after(self) -> Pair {
        Pair::new(self.piece(2), self.piece(3))
    }

    /// Whether it makes the game refuse the pair: one of the new ids is 0.
    pub const fn is_prevent(self) -> bool {
        self.ids[2] == 0 || self.ids[3] == 0
    }

    /// The prevent of the same pair, with the right side that RUL2 spells `0,0,0,0,0,0`.
    pub(crate) fn to_prevent(self) -> Self {
        let nothing = Piece::new(0, Orientation::R0F0);
        Self::new(self.before(), Pair::new(nothing, nothing))
    }

    /// The four ways to write the rule: as it is, mirrored north to south, turned around, and
    /// mirrored west to east.
    pub fn forms(self) -> [Self; 4] {
        FORMS.map(|form| Self::new(self.before().form(form), self.after().form(form)))
    }

    /// The least of the [`forms`](Self::forms), which is equal for equivalent rules.
    #[must_use]
    pub fn canonical(self) -> Self {
        self.forms().into_iter().fold(self, Ord::min)
    }

    /// Whether `other` is one of the [`forms`](Self::forms).
    pub fn is_equivalent(self, other: Self) -> bool {
        self.forms().contains(&other)
    }

    /// Whether the two apply to the same pairs. Of such rules the game uses only the first.
    pub fn matches_same_tiles(self, other: Self) -> bool {
        self.before().is_equivalent(other.before())
    }

    /// Whether the two match the same tiles but are neither equivalent nor both prevents.
    pub fn disagrees_with(self, other: Self) -> bool {
        self.matches_same_tiles(other)
            && !self.is_equivalent(other)
            && !(self.is_prevent() && other.is_prevent())
    }

    #[inline]
    pub(crate) fn to_line(self) -> [u8; Self::LINE_BYTES] {
        let mut line = *b"0x00000000,0,0,0x00000000,0,0=0x00000000,0,0,0x00000000,0,0\n";
        for (at, field) in line.chunks_exact_mut(Self::LINE_BYTES / 4).enumerate() {
            field[2..10].copy_from_slice(&hex_digits(self.ids[at]));
            field[11] += self.orientations[at].rotation();
            field[13] += u8::from(self.orientations[at].is_mirrored());
        }
        line
    }
}

/// Spreads the eight digits of `id` over eight bytes, and turns them all into ASCII at once.
fn hex_digits(id: u32) -> [u8; 8] {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let halves = (u64::from(id) << 16 | u64::from(id)) & 0x0000_FFFF_0000_FFFF;
    let bytes = (halves << 8 | halves) & 0x00FF_00FF_00FF_00FF;
    let digits = (bytes << 4 | bytes) & (0xF * ONES);
    let letters = ((digits + 6 * ONES) >> 4) & ONES;
    (digits + u64::from(b'0') * ONES + u64::from(b'A' - b'9' - 1) * letters).to_be_bytes()
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_line()[..Self::LINE_BYTES - 1]))
    }
}

debug_as_display!(Rule);
