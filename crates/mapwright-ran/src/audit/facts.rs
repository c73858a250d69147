//! What is assumed of a province and its draws, and whether it can all be true at once.

use std::cell::Cell;
use std::sync::LazyLock;

use crate::limits::MOST_PLANES;
use crate::set::WeightedSet;
use crate::terrain::{GameVersion, Terrain, TerrainFlag};
use crate::theme::{Constraint, Feature};

/// A constraint on `Terrain` that allows more masks than this is taken to allow every terrain.
const MOST_MASKS: u64 = 8192;

pub(super) static NOT_ZERO: LazyLock<WeightedSet> = LazyLock::new(|| at_least(1));

/// The numbers from `first` on, or from 1 on for 0, since no set can hold every number.
pub(super) fn at_least(first: u64) -> WeightedSet {
    WeightedSet::from_ranges([(first.max(1)..=u64::MAX, 1)]).unwrap_or_default()
}

/// That a constraint holds, or that it does not.
#[derive(Clone, Copy)]
pub(super) struct Fact<'a> {
    pub feature: Feature,
    pub values: &'a WeightedSet,
    pub holds: bool,
}

impl<'a> Fact<'a> {
    pub(super) fn of(constraint: &'a Constraint, holds: bool) -> Self {
        Self { feature: constraint.feature, values: &constraint.values, holds }
    }
}

/// The work that a check may still do, in about the time of one test of a constraint.
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub(super) fn new(tests: usize) -> Self {
        Self(Cell::new(tests))
    }

    pub(super) fn spend(&self, tests: usize) {
        self.0.update(|left| left.saturating_sub(tests));
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// Facts that do not contradict each other.
#[derive(Clone)]
pub(super) struct Facts<'a> {
    list: Vec<Fact<'a>>,
    version: GameVersion,
    budget: &'a Budget,
}

impl<'a> Facts<'a> {
    pub(super) fn new(version: GameVersion, budget: &'a Budget) -> Self {
        Self { list: Vec::new(), version, budget }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn about(&self, feature: Feature) -> impl Iterator<Item = &Fact<'a>> {
        self.budget.spend(1 + self.list.len() / 8);
        self.list.iter().filter(move |fact| fact.feature == feature)
    }

    /// Adds `fact`, unless it contradicts the others.
    pub(super) fn assume(&mut self, fact: Fact<'a>) -> bool {
        self.list.push(fact);
        let is_possible = !self.budget.is_spent() && self.is_possible(fact.feature);
        if !is_possible {
            self.list.pop();
        }
        is_possible
    }

    /// Whether `fact` could be added.
    pub(super) fn admits(&mut self, fact: Fact<'a>) -> bool {
        let admitted = self.assume(fact);
        if admitted {
            self.list.pop();
        }
        admitted
    }

    /// Those of `values` that `feature` may have. Of several sites or items, that one of them may
    /// be.
    pub(super) fn narrow(&self, feature: Feature, values: &WeightedSet) -> WeightedSet {
        let mut left = values.clone();
        for fact in self.about(feature) {
            self.budget.spend(left.ranges().len() + fact.values.ranges().len());
            if !fact.holds {
                left = left.difference(fact.values);
            } else if !feature.has_many_values() {
                left = left.intersection(fact.values);
            }
        }
        left
    }

    fn is_possible(&self, feature: Feature) -> bool {
        match feature {
            Feature::GameVersion => self.allows(feature, self.version.number().into()),
            Feature::Plane => {
                let planes = if self.version < GameVersion::Dominions6 { 1 } else { MOST_PLANES };
                (1..=planes).any(|plane| self.allows(feature, plane.into()))
            }
            Feature::Terrain | Feature::Flag(_) | Feature::Coast => {
                self.has_possible_terrain(feature)
            }
            // These may have no value at all, so only a constraint that holds needs one.
            Feature::StartDistance | Feature::Drawn(_) => {
                let mut holding = self.about(feature).filter(|fact| fact.holds);
                holding.all(|fact| !self.narrow(feature, fact.values).is_empty())
            }
        }
    }

    fn allows(&self, feature: Feature, value: u64) -> bool {
        self.about(feature).all(|fact| fact.values.contains(value) == fact.holds)
    }

    /// `changed` is the feature of the newest fact: all was possible without that.
    fn has_possible_terrain(&self, changed: Feature) -> bool {
        let terrain = |mask| Terrain::new(mask, self.version);
        if let Some(listed) = self.about(Feature::Terrain).find(|fact| fact.holds) {
            let masks = self.narrow(Feature::Terrain, listed.values);
            if masks.len() <= MOST_MASKS {
                return masks.iter().any(|(mask, _)| self.fits(terrain(mask)));
            }
        }
        match changed {
            Feature::Flag(flag) if flag != TerrainFlag::Land && flag != TerrainFlag::Sea => {
                let game_has_flag = terrain(u64::MAX).has(flag);
                self.allows(changed, 0) || (game_has_flag && self.allows(changed, 1))
            }
            _ => self.allows_sea(false) || self.allows_sea(true),
        }
    }

    fn fits(&self, terrain: Terrain) -> bool {
        let allows_flag = |&flag| self.allows(Feature::Flag(flag), terrain.has(flag).into());
        self.allows_sea(terrain.has(TerrainFlag::Sea)) && TerrainFlag::ALL.iter().all(allows_flag)
    }

    fn allows_sea(&self, is_sea: bool) -> bool {
        self.allows(Feature::Flag(TerrainFlag::Sea), is_sea.into())
            && self.allows(Feature::Flag(TerrainFlag::Land), (!is_sea).into())
            && (self.allows(Feature::Coast, 0) || (!is_sea && self.allows(Feature::Coast, 1)))
    }
}
