//! Scanning in order without planes, for work that is scattered too thinly to be worth them, and
//! for an observer who must stop at single positions.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use mapwright_source::Error;
use mapwright_tmx::{Cell, Grid, Rect};

use super::feedback::Feedback;
use super::scan::{OrderedScan, Pace, Surface};
use crate::bits::{HEIGHT, WIDTH, ones, span, straddling};
use crate::canvas::Canvas;
use crate::canvas::claims::Claims;
use crate::canvas::objects::Objects;
use crate::compiled::accept::Accept;
use crate::compiled::stage::CompiledRule;
use crate::engine::{Chunk, bits, chunk};
use crate::ids::SlotId;
use crate::matcher::observer::Observer;
use crate::matcher::pass::{Pass, Scan};
use crate::matcher::sparse::next_position;
use crate::matcher::stats::MatchStats;
use crate::matcher::{plain, scatter};
use crate::vectors::find_in_row;

pub(crate) fn run(
    pass: &Pass,
    rules: Range<usize>,
    canvas: &mut Canvas,
    stats: &mut [MatchStats],
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    let budget = pass.budget(canvas);
    let mut claims = Claims::default();
    for index in rules {
        scatter::before_rule(pass, index, canvas, &mut |canvas, index, found| {
            CellMatches::new(pass, index, budget).find_all(canvas, found);
        });
        let mut matches = CellMatches::new(pass, index, budget);
        let mut ordered =
            OrderedScan::new(pass, index, Pace::CalmIn(matches.calm_positions()), &mut claims);
        observer.before_rule(pass, index);
        for scan in pass.scans(index, Rect::EVERYWHERE) {
            matches.scan(&mut ordered, canvas, &scan, observer)?;
        }
        scatter::after_rule(pass, index, canvas);
        observer.after_rule(pass, canvas);
        stats[index] = ordered.applier.stats;
    }
    Ok(())
}

struct CellMatches<'a> {
    pass: &'a Pass<'a>,
    index: usize,
    rule: &'a CompiledRule,
    /// The slots that the rule reads.
    slots: Vec<SlotId>,
    /// It writes one of them, and sees that.
    sees_itself: bool,
    /// Stops a rule that keeps extending its own output into empty space.
    words_left: u64,
}

