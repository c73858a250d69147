//! Scanning in order on planes, without touching a cell.
//!
//! A row of blocks is matched at once with vectors. Where the matches depend on each other, its
//! words are then taken in turn, and those near a write that changed the planes are tested again.
//! What is applied is handed on as [`Stroke`]s, to be painted later.

use fearless_simd::{Level, dispatch};
use mapwright_source::Error;
use mapwright_tmx::Rect;

use super::effects::{Effects, PlaneWrite};
use super::follow;
use super::probes::Probes;
use super::replay::Stroke;
use super::scan::{OrderedScan, Surface};
use crate::bits::{HEIGHT, ROWS, WIDTH, rows};
use crate::canvas::claims::Claims;
use crate::canvas::objects::Objects;
use crate::compiled::stage::CompiledRule;
use crate::matcher::hits::Hit;
use crate::matcher::layout::PlaneLayout;
use crate::matcher::pass::{Pass, Scan};
use crate::matcher::planes::Planes;
use crate::matcher::stats::MatchStats;

/// A stroke is handed on when it has this many blocks, so that it need not hold a whole map.
const STROKE_BLOCKS: usize = 1 << 9;

/// The planes that a scan works on.
pub(super) enum Access<'a> {
    /// No rule changes them, so threads can share them.
    Fixed(&'a Planes),
    /// They follow the writes.
    Following(&'a mut Planes),
}

impl Access<'_> {
    #[inline(always)]
    fn get(&self) -> &Planes {
        match self {
            Self::Fixed(planes) => planes,
            Self::Following(planes) => planes,
        }
    }
}

/// Runs rules, one after another, on one set of planes.
pub(super) struct Scanner<'a, 'map> {
    state: State<'a, 'map>,
    claims: Claims,
}

struct State<'a, 'map> {
    pass: &'a Pass<'a>,
    layout: &'a PlaneLayout,
    planes: Access<'a>,
    objects: Option<&'a mut Objects<'map>>,
    probes: Probes<'a>,
    /// The word that the probes are aimed at.
    first: (i32, i32),
    /// For each word of a row.
    columns: Vec<Column>,
    /// The matches of one row of blocks.
    found: Vec<Hit>,
    /// The applied matches that have not been handed on, by choice.
    hits: Vec<Vec<Hit>>,
    /// For each choice and then word of a row, where in `hits` its latest block may be.
    latest: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Column {
    tried: u64,
    /// Its block in `found`, if it has one.
    found: Option<usize>,
    /// The last row in which a write may have changed its matches.
    stale_until: i32,
}

/// One rule at one row of blocks.
struct Strip<'s, 'a, 'map> {
    state: &'s mut State<'a, 'map>,
    rule: &'s CompiledRule,
    effects: &'s Effects,
    tests_objects: bool,
    top: i32,
}

impl<'a, 'map> Scanner<'a, 'map> {
    /// Rules that deal in objects need `objects`.
    pub(super) fn new(
        pass: &'a Pass<'a>,
        layout: &'a PlaneLayout,
        planes: Access<'a>,
        objects: Option<&'a mut Objects<'map>>,
    ) -> Self {
        let state = State {
            pass,
            layout,
            planes,
            objects,
            probes: Probes::default(),
            first: (0, 0),
            columns: Vec::new(),
            found: Vec::new(),
            hits: Vec::new(),
            latest: Vec::new(),
        };
        Self { state, claims: Claims::default() }
    }

