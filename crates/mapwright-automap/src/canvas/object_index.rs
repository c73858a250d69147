//! Finding objects by their position, which is in cells.

use mapwright_tmx::Object;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bits::{WIDTH, straddling};
use crate::compiled::plain::ObjectPattern;
use crate::geometry;
use crate::ids::SlotId;

/// How far apart, in cells, two lengths may be and still count as equal.
pub(super) const TOLERANCE: f64 = 0.001;

/// Buckets are one cell large, so that a row of them is a word like any other.
fn bucket(coordinate: f64) -> i32 {
    geometry::bucket(coordinate, 1.0)
}

/// Where a word of 64 buckets is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WordKey {
    slot: SlotId,
    /// Of chunks.
    column: i32,
    y: i32,
}

#[derive(Default)]
pub(super) struct ObjectIndex {
    objects: Vec<Object>,
    /// Indexes into `objects`, by slot and bucket.
    numbers: FxHashMap<(SlotId, i32, i32), SmallVec<[u32; 2]>>,
    /// The buckets that have objects.
    words: FxHashMap<WordKey, u64>,
}

impl ObjectIndex {
    /// Files an object in each bucket that a position equal to its own, (`x`, `y`), can be in.
    pub(super) fn file(&mut self, slot: SlotId, object: &Object, (x, y): (f64, f64)) {
        let buckets = |at: f64| bucket(at - 2.0 * TOLERANCE)..=bucket(at + 2.0 * TOLERANCE);
        for y in buckets(y) {
            for x in buckets(x) {
                self.numbers.entry((slot, x, y)).or_default().push(self.objects.len() as u32);
                let key = WordKey { slot, column: x.div_euclid(WIDTH), y };
                *self.words.entry(key).or_default() |= 1 << x.rem_euclid(WIDTH);
            }
        }
        self.objects.push(object.clone());
    }

    /// All objects at this position, and perhaps some others.
    pub(super) fn near(&self, slot: SlotId, (x, y): (f64, f64)) -> impl Iterator<Item = &Object> {
        let numbers = self.numbers.get(&(slot, bucket(x), bucket(y)));
        numbers.into_iter().flatten().map(|&number| &self.objects[number as usize])
    }

    /// The positions in the word at (`x`, `y`) from which some object is near `pattern`.
    pub(super) fn word(&self, slot: SlotId, pattern: &ObjectPattern, x: i32, y: i32) -> u64 {
        let x = x.saturating_add(bucket(pattern.position.0));
        let y = y.saturating_add(bucket(pattern.position.1));
        let stored = |column| self.words.get(&WordKey { slot, column, y }).copied().unwrap_or(0);
        let column = x.div_euclid(WIDTH);
        straddling(stored(column), stored(column + 1), x.rem_euclid(WIDTH) as u32)
    }
}
