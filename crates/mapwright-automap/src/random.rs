//! Random choices that depend only on the seed, the rule and the position.

/// The finaliser of SplitMix64.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A hash that is the same on every platform. Stored results depend on it, so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digest(pub u64);

impl Digest {
    #[inline]
    pub(crate) fn with(self, value: u64) -> Self {
        Self(mix(self.0.wrapping_add(0x9E37_79B9_7F4A_7C15) ^ mix(value)))
    }

    #[inline]
    pub(crate) fn with_pair(self, (x, y): (i32, i32)) -> Self {
        self.with(u64::from(x as u32) << 32 | u64::from(y as u32))
    }

    pub(crate) fn with_text(self, text: &str) -> Self {
        text.bytes().fold(self.with(text.len() as u64), |digest, byte| digest.with(byte.into()))
    }

    /// Adds parts whose order does not count.
    pub(crate) fn with_set(self, parts: impl IntoIterator<Item = Self>) -> Self {
        self.with(parts.into_iter().fold(0, |sum: u64, part| sum.wrapping_add(part.0)))
    }
}

/// The draw below which something of this probability happens.
pub(crate) fn threshold(probability: f64) -> u64 {
    (probability.clamp(0.0, 1.0) * CERTAIN as f64).ceil() as u64
}

/// Draws are whole numbers below this.
pub(crate) const CERTAIN: u64 = 1 << 32;

/// The dice of one rule in one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice {
    pub key: Digest,
    /// Where the map's cell (0, 0) lies in the world.
    pub origin: (i32, i32),
}

/// Two independent draws below [`CERTAIN`].
pub(crate) struct Roll {
    /// Decides whether a match is applied.
    pub luck: u64,
    /// Decides which output it gets.
    pub choice: u64,
}

impl Dice {
    #[inline]
    pub(crate) fn in_world(self, x: i32, y: i32) -> (i32, i32) {
        (x.wrapping_add(self.origin.0), y.wrapping_add(self.origin.1))
    }

    #[inline]
    pub(crate) fn roll(self, x: i32, y: i32) -> Roll {
        let bits = self.key.with_pair(self.in_world(x, y)).0;
        Roll { luck: bits >> 32, choice: bits % CERTAIN }
    }
}
