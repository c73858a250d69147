//! Recognising a rule whose segments have all been parsed before.
//!
//! Half a million generated rules are made of some three thousand distinct segments. Outside loops
//! a name never changes its meaning, and so neither does the text of a segment.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::transduce::{PartId, PlaceId, RuleList};

#[derive(Default)]
pub(super) struct Recall(FxHashMap<Box<[u8]>, PartId>);

impl Recall {
    /// Remembers what the text of a segment means outside loops.
    pub fn remember(&mut self, segment: &str, part: PartId) {
        if !self.0.contains_key(segment.as_bytes()) {
            self.0.insert(segment.as_bytes().into(), part);
        }
    }

    /// The places of `line`, if it is only known segments and `%`, joined with `&` and `|`.
    /// Everything else, errors included, is left to the parser.
    pub fn places(&self, line: &str, list: &mut RuleList) -> Option<SmallVec<[PlaceId; 4]>> {
        let line = line.as_bytes();
        let mut places = SmallVec::new();
        let mut parts: SmallVec<[PartId; 4]> = SmallVec::new();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'&', b'|', line).chain([line.len()]) {
            let text = line[start..end].trim_ascii();
            let ends_place = line.get(end) != Some(&b'&');
            parts.push(match text {
                b"%" if parts.is_empty() && ends_place => list.part(crate::dsl::Part::Same),
                _ => *self.0.get(text)?,
            });
            if ends_place {
                places.push(list.place(&parts));
                parts.clear();
            }
            start = end + 1;
        }
        Some(places)
    }
}
