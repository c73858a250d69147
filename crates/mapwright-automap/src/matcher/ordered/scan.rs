//! Applying a word of matches as if one by one.

use mapwright_source::Error;
use mapwright_tmx::Rect;

use crate::bits::{ones, span_in};
use crate::canvas::claims::Claims;
use crate::canvas::objects::Objects;
use crate::matcher::applier::Applier;
use crate::matcher::pass::Pass;

/// What a scan reads and writes: the cells themselves, or planes.
pub(super) trait Surface<'map> {
    /// The positions in the word at (`x`, `y`) whose tiles match, among `tried`.
    fn word(&self, x: i32, y: i32, tried: u64) -> u64;

    /// The run's objects. Only a rule that deals in them asks.
    fn objects(&mut self) -> &mut Objects<'map>;

    /// Whether a position whose tiles match is a match in all other ways too.
    fn admits(&self, x: i32, y: i32) -> bool;

    /// Writes the tiles of a choice for each match in `word`. Says whether [`word`](Self::word) may
    /// have changed.
    fn write(&mut self, choice: usize, x: i32, y: i32, word: u64) -> bool;
}

/// What is known of how a match affects those further along its own row.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// At these positions it affects none. After any other, the row is tested again.
    CalmIn(Rect),
    /// It breaks those at the distances that have a bit here, and affects no others.
    Breaking(u64),
}

/// Takes the matches of one rule, a word at a time where that gives the same result.
pub(super) struct OrderedScan<'a> {
    pub applier: Applier<'a>,
    pace: Pace,
    /// The matches of a word differ in what they write.
    is_stepwise: bool,
    /// Only positions that have an object now can match: it tests objects, and places none that
    /// the stage reads.
    needs_objects: bool,
}

impl<'a> OrderedScan<'a> {
    pub(super) fn new(
        pass: &'a Pass<'a>,
        index: usize,
        pace: Pace,
        claims: &'a mut Claims,
    ) -> Self {
        let rule = pass.rule(index);
        let stage = pass.stage;
        let mut placing = rule.outputs().filter(|output| !output.objects.is_empty());
        Self {
            applier: Applier::new(pass, index, claims),
            pace,
            is_stepwise: rule.is_stepwise || rule.choices.len() > 1,
            needs_objects: rule.tests_objects()
                && !placing.any(|output| stage.reads(stage.slots[output.target])),
        }
    }

    /// Applies the matches in `word`, and those among `tried` that they bring about.
    #[inline(always)]
    pub(super) fn apply_word<'map>(
        &mut self,
        surface: &mut impl Surface<'map>,
        (x, y): (i32, i32),
        mut word: u64,
        mut tried: u64,
    ) -> Result<(), Error> {
        let Applier { pass, rule, .. } = self.applier;
        if self.needs_objects && word != 0 {
            tried &= surface.objects().candidates(pass.stage, rule, x, y);
        }
        word &= tried;
        let calm = match self.pace {
            Pace::CalmIn(calm) => span_in(calm, x, y),
            Pace::Breaking(breaks) => {
                word = survivors(self.applier.chooser.applied(x, y, word), breaks);
                u64::MAX
            }
        };
        while word != 0 {
            // Calm matches are taken together, as far as the first that is not. That one is alone.
            let restless = word & !calm;
            let before = word & (restless & restless.wrapping_neg()).wrapping_sub(1);
            let is_calm = before != 0;
            let taken = if is_calm { before } else { word & word.wrapping_neg() };
            let changed = self.apply(surface, x, y, taken)?;
            if changed && !is_calm {
                let further = !(taken | (taken - 1));
                word = surface.word(x, y, tried & further);
            } else {
                word ^= taken;
            }
        }
        Ok(())
    }

    /// Applies matches that do not affect each other's tiles. Says whether others may have changed.
    #[inline(always)]
    fn apply<'map>(
        &mut self,
        surface: &mut impl Surface<'map>,
        x: i32,
        y: i32,
        word: u64,
    ) -> Result<bool, Error> {
        let applier = &mut self.applier;
        let word = applier.contenders(x, y, word);
        if !self.is_stepwise {
            applier.count(0, x, y, word);
            return Ok(word != 0 && surface.write(0, x, y, word));
        }
        let mut changed = false;
        for x in ones(word).map(|bit| x + bit) {
            if surface.admits(x, y)
                && let Some(choice) = applier.take(x, y)
            {
                if applier.rule.choices[choice].places_objects() {
                    applier.place(surface.objects(), choice, x, y)?;
                }
                changed |= surface.write(choice, x, y, 1);
            }
        }
        Ok(changed)
    }
}

/// The matches of a word that no earlier survivor [breaks](Pace::Breaking).
#[inline(always)]
fn survivors(mut word: u64, breaks: u64) -> u64 {
    let mut all = 0;
    while word != 0 {
        let place = word.trailing_zeros();
        all |= 1 << place;
        word &= !((breaks | 1) << place);
    }
    all
}
