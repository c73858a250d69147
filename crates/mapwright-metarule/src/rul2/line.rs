//! Reading one line of RUL2. Only comments can be other than ASCII, so this works on bytes.

use std::fmt;
use std::str::FromStr;

use mapwright_source::__support::is_curly_quote;
use mapwright_source::{Diagnostic, Error, Location};

use super::pair::Pair;
use super::rule::Rule;
use crate::codes;
use crate::group::Orientation;
use crate::tile::Piece;

/// The side of the road that a city drives on. Some rules hold for only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drive {
    /// Right-hand drive: `;###RHD###` lines, and files with `rhd.` in their names.
    Right,
    /// Left-hand drive: `;###LHD###` lines, and files with `lhd.` in their names.
    Left,
}

impl Drive {
    /// Right, then left.
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub(super) fn of_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_uppercase();
        Self::BOTH.into_iter().find(|side| name.contains(&format!("{side}.")))
    }
}

/// `RHD` or `LHD`.
impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "RHD",
            Self::Left => "LHD",
        })
    }
}

/// Where a line stops being a rule, and what should have stood there.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("malformed rule: expected {expected}")]
pub(super) struct Malformed {
    pub at: usize,
    expected: &'static str,
}

impl Malformed {
    /// `text` is the line, which is ASCII up to the fault.
    pub(super) fn describe(self, number: usize, text: &str) -> Diagnostic {
        let help = match text.get(self.at..).and_then(|rest| rest.chars().next()) {
            Some(' ' | '\t') => "a rule has no blanks inside it, and its comment starts with `;`",
            Some('/' | '#') => "a comment starts with `;`",
            Some(c) if is_curly_quote(c) => "these are curly quotes: a rule has no quotes at all",
            Some(c) if c.is_whitespace() || c == '\u{FEFF}' => {
                "this is a no-break space or another invisible character: delete it"
            }
            _ => "a rule is `id,r,f,id,r,f=id,r,f,id,r,f`",
        };
        let end = text.ceil_char_boundary(self.at + 1);
        Diagnostic::error(codes::MALFORMED_RULE, self.to_string())
            .with_location(Location::new(number, text, self.at..end))
            .with_help(help)
    }
}

/// A position in a line.
pub(super) struct Cursor<'a> {
    line: &'a [u8],
    at: usize,
}

/// The value of each hex digit, and 16 for every other byte.
const HEX_VALUES: [u8; 256] = {
    let mut values = [16; 256];
    let mut value = 0;
    while value < 16 {
        values[b"0123456789abcdef"[value] as usize] = value as u8;
        values[b"0123456789ABCDEF"[value] as usize] = value as u8;
        value += 1;
    }
    values
};

const FULL_LENGTH: usize = Rule::LINE_BYTES - 1;

/// Reads a rule whose ids all have eight digits, as nearly all do. With every byte at a known
/// place, this is several times as fast as the [`Cursor`].
fn read_full_length(text: &[u8; FULL_LENGTH]) -> Option<Rule> {
    let mut is_valid = [text[14], text[29], text[44]] == *b",=,";
    let mut ids = [0; 4];
    let mut orientations = [Orientation::R0F0; 4];
    for at in 0..4 {
        let piece = &text[15 * at..][..14];
        let mut all_values = 0;
        for &digit in &piece[2..10] {
            let value = HEX_VALUES[usize::from(digit)];
            ids[at] = ids[at] << 4 | u32::from(value);
            all_values |= value;
        }
        is_valid &= all_values < 16 && [piece[0], piece[1], piece[10], piece[12]] == *b"0x,,";
        orientations[at] = Orientation::from_digits(piece[11], piece[13])?;
    }
    is_valid.then_some(Rule::from_parts(ids, orientations))
}

impl<'a> Cursor<'a> {
    pub(super) fn new(line: &'a [u8]) -> Self {
        let mut cursor = Self { line, at: 0 };
        cursor.skip_blanks();
        cursor
    }

