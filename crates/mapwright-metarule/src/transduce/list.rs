//! Written rules, stored compactly.
//!
//! A large rule set says the same few thousand segments and the same tiles over and over, so each
//! part and each place is stored, and later resolved, only once.

use std::ops::Range;

use smallvec::SmallVec;

use super::origin::{Frames, Origin};
use crate::dsl::Part;
use crate::{Diagnostic, FxIndexMap, FxIndexSet, Metarule, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartId(u32);

/// A place in the list, with what the shape of a rule depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceId {
    index: u32,
    is_same: bool,
    replaces: bool,
}

/// A rule of a valid shape, with `%` and `~>` worked out as far as they concern the whole rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredRule {
    /// The places that give the four tiles: the first two before the rule applies, the others after.
    pub places: [u32; 4],
    /// For each of the four tiles, the position where it is written.
    pub written_at: [u8; 4],
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RuleList {
    parts: FxIndexSet<Part>,
    places: FxIndexMap<SmallVec<[PartId; 4]>, PlaceId>,
    pub(super) rules: Vec<StoredRule>,
    pub frames: Frames,
}

impl RuleList {
    pub fn len(&self) -> usize {
        self.rules.len()
    }

    pub fn place_count(&self) -> usize {
        self.places.len()
    }

    pub fn part(&mut self, part: Part) -> PartId {
        PartId(self.parts.insert_full(part).0 as u32)
    }

    pub fn place(&mut self, parts: &[PartId]) -> PlaceId {
        if let Some(&known) = self.places.get(parts) {
            return known;
        }
        let mut contents = parts.iter().map(|part| &self.parts[part.0 as usize]);
        let place = PlaceId {
            index: self.places.len() as u32,
            is_same: contents.clone().eq([&Part::Same]),
            replaces: contents.any(|part| matches!(part, Part::Term(t) if t.replacement.is_some())),
        };
        self.places.insert(parts.into(), place);
        place
    }

    pub fn parts_of(&self, place: usize) -> impl Iterator<Item = &Part> + Clone {
        let parts = self.places.get_index(place).map_or(&[][..], |(parts, _)| parts);
        parts.iter().map(|part| &self.parts[part.0 as usize])
    }

    /// Adds a rule, or says what is wrong with its shape.
    pub fn push(&mut self, places: &[PlaceId], origin: Origin) -> Result<(), Box<Diagnostic>> {
        let bad = |message: &str, help| {
            Err(Box::new(Diagnostic::error("bad-rule", message).with_help(help)))
        };
        let replaces = places.iter().any(|place| place.replaces);
        let written_at = match places {
            [first, second] | [first, second, _, _] if first.is_same || second.is_same => {
                let help = "it repeats the first tile as the third, or the second as the fourth";
                return bad("`%` can only be the third or fourth tile", help);
            }
            [_, _] if replaces => [0, 1, 0, 1],
            [_, _] => {
                let help = "write `(old ~> new)` for the network that changes, or all four tiles";
                return bad("a rule of two tiles needs `~>`", help);
            }
            [_, _, _, _] if replaces => {
                let help = "leave out the last two tiles, or write the networks out";
                return bad("a rule of four tiles cannot contain `~>`", help);
            }
            [_, _, third, fourth] => {
                [0, 1, if third.is_same { 0 } else { 2 }, if fourth.is_same { 1 } else { 3 }]
            }
            _ => {
                let message = format!("a rule has two or four tiles, not {}", places.len());
                return bad(&message, "write `a | b | c | d`, or `a | b` with `~>`");
            }
        };
        let places = written_at.map(|at: u8| places[usize::from(at)].index);
        self.rules.push(StoredRule { places, written_at, origin });
        Ok(())
    }

    /// The rule as a value again.
    pub fn metarule(&self, rule: usize) -> Metarule {
        let StoredRule { places, written_at, .. } = self.rules[rule];
        let is_short = places.iter().any(|&place| self.places[place as usize].replaces);
        let place = |at: usize| match usize::from(written_at[at]) == at {
            true => Place::from_parts(self.parts_of(places[at] as usize).copied().collect()),
            false => Place::SAME,
        };
        Metarule { places: (0..if is_short { 2 } else { 4 }).map(place).collect() }
    }

    /// `found`, placed at one of the four tiles of a rule, or at all of it.
    pub fn locate(&self, found: &Diagnostic, rule: usize, tile: Option<usize>) -> Diagnostic {
        let StoredRule { origin, written_at, .. } = self.rules[rule];
        let spelled;
        let line = match self.frames.source(origin.frame) {
            Some(source) => {
                let mut lines = source.text()[origin.offset as usize..].split(['\n', '\r']);
                lines.next().unwrap_or_default()
            }
            None => {
                spelled = self.metarule(rule).to_string();
                &spelled
            }
        };
        let span = place_span(line, tile.map(|tile| written_at[tile].into()));
        self.frames.locate(found, origin, line, span)
    }

    /// `file:line` of a rule, with the values of the loop variables.
    pub fn describe(&self, rule: usize) -> String {
        self.frames.describe(self.rules[rule].origin)
    }
}

/// The bytes of one place of the rule on `line`, or of the whole rule.
fn place_span(line: &str, place: Option<usize>) -> Range<usize> {
    let code = line.split("//").next().unwrap_or(line);
    let code = code.split_once("+=").map_or(code, |(_, rule)| rule);
    let text = place.and_then(|place| code.split('|').nth(place)).unwrap_or(code).trim();
    let start = nom::Offset::offset(line, text);
    start..start + text.len()
}
