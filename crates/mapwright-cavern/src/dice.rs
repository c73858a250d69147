//! Random streams and smooth noise that are the same on every platform.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::geometry::{Heading, Point, blend};
use crate::grid::Pos;

/// Combines two numbers into one that looks unrelated to either (the SplitMix64 finaliser).
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    let mut bits = first.wrapping_add(second.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A stream of random choices that is the same on every platform. Each plan has its own in each
/// step.
#[derive(Clone, Debug)]
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// The stream that `seed` keeps for one `purpose`. Being keyed by a name, it does not depend on
    /// what other streams there are.
    pub(crate) fn new(seed: u64, purpose: &str) -> Self {
        let key = purpose.bytes().fold(mix(seed, 0), |key, byte| mix(key, byte.into()));
        Self(Pcg64Mcg::new(u128::from(key) << 64 | u128::from(mix(key, 0))))
    }

    /// At least 0 and less than 1.
    pub fn unit(&mut self) -> f64 {
        self.0.random()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        // `random_bool` draws nothing for a certainty, so a setting of 1 would shift the stream.
        self.unit() < probability
    }

    /// A number between these two.
    pub fn real(&mut self, least: f64, most: f64) -> f64 {
        blend(least, most, self.unit())
    }

    /// A whole number between these two, both included.
    pub fn whole(&mut self, least: u32, most: u32) -> u32 {
        self.0.random_range(least.min(most)..=least.max(most))
    }

    pub(crate) fn signed(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    /// Rounds up or down by chance, so that the mean is kept.
    pub(crate) fn round(&mut self, value: f64) -> u32 {
        (value + self.unit()) as u32
    }

    /// One of the items, if there is any.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.choose(&mut self.0).copied()
    }

    /// One of a fixed list, which cannot be empty.
    pub fn one_of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        const { assert!(N > 0) };
        items[self.whole(0, N as u32 - 1) as usize]
    }

    /// One of the items whose weight is above 0.
    pub(crate) fn weighted<T: Copy>(&mut self, mut items: Vec<(T, f64)>) -> Option<T> {
        items.retain(|&(_, weight)| weight > 0.0);
        let &(item, _) = items.choose_weighted(&mut self.0, |&(_, weight)| weight).ok()?;
        Some(item)
    }

    /// Puts the items in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Up to `count` of the items, in any order.
    pub fn some<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        self.shuffle(&mut items);
        items.truncate(count);
        items
    }

    /// A step of length 1 in any direction.
    pub(crate) fn heading(&mut self) -> Heading {
        let (rows, cols) = libm::sincos(self.real(0.0, std::f64::consts::TAU));
        Heading { rows, cols }
    }

    /// Noise whose bumps are about `wavelength` tiles apart.
    pub(crate) fn noise(&mut self, wavelength: f64) -> Noise {
        Noise { seed: self.0.random(), frequency: 1.0 / wavelength, turn: self.heading() }
    }
}

/// Value noise from -1 to 1, on a lattice that is turned so that it favours no axis of the map.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    seed: u64,
    frequency: f64,
    turn: Heading,
}

impl Noise {
    pub(crate) fn at(&self, at: Pos) -> f64 {
        let Point { row, col } = at.into();
        let Heading { rows: sin, cols: cos } = self.turn;
        self.sample(row * cos - col * sin, row * sin + col * cos)
    }

    /// The noise at a distance along a line.
    pub(crate) fn along(&self, distance: f64) -> f64 {
        self.sample(distance, 0.0)
    }

    /// A value for the tile that owes nothing to its neighbours'.
    pub(crate) fn speckle(&self, at: Pos) -> f64 {
        self.lattice(at.row as u32, at.col as u32)
    }

    #[inline]
    fn sample(&self, down: f64, across: f64) -> f64 {
        /// Keeps coordinates positive, where a cast rounds down.
        const OFFSET: f64 = 4096.0;
        let split = |distance: f64| {
            let scaled = distance * self.frequency + OFFSET;
            let part = scaled - f64::from(scaled as u32);
            (scaled as u32, part * part * (3.0 - 2.0 * part))
        };
        let (row, down) = split(down);
        let (col, across) = split(across);
        let line = |row| blend(self.lattice(row, col), self.lattice(row, col + 1), across);
        blend(line(row), line(row + 1), down)
    }

    fn lattice(&self, row: u32, col: u32) -> f64 {
        let bits = mix(self.seed, u64::from(row) << 32 | u64::from(col));
        f64::from((bits >> 32) as i32) / 2_147_483_648.0
    }
}
