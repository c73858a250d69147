//! Sets of numbers with weights, stored as ranges.

mod algebra;
mod names;
mod odds;
mod random;

use std::fmt;
use std::ops::RangeInclusive;

use mapwright_source::{Diagnostic, Error};

use crate::codes;
pub(crate) use names::{FIRST_STAND_IN, Name, stand_in};
pub use odds::Odds;
pub use random::Random;

/// A set of numbers, each with a weight that says how often it is drawn.
///
/// Neighbouring values of equal weight are stored as one range, so `{0-4000000000}` costs what
/// `{1}` does. Look-ups and draws take logarithmic time in the number of ranges, and operations
/// linear time. A value of weight 0 is not in the set, and the total weight always fits a `u64`.
/// A set that is read from text may also hold [names](Self::name).
///
/// ```
/// use mapwright_ran::{Random, WeightedSet};
///
/// let common = WeightedSet::parse("{1-10}")?;
/// let rare = WeightedSet::from_weights([(50, 2), (51, 1)])?;
/// let cursed = WeightedSet::from(7);
///
/// let chest = ((&common * 5) | &rare) - &cursed;
/// assert_eq!(chest.to_string(), "{1-6<x5>,8-10<x5>,50<x2>,51}");
/// assert_eq!(chest.odds(51).to_string(), "1 in 48");
///
/// let mut random = Random::new(7);
/// assert!(chest.draw(&mut random).is_some_and(|prize| prize != 7));
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
///
/// # Operators
///
/// | Method | In Rust | In text | Weights |
/// |---|---|---|---|
/// | [`union`](Self::union) | `a \| b` | `A U B` | add |
/// | [`intersection`](Self::intersection) | `a & b` | `A ^ B` | the smaller one |
/// | [`difference`](Self::difference) | `a - b` | `A \ B` | those of `a` |
/// | [`scale`](Self::scale) | `a * 3` | `A<x3>` | multiply |
///
/// The operators take sets or references, and have assigning forms such as `|=`. They follow
/// Rust's precedence, whereas text is worked out from left to right. Like arithmetic on integers,
/// `|` and `*` **panic** if the total weight overflows; the methods return an error instead.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct WeightedSet {
    /// Ascending and disjoint. Runs that touch differ in weight, so equal sets are stored alike.
    runs: Vec<Run>,
    total: u64,
    /// The values that stand for names, ascending.
    names: Vec<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    first: u64,
    last: u64,
    /// The weight of each value; never 0.
    weight: u64,
    /// The weight of all earlier runs together.
    before: u64,
}

impl WeightedSet {
    /// The empty set.
    pub const fn new() -> Self {
        Self { runs: Vec::new(), total: 0, names: Vec::new() }
    }

