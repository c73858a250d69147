//! The source of every random choice.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The random source of an expansion, as [host functions](crate::Host::function) get it.
///
/// ```
/// use mapwright_grammar::Random;
///
/// let mut random = Random::new(7);
/// assert!(random.below(6) < 6);
/// assert!((0.0..1.0).contains(&random.fraction()));
/// ```
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// A source of its own, for instance to test a host function.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// A uniform whole number from 0 to `count - 1`, or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        if count <= 1 { 0 } else { self.0.random_range(0..count) }
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.random()
    }

    /// An index into running totals of weights, the last of which is above 0.
    #[inline]
    pub(crate) fn weighted(&mut self, totals: &[f64]) -> usize {
        let sum = totals[totals.len() - 1];
        // A very small sum can survive the multiplication unchanged.
        let mark = (self.fraction() * sum).min(sum.next_down());
        totals.partition_point(|&total| total <= mark)
    }
}
