//! A rule's conditions as places in planes that may change, and their AND.

use std::ops::Range;

use crate::bits::{Block, ROWS, WIDTH};
use crate::compiled::stage::CompiledRule;
use crate::ids::PlaneId;
use crate::matcher::layout::PlaneLayout;
use crate::matcher::planes::Planes;

/// One condition. Its 64 cells straddle two columns of words.
#[derive(Clone, Copy)]
struct Probe<'a> {
    parts: &'a [PlaneId],
    /// Of the left word.
    index: usize,
    shift: u32,
    /// All ones for a negated condition.
    invert: u64,
}

/// One rule, aimed at one word of positions. Other words are an offset away.
#[derive(Default)]
pub(super) struct Probes<'a> {
    probes: Vec<Probe<'a>>,
    /// The probes of each alternative.
    alternatives: Vec<Range<usize>>,
}

impl<'a> Probes<'a> {
    /// Aims at the word at (`x`, `y`).
    pub(super) fn aim(
        &mut self,
        planes: &Planes,
        layout: &'a PlaneLayout,
        rule: &CompiledRule,
        (x, y): (i32, i32),
    ) {
        self.probes.clear();
        self.alternatives.clear();
        for alternative in &rule.alternatives {
            let start = self.probes.len();
            self.probes.extend(alternative.tiles.iter().map(|condition| Probe {
                parts: layout.parts(condition.test),
                index: planes.index((x + condition.dx).div_euclid(WIDTH), y + condition.dy),
                shift: (x + condition.dx).rem_euclid(WIDTH) as u32,
                invert: if condition.negated { u64::MAX } else { 0 },
            }));
            self.alternatives.push(start..self.probes.len());
        }
    }

    /// The matches in the `tried` columns of the block at `offset`, if it has any.
    #[inline(always)]
    pub(super) fn block(&self, planes: &Planes, offset: usize, tried: u64) -> Option<Block> {
        let mut all = None;
        'alternatives: for alternative in &self.alternatives {
            let mut block = [tried; ROWS];
            for probe in &self.probes[alternative.clone()] {
                let words = planes.shifted_block(probe.parts, probe.index + offset, probe.shift);
                let mut any = 0;
                for row in 0..ROWS {
                    block[row] &= words[row] ^ probe.invert;
                    any |= block[row];
                }
                if any == 0 {
                    continue 'alternatives;
                }
            }
            let all = all.get_or_insert([0; ROWS]);
            for row in 0..ROWS {
                all[row] |= block[row];
            }
        }
        all
    }

    /// The matches in the word at `offset`.
    #[inline(always)]
    pub(super) fn word(&self, planes: &Planes, offset: usize) -> u64 {
        let words = (0..self.alternatives.len()).map(|number| self.word_of(number, planes, offset));
        words.fold(0, |all, word| all | word)
    }

    /// The same for one alternative.
    #[inline(always)]
    pub(super) fn word_of(&self, alternative: usize, planes: &Planes, offset: usize) -> u64 {
        let mut word = u64::MAX;
        for probe in &self.probes[self.alternatives[alternative].clone()] {
            word &=
                planes.shifted_word(probe.parts, probe.index + offset, probe.shift) ^ probe.invert;
        }
        word
    }
}
