//! Choosing among fixed weights in constant time, by Walker's alias method.

use crate::Random;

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
        let (count, sum) = (weights.len(), weights.iter().sum::<f64>());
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
        std::hint::select_unpredictable(within < slot.own, index, slot.other)
    }
}
