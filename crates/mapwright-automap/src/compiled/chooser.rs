//! What a rule does where its input fits.
//!
//! The answer depends on the position alone, so the matcher may ask in any order, on any thread,
//! and more than once.

use super::stage::CompiledRule;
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

    /// The index of the choice that the match at (`x`, `y`) takes.
    #[inline]
    pub(crate) fn choose(&self, x: i32, y: i32) -> Result<usize, Refusal> {
        if !self.is_own_line(x, y) {
            return Err(Refusal::OtherLine);
        }
        if let Some(field) = self.field
            && !self.rule.settings.noise.admits(field, self.dice.in_world(x, y))
        {
            return Err(Refusal::Noise);
        }
        let roll = self.dice.roll(x, y);
        if roll.luck >= self.rule.settings.chance {
            return Err(Refusal::Chance);
        }
        let choices = &self.rule.choices;
        Ok(choices.partition_point(|choice| choice.below <= roll.choice).min(choices.len() - 1))
    }
}