    /// The set of these `(value, weight)` pairs. The weights of a repeated value add.
    ///
    /// # Errors
    ///
    /// `weight-overflow`, if the total weight exceeds `u64::MAX`.
    pub fn from_weights(weights: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, Error> {
        Self::from_ranges(weights.into_iter().map(|(value, weight)| (value..=value, weight)))
    }

    /// The set of these `(values, weight of each)` pairs. Where ranges overlap, weights add.
    ///
    /// # Errors
    ///
    /// `weight-overflow`, if the total weight exceeds `u64::MAX`.
    pub fn from_ranges(
        ranges: impl IntoIterator<Item = (RangeInclusive<u64>, u64)>,
    ) -> Result<Self, Error> {
        // The weight steps up where a range starts, and down just past its end.
        let mut steps = Vec::new();
        for (values, weight) in ranges.into_iter().filter(|(values, _)| !values.is_empty()) {
            steps.push((u128::from(*values.start()), i128::from(weight)));
            steps.push((u128::from(*values.end()) + 1, -i128::from(weight)));
        }
        steps.sort_unstable();
        let mut set = Self::new();
        let mut level = 0;
        for (&(at, step), &(next, _)) in steps.iter().zip(steps.iter().skip(1)) {
            level += step;
            if at < next {
                let weight = u64::try_from(level).map_err(|_| overflow())?;
                set.push(at as u64, (next - 1) as u64, weight).ok_or_else(overflow)?;
            }
        }
        Ok(set)
    }

    /// The union of many sets at once.
    pub(crate) fn union_of(sets: &[&Self]) -> Result<Self, Error> {
        let mut all = Self::from_ranges(sets.iter().flat_map(|set| set.ranges()))?;
        all.learn_names(&sets.iter().flat_map(|set| set.names.iter().cloned()).collect::<Vec<_>>());
        Ok(all)
    }

    /// The weight of `value`: 0 if it is not in the set.
    pub fn weight(&self, value: u64) -> u64 {
        self.run_from(value).filter(|run| run.first <= value).map_or(0, |run| run.weight)
    }

    /// Whether `value` is in the set.
    pub fn contains(&self, value: u64) -> bool {
        self.weight(value) > 0
    }

    /// The sum of all weights.
    pub fn total_weight(&self) -> u64 {
        self.total
    }

    /// The number of different values.
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.last - run.first + 1).sum()
    }

    /// Whether the set has no values.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The lowest value.
    pub fn first(&self) -> Option<u64> {
        self.runs.first().map(|run| run.first)
    }

    /// The highest value.
    pub fn last(&self) -> Option<u64> {
        self.runs.last().map(|run| run.last)
    }

    /// Each `(value, weight)`, ascending. For wide sets, prefer [`ranges`](Self::ranges).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.ranges().flat_map(|(values, weight)| values.map(move |value| (value, weight)))
    }

    /// Each longest stretch of values of one weight, as `(values, weight of each)`, ascending.
    pub fn ranges(
        &self,
    ) -> impl DoubleEndedIterator<Item = (RangeInclusive<u64>, u64)> + ExactSizeIterator + Clone
    {
        self.runs.iter().map(|run| (run.first..=run.last, run.weight))
    }

    /// The run that holds `value`, or else the next one above it.
    fn run_from(&self, value: u64) -> Option<&Run> {
        self.runs.get(self.runs.partition_point(|run| run.last < value))
    }

    /// Adds values above all that the set has. `None` if the total weight overflows.
    fn push(&mut self, first: u64, last: u64, weight: u64) -> Option<()> {
        if weight == 0 {
            return Some(());
        }
        let before = self.total;
        self.total = (last - first).checked_add(1)?.checked_mul(weight)?.checked_add(before)?;
        match self.runs.last_mut() {
            Some(run) if run.weight == weight && run.last + 1 == first => run.last = last,
            _ => self.runs.push(Run { first, last, weight, before }),
        }
        Some(())
    }
}

pub(crate) fn overflow() -> Diagnostic {
    Diagnostic::error(
        codes::WEIGHT_OVERFLOW,
        format!("the weights add up to more than {}", u64::MAX),
    )
    .with_help("use smaller weights or narrower ranges")
}

/// The set of one value, with weight 1.
impl From<u64> for WeightedSet {
    fn from(value: u64) -> Self {
        Self {
            runs: vec![Run { first: value, last: value, weight: 1, before: 0 }],
            total: 1,
            names: Vec::new(),
        }
    }
}

/// Each value weighs as many times as it occurs.
impl FromIterator<u64> for WeightedSet {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        Self::from_weights(values.into_iter().map(|value| (value, 1)))
            .expect("fewer than 2^64 values fit in memory")
    }
}

/// The set as text that parses back to it, numbers first and ascending: `{1-5,7<x2>,"Troll"}`.
impl fmt::Display for WeightedSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        let mut separator = "";
        for run in &self.numbers().runs {
            write!(f, "{separator}{}", run.first)?;
            if run.last > run.first {
                write!(f, "-{}", run.last)?;
            }
            write!(f, "{}", WeightSuffix(run.weight))?;
            separator = ",";
        }
        for name in self.sorted_names() {
            write!(f, "{separator}\"{}\"{}", name.text, WeightSuffix(self.weight(name.value)))?;
            separator = ",";
        }
        f.write_str("}")
    }
}

/// Displays as `<x3>`, and as nothing for a weight of 1.
pub(crate) struct WeightSuffix(pub u64);

impl fmt::Display for WeightSuffix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 > 1 { write!(f, "<x{}>", self.0) } else { Ok(()) }
    }
}

impl fmt::Debug for WeightedSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