    /// Runs one rule at its positions in `area`, and gives its strokes to `take`.
    pub(super) fn run(
        &mut self,
        index: usize,
        effects: &Effects,
        area: Rect,
        take: &mut dyn FnMut(Stroke),
    ) -> Result<MatchStats, Error> {
        let state = &mut self.state;
        let pass = state.pass;
        let rule = pass.rule(index);
        let pace = effects.pace(pass, rule, state.planes.get().window);
        let mut ordered = OrderedScan::new(pass, index, pace, &mut self.claims);
        let tests_objects = rule.tests_objects();
        let is_by_words = rule.is_stepwise || effects.needs_order();
        for scan in pass.scans(index, area) {
            state.begin(rule, &scan);
            for top in rows(scan.area).step_by(ROWS) {
                dispatch!(Level::new(), _simd => state.find(&scan, top));
                if state.found.is_empty() {
                    continue;
                }
                state.hits.resize_with(rule.choices.len(), Vec::new);
                let mut strip = Strip { state, rule, effects, tests_objects, top };
                if is_by_words {
                    dispatch!(Level::new(), _simd => strip.take_words(&mut ordered, &scan))?;
                } else {
                    dispatch!(Level::new(), _simd => strip.take_blocks(&mut ordered));
                }
                dispatch!(Level::new(), _simd => strip.catch_up());
                if state.hits.iter().map(Vec::len).sum::<usize>() >= STROKE_BLOCKS {
                    state.hand_on(index, take);
                }
            }
            state.hand_on(index, take);
        }
        Ok(ordered.applier.stats)
    }
}

impl State<'_, '_> {
    fn begin(&mut self, rule: &CompiledRule, scan: &Scan) {
        self.first = (scan.first_word(rule), scan.area.top());
        self.probes.aim(self.planes.get(), self.layout, rule, self.first);
        self.columns.clear();
        for x in (self.first.0..scan.area.right()).step_by(WIDTH as usize) {
            let tried = scan.tried_columns(x);
            self.columns.push(Column { tried, found: None, stale_until: i32::MIN });
        }
    }

    /// Where the word at (`x`, `y`) is, from the one that the probes are aimed at.
    #[inline(always)]
    fn offset(&self, x: i32, y: i32) -> usize {
        self.column_of(x) * self.planes.get().column_stride + (y - self.first.1) as usize
    }

    #[inline(always)]
    fn column_of(&self, x: i32) -> usize {
        (x - self.first.0) as usize / WIDTH as usize
    }

    /// Matches the row of blocks that starts at row `y`.
    #[inline(always)]
    fn find(&mut self, scan: &Scan, y: i32) {
        self.found.clear();
        for number in 0..self.columns.len() {
            let x = self.first.0 + number as i32 * WIDTH;
            let tried = self.columns[number].tried;
            let block = self.probes.block(self.planes.get(), self.offset(x, y), tried);
            let found = block.is_some().then_some(self.found.len());
            self.columns[number] = Column { tried, found, stale_until: i32::MIN };
            if let Some(words) = block {
                self.found.push_mut(Hit { x, y, words }).keep_rows_of(scan);
            }
        }
    }

    fn hand_on(&mut self, rule: usize, take: &mut dyn FnMut(Stroke)) {
        if self.hits.iter().any(|hits| !hits.is_empty()) {
            // Copies take no more memory than they need, and these lists keep theirs.
            take(Stroke { rule, hits: self.hits.clone() });
            for hits in &mut self.hits {
                hits.clear();
            }
        }
    }
}

