//! Recognising a rule whose segments have all been parsed before.
//!
//! Half a million generated rules are made of some three thousand distinct segments. Outside blocks
//! a name never changes its meaning, and so neither does the text of a segment.

use crate::maps::Map;
use crate::transduce::{PartId, PlaceId, RuleList};

/// Up to 32 bytes of text, padded with spaces. It is hashed and compared without a branch.
type ShortText = (u128, u128);

#[derive(Default)]
pub(super) struct SegmentCache {
    short: Map<ShortText, PartId>,
    long: Map<Box<[u8]>, PartId>,
}

impl SegmentCache {
    /// Remembers what the text of a segment, or `%`, means outside blocks.
    pub(super) fn remember(&mut self, text: &str, part: PartId) {
        match short_text(text.as_bytes(), text.len()) {
            Some(short) => self.short.insert(short, part),
            None => self.long.insert(text.as_bytes().into(), part),
        };
    }

    /// What the first `length` bytes of `text` mean.
    #[inline]
    fn part(&self, text: &[u8], length: usize) -> Option<PartId> {
        let start = length - text[..length].trim_ascii_start().len();
        let length = text[start..length].trim_ascii_end().len();
        match short_text(&text[start..], length) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(&text[start..][..length]).copied(),
        }
    }

    /// Adds the places of the line that takes the first `length` bytes of `text` to `places`.
    ///
    /// Gives up unless each place is one known part or two known segments. Everything else, errors
    /// included, is left to the parser.
    #[inline]
    pub(super) fn places(
        &self,
        text: &[u8],
        length: usize,
        list: &mut RuleList,
        places: &mut Vec<PlaceId>,
    ) -> Option<()> {
        let mut start = 0;
        let mut first = None;
        for end in memchr::memchr2_iter(b'&', b'|', &text[..length]).chain([length]) {
            let part = self.part(&text[start..], end - start)?;
            start = end + 1;
            let is_joined = end < length && text[end] == b'&';
            match first.take() {
                None if is_joined => first = Some(part),
                None => places.push(list.short_place([part, part])),
                Some(first) if is_joined || [first, part].contains(&PartId::SAME) => return None,
                Some(first) => places.push(list.short_place([first, part])),
            }
        }
        Some(())
    }
}

/// The first `length` bytes of `text`, if they fit. Reading on and masking is faster than copying.
#[inline]
fn short_text(text: &[u8], length: usize) -> Option<ShortText> {
    const MASKS: &[u8] = [[0xFF; 32], [0; 32]].as_flattened();
    const SPACES: u128 = u128::from_ne_bytes([b' '; 16]);
    let masks = &MASKS[32_usize.checked_sub(length)?..];
    let mut padded = [0; 32];
    let window = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    let half = |at: usize| {
        let word = |bytes: &[u8]| bytes[at..].first_chunk().copied().map(u128::from_ne_bytes);
        Some(word(window)? & word(masks)? | SPACES & !word(masks)?)
    };
    Some((half(0)?, half(16)?))
}
