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
    Coast,
    Plane,
    StartDistance,
    Drawn(SpecialSet),
}

impl Feature {
    pub(crate) fn spellings(with_extra: bool) -> impl Iterator<Item = (&'static str, Self)> {
        let flags = TerrainFlag::ALL.iter().map(|&flag| (flag.name(), Self::Flag(flag)));
        let drawn = SpecialSet::spellings(with_extra).map(|(name, set)| (name, Self::Drawn(set)));
        [
            ("Terrain", Self::Terrain),
            ("GameVersion", Self::GameVersion),
            ("TerrainCoast", Self::Coast),
            ("Plane", Self::Plane),
            ("StartDistance", Self::StartDistance),
        ]
        .into_iter()
        .chain(flags)
        .chain(drawn)
    }

    /// Whether a scope can hold several values at once, as it does of sites and items.
    pub(crate) fn has_many_values(self) -> bool {
        matches!(self, Self::Drawn(set) if set.name_map().is_some())
    }

    pub(crate) fn named(name: &str, with_extra: bool) -> Option<Self> {
        Self::spellings(with_extra)
            .find_map(|(spelling, feature)| (spelling == name).then_some(feature))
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
    fn allows_land(&self) -> bool {
        match self.feature {
            Feature::Flag(TerrainFlag::Land) => self.values.contains(1),
            Feature::Flag(TerrainFlag::Sea) => self.values.contains(0),
            _ => true,
        }
    }

    /// Whether no province can meet both this constraint and `other`.
    pub(crate) fn excludes(&self, other: &Self) -> bool {
        use TerrainFlag::{Land, Sea};
        match (self.feature, other.feature) {
            (Feature::Flag(Land), Feature::Flag(Sea))
            | (Feature::Flag(Sea), Feature::Flag(Land)) => !(0..=1)
                .any(|value| self.values.contains(value) && other.values.contains(1 - value)),
            (Feature::Coast, Feature::Flag(_)) => !self.values.contains(0) && !other.allows_land(),
            (Feature::Flag(_), Feature::Coast) => other.excludes(self),
            // A scope holds several sites or items, so each constraint may be met by another.
            (feature, _) if feature.has_many_values() => false,
            (ours, theirs) => ours == theirs && !self.values.meets(&other.values),
        }
    }
}