impl<'a> CellMatches<'a> {
    fn new(pass: &'a Pass<'a>, index: usize, budget: u64) -> Self {
        let rule = pass.rule(index);
        let mut slots = Vec::new();
        for slot in rule.conditions().map(|condition| pass.stage.tests[condition.test].slot) {
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        // A word of a large rule sees few tiles of its own, but costs no more than any other.
        let words_left = (budget / WIDTH as u64)
            .saturating_mul(u64::from(rule.input_box.height()).div_ceil(16) + 1);
        let sees_itself = pass.stage.compiled.policy.in_order
            && rule.outputs().any(|output| slots.contains(&pass.stage.slots[output.target]));
        Self { pass, index, rule, slots, sees_itself, words_left }
    }

    /// The positions at which a match cannot affect one further along its row.
    fn calm_positions(&self) -> Rect {
        let feeds_row = || {
            // Where the edges repeat, any two places may be one cell.
            self.pass.repeats_edges()
                || Feedback::of(self.pass.stage, self.rule, &|_, _| true).reaches_right()
        };
        if self.sees_itself && feeds_row() { Rect::default() } else { Rect::EVERYWHERE }
    }

    /// Tells `found` of every match, and applies none.
    fn find_all(&self, canvas: &Canvas, found: &mut dyn FnMut(i32, i32)) {
        let tests_objects = self.rule.tests_objects();
        for scan in self.pass.scans(self.index, Rect::EVERYWHERE) {
            let mut from = (scan.area.left(), scan.area.top());
            while let Some((x, y)) = self.next(canvas, scan.area, from) {
                let tried = if scan.tries_row(y) { scan.tried_columns(x) } else { 0 };
                for bit in ones(self.word(canvas, x, y, tried)) {
                    if !tests_objects || plain::matches(self.pass, canvas, self.rule, x + bit, y) {
                        found(x + bit, y);
                    }
                }
                from = (x + WIDTH, y);
            }
        }
    }

    fn scan(
        &mut self,
        ordered: &mut OrderedScan,
        canvas: &mut Canvas,
        scan: &Scan,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let mut from = (scan.area.left(), scan.area.top());
        while let Some((x, y)) = self.next(canvas, scan.area, from) {
            let watched = observer.first_watched(x..scan.area.right().min(x + WIDTH), y);
            // A watched position gets a word of its own.
            let end = watched.map_or(x + WIDTH, |watched| watched.max(x + 1));
            let tried = if scan.tries_row(y) { scan.tried_columns(x) & span(x..end, x) } else { 0 };
            if watched == Some(x) {
                observer.before_position(self.pass, canvas, x, y);
            }
            let applied_before = ordered.applier.stats.applied;
            let word = self.word(canvas, x, y, tried);
            ordered.apply_word(&mut Cells { matches: self, canvas }, (x, y), word, tried)?;
            if watched == Some(x) {
                observer.after_position(self.pass, ordered.applier.stats.applied > applied_before);
            }
            from = (end, y);
            if self.pass.is_infinite() {
                if self.words_left == 0 {
                    return Err(self.pass.too_much_space(self.index));
                }
                self.words_left -= 1;
            }
        }
        Ok(())
    }

    /// The next position at which the rule could match, from (`x`, `y`) on.
    fn next(&self, canvas: &Canvas, area: Rect, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let (x, y) = if x < area.right() { (x, y) } else { (area.left(), y + 1) };
        if self.rule.needs_tile && !self.pass.repeats_edges() {
            let grids = self.slots.iter().map(|&slot| &canvas.seen()[slot]);
            return next_position(grids, self.rule.input_box, area, (x, y));
        }
        (y < area.bottom()).then_some((x, y))
    }

    /// Which of the cells that `wanted` picks, from (`x`, `y`) on, are accepted.
    fn accepted(&self, grid: &Grid, accept: &Accept, x: i32, y: i32, wanted: u64) -> u64 {
        let crosses_edge =
            self.pass.repeats_edges() && !self.pass.extent.covers(Rect::new(x, y, WIDTH as u32, 1));
        // Vectors compare whole rows with each listed cell, which pays only for many and few.
        if crosses_edge || wanted.count_ones() <= 4 || accept.cells().len() > 16 {
            let passing =
                ones(wanted).filter(|bit| accept.contains(self.pass.read(grid, x + bit, y)));
            return passing.fold(0, |word, bit| word | 1 << bit);
        }
        let [left, right] = [0, 1].map(|next| {
            let chunk = chunk(grid, x.div_euclid(WIDTH) + next, y.div_euclid(HEIGHT));
            let (chunk, row) = (chunk.unwrap_or(Chunk::empty()), y.rem_euclid(HEIGHT) as usize);
            dispatch!(Level::new(), simd => listed(simd, chunk, row, accept.cells()))
        });
        let listed = straddling(left, right, x.rem_euclid(WIDTH) as u32);
        if accept.is_exclusion() { !listed } else { listed }
    }

    /// The positions in the word at (`x`, `y`) whose tiles match, among `tried`.
    fn word(&self, canvas: &Canvas, x: i32, y: i32, tried: u64) -> u64 {
        let mut all = 0;
        for alternative in &self.rule.alternatives {
            let mut word = tried;
            for condition in &alternative.tiles {
                let test = &self.pass.stage.tests[condition.test];
                let grid = &canvas.seen()[test.slot];
                let accepted =
                    self.accepted(grid, &test.accept, x + condition.dx, y + condition.dy, word);
                word &= if condition.negated { !accepted } else { accepted };
                if word == 0 {
                    break;
                }
            }
            all |= word;
        }
        all
    }
}

#[inline(always)]
fn listed<S: Simd>(simd: S, chunk: &Chunk, row: usize, cells: &[Cell]) -> u64 {
    let mut word = 0;
    for &cell in cells {
        word |= find_in_row(simd, chunk, row, bits(cell));
    }
    word
}

/// The canvas, as one rule sees it.
struct Cells<'a, 'map> {
    matches: &'a CellMatches<'a>,
    canvas: &'a mut Canvas<'map>,
}

impl<'map> Surface<'map> for Cells<'_, 'map> {
    fn word(&self, x: i32, y: i32, tried: u64) -> u64 {
        self.matches.word(self.canvas, x, y, tried)
    }

    fn objects(&mut self) -> &mut Objects<'map> {
        &mut self.canvas.objects
    }

    fn admits(&self, x: i32, y: i32) -> bool {
        let CellMatches { pass, rule, .. } = *self.matches;
        // A word knows only that the tiles of some alternative fit.
        self.canvas.lets_through(rule, x, y)
            && (!rule.tests_objects() || plain::matches(pass, self.canvas, rule, x, y))
    }

    fn write(&mut self, choice: usize, x: i32, y: i32, word: u64) -> bool {
        let CellMatches { pass, rule, sees_itself, .. } = *self.matches;
        for bit in ones(word) {
            plain::write(pass, self.canvas, rule, &rule.choices[choice], (x + bit, y));
        }
        sees_itself
    }
}
