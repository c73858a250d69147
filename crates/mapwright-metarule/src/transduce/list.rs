//! Written rules, stored compactly.
//!
//! A large rule set says the same few thousand segments and the same tiles over and over, so each
//! part and each place is stored, and later resolved, only once.

use std::ops::Range;

use mapwright_source::Diagnostic;
use smallvec::SmallVec;

use super::origin::{Frames, Language, Origin};
use crate::codes;
use crate::dsl::{Metarule, Part, Place, tile_of};
use crate::lines::code_bytes;
use crate::maps::{IndexSet, Map};
use crate::rul2::Rule;
use crate::tile::{IdTile, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartId(u32);

impl PartId {
    /// `%`
    pub(crate) const SAME: Self = Self(0);
}

/// A place in the list, with what the shape of a rule depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceId {
    index: u32,
    is_same: bool,
    is_prevent: bool,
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
    /// Whether its result is written `0 | 0`.
    pub is_prevent: bool,
}

impl StoredRule {
    /// One of its lines, as the output has it.
    #[inline]
    pub(super) fn finish(&self, line: Rule) -> Rule {
        if self.is_prevent { line.to_prevent() } else { line }
    }
}

/// One of the four tiles of a rule, before it is resolved.
pub(crate) enum Written {
    Flags(Tile),
    Id(IdTile),
    Prevent,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleList {
    parts: IndexSet<Part>,
    /// The parts of each place.
    places: Vec<SmallVec<[PartId; 4]>>,
    /// The places of one or two parts, which are nearly all, by first and then last part. Rules
    /// about one segment stand together, so its small map stays in the cache.
    short_places: Vec<Map<PartId, PlaceId>>,
    long_places: Map<Box<[PartId]>, PlaceId>,
    pub(super) rules: Vec<StoredRule>,
    pub frames: Frames,
}

impl Default for RuleList {
    fn default() -> Self {
        Self {
            parts: IndexSet::from_iter([Part::Same]),
            places: Vec::new(),
            short_places: Vec::new(),
            long_places: Map::default(),
            rules: Vec::new(),
            frames: Frames::default(),
        }
    }
}

impl RuleList {
    pub(crate) fn len(&self) -> usize {
        self.rules.len()
    }

