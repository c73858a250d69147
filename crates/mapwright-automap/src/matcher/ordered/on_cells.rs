//! Scanning in order without planes, for work that is scattered too thinly to be worth them.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use mapwright_source::Error;
use mapwright_tmx::__engine::Chunk;
use mapwright_tmx::{Cell, Grid, Rect};

use super::{Matches, Walker};
use crate::compiled::{Accept, Rule};
use crate::explain::Watch;
use crate::matcher::bits::{HEIGHT, WIDTH, equal, ones, span};
use crate::matcher::pass::Scan;
use crate::matcher::sparse::next_position;
use crate::matcher::{Pass, Tally};
use crate::run::Canvas;

pub(crate) fn run_on_cells(
    pass: &Pass,
    rules: Range<usize>,
    canvas: &mut Canvas,
    tallies: &mut [Tally],
    mut watch: Option<&mut Watch>,
) -> Result<(), Error> {
    let budget = pass.budget(canvas);
    for index in rules {
        let rule = pass.rule(index);
        let mut slots: Vec<_> =
            rule.conditions().map(|condition| pass.stage.tests[condition.test].0).collect();
        slots.sort_unstable();
        slots.dedup();
        // A word of a large rule sees few tiles of its own, but costs no more than any other.
        let words_left = (budget / WIDTH as u64)
            .saturating_mul(u64::from(rule.input_box.height()).div_ceil(16) + 1);
        let mut reader = Reader { pass, index, rule, slots, words_left };
        let mut walker = Walker::new(pass, index);
        watch.iter_mut().for_each(|watch| watch.begin_rule(pass, index));
        for scan in pass.scans(index, Rect::EVERYWHERE) {
            reader.scan(&mut walker, canvas, &scan, watch.as_deref_mut())?;
        }
        watch.iter_mut().for_each(|watch| watch.end_rule(pass, canvas));
        tallies[index] = walker.applier.tally;
    }
    Ok(())
}

struct Reader<'a> {
    pass: &'a Pass<'a>,
    index: usize,
    rule: &'a Rule,
    /// The slots that the rule reads.
    slots: Vec<usize>,
    /// Stops a rule that keeps extending its own output into empty space.
    words_left: u64,
}

impl Reader<'_> {
    fn scan(
        &mut self,
        walker: &mut Walker,
        canvas: &mut Canvas,
        scan: &Scan,
        mut watch: Option<&mut Watch>,
    ) -> Result<(), Error> {
        let mut from = (scan.area.left(), scan.area.top());
        while let Some((x, y)) = self.next(canvas, scan.area, from) {
            let watched = watch
                .as_ref()
                .and_then(|watch| watch.first_in_row(x..scan.area.right().min(x + WIDTH), y));
            // A watched position gets a word of its own.
            let end = watched.map_or(x + WIDTH, |watched| watched.max(x + 1));
            let tried = if scan.tries_row(y) { scan.tried_columns(x) & span(x..end, x) } else { 0 };
            let look = watch
                .as_ref()
                .filter(|_| watched == Some(x))
                .map(|watch| watch.look(self.pass, canvas, x, y));
            let (applied, word) = (walker.applier.tally.applied, self.word(canvas, x, y, tried));
            walker.walk(self, canvas, (x, y), word, tried)?;
            if let Some((watch, look)) = watch.as_mut().zip(look) {
                watch.record(self.pass, look, walker.applier.tally.applied > applied);
            }
            from = (end, y);
            if self.pass.is_infinite() {
                self.words_left = self
                    .words_left
                    .checked_sub(1)
                    .ok_or_else(|| self.pass.too_much_space(self.index))?;
            }
        }
        Ok(())
    }

    fn next(&self, canvas: &Canvas, area: Rect, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let (x, y) = if x < area.right() { (x, y) } else { (area.left(), y + 1) };
        if self.rule.needs_tile && !self.pass.mirrors() {
            return next_position(
                self.slots.iter().map(|&slot| &canvas.seen()[slot]),
                self.rule.input_box,
                area,
                (x, y),
            );
        }
        (y < area.bottom()).then_some((x, y))
    }

    /// Which of the cells that `wanted` picks, from (`x`, `y`) on, are accepted.
    fn accepted(&self, grid: &Grid, accept: &Accept, x: i32, y: i32, wanted: u64) -> u64 {
        let is_mirrored =
            self.pass.mirrors() && !self.pass.extent.covers(Rect::new(x, y, WIDTH as u32, 1));
        if is_mirrored || wanted.count_ones() <= 4 || accept.cells().len() > 16 {
            let passing =
                ones(wanted).filter(|bit| accept.contains(self.pass.read(grid, x + bit, y)));
            return passing.fold(0, |word, bit| word | 1 << bit);
        }
        let (strip, shift) = (grid.__strips().get(y.div_euclid(HEIGHT)), x.rem_euclid(WIDTH));
        let [left, right] = [0, 1].map(|next| {
            let chunk = strip.and_then(|strip| strip.get(x.div_euclid(WIDTH) + next)).unwrap_or(Chunk::EMPTY);
            dispatch!(Level::new(), simd => listed(simd, &chunk.0[y.rem_euclid(HEIGHT) as usize], accept.cells()))
        });
        let listed = left >> shift | right << 1 << (63 - shift);
        if accept.is_exclusion() { !listed } else { listed }
    }
}

#[inline(always)]
fn listed<S: Simd>(simd: S, row: &[u32; 64], cells: &[Cell]) -> u64 {
    let mut word = 0;
    for cell in cells {
        word |= equal(simd, row, cell.__bits());
    }
    word
}

impl Matches for Reader<'_> {
    fn word(&self, canvas: &Canvas, x: i32, y: i32, tried: u64) -> u64 {
        let alternatives = self.rule.alternatives.iter().filter_map(|alternative| {
            alternative.tiles.iter().try_fold(tried, |word, condition| {
                let (slot, accept) = &self.pass.stage.tests[condition.test];
                let accepted = self.accepted(
                    &canvas.seen()[*slot],
                    accept,
                    x + condition.dx,
                    y + condition.dy,
                    word,
                );
                Some(word & if condition.negated { !accepted } else { accepted })
                    .filter(|&word| word != 0)
            })
        });
        alternatives.fold(0, |all, word| all | word)
    }

    fn written(&mut self, slot: usize, _: usize, _: i32, _: i32, _: u64) -> bool {
        self.slots.contains(&slot)
    }
}
