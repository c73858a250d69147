//! Finding objects by their position, which is in cells.

use mapwright_tmx::Object;
use rustc_hash::FxHashMap;

use super::claims::BlockKey;
use crate::bits::{Block, HEIGHT, ROWS, WIDTH, straddling};
use crate::compiled::plain::ObjectPattern;
use crate::geometry;
use crate::ids::SlotId;

/// How far apart, in cells, two lengths may be and still count as equal.
pub(super) const TOLERANCE: f64 = 0.001;

/// Buckets are one cell large, so that a row of them is a word like any other.
fn bucket(coordinate: f64) -> i32 {
    geometry::bucket(coordinate, 1.0)
}

#[derive(Default)]
pub(super) struct ObjectIndex {
    entries: Vec<Entry>,
    /// A scan stays in one block for many words, so this is seldom waited for.
    blocks: FxHashMap<BlockKey, Buckets>,
}

/// An object in one bucket.
struct Entry {
    object: Object,
    x: i32,
    /// The number of the entry before it in the same word of buckets.
    earlier: Option<u32>,
}

#[derive(Default)]
struct Buckets {
    /// Those that have objects.
    filled: Block,
    /// The number of the last entry in each row.
    last: [Option<u32>; ROWS],
}

impl ObjectIndex {
    /// Files an object in each bucket that a position equal to its own, (`x`, `y`), can be in.
    pub(super) fn file(&mut self, slot: SlotId, object: &Object, (x, y): (f64, f64)) {
        let buckets = |at: f64| bucket(at - 2.0 * TOLERANCE)..=bucket(at + 2.0 * TOLERANCE);
        for y in buckets(y) {
            for x in buckets(x) {
                let block = self.blocks.entry(BlockKey::of_cell(slot, x, y)).or_default();
                let row = y.rem_euclid(HEIGHT) as usize;
                block.filled[row] |= 1 << x.rem_euclid(WIDTH);
                let earlier = block.last[row].replace(self.entries.len() as u32);
                self.entries.push(Entry { object: object.clone(), x, earlier });
            }
        }
    }

    /// All objects at this position, and perhaps some others.
    pub(super) fn near(&self, slot: SlotId, (x, y): (f64, f64)) -> impl Iterator<Item = &Object> {
        let (x, y) = (bucket(x), bucket(y));
        let row = y.rem_euclid(HEIGHT) as usize;
        let block = self.blocks.get(&BlockKey::of_cell(slot, x, y));
        let block = block.filter(|block| block.filled[row] >> x.rem_euclid(WIDTH) & 1 == 1);
        let entry = |number: Option<u32>| Some(&self.entries[number? as usize]);
        let last = block.and_then(|block| entry(block.last[row]));
        let in_word = std::iter::successors(last, move |later| entry(later.earlier));
        in_word.filter(move |entry| entry.x == x).map(|entry| &entry.object)
    }

    /// The positions in the word at (`x`, `y`) from which some object is near `pattern`.
    pub(super) fn word(&self, slot: SlotId, pattern: &ObjectPattern, x: i32, y: i32) -> u64 {
        let x = x.saturating_add(bucket(pattern.position.0));
        let y = y.saturating_add(bucket(pattern.position.1));
        let [left, right] = [x, x.saturating_add(WIDTH)].map(|x| {
            let block = self.blocks.get(&BlockKey::of_cell(slot, x, y));
            block.map_or(0, |block| block.filled[y.rem_euclid(HEIGHT) as usize])
        });
        straddling(left, right, x.rem_euclid(WIDTH) as u32)
    }
}
