//! The choices that take more than one look at a table: computed weights, and `<!name>`.

use super::machine::Machine;
use super::stop::Stop;
use crate::odds::{Odds, check_sum};

/// Which alternatives of a rule `<!name>` has given.
#[derive(Clone, Debug, Default)]
pub(super) struct Dealt {
    round: u64,
    /// Counts the passes through the rule, so that starting one forgets the last at no cost.
    pass: u64,
    /// The last pass in which each alternative was given.
    given_in: Vec<u64>,
}

impl<'a> Machine<'a> {
    /// An alternative of a rule whose weights are fixed.
    #[inline(never)]
    pub(super) fn choose_fixed(
        &mut self,
        rule: usize,
        odds: &Odds,
        is_unrepeated: bool,
    ) -> Result<usize, Stop<'a>> {
        /// Drawing again until one is unused has the right odds, and is quick while most are.
        const TRIES: usize = 4;
        if !is_unrepeated {
            return Ok(odds.pick(self.streams.of(rule, self.program)));
        }
        let program = self.program;
        for _ in 0..TRIES {
            let drawn = odds.pick(self.streams.of(rule, program));
            if self.take_if_unused(rule, drawn) {
                return Ok(drawn);
            }
        }
        self.weights.clear();
        self.weights.extend(&program.rules[rule].weights);
        self.choose_unused(rule)
    }

    /// An alternative of a rule whose weights are the newest values.
    pub(super) fn choose_computed(
        &mut self,
        rule: usize,
        is_unrepeated: bool,
    ) -> Result<usize, Stop<'a>> {
        let compiled = &self.program.rules[rule];
        self.weights.clear();
        for weight in self.values.drain(self.values.len() - compiled.alternatives.len()..) {
            self.weights.push(weight.number()?);
        }
        check_sum(&compiled.name, self.weights.iter().sum())?;
        if is_unrepeated { self.choose_unused(rule) } else { Ok(self.choose_by_weights(rule)) }
    }

    fn choose_by_weights(&mut self, rule: usize) -> usize {
        let mut sum = 0.0;
        for weight in &mut self.weights {
            sum += *weight;
            *weight = sum;
        }
        self.streams.of(rule, self.program).weighted(&self.weights)
    }

    fn choose_unused(&mut self, rule: usize) -> Result<usize, Stop<'a>> {
        self.spend(self.weights.len())?;
        let first_alike = &self.program.rules[rule].first_alike;
        self.dealt(rule);
        let dealt = &mut self.dealt[rule];
        let is_used = |alternative: usize| dealt.given_in[first_alike[alternative]] == dealt.pass;
        if self.weights.iter().enumerate().any(|(at, &weight)| weight > 0.0 && !is_used(at)) {
            for (at, weight) in self.weights.iter_mut().enumerate() {
                if is_used(at) {
                    *weight = 0.0;
                }
            }
        } else {
            dealt.pass += 1;
        }
        let chosen = self.choose_by_weights(rule);
        self.take_if_unused(rule, chosen);
        Ok(chosen)
    }

    fn take_if_unused(&mut self, rule: usize, alternative: usize) -> bool {
        let first_alike = self.program.rules[rule].first_alike[alternative];
        let dealt = self.dealt(rule);
        std::mem::replace(&mut dealt.given_in[first_alike], dealt.pass) != dealt.pass
    }

    /// The record of `rule`, brought up to this expansion.
    fn dealt(&mut self, rule: usize) -> &mut Dealt {
        self.dealt.resize_with(self.program.rules.len(), Dealt::default);
        let dealt = &mut self.dealt[rule];
        if dealt.round != self.round {
            dealt.round = self.round;
            dealt.pass += 1;
            dealt.given_in.resize(self.program.rules[rule].alternatives.len(), 0);
        }
        dealt
    }
}
