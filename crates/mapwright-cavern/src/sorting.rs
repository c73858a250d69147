//! Stable sorting by a key.
//!
//! The standard library's sort is compiled anew for each type and closure, and is large. The lists
//! here are short, so all of them go through one sort of pairs.

/// Puts `items` in the order of their keys, least first. Equal ones keep their order.
pub(crate) fn sort_by_key<T: Clone>(items: &mut [T], key: impl Fn(&T) -> i64) {
    let mut keyed = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        keyed.push((key(item), index));
    }
    sort_pairs(&mut keyed);
    let unsorted = items.to_vec();
    for (slot, (_, index)) in items.iter_mut().zip(keyed) {
        slot.clone_from(&unsorted[index]);
    }
}

#[inline(never)]
fn sort_pairs(pairs: &mut [(i64, usize)]) {
    pairs.sort_unstable();
}

/// The key of a length. The bits of floats that are not negative are in the order of their values.
pub(crate) fn length_key(length: f64) -> i64 {
    length.to_bits() as i64
}
