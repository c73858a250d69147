//! The matching core: a rule's conditions as places in the planes, and their AND.

use std::ops::Range;

use super::bits::{Block, ROWS, WIDTH};
use super::planes::Planes;
use super::recipe::Recipe;
use crate::compiled::Rule;

#[derive(Clone, Copy)]
struct Probe {
    index: usize,
    shift: u32,
    /// All ones for a negated condition.
    invert: u64,
}

impl Probe {
    #[inline(always)]
    fn test(self, left: u64, right: u64) -> u64 {
        (left >> self.shift | right << 1 << (63 - self.shift)) ^ self.invert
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
pub(super) struct Sieve {
    pub places: Vec<Place>,
    words: Vec<Block>,
    /// Each with its number and offset.
    alive: Vec<(usize, usize)>,
    pub found: Vec<Hit>,
}

/// Joins the hits that different alternatives have in one block.
fn merge(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.x, hit.y));
    hits.dedup_by(|later, first| {
        let is_same = (later.x, later.y) == (first.x, first.y);
        if is_same {
            first.words.iter_mut().zip(later.words).for_each(|(word, more)| *word |= more);
        }
        is_same
    });
}

/// One rule, aimed at one word of positions. Other words are an offset away.
#[derive(Default)]
pub(super) struct Probes {
    probes: Vec<Probe>,
    alternatives: Vec<Range<usize>>,
}

impl Probes {
    /// Aims at the word at (`x`, `y`). Given the `counts` of set bits in planes that will not
    /// change, it puts the rarest condition first and drops alternatives that cannot match.
    #[inline(always)]
    pub(super) fn aim(
        &mut self,
        planes: &Planes,
        recipe: &Recipe,
        rule: &Rule,
        (x, y): (i32, i32),
        counts: Option<&[u64]>,
    ) {
        self.probes.clear();
        self.alternatives.clear();
        'alternatives: for alternative in &rule.alternatives {
            let start = self.probes.len();
            let mut rarest = (u64::MAX, start);
            for condition in &alternative.tiles {
                let (plane, x) = (recipe.plane_of[condition.test], x + condition.dx);
                match counts.filter(|_| !condition.negated).map(|counts| counts[plane]) {
                    Some(0) => continue 'alternatives,
                    Some(count) => rarest = rarest.min((count, self.probes.len())),
                    None => {}
                }
                self.probes.push(Probe {
                    index: planes.index(x.div_euclid(WIDTH), y + condition.dy)
                        + plane * planes.plane_stride,
                    shift: x.rem_euclid(WIDTH) as u32,
                    invert: if condition.negated { u64::MAX } else { 0 },
                });
            }
            if rarest.1 > start {
                self.probes[start..=rarest.1].rotate_right(1);
            }
            self.alternatives.push(start..self.probes.len());
        }
    }

    /// Whether the rule cannot match anywhere in the planes.
    #[inline(always)]
    pub(super) fn is_hopeless(&self) -> bool {
        self.alternatives.is_empty()
    }

    /// Leaves in `sieve` the matches in each of its blocks.
    ///
    /// Each condition in turn is applied to the blocks that are still alive. Dropping a block is
    /// only arithmetic, where a test for each block would often be mispredicted.
    #[inline(always)]
    pub(super) fn sift(&self, planes: &Planes, sieve: &mut Sieve) {
        let Sieve { places, words, alive, found } = sieve;
        let (all, stride) = (&planes.words[..], planes.column_stride);
        found.clear();
        if words.len() < places.len() {
            words.resize(places.len(), [0; ROWS]);
        }
        for alternative in &self.alternatives {
            alive.clear();
            alive.extend(places.iter().enumerate().map(|(number, place)| (number, place.offset)));
            for (block, place) in words.iter_mut().zip(&*places) {
                *block = [place.tried; ROWS];
            }
            let mut alive = &mut alive[..];
            for &probe in &self.probes[alternative.clone()] {
                let (left, mut kept) = (&all[probe.index..], 0);
                let right = &left[stride..];
                for next in 0..alive.len() {
                    let (number, offset) = alive[next];
                    let (left, right) =
                        (&left[offset..offset + ROWS], &right[offset..offset + ROWS]);
                    let (mut block, mut any) = (words[number], 0);
                    for row in 0..ROWS {
                        block[row] &= probe.test(left[row], right[row]);
                        any |= block[row];
                    }
                    (words[number], alive[kept]) = (block, (number, offset));
                    kept += usize::from(any != 0);
                }
                alive = &mut alive[..kept];
                if kept == 0 {
                    break;
                }
            }
            for &(number, _) in &*alive {
                found.push(Hit { x: places[number].x, y: places[number].y, words: words[number] });
            }
        }
        if self.alternatives.len() > 1 {
            merge(found);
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
