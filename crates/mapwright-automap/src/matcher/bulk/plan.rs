//! How each condition of a batch is read from planes that do not change.
//!
//! A condition's 64 cells mostly straddle two words. But rules ask the same tests at the same few
//! distances sideways, so a popular one gets a *shifted* plane, in which it is a single word.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bits::WIDTH;
use crate::compiled::stage::{CompiledRule, Condition};
use crate::ids::{Id, PlaneId, TestId};
use crate::matcher::layout::PlaneLayout;

/// For fewer conditions, making a shifted plane costs more than it saves.
const WORTH_SHIFTING: usize = 6;
/// More would not stay in the cache.
const MOST_SHIFTED: usize = 28;

/// A test, seen from some cells to its left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shifted {
    pub test: TestId,
    pub shift: u32,
}

impl Shifted {
    /// A rule's words of positions start at its anchor, so the shift is the same in all of them.
    fn of(rule: &CompiledRule, condition: &Condition) -> Self {
        Self {
            test: condition.test,
            shift: (condition.dx - rule.anchor.0).rem_euclid(WIDTH) as u32,
        }
    }
}

/// One condition.
pub(super) struct Step {
    pub condition: Condition,
    /// Its place in [`Plan::parts`].
    parts: Range<u32>,
    /// By how many bits its planes must still be shifted.
    pub shift: u32,
}

impl Step {
    /// How many blocks it reads for each block of positions.
    #[inline(always)]
    pub(super) fn cost(&self) -> usize {
        if self.shift == 0 { self.parts.len() } else { 2 * self.parts.len() }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    /// What the planes after those of the layout hold.
    pub shifted: Vec<Shifted>,
    steps: Vec<Step>,
    /// The planes that the steps mix.
    parts: Vec<PlaneId>,
    /// The steps of each alternative, the cheapest first.
    alternatives: Vec<Range<usize>>,
    /// The alternatives of each rule.
    rules: Vec<Range<usize>>,
}

impl Plan {
    /// `rules` are those of `layout`.
    pub(super) fn new(layout: &PlaneLayout, rules: &[CompiledRule]) -> Self {
        let shifted = popular(layout, rules);
        let planes: FxHashMap<_, _> =
            shifted.iter().copied().zip((layout.count()..).map(PlaneId::new)).collect();
        let mut plan = Self { shifted, ..Self::default() };
        for rule in rules {
            let first = plan.alternatives.len();
            for alternative in &rule.alternatives {
                let start = plan.steps.len();
                for &condition in &alternative.tiles {
                    let key = Shifted::of(rule, &condition);
                    match planes.get(&key) {
                        Some(&plane) => plan.add_step(condition, &[plane], 0),
                        None => plan.add_step(condition, layout.parts(key.test), key.shift),
                    }
                }
                plan.steps[start..].sort_by_key(Step::cost);
                plan.alternatives.push(start..plan.steps.len());
            }
            plan.rules.push(first..plan.alternatives.len());
        }
        plan
    }

    fn add_step(&mut self, condition: Condition, parts: &[PlaneId], shift: u32) {
        let start = self.parts.len() as u32;
        self.parts.extend_from_slice(parts);
        self.steps.push(Step { condition, parts: start..self.parts.len() as u32, shift });
    }

    /// The planes whose XOR a step reads.
    #[inline(always)]
    pub(super) fn parts(&self, step: &Step) -> &[PlaneId] {
        &self.parts[step.parts.start as usize..step.parts.end as usize]
    }

    /// The numbers of the alternatives of the batch's rule `number`.
    pub(super) fn alternatives(&self, number: usize) -> Range<usize> {
        self.rules[number].clone()
    }

    pub(super) fn steps(&self, alternative: usize) -> &[Step] {
        &self.steps[self.alternatives[alternative].clone()]
    }

    /// About how many blocks all rules read for one block of positions. Few get past three steps.
    pub(super) fn cost(&self) -> usize {
        let openings = (0..self.alternatives.len()).flat_map(|own| self.steps(own).iter().take(3));
        openings.map(Step::cost).sum()
    }
}

/// The shifted planes that save most.
fn popular(layout: &PlaneLayout, rules: &[CompiledRule]) -> Vec<Shifted> {
    let mut uses = FxHashMap::<Shifted, usize>::default();
    for rule in rules {
        for condition in rule.conditions() {
            *uses.entry(Shifted::of(rule, condition)).or_default() += 1;
        }
    }
    let mut uses = Vec::from_iter(uses);
    uses.retain(|(key, uses)| {
        *uses >= WORTH_SHIFTING && (key.shift != 0 || layout.parts(key.test).len() > 1)
    });
    uses.sort_unstable_by_key(|&(_, uses)| Reverse(uses));
    uses.into_iter().take(MOST_SHIFTED).map(|(key, _)| key).collect()
}
