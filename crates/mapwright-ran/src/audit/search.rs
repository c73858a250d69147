//! Whether something can happen in any province of any map, with any seed.
//!
//! The search works backwards. For a rule to win, its constraints must hold, and every rule with
//! more constraints must fail one. That gives facts about the terrain and about earlier draws. An
//! earlier draw must in turn come from a winning rule, or from none. Only later sets ask about a
//! set, so going from the last set to the first explains each once its facts are complete.
//!
//! ```text
//! #PopulationType_TerrainForest(1) = {66}
//! #CommanderType_PopulationType(66) = {"Vaetti Hag"}
//! ```
//!
//! Can the hag be at sea? She needs population 66, which needs a forest, and a sea may be one: yes.
//!
//! The answer is exact but for constraints on sites and items. How many were drawn, and in what
//! order, is not followed there, so a "yes" may rest on a mix of them that never comes about.

use super::facts::{Budget, Fact, Facts, NOT_ZERO};
use crate::set::WeightedSet;
use crate::special::SpecialSet;
use crate::terrain::GameVersion;
use crate::theme::{Constraint, Feature, Rule, Theme};

/// That `rule` is among the winners of a draw from `set`.
#[derive(Clone, Copy)]
pub(super) struct Win<'a> {
    pub set: SpecialSet,
    pub rule: &'a Rule,
    /// The values that `set` itself has drawn before in this scope, if they are known.
    pub earlier: Option<&'a [u64]>,
}

#[derive(Clone, Copy)]
enum Task<'a> {
    /// Some constraint of this rule of the set must not hold.
    Fail(SpecialSet, &'a Rule),
    /// The set must draw what the facts say. For sites and items: one of these values, or if there
    /// are none, a first value that the facts do not rule out.
    Explain(SpecialSet, Option<&'a WeightedSet>),
}

/// One line of reasoning.
#[derive(Clone)]
struct Case<'a> {
    facts: Facts<'a>,
    tasks: Vec<Task<'a>>,
    /// The sets that have not had their turn, in the order of drawing.
    unexplained: &'static [SpecialSet],
    /// The rules whose constraints on their own set are being explained, which could go in circles.
    followed: Vec<&'a Rule>,
}

pub(super) struct Search<'a> {
    pub theme: &'a Theme,
    pub version: GameVersion,
    pub budget: &'a Budget,
}

