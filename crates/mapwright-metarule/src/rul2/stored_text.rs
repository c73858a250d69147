//! A file's bytes, read as ASCII and edited in place, whatever their encoding.
//!
//! Decoding and encoding again would not give back a comment whose bytes are malformed.

use std::borrow::Cow;
use std::ops::Range;

use mapwright_source::Encoding;

#[derive(Clone)]
pub(super) struct StoredText {
    bytes: Vec<u8>,
    /// The length of the byte order mark.
    start: usize,
    /// For UTF-16, the encoding and one byte for each code unit.
    wide: Option<(Encoding, Vec<u8>)>,
}

impl StoredText {
    pub(super) fn new(bytes: Vec<u8>) -> Self {
        let encoding = Encoding::detect(&bytes[..bytes.len().min(4)]);
        let start = encoding.encode("").len();
        let wide = match encoding.encode("a")[start..] {
            [_, 0] => Some(narrow(&bytes[start..], u16::from_le_bytes)),
            [0, _] => Some(narrow(&bytes[start..], u16::from_be_bytes)),
            _ => None,
        };
        Self { bytes, start, wide: wide.map(|units| (encoding, units)) }
    }

    /// The text with one byte for each code unit. Only its ASCII bytes mean anything.
    pub(super) fn ascii(&self) -> &[u8] {
        self.wide.as_ref().map_or(&self.bytes[self.start..], |(_, units)| units)
    }

    /// Where a byte of [`ascii`](Self::ascii) is stored.
    fn stored(&self, at: usize) -> usize {
        self.start + at * if self.wide.is_some() { 2 } else { 1 }
    }

    /// The line of [`ascii`](Self::ascii) that holds the byte `at`, without its line end.
    pub(super) fn line_around(&self, at: usize) -> Range<usize> {
        let (before, after) = self.ascii().split_at(at);
        let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        start..at + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())
    }

    /// The text of a stretch of [`ascii`](Self::ascii), for people.
    pub(super) fn decode(&self, span: Range<usize>) -> Cow<'_, str> {
        let bytes = &self.bytes[self.stored(span.start)..self.stored(span.end)];
        match (&self.wide, std::str::from_utf8(bytes)) {
            (Some((encoding, _)), _) => encoding.decode(bytes),
            (None, Ok(text)) => text.into(),
            (None, Err(_)) => Encoding::WINDOWS_1252.decode(bytes),
        }
    }

    /// The file's bytes with some stretches of [`ascii`](Self::ascii) replaced by other ASCII text.
    /// The stretches are in order and do not overlap.
    pub(super) fn edited(&self, edits: &[(Range<usize>, String)]) -> Vec<u8> {
        let mut edited = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for (span, text) in edits {
            edited.extend_from_slice(&self.bytes[copied..self.stored(span.start)]);
            match &self.wide {
                Some((encoding, _)) => edited.extend(&encoding.encode(text)[self.start..]),
                None => edited.extend(text.as_bytes()),
            }
            copied = self.stored(span.end);
        }
        edited.extend_from_slice(&self.bytes[copied..]);
        edited
    }
}

fn narrow(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    bytes.as_chunks().0.iter().map(|&pair| u8::try_from(unit(pair)).unwrap_or(u8::MAX)).collect()
}
