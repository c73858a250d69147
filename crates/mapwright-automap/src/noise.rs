//! Smooth noise whose values are spread evenly from 0 to 1.
//!
//! Ordinary value noise crowds around its middle, so that a range would cover an unknown share of
//! the map. Here each lattice point has a normally distributed value, and the weights that blend
//! them are scaled so that the blend has the same distribution at every position. The normal
//! distribution function then makes that even.
//!
//! A seed must keep its result, so none of these numbers can change.

use crate::random::Digest;

/// Where in a field of noise a rule applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise {
    /// The cells across one feature. Above 0.
    pub scale: f64,
    pub min: f64,
    pub max: f64,
    pub seed: i64,
}

impl Default for Noise {
    fn default() -> Self {
        Self { scale: 8.0, min: 0.0, max: 1.0, seed: 0 }
    }
}

impl Noise {
    /// Whether it rules out any position.
    pub(crate) fn is_selective(&self) -> bool {
        self.min > 0.0 || self.max < 1.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.min.max(0.0) >= self.max.min(1.0)
    }

    /// `start`, with what tells this field from the others.
    pub(crate) fn field(&self, start: Digest) -> Digest {
        start.with(self.seed as u64).with(self.scale.to_bits())
    }

    /// Whether the value of `field` at a world position is in range. A value on the border of two
    /// ranges belongs to the upper one.
    pub(crate) fn admits(&self, field: Digest, (x, y): (i32, i32)) -> bool {
        let x = (f64::from(x) + 0.5) / self.scale;
        let y = (f64::from(y) + 0.5) / self.scale;
        // Two lattices at an angle, so that neither shows as squares. The squares of their shares
        // add up to 1.
        let coarse = layer(field.with(0), 0.96 * x + 0.28 * y, 0.96 * y - 0.28 * x);
        let fine = layer(field.with(1), 1.2 * x - 1.6 * y + 0.5, 1.6 * x + 1.2 * y + 0.5);
        let normal = coarse * (12.0 / 13.0) + fine * (5.0 / 13.0);
        let value = 0.5 + 0.5 * libm::erf(normal / std::f64::consts::SQRT_2);
        self.min <= value && (value < self.max || self.max >= 1.0)
    }
}

/// Value noise with the standard normal distribution.
fn layer(key: Digest, x: f64, y: f64) -> f64 {
    let weights = |at: f64| {
        let part = at - at.floor();
        let eased = part * part * (3.0 - 2.0 * part);
        [1.0 - eased, eased]
    };
    let mut sum = 0.0;
    let mut squares = 0.0;
    for (row, down) in (0..).zip(weights(y)) {
        for (column, across) in (0..).zip(weights(x)) {
            let point =
                ((x.floor() as i32).wrapping_add(column), (y.floor() as i32).wrapping_add(row));
            let weight = across * down;
            sum += weight * normal(key.with_pair(point).0);
            squares += weight * weight;
        }
    }
    sum / squares.sqrt()
}

/// The sum of eight even draws is as good as normally distributed.
fn normal(bits: u64) -> f64 {
    const MEAN: f64 = 8.0 * 127.5;
    const DEVIATION: f64 = 209.02;
    let sum: u32 = bits.to_le_bytes().into_iter().map(u32::from).sum();
    (f64::from(sum) - MEAN) / DEVIATION
}
