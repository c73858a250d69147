//! Which tile each case of a terrain gets, in few rules.
//!
//! A *case* is the Wang id that a cell's surroundings ask for. With many colours there are millions,
//! and a tileset has tiles for a few hundred. So the rules are not made for cases but for
//! *patterns*: the id of a tile with some places left open. Patterns with fewer open places run
//! later and win, which gives each case the tile that differs from it in the fewest places.
//!
//! A mixed set opens its corners before its edges, since a wrong edge shows more. And a rule can
//! only ask for the colour of a corner if it knows those of the two edges beside it.

use mapwright_tmx::WangKind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::sorting::sort_by_rank;

/// The colours of a tile, clockwise from its top edge. Edges have the even indexes.
pub(super) type WangId = [u8; 8];
/// `None` is an open place.
pub(super) type Pattern = [Option<u8>; 8];

const EDGES: u8 = 0b0101_0101;
const CORNERS: u8 = !EDGES;

/// The cases that can come up.
pub(super) struct Cases {
    pub kind: WangKind,
    /// 0, and the colours that can be painted, in order.
    pub colours: Vec<u8>,
}

/// The places that a kind of set gives colours to, edges first.
pub(super) fn places(kind: WangKind) -> &'static [usize] {
    match kind {
        WangKind::Corner => &[1, 3, 5, 7],
        WangKind::Edge => &[0, 2, 4, 6],
        _ => &[0, 2, 4, 6, 1, 3, 5, 7],
    }
}

/// The highest colour that a corner can have between the edges of `pattern`.
pub(super) fn corner_limit(pattern: &Pattern, corner: usize) -> Option<u8> {
    Some(pattern[corner - 1]?.min(pattern[(corner + 1) % 8]?))
}

fn masked(id: &WangId, mask: u8) -> Pattern {
    std::array::from_fn(|place| (mask >> place & 1 == 1).then_some(id[place]))
}

impl Cases {
    /// The places that patterns fix, as bits. Those that fix most come first.
    fn masks(&self) -> Vec<u8> {
        let is_allowed = |&mask: &u8| match self.kind {
            WangKind::Corner => mask & EDGES == 0,
            WangKind::Edge => mask & CORNERS == 0,
            _ => mask & CORNERS == 0 || mask & EDGES == EDGES,
        };
        let mut masks: Vec<_> = (0..=u8::MAX).filter(is_allowed).collect();
        sort_by_rank(&mut masks, |mask| (mask.count_zeros().into(), 0, 0));
        masks
    }

    fn allows(&self, pattern: &Pattern, place: usize, colour: u8) -> bool {
        place.is_multiple_of(2) || corner_limit(pattern, place).is_none_or(|limit| colour <= limit)
    }

    fn can_occur(&self, pattern: &Pattern) -> bool {
        let fits = |place: usize| {
            pattern[place].is_none_or(|colour| {
                self.colours.contains(&colour) && self.allows(pattern, place, colour)
            })
        };
        (0..8).all(fits)
    }

    /// Four corners without a colour get no tile.
    fn is_void(&self, case: &Pattern) -> bool {
        self.kind == WangKind::Corner && case.iter().flatten().all(|&colour| colour == 0)
    }

    /// Gives each case one of `ids`.
    pub(super) fn solve(&self, ids: &[WangId]) -> Solution {
        let masks = self.masks();
        let mut solution =
            Solution { masks: masks.clone(), order: Vec::new(), ids: FxHashMap::default() };
        for mask in masks {
            let mut candidates = ids.to_vec();
            sort_by_rank(&mut candidates, |id| (self.oddness(id, mask), 0, 0));
            let mut seen = FxHashSet::default();
            for id in candidates {
                let pattern = masked(&id, mask);
                // Past this much search, a rule that may never decide a cell is cheaper.
                let mut budget = 2000;
                if seen.insert(pattern)
                    && self.can_occur(&pattern)
                    && !self.is_settled(pattern, &solution, &mut budget)
                {
                    solution.order.push(pattern);
                    solution.ids.insert(pattern, id);
                }
            }
        }
        solution.order.reverse();
        solution
    }

    /// How much a tile has in its open places that the fixed ones do not lead one to expect.
    fn oddness(&self, id: &WangId, mask: u8) -> i64 {
        let pattern = masked(id, mask);
        let mut oddness = 0;
        for &place in places(self.kind).iter().filter(|&&place| pattern[place].is_none()) {
            let is_notch = self.kind != WangKind::Corner
                && place % 2 == 1
                && corner_limit(&id.map(Some), place) != Some(id[place]);
            oddness += 8 * i64::from(!pattern.contains(&Some(id[place]))) + i64::from(is_notch);
        }
        oddness
    }

