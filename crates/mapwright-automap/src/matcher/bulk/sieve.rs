//! Finding a rule's matches in planes that do not change.
//!
//! Rules ask the same tests at the same few distances sideways. So each test is shifted once for
//! each distance, when a rule first gets that far, and a match is then a plain AND of words.

use fearless_simd::{Level, dispatch};
use mapwright_tmx::Rect;
use smallvec::SmallVec;

use super::Work;
use crate::bits::{HEIGHT, ROWS, WIDTH, rows, straddling};
use crate::compiled::stage::{CompiledRule, Condition};
use crate::ids::{PlaneId, Table, TestId};
use crate::matcher::hits::Hit;
use crate::matcher::layout::PlaneLayout;
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;

/// The shifted planes are dropped when they have this many words, so that they stay in the cache.
const MOST_WORDS: usize = 1 << 15;
/// So many conditions are applied to a block at once, while it is in registers.
const AT_ONCE: usize = 4;

/// The planes of one window, and what has been made from them.
#[derive(Default)]
pub(super) struct Sieve {
    planes: Planes,
    /// The set bits of each plane.
    counts: Table<PlaneId, u64>,
    tests: Table<TestId, Known>,
    /// The tests of which something is known.
    known: Vec<TestId>,
    /// The shifted planes, each by column and then row. The first `used` words count.
    shifted: Vec<u64>,
    used: usize,
    /// The rows of a shifted plane.
    height: usize,
    /// The conditions of one alternative, in the order in which they are applied.
    conditions: Vec<Condition>,
    /// The blocks that are still alive come first.
    blocks: Vec<Hit>,
}

/// What has been worked out for one test in this window.
#[derive(Clone, Default)]
struct Known {
    /// At most so many cells pass.
    count: Option<u64>,
    /// By how many bits it has been shifted, and where that plane starts.
    shifts: SmallVec<[(u32, u32); 4]>,
}

/// One condition, as a place in the shifted planes.
#[derive(Clone, Copy, Default)]
struct Operand {
    /// For the first word of the scan.
    index: usize,
    /// All ones for a negated condition.
    invert: u64,
}

impl Sieve {
    /// Gets ready for rules that read only in `window`.
    pub(super) fn build(&mut self, work: &Work, window: Rect) {
        self.planes.build(work.pass, &work.layout, &work.inputs, window, false);
        // Counting bits is one instruction only on newer processors.
        self.counts = dispatch!(Level::new(), _simd => self.planes.count_bits());
        self.height = (window.height() as usize).next_multiple_of(ROWS);
        if self.tests.len() == 0 {
            self.tests = Table::filled(work.pass.stage.tests.len(), Known::default());
        }
        self.forget();
    }

    fn forget(&mut self) {
        for test in self.known.drain(..) {
            self.tests[test] = Known::default();
        }
        self.used = 0;
    }

    /// Puts the matches of a scan into `found`, which must be empty.
    pub(super) fn find(
        &mut self,
        layout: &PlaneLayout,
        rule: &CompiledRule,
        scan: &Scan,
        found: &mut Vec<Hit>,
    ) {
        for alternative in &rule.alternatives {
            if self.choose_order(layout, &alternative.tiles) {
                let alive = self.sift(layout, scan.first_word(rule), scan);
                found.extend_from_slice(&self.blocks[..alive]);
            }
        }
        if rule.alternatives.len() > 1 {
            merge(found);
        }
        for hit in found {
            hit.keep_rows_of(scan);
        }
    }

    /// Puts the rarest condition first. False if one of them holds nowhere.
    fn choose_order(&mut self, layout: &PlaneLayout, conditions: &[Condition]) -> bool {
        let mut rarest = 0;
        let mut fewest = u64::MAX;
        for (number, condition) in conditions.iter().enumerate() {
            let count = *self.tests[condition.test].count.get_or_insert_with(|| {
                self.known.push(condition.test);
                layout.parts(condition.test).iter().map(|&part| self.counts[part]).sum()
            });
            let count = if condition.negated { u64::MAX } else { count };
            (rarest, fewest) = if count < fewest { (number, count) } else { (rarest, fewest) };
            if count == 0 {
                return false;
            }
        }
        self.conditions.clear();
        self.conditions.extend_from_slice(conditions);
        if rarest >= AT_ONCE {
            self.conditions.swap(AT_ONCE - 1, rarest);
        }
        true
    }