impl Strip<'_, '_, '_> {
    /// Applies all that was found, for a rule whose matches do not depend on each other.
    #[inline(always)]
    fn take_blocks(&mut self, ordered: &mut OrderedScan) {
        let State { pass, found, hits, .. } = self.state;
        let applier = &mut ordered.applier;
        if applier.chooser.may_refuse() || applier.chooser.has_choices() {
            for hit in found {
                hit.deal(&applier.chooser, hits);
            }
        } else {
            hits[0].extend_from_slice(found);
        }
        for (choice, hits) in hits.iter().enumerate() {
            for hit in from_row(hits, self.top) {
                hit.tally(&mut applier.stats, pass.listed, self.rule, choice);
            }
        }
    }

    /// Follows the writes that could wait.
    #[inline(always)]
    fn catch_up(&mut self) {
        if let Access::Following(planes) = &mut self.state.planes {
            for write in &self.effects.afterwards {
                for hit in from_row(&self.state.hits[write.choice], self.top) {
                    follow::block(planes, write, hit);
                }
            }
        }
    }

    /// Applies what was found, and what that brings about, in scan order.
    #[inline(always)]
    fn take_words(&mut self, ordered: &mut OrderedScan, scan: &Scan) -> Result<(), Error> {
        let count = self.state.columns.len();
        self.state.latest.resize(self.rule.choices.len() * count, 0);
        for y in self.top..scan.area.bottom().min(self.top + HEIGHT) {
            if !scan.tries_row(y) {
                continue;
            }
            for number in 0..count {
                let Column { tried, found, stale_until } = self.state.columns[number];
                let x = self.state.first.0 + number as i32 * WIDTH;
                let word = match found {
                    _ if y <= stale_until => self.word(x, y, tried),
                    Some(found) => self.state.found[found].words[(y - self.top) as usize],
                    None => 0,
                };
                if word != 0 {
                    ordered.apply_word(self, (x, y), word, tried)?;
                }
            }
        }
        Ok(())
    }

    /// Brings the planes up to date with one write. Says whether the rule could see a change.
    #[inline(always)]
    fn follow(&mut self, write: &PlaneWrite, x: i32, y: i32, word: u64) -> bool {
        let State { pass, planes: Access::Following(planes), columns, first, .. } = self.state
        else {
            return false;
        };
        let mut has_changed = false;
        follow::word(pass, planes, write, (x + write.dx, y + write.dy), word, |x, y, changed| {
            has_changed = true;
            // The positions from which the rule sees one of these cells.
            let left = x + changed.trailing_zeros() as i32 - self.rule.input_box.right() + 1;
            let right = x + changed.ilog2() as i32;
            let [from, to] = [left, right].map(|x| (x - first.0).div_euclid(WIDTH));
            let end = ((to + 1).max(0) as usize).min(columns.len());
            for column in &mut columns[(from.max(0) as usize).min(end)..end] {
                column.stale_until = y.max(column.stale_until);
            }
        });
        has_changed
    }
}

#[inline(always)]
fn from_row(hits: &[Hit], top: i32) -> &[Hit] {
    &hits[hits.partition_point(|hit| hit.y < top)..]
}

impl<'map> Surface<'map> for Strip<'_, '_, 'map> {
    #[inline(always)]
    fn word(&self, x: i32, y: i32, tried: u64) -> u64 {
        self.state.probes.word(self.state.planes.get(), self.state.offset(x, y)) & tried
    }

    fn objects(&mut self) -> &mut Objects<'map> {
        self.state.objects.as_mut().expect("a rule that deals in objects is given them")
    }

    #[inline(always)]
    fn admits(&self, x: i32, y: i32) -> bool {
        let state = &*self.state;
        let Some(objects) = state.objects.as_ref().filter(|_| self.tests_objects) else {
            return true;
        };
        // A word knows only that the tiles of some alternative fit.
        let (offset, bit) = (state.offset(x, y), (x - state.first.0) % WIDTH);
        self.rule.alternatives.iter().enumerate().any(|(number, alternative)| {
            state.probes.word_of(number, state.planes.get(), offset) >> bit & 1 == 1
                && alternative
                    .objects
                    .iter()
                    .all(|test| objects.holds(state.pass.stage, test, x, y))
        })
    }

    #[inline(always)]
    fn write(&mut self, choice: usize, x: i32, y: i32, word: u64) -> bool {
        let state = &mut *self.state;
        let column = state.column_of(x);
        let left = state.first.0 + column as i32 * WIDTH;
        let hits = &mut state.hits[choice];
        let latest = &mut state.latest[choice * state.columns.len() + column];
        if hits.get(*latest).is_none_or(|hit| (hit.x, hit.y) != (left, self.top)) {
            *latest = hits.len();
            hits.push(Hit { x: left, y: self.top, words: [0; ROWS] });
        }
        hits[*latest].words[(y - self.top) as usize] |= word << (x - left);

        let mut changed = false;
        for write in self.effects.at_once(choice) {
            changed |= self.follow(write, x, y, word);
        }
        changed
    }
}
