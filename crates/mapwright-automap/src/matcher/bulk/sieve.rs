//! Finding a rule's matches in planes that do not change.
//!
//! A few conditions at a time are applied to all blocks that are still alive. Dropping a block is
//! only arithmetic, where a test for each block would often be mispredicted.

use fearless_simd::{Level, dispatch};
use mapwright_tmx::Rect;

use super::Work;
use super::plan::{Shifted, Step};
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, rows, straddling};
use crate::ids::{Id, PlaneId, Table};
use crate::matcher::hits::Hit;
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;

/// Conditions that [cost](Step::cost) this much are applied while a block is in registers.
const ROUND: usize = 4;

/// The planes of one window.
#[derive(Default)]
pub(super) struct Sieve {
    planes: Planes,
    /// At most so many bits of each plane are set.
    counts: Table<PlaneId, u64>,
    /// The blocks that are still alive come first.
    blocks: Vec<Hit>,
}

/// The conditions of one round, aimed at the first word of a scan.
#[derive(Default)]
struct Round<'a> {
    /// Those that are one word of one plane.
    plain: [Operand; ROUND],
    plain_count: usize,
    /// At most one other.
    other: Option<(Operand, &'a Step)>,
}

#[derive(Clone, Copy, Default)]
struct Operand {
    index: usize,
    /// All ones for a negated condition.
    invert: u64,
}

impl Sieve {
    /// Gets ready for rules that read only in `window`.
    pub(super) fn build(&mut self, work: &Work, window: Rect) {
        self.planes.resize(window, work.layout.count() + work.plan.shifted.len());
        self.planes.fill(work.pass, &work.layout, &work.inputs, false);
        // The compiler turns the loops over words into each processor's vectors.
        dispatch!(Level::new(), _simd => {
            self.counts = self.planes.count_bits(work.layout.count());
            for &Shifted { test, shift } in &work.plan.shifted {
                let parts = work.layout.parts(test);
                let plane = self.counts.push(self.count(parts));
                if self.counts[plane] > 0 {
                    self.planes.make_shifted(plane, parts, shift);
                }
            }
        });
    }

    #[inline(always)]
    fn count(&self, parts: &[PlaneId]) -> u64 {
        parts.iter().map(|&part| self.counts[part]).sum()
    }

    /// Puts the matches of a scan of the rule `index` into `found`, which must be empty.
    pub(super) fn find(&mut self, work: &Work, index: usize, scan: &Scan, found: &mut Vec<Hit>) {
        let first = (scan.first_word(work.pass.rule(index)), scan.area.top());
        let alternatives = work.plan.alternatives(index - work.layout.rules.start);
        let has_several = alternatives.len() > 1;
        for steps in alternatives {
            let alive = self.sift(steps, first, scan);
            found.extend_from_slice(&self.blocks[..alive]);
        }
        if has_several {
            merge(found);
        }
        for hit in found {
            hit.keep_rows_of(scan);
        }
    }

    /// The step to begin with, unless one of them holds nowhere.
    fn opening(&self, steps: &[Step]) -> Option<usize> {
        let mut opening = 0;
        let mut fewest = u64::MAX;
        for (number, step) in steps.iter().enumerate() {
            let count = if step.condition.negated { u64::MAX } else { self.count(&step.parts) };
            // Only a step that is far rarer goes before a cheaper one.
            if count < fewest / 2 {
                (opening, fewest) = (number, count);
            }
            if count == 0 {
                return None;
            }
        }
        Some(opening)
    }

    /// Leaves the blocks in which all steps hold somewhere, and says how many they are.
    fn sift(&mut self, steps: &[Step], first: (i32, i32), scan: &Scan) -> usize {
        let Some(opening) = self.opening(steps) else { return 0 };
        let (before, from) = steps.split_at(opening);
        let mut steps = from.iter().take(1).chain(before).chain(from.iter().skip(1)).peekable();
        let level = Level::new();
        let round = self.round(&mut steps, first);
        let mut alive = dispatch!(level, _simd => self.sift_all(&round, first.0, scan));
        while alive > 0 && steps.peek().is_some() {
            let round = self.round(&mut steps, first);
            alive = dispatch!(level, _simd => self.sift_again(&round, first, alive));
        }
        alive
    }