impl<'a> Search<'a> {
    /// All that is so in some case where `facts` are true and `wins` happen. `None` if there is no
    /// such case, or the budget is spent.
    pub(super) fn find(&self, facts: &[Fact<'a>], wins: &[Win<'a>]) -> Option<Facts<'a>> {
        let mut first = Case {
            facts: Facts::new(self.version, self.budget),
            tasks: Vec::new(),
            unexplained: SpecialSet::ALL,
            followed: Vec::new(),
        };
        if !facts.iter().all(|&fact| first.facts.assume(fact))
            || !wins.iter().all(|&win| self.assume_win(&mut first, win))
        {
            return None;
        }
        let mut open = vec![first];
        while let Some(mut case) = open.pop()
            && !self.budget.is_spent()
        {
            match case.next_task() {
                Some(Task::Fail(set, rule)) => self.fail(case, set, rule, &mut open),
                Some(Task::Explain(set, wanted)) => self.explain(&case, set, wanted, &mut open),
                None => return Some(case.facts),
            }
        }
        None
    }

    fn branch(&self, case: &Case<'a>) -> Case<'a> {
        self.budget.spend(4 + case.facts.len() + case.tasks.len());
        case.clone()
    }

    /// False if `win` contradicts the case, which is then of no more use.
    fn assume_win(&self, case: &mut Case<'a>, Win { set, rule, earlier }: Win<'a>) -> bool {
        if !set.gate().is_none_or(|gate| case.facts.assume(is_drawn(gate, true))) {
            return false;
        }
        let is_new = !case.followed.iter().any(|followed| std::ptr::eq(*followed, rule));
        for constraint in &rule.constraints {
            match settled(set, constraint, earlier) {
                Some(true) => {}
                Some(false) => return false,
                None if constraint.feature == Feature::Drawn(set) => {
                    if is_new {
                        case.followed.push(rule);
                        case.tasks.push(Task::Explain(set, Some(&constraint.values)));
                    }
                }
                None => {
                    if !case.facts.assume(Fact::of(constraint, true)) {
                        return false;
                    }
                }
            }
        }
        let outranks = |other: &Rule| other.constraints.len() > rule.constraints.len();
        self.must_fail(case, set, earlier.unwrap_or_default(), &outranks);
        true
    }

    /// Adds a task for each rule of `set` that `is_meant`, unless it fails whatever the facts are.
    fn must_fail(
        &self,
        case: &mut Case<'a>,
        set: SpecialSet,
        earlier: &[u64],
        is_meant: &dyn Fn(&Rule) -> bool,
    ) {
        for rule in self.theme.rules(set) {
            self.budget.spend(1 + rule.constraints.len());
            let fails = |constraint| settled(set, constraint, Some(earlier)) == Some(false);
            if is_meant(rule) && !rule.constraints.iter().any(fails) {
                case.tasks.push(Task::Fail(set, rule));
            }
        }
    }

    /// Opens a case for each constraint of `rule` that may be the first one to fail.
    fn fail(&self, mut case: Case<'a>, set: SpecialSet, rule: &'a Rule, open: &mut Vec<Case<'a>>) {
        let constraints =
            rule.constraints.iter().filter(|constraint| constraint.feature != Feature::Drawn(set));
        if constraints.clone().any(|constraint| !case.facts.admits(Fact::of(constraint, true))) {
            return open.push(case);
        }
        for constraint in constraints {
            if case.facts.admits(Fact::of(constraint, false)) {
                let mut failing = self.branch(&case);
                failing.facts.assume(Fact::of(constraint, false));
                open.push(failing);
            }
            if !case.facts.assume(Fact::of(constraint, true)) {
                break;
            }
        }
    }

    /// Opens a case for each way in which `set` may come to agree with the facts.
    fn explain(
        &self,
        case: &Case<'a>,
        set: SpecialSet,
        wanted: Option<&'a WeightedSet>,
        open: &mut Vec<Case<'a>>,
    ) {
        let feature = Feature::Drawn(set);
        let earlier = if wanted.is_some() { None } else { Some(&[][..]) };
        let may_be_unset = !case.facts.about(feature).any(|fact| fact.holds) && wanted.is_none();
        for rule in self.theme.rules(set) {
            if self.budget.is_spent() {
                return;
            }
            let values = case.facts.narrow(feature, &rule.values);
            let gives_value = wanted.map_or(!values.is_empty(), |wanted| values.meets(wanted));
            let gives_nothing = may_be_unset && rule.values.is_empty();
            if !gives_value && !gives_nothing {
                continue;
            }
            let mut won = self.branch(case);
            if gives_nothing {
                let ties = |other: &Rule| {
                    other.constraints.len() == rule.constraints.len() && !other.values.is_empty()
                };
                self.must_fail(&mut won, set, &[], &ties);
            } else {
                won.facts.assume(Fact { feature, values: &rule.values, holds: true });
            }
            if self.assume_win(&mut won, Win { set, rule, earlier }) {
                open.push(won);
            }
        }
        if may_be_unset {
            let mut no_rule = self.branch(case);
            self.must_fail(&mut no_rule, set, &[], &|_| true);
            open.push(no_rule);

            let mut not_drawn = self.branch(case);
            if set.gate().is_some_and(|gate| not_drawn.facts.assume(is_drawn(gate, false))) {
                open.push(not_drawn);
            }
        }
    }
}

impl<'a> Case<'a> {
    fn next_task(&mut self) -> Option<Task<'a>> {
        while self.tasks.is_empty() {
            let (&set, earlier) = self.unexplained.split_last()?;
            self.unexplained = earlier;
            let feature = Feature::Drawn(set);
            if feature.has_many_values() {
                let holding = self.facts.about(feature).filter(|fact| fact.holds);
                self.tasks.extend(holding.map(|fact| Task::Explain(set, Some(fact.values))));
            }
            if self.tasks.is_empty() && self.facts.about(feature).next().is_some() {
                self.tasks.push(Task::Explain(set, None));
            }
        }
        self.tasks.pop()
    }
}

/// That `set` draws something other than 0, or that it does not.
pub(super) fn is_drawn(set: SpecialSet, holds: bool) -> Fact<'static> {
    Fact { feature: Feature::Drawn(set), values: &NOT_ZERO, holds }
}

/// Whether a constraint of a rule of `set` holds, if that does not depend on the facts.
fn settled(set: SpecialSet, constraint: &Constraint, earlier: Option<&[u64]>) -> Option<bool> {
    match constraint.feature {
        Feature::Drawn(other) if !set.sees(other) => Some(false),
        Feature::Drawn(other) if other == set => {
            Some(earlier?.iter().any(|&value| constraint.values.contains(value)))
        }
        _ => None,
    }
}
