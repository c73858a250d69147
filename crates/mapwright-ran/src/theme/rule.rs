//! A special set with its constraints.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::set::WeightedSet;
use crate::special::SpecialSet;
use crate::terrain::TerrainFlag;

#[derive(Debug)]
pub(crate) struct Rule {
    /// The rule's line, without its comment.
    pub span: Range<usize>,
    pub constraints: Vec<Constraint>,
    pub values: WeightedSet,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    pub feature: Feature,
    /// Every weight is 1.
    pub values: WeightedSet,
}

/// What a constraint asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Feature {
    GameVersion,
    Terrain,
    Flag(TerrainFlag),
    Drawn(SpecialSet),
}

impl Feature {
    pub(crate) fn spellings() -> impl Iterator<Item = (&'static str, Self)> {
        let flags = TerrainFlag::ALL.iter().map(|&flag| (flag.name(), Self::Flag(flag)));
        let drawn = SpecialSet::spellings().map(|(name, set)| (name, Self::Drawn(set)));
        [("Terrain", Self::Terrain), ("GameVersion", Self::GameVersion)]
            .into_iter()
            .chain(flags)
            .chain(drawn)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::spellings().find_map(|(spelling, feature)| (spelling == name).then_some(feature))
    }
}

impl Rule {
    /// Whether the constraints show that no province can meet both this rule and `other`.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        // One for each feature, which keeps a line of thousands of constraints from being slow.
        let theirs: BTreeMap<_, _> =
            other.constraints.iter().map(|constraint| (constraint.feature, constraint)).collect();
        self.constraints.iter().any(|ours| theirs.values().any(|theirs| ours.excludes(theirs)))
    }
}

impl Constraint {
    /// Whether no province can meet both this constraint and `other`.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        use TerrainFlag::{Land, Sea};
        match (self.feature, other.feature) {
            (Feature::Flag(Land), Feature::Flag(Sea))
            | (Feature::Flag(Sea), Feature::Flag(Land)) => !(0..=1)
                .any(|value| self.values.contains(value) && other.values.contains(1 - value)),
            // A scope holds several sites or items, so each constraint may be met by another.
            (Feature::Drawn(set), _) if set.name_map().is_some() => false,
            (ours, theirs) => ours == theirs && !self.values.meets(&other.values),
        }
    }
}