    /// Takes the next steps, and aims them at the word (`x`, `y`).
    #[inline(always)]
    fn round<'a>(
        &self,
        steps: &mut impl Iterator<Item = &'a Step>,
        (x, y): (i32, i32),
    ) -> Round<'a> {
        let mut round = Round::default();
        for step in steps.take(ROUND) {
            let condition = step.condition;
            let index = self.planes.index((x + condition.dx).div_euclid(WIDTH), y + condition.dy);
            let invert = if condition.negated { u64::MAX } else { 0 };
            if step.cost() != 1 {
                round.other = Some((Operand { index, invert }, step));
                break;
            }
            let index = index + step.parts[0].index() * self.planes.plane_stride;
            round.plain[round.plain_count] = Operand { index, invert };
            round.plain_count += 1;
        }
        round
    }

    #[inline(always)]
    fn sift_all(&mut self, round: &Round, first: i32, scan: &Scan) -> usize {
        let words = (first..scan.area.right()).step_by(WIDTH as usize);
        let count = words.len() * (scan.area.height() as usize).div_ceil(ROWS);
        if self.blocks.len() < count {
            self.blocks.resize(count, Hit::default());
        }
        let mut alive = 0;
        for (column, x) in words.enumerate() {
            let tried = scan.tried_columns(x);
            let mut offset = column * self.planes.column_stride;
            for y in rows(scan.area).step_by(HEIGHT as usize) {
                let (words, is_alive) = round.apply(&self.planes, offset, [tried; ROWS]);
                self.blocks[alive] = Hit { x, y, words };
                alive += usize::from(is_alive);
                offset += ROWS;
            }
        }
        alive
    }

    #[inline(always)]
    fn sift_again(&mut self, round: &Round, first: (i32, i32), before: usize) -> usize {
        let mut alive = 0;
        for next in 0..before {
            let Hit { x, y, words } = self.blocks[next];
            let column = (x - first.0) as usize / WIDTH as usize;
            let offset = column * self.planes.column_stride + (y - first.1) as usize;
            let (words, is_alive) = round.apply(&self.planes, offset, words);
            self.blocks[alive] = Hit { x, y, words };
            alive += usize::from(is_alive);
        }
        alive
    }
}

impl Round<'_> {
    /// Clears the positions of `block` at which a condition fails, and says whether any are left.
    #[inline(always)]
    fn apply(&self, planes: &Planes, offset: usize, mut block: Block) -> (Block, bool) {
        for operand in &self.plain[..self.plain_count] {
            let words = &planes.words[operand.index + offset..][..ROWS];
            for row in 0..ROWS {
                block[row] &= words[row] ^ operand.invert;
            }
        }
        if let Some((Operand { index, invert }, step)) = self.other {
            let mut words = planes.block(&step.parts, index + offset);
            if step.shift != 0 {
                let right = planes.block(&step.parts, index + offset + planes.column_stride);
                for row in 0..ROWS {
                    words[row] = straddling(words[row], right[row], step.shift);
                }
            }
            for row in 0..ROWS {
                block[row] &= words[row] ^ invert;
            }
        }
        let mut any = 0;
        for word in block {
            any |= word;
        }
        (block, any != 0)
    }
}

/// Joins the hits that different alternatives have in one block.
fn merge(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.x, hit.y));
    hits.dedup_by(|later, first| {
        let is_same = (later.x, later.y) == (first.x, first.y);
        if is_same {
            for (word, more) in first.words.iter_mut().zip(later.words) {
                *word |= more;
            }
        }
        is_same
    });
}
