//! The matching core: a rule's conditions as places in the planes, and their AND.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::layout::PlaneLayout;
use super::planes::Planes;
use crate::bits::{Block, ROWS, WIDTH, straddling};
use crate::compiled::stage::CompiledRule;
use crate::ids::{Id, PlaneId, Table};

/// One condition, as a place in the planes. Its 64 cells straddle two columns of words.
#[derive(Clone, Copy)]
struct Probe {
    /// Of the left word.
    index: usize,
    shift: u32,
    /// All ones for a negated condition.
    invert: u64,
}

impl Probe {
    #[inline(always)]
    fn test(self, left: u64, right: u64) -> u64 {
        straddling(left, right, self.shift) ^ self.invert
    }
}

/// A block of positions to test.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub x: i32,
    pub y: i32,
    /// From the word that the probes are aimed at.
    pub offset: usize,
    /// The columns that are tried.
    pub tried: u64,
}

/// A block of positions with matches.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub x: i32,
    pub y: i32,
    pub words: Block,
}

/// Blocks to test, and afterwards those that have matches.
#[derive(Default)]
pub(super) struct BlockQueue {
    pub places: Vec<Place>,
    /// For each place, the positions that still match.
    words: Vec<Block>,
    alive: Vec<Alive>,
    pub found: Vec<Hit>,
}

/// A block in which no condition so far has ruled out every position.
#[derive(Clone, Copy)]
struct Alive {
    /// Its index in `places` and `words`.
    number: usize,
    /// A copy of its place's offset, which saves a load in the inner loop.
    offset: usize,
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

/// One rule, aimed at one word of positions. Other words are an offset away.
#[derive(Default)]
pub(super) struct Probes {
    probes: Vec<Probe>,
    /// The probes of each alternative.
    alternatives: Vec<Range<usize>>,
}

impl Probes {
    /// Aims at the word at (`x`, `y`). Given the `counts` of set bits in planes that will not
    /// change, it puts the rarest condition first and drops alternatives that cannot match.
    pub(super) fn aim(
        &mut self,
        planes: &Planes,
        layout: &PlaneLayout,
        rule: &CompiledRule,
        (x, y): (i32, i32),
        counts: Option<&Table<PlaneId, u64>>,
    ) {
        self.probes.clear();
        self.alternatives.clear();
        'alternatives: for alternative in &rule.alternatives {
            let start = self.probes.len();
            let mut rarest = start;
            let mut fewest = u64::MAX;
            for condition in &alternative.tiles {
                let plane = layout.plane(condition.test);
                let x = x + condition.dx;
                if let Some(counts) = counts
                    && !condition.negated
                {
                    if counts[plane] == 0 {
                        continue 'alternatives;
                    } else if counts[plane] < fewest {
                        fewest = counts[plane];
                        rarest = self.probes.len();
                    }
                }
                self.probes.push(Probe {
                    index: planes.index(x.div_euclid(WIDTH), y + condition.dy)
                        + plane.index() * planes.plane_stride,
                    shift: x.rem_euclid(WIDTH) as u32,
                    invert: if condition.negated { u64::MAX } else { 0 },
                });
            }
            if rarest > start {
                self.probes[start..=rarest].rotate_right(1);
            }
            self.alternatives.push(start..self.probes.len());
        }
    }

    /// Whether the rule cannot match anywhere in the planes.
    #[inline(always)]
    pub(super) fn is_hopeless(&self) -> bool {
        self.alternatives.is_empty()
    }

    /// Leaves in `queue` the matches in each of its blocks.
    #[inline(never)]
    pub(super) fn sift(&self, level: Level, planes: &Planes, queue: &mut BlockQueue) {
        // The compiler turns the loop over a block's rows into the vectors of each processor.
        dispatch!(level, _simd => self.sift_blocks(planes, queue));
        if self.alternatives.len() > 1 {
            merge(&mut queue.found);
        }
    }

    /// Each condition in turn is applied to the blocks that are still alive. Dropping a block is
    /// only arithmetic, where a test for each block would often be mispredicted.
    #[inline(always)]
    fn sift_blocks(&self, planes: &Planes, queue: &mut BlockQueue) {
        let BlockQueue { places, words, alive, found } = queue;
        let all = &planes.words[..];
        let stride = planes.column_stride;
        found.clear();
        if words.len() < places.len() {
            words.resize(places.len(), [0; ROWS]);
        }
        for alternative in &self.alternatives {
            alive.clear();
            alive.extend(
                places
                    .iter()
                    .enumerate()
                    .map(|(number, place)| Alive { number, offset: place.offset }),
            );
            for (block, place) in words.iter_mut().zip(&*places) {
                *block = [place.tried; ROWS];
            }
            let mut alive = &mut alive[..];
            for &probe in &self.probes[alternative.clone()] {
                let left = &all[probe.index..];
                let right = &left[stride..];
                let mut kept = 0;
                for next in 0..alive.len() {
                    let Alive { number, offset } = alive[next];
                    let (left, right) =
                        (&left[offset..offset + ROWS], &right[offset..offset + ROWS]);
                    let mut block = words[number];
                    let mut any = 0;
                    for row in 0..ROWS {
                        block[row] &= probe.test(left[row], right[row]);
                        any |= block[row];
                    }
                    words[number] = block;
                    alive[kept] = Alive { number, offset };
                    kept += usize::from(any != 0);
                }
                alive = &mut alive[..kept];
                if kept == 0 {
                    break;
                }
            }
            for &Alive { number, .. } in &*alive {
                found.push(Hit { x: places[number].x, y: places[number].y, words: words[number] });
            }
        }
    }

    /// The matches in the word at `offset`.
    #[inline(always)]
    pub(super) fn word(&self, planes: &Planes, offset: usize) -> u64 {
        let mut all = 0;
        for alternative in &self.alternatives {
            let mut word = u64::MAX;
            for probe in &self.probes[alternative.clone()] {
                let index = probe.index + offset;
                word &= probe.test(planes.words[index], planes.words[index + planes.column_stride]);
            }
            all |= word;
        }
        all
    }
}
