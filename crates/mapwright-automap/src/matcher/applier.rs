//! What happens to one match, apart from its tiles: the dice, the claims and the objects.

use mapwright_source::__support::past_limit;
use mapwright_source::Error;

use super::pass::Pass;
use super::stats::MatchStats;
use crate::bits::ones;
use crate::canvas::{Canvas, Match};
use crate::compiled::chooser::Chooser;
use crate::compiled::stage::{Choice, CompiledRule};

/// Applies the matches of one rule, which must come in scan order.
pub(super) struct Applier<'a> {
    pub pass: &'a Pass<'a>,
    pub rule: &'a CompiledRule,
    pub stats: MatchStats,
    chooser: Chooser<'a>,
}

impl<'a> Applier<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, index: usize, canvas: &mut Canvas) -> Self {
        let rule = pass.rule(index);
        if rule.sibling == 0 {
            canvas.claims.clear();
        }
        Self { pass, rule, stats: MatchStats::default(), chooser: pass.chooser(index) }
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
        let Self { pass, rule, .. } = *self;
        let Ok(number) = self.chooser.choose(x, y) else { return Ok(None) };
        let choice = &rule.choices[number];
        if rule.settings.no_overlap && !canvas.claims.try_claim(pass.stage, choice, x, y) {
            return Ok(None);
        }
        if rule.settings.scatters
            && !canvas.winners.contains(&Match { sibling: rule.sibling, x, y })
        {
            return Ok(None);
        }
        self.stats.count(number, 1);
        self.stats.list(pass.listed, rule, x, y, 1);
        if choice.outputs.iter().any(|output| !output.objects.is_empty()) {
            canvas.objects.place(pass.stage, rule, choice, x, y);
            if canvas.objects.placed.len() > pass.limits.objects {
                return Err(too_many_objects(pass));
            }
        }
        Ok(Some(choice))
    }

    /// The same for a word of matches of a rule that has one choice and is not stepwise. Gives
    /// those that are applied.
    #[inline]
    pub(super) fn take_word(&mut self, x: i32, y: i32, mut word: u64) -> u64 {
        if self.chooser.may_refuse() {
            for bit in ones(word) {
                word ^= u64::from(self.chooser.choose(x + bit, y).is_err()) << bit;
            }
        }
        self.stats.count(0, word.count_ones().into());
        self.stats.list(self.pass.listed, self.rule, x, y, word);
        word
    }
}

#[cold]
fn too_many_objects(pass: &Pass) -> Error {
    let message = format!("the rules place more than {} objects", pass.limits.objects);
    past_limit("Limits::max_objects", message).with_file(pass.rule_map.path()).into()
}
