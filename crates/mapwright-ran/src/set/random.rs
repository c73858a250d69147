//! Drawing values.

use rand::distr::{Distribution, Uniform};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::WeightedSet;

/// A seeded source of randomness for [`WeightedSet::draw`]. It is not fit for secrets.
///
/// One seed gives the same draws on every platform.
///
/// ```
/// let mut random = mapwright_ran::Random::new(7);
/// assert!((1..=6).contains(&(1 + random.below(6))));
/// assert!((0.0..1.0).contains(&random.fraction()));
/// ```
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The source that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A uniform whole number from 0 to `count - 1`, or 0 if `count` is 0.
    pub fn below(&mut self, count: u64) -> u64 {
        below(count, &mut self.0).unwrap_or(0)
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// One of the many unrelated sources that `seed` stands for.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).next() ^ stream)
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0.next_u64()
    }
}

/// `Uniform` is exact, whereas rand's `random_range` has a slight bias.
fn below<R: Rng + ?Sized>(bound: u64, rng: &mut R) -> Option<u64> {
    Some(Uniform::new(0, bound).ok()?.sample(rng))
}

impl WeightedSet {
    /// A value, chosen in exact proportion to its weight. `None` if the set is empty.
    pub fn draw(&self, random: &mut Random) -> Option<u64> {
        self.value_at(random.below(self.total))
    }

    /// The value at `index` in the ascending list that repeats each value as often as it weighs.
    ///
    /// To draw with a generator of your own, pass a number below the
    /// [total weight](Self::total_weight). From there on the result is `None`.
    pub fn value_at(&self, index: u64) -> Option<u64> {
        (index < self.total).then(|| {
            let run = self.runs[self.runs.partition_point(|run| run.before <= index) - 1];
            run.first + (index - run.before) / run.weight
        })
    }
}

/// Draws as [`WeightedSet::draw`] does, so an empty set gives `None`. Needs the feature
/// `rand_0_10`.
///
/// ```
/// use mapwright_ran::WeightedSet;
/// use rand::{RngExt, SeedableRng};
///
/// let loot = WeightedSet::parse("{1-3<x30>, 4<x9>, 5}")?;
/// let mut rng = rand_pcg::Pcg64::seed_from_u64(7);
/// assert!(matches!(rng.sample(&loot), Some(1..=5)));
/// # Ok::<(), mapwright_ran::Error>(())
/// ```
#[cfg(feature = "rand_0_10")]
impl Distribution<Option<u64>> for WeightedSet {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<u64> {
        self.value_at(below(self.total, rng)?)
    }
}
