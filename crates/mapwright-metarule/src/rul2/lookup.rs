//! Which rule the game uses for a pair of pieces.

use super::collection::Rul2;
use super::file::RuleLine;
use super::line::Drive;
use super::pair::Pair;

/// The rules that match one pair of pieces, on one side of the road.
#[derive(Clone, Debug)]
pub struct Lookup<'a> {
    effective: RuleLine<'a>,
    result: Pair,
    shadowed: Vec<RuleLine<'a>>,
}

impl<'a> Lookup<'a> {
    /// The first matching rule, which is the one that the game uses.
    pub fn effective(&self) -> RuleLine<'a> {
        self.effective
    }

    /// What that rule makes of the pair, lying the way that the pair was given. It means nothing
    /// if the rule [is a prevent](crate::Rule::is_prevent).
    pub fn result(&self) -> Pair {
        self.result
    }

    /// The later matching rules, whether or not they agree.
    pub fn shadowed(&self) -> &[RuleLine<'a>] {
        &self.shadowed
    }
}

impl Rul2 {
    /// The rules that match `pair`, in any of their forms, in a city that drives on `side`.
    /// `None` if there is none. This looks at every rule.
    pub fn lookup(&self, pair: Pair, side: Drive) -> Option<Lookup<'_>> {
        let key = pair.key();
        let mut matching =
            self.lines().filter(|line| line.rule().before().key() == key && line.holds_for(side));
        let effective = matching.next()?;
        let aligned = effective.rule().forms().into_iter().find(|form| form.before() == pair)?;
        Some(Lookup { effective, result: aligned.after(), shadowed: matching.collect() })
    }
}
