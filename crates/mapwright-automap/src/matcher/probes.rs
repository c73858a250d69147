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

/// One rule, aimed at one word of positions. Other words are an offset away.
#[derive(Default)]
pub struct Probes {
    probes: Vec<Probe>,
    alternatives: Vec<Range<usize>>,
}

impl Probes {
    /// Aims at the word at (`x`, `y`). Given the `counts` of set bits in planes that will not
    /// change, it puts the rarest condition first and drops alternatives that cannot match.
    #[inline(always)]
    pub fn aim(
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
    pub fn is_hopeless(&self) -> bool {
        self.alternatives.is_empty()
    }

    /// The matches among `tried` in each row of the block at `offset`, if there are any.
    #[inline(always)]
    pub fn block(&self, planes: &Planes, offset: usize, tried: u64) -> Option<Block> {
        let mut all: Option<Block> = None;
        'alternatives: for alternative in &self.alternatives {
            let mut block = [tried; ROWS];
            for probe in &self.probes[alternative.clone()] {
                let words = &planes.words[probe.index + offset..][..planes.column_stride + ROWS];
                let (left, right) = (&words[..ROWS], &words[planes.column_stride..][..ROWS]);
                let mut any = 0;
                for row in 0..ROWS {
                    block[row] &= probe.test(left[row], right[row]);
                    any |= block[row];
                }
                if any == 0 {
                    continue 'alternatives;
                }
            }
            if let Some(earlier) = &all {
                block.iter_mut().zip(earlier).for_each(|(word, earlier)| *word |= earlier);
            }
            all = Some(block);
        }
        all
    }

    /// The matches in the word at `offset`.
    #[inline(always)]
    pub fn word(&self, planes: &Planes, offset: usize) -> u64 {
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
