//! Where each rule gets its random numbers.
//!
//! Usually all draw from one sequence, so a rule that is preset, and draws nothing, shifts every
//! later choice. Under `@draws-by-rule` a rule's sequence depends only on the seed and its name.

use crate::program::Program;
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) struct Streams {
    pub shared: Random,
    /// What the rules' own sequences start from in this expansion.
    key: u64,
    /// Empty unless the grammar draws by rule. A sequence is made when it is first needed.
    own: Vec<Option<Random>>,
}

impl Streams {
    pub(super) fn new(program: &Program, seed: u64) -> Self {
        let count = if program.mode.draws_by_rule { program.rules.len() } else { 0 };
        Self { shared: Random::new(seed), key: 0, own: vec![None; count] }
    }

    pub(super) fn start_expansion(&mut self) {
        if !self.own.is_empty() {
            self.key = self.shared.bits();
            self.own.fill(None);
        }
    }

    pub(super) fn of(&mut self, rule: usize, program: &Program) -> &mut Random {
        match self.own.get_mut(rule) {
            Some(own) => {
                own.get_or_insert_with(|| Random::new(self.key ^ hash(&program.rules[rule].name)))
            }
            None => &mut self.shared,
        }
    }
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn hash(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
