//! Finding objects by their position, which is in cells.

use mapwright_tmx::Object;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::compiled::Sought;
use crate::matcher::bits::WIDTH;

/// How far apart, in cells, two lengths may be and still count as equal.
pub(super) const TOLERANCE: f64 = 0.001;

/// Buckets are one cell large. Their borders avoid the round numbers that most positions are, so
/// that few objects are near one.
fn bucket(at: f64) -> i32 {
    (at + 0.37).floor() as i32
}

#[derive(Default)]
pub(super) struct Index {
    objects: Vec<Object>,
    /// By slot and bucket.
    numbers: FxHashMap<(u32, i32, i32), SmallVec<[u32; 2]>>,
    /// The buckets that have objects, as words by slot, column and row.
    words: FxHashMap<(u32, i32, i32), u64>,
}

impl Index {
    /// Files an object in each bucket that a position equal to its own, (`x`, `y`), can be in.
    pub(super) fn file(&mut self, slot: usize, object: &Object, (x, y): (f64, f64)) {
        let buckets = |at: f64| bucket(at - 2.0 * TOLERANCE)..=bucket(at + 2.0 * TOLERANCE);
        for (x, y) in buckets(y).flat_map(|y| buckets(x).map(move |x| (x, y))) {
            self.numbers.entry((slot as u32, x, y)).or_default().push(self.objects.len() as u32);
            *self.words.entry((slot as u32, x.div_euclid(WIDTH), y)).or_default() |=
                1 << x.rem_euclid(WIDTH);
        }
        self.objects.push(object.clone());
    }

    /// All objects at this position, and perhaps some others.
    pub(super) fn near(&self, slot: usize, (x, y): (f64, f64)) -> impl Iterator<Item = &Object> {
        let numbers = self.numbers.get(&(slot as u32, bucket(x), bucket(y)));
        numbers.into_iter().flatten().map(|&number| &self.objects[number as usize])
    }

    /// The positions in the word at (`x`, `y`) from which some object is near `sought`.
    pub(super) fn word(&self, slot: usize, sought: &Sought, x: i32, y: i32) -> u64 {
        let (x, y) =
            (x.saturating_add(bucket(sought.offset.0)), y.saturating_add(bucket(sought.offset.1)));
        let stored = |next| {
            self.words.get(&(slot as u32, x.div_euclid(WIDTH) + next, y)).copied().unwrap_or(0)
        };
        stored(0) >> x.rem_euclid(WIDTH) | stored(1) << 1 << (63 - x.rem_euclid(WIDTH))
    }
}