    pub(crate) fn place_count(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn part(&mut self, part: Part) -> PartId {
        PartId(self.parts.insert_full(part).0 as u32)
    }

    pub(crate) fn place(&mut self, parts: &[PartId]) -> PlaceId {
        match *parts {
            [only] => self.short_place([only, only]),
            [first, second] => self.short_place([first, second]),
            _ => self.long_places.get(parts).copied().unwrap_or_else(|| {
                let place = self.new_place(parts);
                self.long_places.insert(parts.into(), place);
                place
            }),
        }
    }

    #[inline]
    pub(crate) fn short_place(&mut self, parts @ [first, second]: [PartId; 2]) -> PlaceId {
        let known = self.short_places.get(first.0 as usize).and_then(|places| places.get(&second));
        known.copied().unwrap_or_else(|| {
            let place = self.new_place(&parts[usize::from(first == second)..]);
            self.short_places.resize_with(self.parts.len(), Map::default);
            self.short_places[first.0 as usize].insert(second, place);
            place
        })
    }

    fn new_place(&mut self, parts: &[PartId]) -> PlaceId {
        let index = self.places.len();
        self.places.push(SmallVec::from_slice(parts));
        PlaceId {
            index: index as u32,
            is_same: parts == [PartId::SAME],
            is_prevent: self.parts[parts[0].0 as usize] == Part::Prevent,
            replaces: self.replaces(index),
        }
    }

    fn replaces(&self, place: usize) -> bool {
        self.parts_of(place).any(|part| matches!(part, Part::Term(t) if t.replacement.is_some()))
    }

    pub(crate) fn parts_of(&self, place: usize) -> impl Iterator<Item = &Part> + Clone {
        self.places[place].iter().map(|part| &self.parts[part.0 as usize])
    }

    /// Adds a rule, or says what is wrong with its shape.
    #[inline]
    pub(crate) fn push(
        &mut self,
        places: &[PlaceId],
        origin: Origin,
    ) -> Result<(), Box<Diagnostic>> {
        let bad = |message: &str, help| {
            Err(Box::new(Diagnostic::error(codes::BAD_RULE, message).with_help(help)))
        };
        let replaces = places.iter().any(|place| place.replaces);
        let is_prevent = places.iter().any(|place| place.is_prevent);
        if is_prevent && !places.iter().map(|place| place.is_prevent).eq([false, false, true, true])
        {
            return bad(
                "`0` can only be both the third and the fourth tile",
                "a prevent is `a | b | 0 | 0`",
            );
        }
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
        self.rules.push(StoredRule { places, written_at, origin, is_prevent });
        Ok(())
    }

    /// The rule as a value again.
    pub(crate) fn metarule(&self, rule: usize) -> Metarule {
        let StoredRule { places, written_at, .. } = self.rules[rule];
        let is_short = places.iter().any(|&place| self.replaces(place as usize));
        let place = |at: usize| match usize::from(written_at[at]) == at {
            true => Place::from_parts(self.parts_of(places[at] as usize).copied().collect()),
            false => Place::SAME,
        };
        (0..if is_short { 2 } else { 4 }).map(place).collect()
    }

    pub(crate) fn origin(&self, rule: usize) -> Origin {
        self.rules[rule].origin
    }

    /// The four tiles of a rule with its first set of flags and, if it has two, with its second.
    pub(crate) fn written(&self, rule: usize) -> impl Iterator<Item = [Written; 4]> {
        let parts = self.rules[rule].places.map(|place| self.parts_of(place as usize));
        let mut terms = parts.clone().into_iter().flatten().filter_map(Part::term);
        let has_second = terms.any(|term| term.second_flags.is_some());
        (0..=usize::from(has_second)).map(move |set| {
            std::array::from_fn(|at| match parts[at].clone().next() {
                Some(&Part::Id(tile)) => Written::Id(tile),
                _ => tile_of(parts[at].clone().filter_map(Part::term), set == 1, at >= 2)
                    .map_or(Written::Prevent, Written::Flags),
            })
        })
    }

    /// The language that a rule is written in.
    pub(crate) fn language(&self, rule: usize) -> Language {
        self.frames.language(self.origin(rule))
    }

    /// `found`, placed at one of the four tiles of a rule, or at all of it.
    pub(crate) fn locate(
        &self,
        found: &Diagnostic,
        rule: usize,
        tile: Option<usize>,
    ) -> Diagnostic {
        let StoredRule { origin, written_at, .. } = self.rules[rule];
        let spelled;
        let line = match self.frames.statement(origin) {
            Some(statement) => statement,
            None => {
                spelled = Language::Rust.spell(&self.metarule(rule).to_string());
                &spelled
            }
        };
        let span = place_span(line, tile.map(|tile| written_at[tile].into()));
        self.frames.locate(found, origin, line, span)
    }

    /// `file:line` of a rule, with the values that led there.
    pub(crate) fn describe(&self, rule: usize) -> String {
        self.frames.describe(self.rules[rule].origin)
    }
}

/// The bytes of one place of the rule `statement`, or of the whole rule.
fn place_span(statement: &str, place: Option<usize>) -> Range<usize> {
    let mut span: Option<Range<usize>> = None;
    let mut current = 0;
    let mut depth = 0_usize;
    for (at, byte) in code_bytes(statement) {
        match byte {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            // Outside brackets, only `Rules +=` has one.
            b'=' if depth == 0 => {
                span = None;
                continue;
            }
            b'|' if depth == 0 && place.is_some() => {
                current += 1;
                continue;
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() && place.is_none_or(|place| place == current) {
            span.get_or_insert(at..at).end = at + 1;
        }
    }
    span.unwrap_or(0..statement.len())
}
