//! The sparse lists that hold chunks, and rows of chunks.
//!
//! Their items are copied when they are written, if a clone still shares them. A clone taken
//! before an edit is therefore a journal of the chunks that the edit changed.

use std::ops::Range;

use triomphe::Arc;

/// A handle whose clones share what it holds, until one of them is written.
pub trait Shared: Clone + Default {
    /// Whether the two still share it.
    fn is_same(&self, other: &Self) -> bool;
}

impl<T: Default> Shared for Arc<T> {
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(self, other)
    }
}

/// Items, sorted by a key.
#[derive(Clone, Debug, Default)]
pub struct Sparse<T>(Vec<(i32, T)>);

impl<T: Shared> Sparse<T> {
    #[inline(always)]
    fn find(&self, key: i32) -> Result<usize, usize> {
        // Most lists have no gaps, so the key tells the index.
        let guess = self.0.first().map_or(0, |first| key.wrapping_sub(first.0) as usize);
        match self.0.get(guess) {
            Some(entry) if entry.0 == key => Ok(guess),
            _ => self.search(key),
        }
    }

    #[inline(never)]
    fn search(&self, key: i32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |entry| entry.0)
    }

    /// The item under `key`.
    #[inline]
    pub(crate) fn get(&self, key: i32) -> Option<&T> {
        Some(&self.0[self.find(key).ok()?].1)
    }

    /// The item under `key`, made if it is missing.
    #[inline(always)]
    pub(crate) fn entry(&mut self, key: i32) -> &mut T {
        let index = self.find(key).unwrap_or_else(|index| self.insert(index, key));
        &mut self.0[index].1
    }

    #[inline(never)]
    fn insert(&mut self, index: usize, key: i32) -> usize {
        self.0.insert(index, (key, T::default()));
        index
    }

    /// Makes the item under `key` the very one that `other` has there, if it has one.
    pub(crate) fn share(&mut self, other: &Self, key: i32) {
        let Ok(theirs) = other.find(key) else { return };
        let entry = other.0[theirs].clone();
        match self.find(key) {
            Ok(index) => self.0[index] = entry,
            Err(index) => self.0.insert(index, entry),
        }
    }

    /// The items whose keys are in `keys`, in order.
    pub(crate) fn range(&self, keys: Range<i32>) -> impl Iterator<Item = (i32, &T)> {
        let start = self.find(keys.start).unwrap_or_else(|index| index);
        let inside = self.0[start..].iter().take_while(move |entry| entry.0 < keys.end);
        inside.map(|(key, item)| (*key, item))
    }

    /// All items, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i32, &T)> {
        self.0.iter().map(|(key, item)| (*key, item))
    }

    /// Whether there are no items.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys under which the two lists do not share one item, with what each has there.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (i32, Option<&'a T>, Option<&'a T>)> {
        let (mut ours, mut theirs) = (self.0.iter().peekable(), other.0.iter().peekable());
        std::iter::from_fn(move || {
            loop {
                let next = [ours.peek(), theirs.peek()];
                let key = next.into_iter().flatten().map(|entry| entry.0).min()?;
                let a = ours.next_if(|entry| entry.0 == key).map(|entry| &entry.1);
                let b = theirs.next_if(|entry| entry.0 == key).map(|entry| &entry.1);
                if !a.zip(b).is_some_and(|(a, b)| a.is_same(b)) {
                    return Some((key, a, b));
                }
            }
        })
    }
}
