//! What a rule does where its input fits.
//!
//! The answer depends on the position alone, so the matcher may ask in any order, on any thread,
//! and more than once.

use super::stage::CompiledRule;
use crate::random::{CERTAIN, Dice};

/// Why a match is not applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It lost the draw for the rule's probability.
    Chance,
}

/// The decisions of one rule in one run.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    rule: &'a CompiledRule,
    dice: Dice,
}

impl<'a> Chooser<'a> {
    pub(crate) fn new(rule: &'a CompiledRule, dice: Dice) -> Self {
        Self { rule, dice }
    }

    /// Whether some matches are not applied.
    #[inline]
    pub(crate) fn may_refuse(&self) -> bool {
        self.rule.settings.chance < CERTAIN
    }

    /// The index of the choice that the match at (`x`, `y`) takes.
    #[inline]
    pub(crate) fn choose(&self, x: i32, y: i32) -> Result<usize, Refusal> {
        let roll = self.dice.roll(x, y);
        if roll.luck >= self.rule.settings.chance {
            return Err(Refusal::Chance);
        }
        let choices = &self.rule.choices;
        Ok(choices.partition_point(|choice| choice.below <= roll.choice).min(choices.len() - 1))
    }
}