    fn rest(&self) -> &'a [u8] {
        &self.line[self.at..]
    }

    fn fault<T>(&self, expected: &'static str) -> Result<T, Malformed> {
        Err(Malformed { at: self.at, expected })
    }

    /// Control characters count too: old editors end a file with Ctrl-Z.
    fn skip_blanks(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| byte <= b' ').count();
    }

    #[inline]
    fn take(&mut self, text: &[u8]) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    #[inline]
    fn sign(&mut self, sign: u8, expected: &'static str) -> Result<(), Malformed> {
        if self.take(&[sign]) { Ok(()) } else { self.fault(expected) }
    }

    #[inline]
    fn id(&mut self) -> Result<u32, Malformed> {
        let digits = match self.rest() {
            [b'0', b'x' | b'X', digits @ ..] => digits,
            [b'0', b',', ..] => return self.sign(b'0', "").map(|()| 0),
            _ => return self.fault("an id: `0x` and up to eight hex digits"),
        };
        let values = digits.iter().take(8).map(|&digit| HEX_VALUES[usize::from(digit)]);
        let (id, count) = values
            .take_while(|&value| value < 16)
            .fold((0, 0), |(id, count), value| (id << 4 | u32::from(value), count + 1));
        self.at += 2 + count;
        if count == 0 { self.fault("a hex digit") } else { Ok(id) }
    }

    #[inline]
    fn digit(&mut self, most: u8, expected: &'static str) -> Result<u8, Malformed> {
        match self.rest().first().map(|digit| digit.wrapping_sub(b'0')) {
            Some(value) if value <= most => {
                self.at += 1;
                Ok(value)
            }
            _ => self.fault(expected),
        }
    }

    #[inline]
    fn piece(&mut self) -> Result<Piece, Malformed> {
        let id = self.id()?;
        self.sign(b',', "`,` after an id of up to eight hex digits")?;
        let rotation = self.digit(3, "a rotation from 0 to 3")?;
        self.sign(b',', "`,` after the rotation")?;
        let flip = self.digit(1, "a flip, 0 or 1")?;
        Ok(Piece::new(id, Orientation::new(rotation, flip).unwrap_or_default()))
    }

    #[inline]
    pub(super) fn pair(&mut self) -> Result<Pair, Malformed> {
        let west = self.piece()?;
        self.sign(b',', "`,` and a second tile")?;
        Ok(Pair::new(west, self.piece()?))
    }

    #[inline]
    pub(super) fn rule(&mut self) -> Result<Rule, Malformed> {
        if let Some(rule) = self.rest().first_chunk().and_then(read_full_length) {
            self.at += FULL_LENGTH;
            return Ok(rule);
        }
        let before = self.pair()?;
        self.sign(b'=', "`=` and the new tiles")?;
        Ok(Rule::new(before, self.pair()?))
    }

    /// Takes a leading `;###RHD###` or `;###LHD###`.
    pub(super) fn marker(&mut self) -> Option<Drive> {
        let side = if self.take(b";###RHD###") {
            Drive::Right
        } else if self.take(b";###LHD###") {
            Drive::Left
        } else {
            return None;
        };
        self.skip_blanks();
        Some(side)
    }

    /// Takes the semicolons that put a line out of use.
    pub(super) fn uncomment(&mut self) {
        while self.marker().is_some() || self.take(b";") {
            self.skip_blanks();
        }
    }

    /// Reads the rest of a line: perhaps a rule, and then perhaps a comment or a section header.
    #[inline]
    pub(super) fn content(&mut self) -> Result<Option<Rule>, Malformed> {
        let is_over = |cursor: &Self| matches!(cursor.rest(), [] | [b';' | b'[', ..]);
        if is_over(self) {
            return Ok(None);
        }
        let rule = self.rule()?;
        self.skip_blanks();
        if is_over(self) { Ok(Some(rule)) } else { self.fault("`;` or the end of the line") }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }
}

/// Reads text that holds one thing and, blanks aside, nothing else.
fn parse_whole<'a, T>(
    text: &'a str,
    read: impl FnOnce(&mut Cursor<'a>) -> Result<T, Malformed>,
) -> Result<T, Error> {
    let mut cursor = Cursor::new(text.as_bytes());
    let whole = read(&mut cursor).and_then(|value| {
        cursor.skip_blanks();
        if cursor.rest().is_empty() { Ok(value) } else { cursor.fault("nothing more") }
    });
    whole.map_err(|malformed| malformed.describe(1, text).into())
}

impl Pair {
    /// Reads a pair, or the left side of a line as it stands in a RUL2 file: with its result, its
    /// comment, its mark for one side of the road, or commented out.
    ///
    /// ```
    /// use mapwright_metarule::Pair;
    ///
    /// let pasted = Pair::from_line("0x1,0,0,0x2,0,0=0x1,0,0,0x3,0,0 ; a ramp")?;
    /// assert_eq!(pasted, "0x1,0,0,0x2,0,0".parse()?);
    /// # Ok::<(), mapwright_metarule::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `malformed-rule`, with the place in `line`.
    pub fn from_line(line: &str) -> Result<Self, Error> {
        parse_whole(line, |cursor| {
            cursor.uncomment();
            let pair = cursor.pair()?;
            if cursor.take(b"=") {
                cursor.pair()?;
            }
            cursor.skip_blanks();
            if let [b';' | b'[', ..] = cursor.rest() {
                cursor.at = cursor.line.len();
            }
            Ok(pair)
        })
    }
}

impl FromStr for Pair {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_whole(text, Cursor::pair)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_whole(text, Cursor::rule)
    }
}
