//! Finding a rule's matches in planes that do not change.
//!
//! A few conditions at a time are applied to all blocks that are still alive. Dropping a block is
//! only arithmetic, where a test for each block would often be mispredicted.

use fearless_simd::{Level, Simd, dispatch};
use mapwright_tmx::Rect;

use super::Work;
use super::lookup::Matches;
use super::plan::{Plan, Shifted, Step};
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, rows};
use crate::ids::{Id, PlaneId, Table};
use crate::matcher::hits::Hit;
use crate::matcher::pass::Scan;
use crate::matcher::planes::Planes;
use crate::vectors::has_bits;

/// So many conditions are applied to a block while it is in registers.
const ROUND: usize = 4;

/// The planes of one window.
#[derive(Default)]
pub(super) struct Sieve {
    planes: Planes,
    /// At most so many bits of each plane are set.
    counts: Table<PlaneId, u64>,
    /// The blocks that are still alive come first.
    blocks: Vec<Hit>,
    matches: Matches,
    /// The batch's tables have found all `matches` already.
    is_looked_up: bool,
}

/// The conditions that are applied together, aimed at the first word of a scan.
enum Round<'a> {
    /// Each is one word of one plane. If they are too few, the first is repeated.
    Plain([Operand<'a>; ROUND]),
    /// One condition that needs mixing or shifting.
    Other { parts: &'a [PlaneId], index: usize, shift: u32, invert: u64 },
    /// The alternative has no conditions.
    Nothing,
}

#[derive(Clone, Copy)]
struct Operand<'a> {
    words: &'a [u64],
    /// All ones for a negated condition.
    invert: u64,
}

impl Sieve {
    /// Gets ready for rules that read only in `window`.
    pub(super) fn build(&mut self, work: &Work, window: Rect) {
        self.planes.resize(window, work.layout.count() + work.plan.shifted.len());
        self.planes.fill(work.pass, work.layout, &work.inputs, false);
        self.is_looked_up = work.tables.is_some_and(|tables| {
            let Self { planes, matches, .. } = self;
            dispatch!(Level::new(), simd => tables.find(simd, work.layout, planes, matches))
        });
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
        for alternative in alternatives {
            if self.is_looked_up {
                let positions = self.matches.positions[alternative].iter();
                let tried = positions.filter(|&&(x, y)| scan.tries(x, y));
                found.extend(tried.map(|&(x, y)| Hit::single(x, y)));
            } else {
                let alive = self.sift(work.plan, work.plan.steps(alternative), first, scan);
                found.extend_from_slice(&self.blocks[..alive]);
            }
        }
        if has_several {
            merge(found);
        }
        for hit in found {
            hit.keep_rows_of(scan);
        }
    }

    /// The step to begin with, unless one of them holds nowhere.
    fn opening(&self, plan: &Plan, steps: &[Step]) -> Option<usize> {
        let mut opening = 0;
        let mut fewest = u64::MAX;
        for (number, step) in steps.iter().enumerate() {
            let count =
                if step.condition.negated { u64::MAX } else { self.count(plan.parts(step)) };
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
    fn sift(&mut self, plan: &Plan, steps: &[Step], first: (i32, i32), scan: &Scan) -> usize {
        let Some(opening) = self.opening(plan, steps) else { return 0 };
        let Self { planes, blocks, .. } = self;
        // The opening step comes first, and the others keep their order.
        let step = |turn: usize| match turn {
            0 => steps.get(opening),
            _ if turn <= opening => steps.get(turn - 1),
            _ => steps.get(turn),
        };
        let mut turn = 0;
        let round = Round::new(planes, plan, step, &mut turn, first);
        dispatch!(Level::new(), simd => {
            let mut alive = round.sift_all(simd, planes, blocks, first.0, scan);
            while alive > 0 && turn < steps.len() {
                let round = Round::new(planes, plan, step, &mut turn, first);
                alive = round.sift_again(simd, planes, &mut blocks[..alive], first);
            }
            alive
        })
    }
}

impl<'a> Round<'a> {
    /// Takes the steps from `turn` on that fit, and aims them at the word (`x`, `y`).
    #[inline(always)]
    fn new(
        planes: &'a Planes,
        plan: &'a Plan,
        step: impl Fn(usize) -> Option<&'a Step>,
        turn: &mut usize,
        (x, y): (i32, i32),
    ) -> Self {
        let index = |step: &Step| {
            planes.index((x + step.condition.dx).div_euclid(WIDTH), y + step.condition.dy)
        };
        let invert = |step: &Step| if step.condition.negated { u64::MAX } else { 0 };
        let operand = |step: &Step| {
            let start = index(step) + plan.parts(step)[0].index() * planes.plane_stride;
            Operand { words: &planes.words[start..], invert: invert(step) }
        };
        let Some(first) = step(*turn) else { return Self::Nothing };
        *turn += 1;
        if first.cost() != 1 {
            let parts = plan.parts(first);
            return Self::Other {
                parts,
                index: index(first),
                shift: first.shift,
                invert: invert(first),
            };
        }
        let mut operands = [operand(first); ROUND];
        for slot in &mut operands[1..] {
            let Some(next) = step(*turn).filter(|next| next.cost() == 1) else { break };
            *slot = operand(next);
            *turn += 1;
        }
        Self::Plain(operands)
    }

    /// Tests each block of a scan whose first word is at `first`.
    #[inline(always)]
    fn sift_all<S: Simd>(
        &self,
        simd: S,
        planes: &Planes,
        blocks: &mut Vec<Hit>,
        first: i32,
        scan: &Scan,
    ) -> usize {
        let words = (first..scan.area.right()).step_by(WIDTH as usize);
        let count = words.len() * (scan.area.height() as usize).div_ceil(ROWS);
        if blocks.len() < count {
            blocks.resize(count, Hit::default());
        }
        let mut alive = 0;
        for (column, x) in words.enumerate() {
            let tried = scan.tried_columns(x);
            let mut offset = column * planes.column_stride;
            for y in rows(scan.area).step_by(HEIGHT as usize) {
                let words = self.apply(planes, offset, [tried; ROWS]);
                blocks[alive] = Hit { x, y, words };
                alive += usize::from(has_bits(simd, &words));
                offset += ROWS;
            }
        }
        alive
    }

    #[inline(always)]
    fn sift_again<S: Simd>(
        &self,
        simd: S,
        planes: &Planes,
        blocks: &mut [Hit],
        first: (i32, i32),
    ) -> usize {
        let mut alive = 0;
        for next in 0..blocks.len() {
            let Hit { x, y, words } = blocks[next];
            let column = (x - first.0) as usize / WIDTH as usize;
            let offset = column * planes.column_stride + (y - first.1) as usize;
            let words = self.apply(planes, offset, words);
            blocks[alive] = Hit { x, y, words };
            alive += usize::from(has_bits(simd, &words));
        }
        alive
    }

    /// Clears the positions of `block` at which a condition fails.
    #[inline(always)]
    fn apply(&self, planes: &Planes, offset: usize, mut block: Block) -> Block {
        match *self {
            Self::Plain(ref operands) => {
                for operand in operands {
                    let words = &operand.words[offset..offset + ROWS];
                    for row in 0..ROWS {
                        block[row] &= words[row] ^ operand.invert;
                    }
                }
            }
            Self::Other { parts, index, shift, invert } => {
                let words = planes.shifted_block(parts, index + offset, shift);
                for row in 0..ROWS {
                    block[row] &= words[row] ^ invert;
                }
            }
            Self::Nothing => {}
        }
        block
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
