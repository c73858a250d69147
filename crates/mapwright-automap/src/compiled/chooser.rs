//! What a rule does where its input fits.
//!
//! The answer depends on the position alone, so the matcher may ask in any order, on any thread,
//! and more than once.

use super::stage::CompiledRule;
use crate::bits::ones;
use crate::random::{CERTAIN, Dice, Digest};
use crate::stagger::Stagger;

/// Why a match is not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It lost the draw for the rule's probability.
    Chance,
    /// The noise there is out of range.
    Noise,
    /// It is the shape of the rule for the other kind of line.
    OtherLine,
}

/// The decisions of one rule in one run.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    rule: &'a CompiledRule,
    dice: Dice,
    /// The field of noise, if that rules out any position.
    field: Option<Digest>,
    /// If the rule is for one kind of line: a layout in which those are the shifted ones.
    lines: Option<Stagger>,
}

impl<'a> Chooser<'a> {
    /// `seed` is that of the run, and `stagger` the layout of the map.
    pub(crate) fn new(
        rule: &'a CompiledRule,
        dice: Dice,
        seed: Digest,
        stagger: Option<Stagger>,
    ) -> Self {
        let noise = &rule.settings.noise;
        let lines = rule.image.lines.map(|drawn| {
            let actual = stagger.unwrap_or(drawn);
            Stagger { shifts_even: actual.shifts_even == drawn.is_shifted(rule.origin), ..actual }
        });
        Self { rule, dice, field: noise.is_selective().then(|| noise.field(seed)), lines }
    }

    /// Whether some matches are not applied.
    #[inline]
    pub(crate) fn may_refuse(&self) -> bool {
        self.rule.settings.chance < CERTAIN || self.field.is_some() || self.lines.is_some()
    }

    /// Whether the rule has its true shape at this position.
    #[inline]
    pub(crate) fn is_own_line(&self, x: i32, y: i32) -> bool {
        self.lines.is_none_or(|lines| lines.is_shifted((x, y)))
    }

    /// Whether there is more than one thing that a match may do.
    #[inline]
    pub(crate) fn has_choices(&self) -> bool {
        self.rule.choices.len() > 1
    }

    /// Those of a word of matches at (`x`, `y`) that are not refused.
    #[inline(always)]
    pub(crate) fn applied(&self, x: i32, y: i32, mut word: u64) -> u64 {
        // The draws are cheap, and without a branch several of them overlap.
        if self.rule.settings.chance < CERTAIN {
            for bit in ones(word) {
                word ^= u64::from(!self.is_lucky(x + bit, y)) << bit;
            }
        }
        if self.field.is_some() || self.lines.is_some() {
            for bit in ones(word) {
                let fits = self.is_own_line(x + bit, y) && self.is_in_range(x + bit, y);
                word ^= u64::from(!fits) << bit;
            }
        }
        word
    }

    #[inline]
    fn is_lucky(&self, x: i32, y: i32) -> bool {
        self.dice.roll(x, y).luck < self.rule.settings.chance
    }

    #[inline]
    fn is_in_range(&self, x: i32, y: i32) -> bool {
        let noise = &self.rule.settings.noise;
        self.field.is_none_or(|field| noise.admits(field, self.dice.in_world(x, y)))
    }

    /// The index of the choice that a match takes, if it is not refused.
    #[inline]
    pub(crate) fn choice_at(&self, x: i32, y: i32) -> usize {
        if !self.has_choices() {
            return 0;
        }
        let (choices, draw) = (&self.rule.choices, self.dice.roll(x, y).choice);
        choices.partition_point(|choice| choice.below <= draw).min(choices.len() - 1)
    }

    /// The index of the choice that the match at (`x`, `y`) takes.
    #[inline]
    pub(crate) fn choose(&self, x: i32, y: i32) -> Result<usize, Refusal> {
        if !self.is_own_line(x, y) {
            Err(Refusal::OtherLine)
        } else if !self.is_in_range(x, y) {
            Err(Refusal::Noise)
        } else if !self.is_lucky(x, y) {
            Err(Refusal::Chance)
        } else {
            Ok(self.choice_at(x, y))
        }
    }
}
