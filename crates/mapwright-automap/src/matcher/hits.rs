//! Matches that have been found and not yet painted, in blocks.

use mapwright_tmx::Rect;

use super::pass::Scan;
use super::stats::{Listed, MatchStats};
use crate::bits::{Block, HEIGHT, ROWS, columns, ones, rows, span};
use crate::compiled::chooser::Chooser;
use crate::compiled::stage::CompiledRule;

/// A block of positions with matches.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    pub x: i32,
    pub y: i32,
    pub words: Block,
}

impl Hit {
    /// One match.
    pub(super) fn single(x: i32, y: i32) -> Self {
        let mut words = [0; ROWS];
        words[0] = 1;
        Self { x, y, words }
    }

    /// Clears the rows that are no positions of `scan`, since blocks are tested whole.
    #[inline(always)]
    pub(super) fn keep_rows_of(&mut self, scan: &Scan) {
        if self.y + HEIGHT > scan.area.bottom() || scan.skips_rows() {
            for (word, y) in self.words.iter_mut().zip(self.y..) {
                *word = if y < scan.area.bottom() && scan.tries_row(y) { *word } else { 0 };
            }
        }
    }

    /// Clears the positions outside `area`.
    #[inline(always)]
    pub(super) fn keep_within(&mut self, area: Rect) {
        let (across, down) = (span(columns(area), self.x), span(rows(area), self.y));
        for (row, word) in self.words.iter_mut().enumerate() {
            *word &= across & (down >> row & 1).wrapping_neg();
        }
    }

    /// Adds its matches, which all took one choice, to the rule's `stats`.
    #[inline(always)]
    pub(super) fn tally(
        &self,
        stats: &mut MatchStats,
        listed: Listed,
        rule: &CompiledRule,
        choice: usize,
    ) {
        let mut matches = 0;
        for word in &self.words {
            matches += u64::from(word.count_ones());
        }
        stats.count(choice, matches);
        if listed != Listed::None {
            self.list(stats, listed, rule);
        }
    }

    #[inline(never)]
    fn list(&self, stats: &mut MatchStats, listed: Listed, rule: &CompiledRule) {
        for (&word, y) in self.words.iter().zip(self.y..) {
            stats.list(listed, rule, self.x, y, word);
        }
    }

    /// Deals each match to the hits of its choice, or to none.
    pub(super) fn deal(&self, chooser: &Chooser, by_choice: &mut [Vec<Self>]) {
        let Self { x, y, ref words } = *self;
        for (row, &word) in words.iter().enumerate() {
            let mut enter = |choice: usize, word: u64| {
                let hits = &mut by_choice[choice];
                let hit = match hits.last_mut() {
                    Some(last) if last.x == x && last.y == y => last,
                    _ => hits.push_mut(Self { x, y, words: [0; ROWS] }),
                };
                hit.words[row] |= word;
            };
            let y = y + row as i32;
            match chooser.applied(x, y, word) {
                0 => {}
                word if !chooser.has_choices() => enter(0, word),
                word => {
                    for bit in ones(word) {
                        enter(chooser.choice_at(x + bit, y), 1 << bit);
                    }
                }
            }
        }
    }
}
