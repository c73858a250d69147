//! Letters of 8 by 8 dots, so that a legend needs no font to be installed.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

pub(super) const ADVANCE: i32 = 8;

/// The rows of a letter from the top, each with its leftmost dot in bit 0. The font has Latin-1,
/// and any other letter is drawn as a question mark.
pub(super) fn glyph(letter: char) -> [u8; 8] {
    match letter {
        ' '..='~' => BASIC_LEGACY[letter as usize],
        '\u{A0}'..='\u{FF}' => LATIN_LEGACY[letter as usize - 0xA0],
        // Word processors put this in place of an apostrophe.
        '\u{2019}' => glyph('\''),
        _ => glyph('?'),
    }
}
