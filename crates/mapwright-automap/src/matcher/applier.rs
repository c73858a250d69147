//! What happens to one match, apart from its tiles: the dice, the claims and the objects.

use mapwright_source::__support::past_limit;
use mapwright_source::Error;

use super::pass::Pass;
use super::stats::MatchStats;
use crate::canvas::claims::{Claims, CommonClaim};
use crate::canvas::objects::Objects;
use crate::compiled::chooser::Chooser;
use crate::compiled::stage::CompiledRule;

/// Applies the matches of one rule, which must come in scan order.
pub(super) struct Applier<'a> {
    pub pass: &'a Pass<'a>,
    pub rule: &'a CompiledRule,
    pub stats: MatchStats,
    pub chooser: Chooser<'a>,
    claims: &'a mut Claims,
    /// If its outputs must not overlap.
    common_claim: Option<CommonClaim>,
}

impl<'a> Applier<'a> {
    /// `claims` are those of the rule before. They stay if both come from one drawn rule.
    pub(super) fn new(pass: &'a Pass<'a>, index: usize, claims: &'a mut Claims) -> Self {
        let rule = pass.rule(index);
        if rule.sibling == 0 {
            claims.clear();
        }
        let common_claim =
            if rule.settings.no_overlap { CommonClaim::of(pass.stage, rule) } else { None };
        let chooser = pass.chooser(index);
        Self { pass, rule, stats: MatchStats::default(), chooser, claims, common_claim }
    }

    /// Those of a word of matches that the chooser applies, less some that are sure to overlap.
    #[inline(always)]
    pub(super) fn contenders(&self, x: i32, y: i32, mut word: u64) -> u64 {
        // For a few matches, asking for each is quicker.
        if let Some(common) = self.common_claim
            && word.count_ones() > 2
        {
            word &= !self.claims.blocked(common, x, y);
        }
        self.chooser.applied(x, y, word)
    }

    /// The choice for a match that the chooser [applies](Chooser::applied), unless its cells are
    /// claimed. Its tiles and objects are left to the caller.
    #[inline(always)]
    pub(super) fn take(&mut self, x: i32, y: i32) -> Option<usize> {
        let choice = self.chooser.choice_at(x, y);
        if self.rule.settings.no_overlap
            && !self.claims.try_claim(self.pass.stage, &self.rule.choices[choice], x, y)
        {
            return None;
        }
        self.count(choice, x, y, 1);
        Some(choice)
    }

    /// Notes a word of matches that have taken `choice`.
    #[inline(always)]
    pub(super) fn count(&mut self, choice: usize, x: i32, y: i32, word: u64) {
        self.stats.count(choice, word.count_ones().into());
        self.stats.list(self.pass.listed, self.rule, x, y, word);
    }

    /// Places the objects of a choice that has some.
    pub(super) fn place(
        &self,
        objects: &mut Objects,
        choice: usize,
        x: i32,
        y: i32,
    ) -> Result<(), Error> {
        let Self { pass, rule, .. } = *self;
        objects.place(pass.stage, rule, &rule.choices[choice], x, y);
        if objects.placed.len() > pass.limits.objects {
            let message = format!("the rules place more than {} objects", pass.limits.objects);
            let error = past_limit("Limits::max_objects", message);
            return Err(error.with_file(pass.rule_map.path()).into());
        }
        Ok(())
    }
}
