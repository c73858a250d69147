//! Exact chances.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::{Run, WeightedSet};

/// An exact chance, displayed as `17 in 102`.
///
/// It keeps the weights as they are in the set, and compares by value: 17 in 102 equals 1 in 6.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    weight: u64,
    total: u64,
}

impl Odds {
    /// The weight of the outcomes asked about: 17 of `17 in 102`.
    pub fn numerator(self) -> u64 {
        self.weight
    }

    /// The weight of all outcomes: 102 of `17 in 102`. Never 0: an empty set gives `0 in 1`.
    pub fn denominator(self) -> u64 {
        self.total
    }

    /// The same chance in lowest terms.
    #[must_use]
    pub fn reduced(self) -> Self {
        let (mut divisor, mut remainder) = (self.total, self.weight);
        while remainder > 0 {
            (divisor, remainder) = (remainder, divisor % remainder);
        }
        Self { weight: self.weight / divisor, total: self.total / divisor }
    }

    /// The chance as a number from 0 to 1.
    pub fn probability(self) -> f64 {
        self.weight as f64 / self.total as f64
    }
}

impl Ord for Odds {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.weight) * u128::from(b.total);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Odds {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Odds {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Odds {}

/// `17 in 102`, or with `{:#}`, `17 in 102 (16.7%)`.
impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.weight, self.total)?;
        match self.probability() * 100.0 {
            _ if !f.alternate() => Ok(()),
            // Rounding must not make the rare look impossible, nor the likely certain.
            ..0.1 if self.weight > 0 => f.write_str(" (<0.1%)"),
            99.9.. if self.weight < self.total => f.write_str(" (>=99.9%)"),
            percent => write!(f, " ({percent:.1}%)"),
        }
    }
}

impl WeightedSet {
    /// The chance that a draw gives `value`.
    pub fn odds(&self, value: u64) -> Odds {
        self.odds_in(value..=value)
    }

    /// The chance that a draw gives any value within `values`.
    ///
    /// ```
    /// # use mapwright_ran::WeightedSet;
    /// let forts = WeightedSet::parse("{0<x85>,1-15,19,21}")?;
    /// assert_eq!(forts.odds_in(1..).to_string(), "17 in 102");
    /// # Ok::<(), mapwright_ran::Error>(())
    /// ```
    pub fn odds_in(&self, values: impl RangeBounds<u64>) -> Odds {
        let up_to = |value| self.weight_below(value) + self.weight(value);
        let start = match values.start_bound() {
            Bound::Included(&value) => self.weight_below(value),
            Bound::Excluded(&value) => up_to(value),
            Bound::Unbounded => 0,
        };
        let end = match values.end_bound() {
            Bound::Included(&value) => up_to(value),
            Bound::Excluded(&value) => self.weight_below(value),
            Bound::Unbounded => self.total,
        };
        Odds { weight: end.saturating_sub(start), total: self.total.max(1) }
    }

    /// The chance that a draw gives any of `values`, whose own weights are ignored.
    pub fn odds_among(&self, values: &Self) -> Odds {
        Odds { weight: self.total - self.difference(values).total, total: self.total.max(1) }
    }

    /// A line for each name, value, or range of values of one weight, with its chance.
    ///
    /// ```
    /// let set = mapwright_ran::WeightedSet::parse("{0<x6>, 1-2}")?;
    /// assert_eq!(set.odds_table(), "0: 6 in 8 (75.0%)\n1-2: 2 in 8 (25.0%), each 1 in 8\n");
    /// # Ok::<(), mapwright_ran::Error>(())
    /// ```
    pub fn odds_table(&self) -> String {
        let mut table = String::new();
        for &Run { first, last, .. } in &self.numbers().runs {
            let each = self.odds(first);
            table += &if first == last {
                format!("{first}: {each:#}\n")
            } else {
                format!("{first}-{last}: {:#}, each {each}\n", self.odds_in(first..=last))
            };
        }
        for name in self.sorted_names() {
            table += &format!("\"{}\": {:#}\n", name.text, self.odds(name.value));
        }
        table
    }

    fn weight_below(&self, value: u64) -> u64 {
        self.run_from(value)
            .map_or(self.total, |run| run.before + value.saturating_sub(run.first) * run.weight)
    }
}