    /// Whether every case that fits `partial` has a tile already.
    fn is_settled(&self, partial: Pattern, solution: &Solution, budget: &mut u32) -> bool {
        if solution.nearest(&partial).is_some() {
            return true;
        }
        let Some(&open) = places(self.kind).iter().find(|&&place| partial[place].is_none()) else {
            return self.is_void(&partial);
        };
        if *budget == 0 {
            return false;
        }
        *budget -= 1;
        self.colours.iter().filter(|&&colour| self.allows(&partial, open, colour)).all(|&colour| {
            let mut further = partial;
            further[open] = Some(colour);
            self.is_settled(further, solution, budget)
        })
    }

    /// The `most` likeliest cases that are not among `ids`: those with few colours, then those whose
    /// colours meet on some tile, then those with few borders between colours.
    pub(super) fn missing(&self, ids: &[WangId], most: usize) -> Vec<WangId> {
        let mut search = Search {
            cases: self,
            known: ids.iter().copied().collect(),
            found: Vec::new(),
            steps_left: 2_000_000,
        };
        for count in 1..=self.colours.len().min(8) {
            if search.found.len() < most {
                search.extend([None; 8], &mut Vec::new(), count);
            }
        }
        let mixtures: FxHashSet<_> = ids.iter().map(|id| self.mixture(id)).collect();
        let mut found = search.found;
        sort_by_rank(&mut found, |id| {
            let mixture = self.mixture(id);
            let ring: Vec<_> = (0..8)
                .filter(|place| places(self.kind).contains(place))
                .map(|place| id[place])
                .collect();
            let borders = (0..ring.len())
                .filter(|&index| ring[index] != ring[(index + 1) % ring.len()])
                .count();
            (mixture.len() as i64, (!mixtures.contains(&mixture)).into(), borders as i64)
        });
        found.truncate(most);
        found
    }

    /// The colours of a case, in order.
    fn mixture(&self, id: &WangId) -> Vec<u8> {
        let mut colours: Vec<_> = places(self.kind).iter().map(|&place| id[place]).collect();
        sort_by_rank(&mut colours, |&colour| (colour.into(), 0, 0));
        colours.dedup();
        colours
    }
}

/// The patterns that decide some case, and their tiles.
pub(super) struct Solution {
    masks: Vec<u8>,
    /// In the order in which their rules run.
    pub order: Vec<Pattern>,
    pub ids: FxHashMap<Pattern, WangId>,
}

impl Solution {
    /// The id of the last pattern to run that `case` is sure to fit.
    pub(super) fn nearest(&self, case: &Pattern) -> Option<WangId> {
        let fixed =
            (0..8).filter(|&place| case[place].is_some()).fold(0, |mask, place| mask | 1 << place);
        let id = case.map(Option::unwrap_or_default);
        let mut masks = self.masks.iter().filter(|&&mask| mask & !fixed == 0);
        masks.find_map(|&mask| self.ids.get(&masked(&id, mask))).copied()
    }
}

struct Search<'a> {
    cases: &'a Cases,
    known: FxHashSet<WangId>,
    found: Vec<WangId>,
    steps_left: u32,
}

impl Search<'_> {
    /// Finds the missing cases that fit `partial`, whose colours are `used`, and have `count` in all.
    fn extend(&mut self, partial: Pattern, used: &mut Vec<u8>, count: usize) {
        let cases = self.cases;
        let Some(&open) = places(cases.kind).iter().find(|&&place| partial[place].is_none()) else {
            let id = partial.map(Option::unwrap_or_default);
            if used.len() == count && !cases.is_void(&partial) && !self.known.contains(&id) {
                self.found.push(id);
            }
            return;
        };
        for &colour in cases.colours.iter().filter(|&&colour| cases.allows(&partial, open, colour))
        {
            let is_new = !used.contains(&colour);
            if self.steps_left == 0 || (is_new && used.len() == count) {
                continue;
            }
            self.steps_left -= 1;
            let mut further = partial;
            further[open] = Some(colour);
            used.extend(is_new.then_some(colour));
            self.extend(further, used, count);
            used.truncate(used.len() - usize::from(is_new));
        }
    }
}