    /// Leaves the blocks in which all conditions hold somewhere, and says how many they are.
    /// `first` is the scan's first word.
    fn sift(&mut self, layout: &PlaneLayout, first: i32, scan: &Scan) -> usize {
        let level = Level::new();
        let top = scan.area.top();
        let mut alive = 0;
        for done in (0..self.conditions.len().max(1)).step_by(AT_ONCE) {
            let mut operands = [Operand::default(); AT_ONCE];
            let count = (self.conditions.len() - done).min(AT_ONCE);
            for (number, operand) in operands[..count].iter_mut().enumerate() {
                *operand = self.operand(layout, self.conditions[done + number], (first, top));
            }
            let operands = &operands[..count];
            // The compiler turns the loops over a block's rows into each processor's vectors.
            alive = match done {
                0 => dispatch!(level, _simd => self.sift_all(operands, first, scan)),
                _ => dispatch!(level, _simd => self.sift_again(operands, (first, top), alive)),
            };
            if alive == 0 {
                break;
            }
        }
        if self.used > MOST_WORDS {
            self.forget();
        }
        alive
    }

    #[inline(always)]
    fn sift_all(&mut self, operands: &[Operand], first: i32, scan: &Scan) -> usize {
        let words = (first..scan.area.right()).step_by(WIDTH as usize);
        let count = words.len() * (scan.area.height() as usize).div_ceil(ROWS);
        if self.blocks.len() < count {
            self.blocks.resize(count, Hit::default());
        }
        let mut alive = 0;
        for (column, x) in words.enumerate() {
            let tried = scan.tried_columns(x);
            let mut offset = column * self.height;
            for y in rows(scan.area).step_by(HEIGHT as usize) {
                let mut hit = Hit { x, y, words: [tried; ROWS] };
                // Dropping a block is only arithmetic, where a test would often be mispredicted.
                let is_alive = apply(&self.shifted, operands, offset, &mut hit);
                self.blocks[alive] = hit;
                alive += usize::from(is_alive);
                offset += ROWS;
            }
        }
        alive
    }

    #[inline(always)]
    fn sift_again(&mut self, operands: &[Operand], (x, y): (i32, i32), before: usize) -> usize {
        let mut alive = 0;
        for next in 0..before {
            let mut hit = self.blocks[next];
            let offset = ((hit.x - x) / WIDTH) as usize * self.height + (hit.y - y) as usize;
            let is_alive = apply(&self.shifted, operands, offset, &mut hit);
            self.blocks[alive] = hit;
            alive += usize::from(is_alive);
        }
        alive
    }

    /// A condition of the rule at the word (`x`, `y`).
    #[inline]
    fn operand(
        &mut self,
        layout: &PlaneLayout,
        condition: Condition,
        (x, y): (i32, i32),
    ) -> Operand {
        let (x, y) = (x + condition.dx, y + condition.dy);
        let shift = x.rem_euclid(WIDTH) as u32;
        let start = match self.tests[condition.test].shifts.iter().find(|made| made.0 == shift) {
            Some(&(_, start)) => start as usize,
            None => self.add_shifted(layout, condition.test, shift),
        };
        let column = (x.div_euclid(WIDTH) - self.planes.columns.start) as usize;
        Operand {
            index: start + column * self.height + (y - self.planes.window.top()) as usize,
            invert: if condition.negated { u64::MAX } else { 0 },
        }
    }

    /// Makes a shifted plane, and says where it starts.
    #[inline(never)]
    fn add_shifted(&mut self, layout: &PlaneLayout, test: TestId, shift: u32) -> usize {
        let start = self.used;
        self.used += (self.planes.columns.len() - 1) * self.height;
        // The last block of a scan reads on past its rows.
        if self.shifted.len() < self.used + ROWS {
            self.shifted.resize(self.used + ROWS, 0);
        }
        self.tests[test].shifts.push((shift, start as u32));
        let parts: SmallVec<[PlaneId; 16]> =
            layout.parts(test).iter().copied().filter(|&part| self.counts[part] > 0).collect();
        dispatch!(Level::new(), _simd => self.shift_into(start, &parts, shift));
        start
    }

    #[inline(always)]
    fn shift_into(&mut self, start: usize, parts: &[PlaneId], shift: u32) {
        let planes = &self.planes;
        let last = planes.columns.len() - 1;
        for top in (0..self.height).step_by(ROWS) {
            let mut left = [0; ROWS];
            for column in 1..=last {
                // The first and last columns of the planes are blank.
                let parts = if column == last { &[] } else { parts };
                let right = planes.block(parts, column * planes.column_stride + top);
                let words = &mut self.shifted[start + (column - 1) * self.height + top..][..ROWS];
                for row in 0..ROWS {
                    words[row] = straddling(left[row], right[row], shift);
                }
                left = right;
            }
        }
    }
}

/// Clears the positions of `hit` at which a condition fails, and says whether any are left.
#[inline(always)]
fn apply(shifted: &[u64], operands: &[Operand], offset: usize, hit: &mut Hit) -> bool {
    for operand in operands {
        let words = &shifted[operand.index + offset..][..ROWS];
        for row in 0..ROWS {
            hit.words[row] &= words[row] ^ operand.invert;
        }
    }
    let mut any = 0;
    for word in hit.words {
        any |= word;
    }
    any != 0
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
