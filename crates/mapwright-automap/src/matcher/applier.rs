//! What happens to one match, apart from its tiles: the dice, the claims and the objects.

use mapwright_source::{Diagnostic, Error};
use mapwright_tmx::Rect;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Pass;
use super::bits::{WIDTH, chunks, columns, ones, rows, runs, span};
use crate::compiled::{Choice, Rule};
use crate::random::{CERTAIN, Dice};
use crate::region::{one_cell, spread};
use crate::run::Canvas;

/// What one rule did in one pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub applied: u64,
    /// For each choice, the value of `applied` when it was last taken, or 0.
    pub last_use: SmallVec<[u64; 2]>,
    /// The applied positions that may make the area grow.
    pub frontier: Vec<Rect>,
}

impl Tally {
    #[inline]
    pub(crate) fn count(&mut self, choice: usize, matches: u64) {
        if matches > 0 {
            self.applied += matches;
            if self.last_use.len() <= choice {
                self.last_use.resize(choice + 1, 0);
            }
            self.last_use[choice] = self.applied;
        }
    }

    /// Notes a word of applied positions, if the pass tracks growth.
    #[inline]
    pub(crate) fn reach(&mut self, pass: &Pass, rule: &Rule, x: i32, y: i32, word: u64) {
        if let Some(settled) = pass.settled {
            let output = rule.output_box;
            let inner = settled.left() - output.left()..settled.right() - output.right() + 1;
            let row_is_inner =
                y + output.top() >= settled.top() && y + output.bottom() <= settled.bottom();
            let is_inner = row_is_inner && !settled.is_empty();
            self.frontier.extend(runs(if is_inner { word & !span(inner, x) } else { word }, x, y));
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.applied += other.applied;
        self.last_use.resize(self.last_use.len().max(other.last_use.len()), 0);
        self.last_use
            .iter_mut()
            .zip(other.last_use)
            .for_each(|(ours, theirs)| *ours = theirs.max(*ours));
        self.frontier.extend(other.frontier);
    }
}

/// Applies the matches of one rule, which must come in scan order.
pub(super) struct Applier<'a> {
    pub pass: &'a Pass<'a>,
    pub rule: &'a Rule,
    pub tally: Tally,
    dice: Dice,
    /// The claimed cells, as words by slot, column and row.
    claims: FxHashMap<(u32, i32, i32), u64>,
}

impl<'a> Applier<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, index: usize) -> Self {
        Self {
            pass,
            rule: pass.rule(index),
            tally: Tally::default(),
            dice: pass.dice(index),
            claims: FxHashMap::default(),
        }
    }

    /// Decides what the match at (`x`, `y`) does, and places its objects. Its tiles are left to
    /// the caller.
    #[inline]
    pub(super) fn take(
        &mut self,
        canvas: &mut Canvas,
        x: i32,
        y: i32,
    ) -> Result<Option<&'a Choice>, Error> {
        let (pass, rule) = (self.pass, self.rule);
        let (luck, draw) = self.dice.roll(x, y);
        let number = rule.choose(draw);
        let choice = &rule.choices[number];
        if luck >= rule.settings.chance || (rule.settings.no_overlap && !self.claim(choice, x, y)) {
            return Ok(None);
        }
        self.tally.count(number, 1);
        self.tally.reach(pass, rule, x, y, 1);
        if choice.outputs.iter().any(|output| !output.objects.is_empty()) {
            canvas.objects.place(pass, rule, choice, x, y);
            if canvas.objects.placed.len() > pass.limits.objects {
                let message = format!("the rules place more than {} objects", pass.limits.objects);
                let problem = Diagnostic::error("limit", message).with_file(pass.rule_map.path());
                return Err(problem.with_help("`Limits::max_objects` raises the limit").into());
            }
        }
        Ok(Some(choice))
    }

    /// The same for a word of matches of a rule that has one choice and is not stepwise. Gives
    /// those that are applied.
    #[inline]
    pub(super) fn take_word(&mut self, x: i32, y: i32, mut word: u64) -> u64 {
        if self.rule.settings.chance < CERTAIN {
            let unlucky =
                ones(word).filter(|bit| self.dice.roll(x + bit, y).0 >= self.rule.settings.chance);
            word = unlucky.fold(word, |word, bit| word ^ 1 << bit);
        }
        self.tally.count(0, word.count_ones().into());
        self.tally.reach(self.pass, self.rule, x, y, word);
        word
    }

    /// Claims the cells of a choice, unless one of them is taken.
    fn claim(&mut self, choice: &Choice, x: i32, y: i32) -> bool {
        let slots = &self.pass.stage.slots;
        let words = choice.outputs.iter().flat_map(|output| {
            let slot = slots[output.claim_target] as u32;
            output.claims.iter().map(move |&claim| spread(claim, one_cell(x, y))).flat_map(
                move |cells| {
                    rows(cells).flat_map(move |y| {
                        chunks(columns(cells), WIDTH).map(move |column| {
                            ((slot, column, y), span(columns(cells), column * WIDTH))
                        })
                    })
                },
            )
        });
        let is_free = words
            .clone()
            .all(|(key, word)| self.claims.get(&key).is_none_or(|taken| taken & word == 0));
        if is_free {
            words.for_each(|(key, word)| *self.claims.entry(key).or_default() |= word);
        }
        is_free
    }
}
