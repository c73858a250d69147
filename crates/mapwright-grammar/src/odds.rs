//! Choosing among fixed weights in constant time, by Walker's alias method.
//!
//! `rand_distr` has this method too, but it draws one number for the slot and another for the place
//! within it, where we cut both from one. Its choices for a seed would differ, and a user's grammar
//! must give the same text in every release. For the same reason, the order in which [`Odds::new`]
//! pairs its slots is fixed.

use crate::random::Random;
use crate::value::BadValue;

/// Why a rule cannot choose among its alternatives.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadWeight {
    #[error("the weight {0} is negative")]
    Negative(f64),
    #[error("the weights of {0} add up to 0")]
    AllZero(String),
    #[error("the weights of {0} are too large to add up")]
    TooLarge(String),
    #[error(transparent)]
    NotANumber(#[from] BadValue),
}

/// Checks the sum of the weights of `rule`.
pub(crate) fn check_sum(rule: &str, sum: f64) -> Result<(), BadWeight> {
    if sum == 0.0 {
        Err(BadWeight::AllZero(rule.into()))
    } else if !sum.is_finite() {
        Err(BadWeight::TooLarge(rule.into()))
    } else {
        Ok(())
    }
}

/// One equally likely slot an alternative. A slot that its own alternative is too light to fill
/// gives the rest of its chance to a heavier one.
#[derive(Clone, Debug)]
pub(crate) struct Odds(Box<[Slot]>);

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The part of the slot that is its own, out of 2^64.
    own: u64,
    other: usize,
}

impl Odds {
    /// The weights are above 0, and their sum is finite.
    pub(crate) fn new(weights: &[f64]) -> Self {
        let count = weights.len();
        let sum: f64 = weights.iter().sum();
        // How many slots each alternative has yet to fill.
        let mut shares: Vec<f64> =
            weights.iter().map(|weight| weight / sum * count as f64).collect();
        let mut slots: Box<[Slot]> =
            (0..count).map(|other| Slot { own: u64::MAX, other }).collect();
        let (mut light, mut heavy): (Vec<_>, Vec<_>) = (0..count).partition(|&at| shares[at] < 1.0);
        while let (Some(taker), Some(&giver)) = (light.pop(), heavy.last()) {
            slots[taker] = Slot { own: (shares[taker] * u64::MAX as f64) as u64, other: giver };
            shares[giver] -= 1.0 - shares[taker];
            if shares[giver] < 1.0 {
                light.extend(heavy.pop());
            }
        }
        Self(slots)
    }

    /// The index of a weight. One draw gives both the slot and the place within it.
    #[inline]
    pub(crate) fn pick(&self, random: &mut Random) -> usize {
        let scaled = u128::from(random.bits()) * self.0.len() as u128;
        let (index, within) = ((scaled >> 64) as usize, scaled as u64);
        let slot = self.0[index];
        // A branch here would be mispredicted as often as not.
        std::hint::select_unpredictable(within < slot.own, index, slot.other)
    }
}
