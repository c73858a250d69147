//! Chunks, and the sparse copy-on-write lists that hold them.
//!
//! Every write goes through [`Sparse::make_mut`], which copies an item that a clone still shares.
//! A clone taken before an edit is therefore a journal of the chunks that the edit changed.

use std::ops::Range;

// With no weak references, its test for sole ownership is a plain load.
use triomphe::Arc;

/// One row of a chunk is one word of a bit plane.
pub const CHUNK_WIDTH: i32 = 64;
/// Makes a chunk 4 KiB.
pub const CHUNK_HEIGHT: i32 = 16;

/// The bits of the cells in one row of a chunk.
pub type Row = [u32; CHUNK_WIDTH as usize];

/// The bits of a block of cells, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk(pub(crate) [[u32; CHUNK_WIDTH as usize]; CHUNK_HEIGHT as usize]);

impl Chunk {
    /// What a missing chunk stands for.
    pub(crate) const EMPTY: &Self = &Self([[0; CHUNK_WIDTH as usize]; CHUNK_HEIGHT as usize]);
}

impl Default for Chunk {
    #[inline]
    fn default() -> Self {
        Self::EMPTY.clone()
    }
}

/// A row of chunks, by column number. Its writes are not cut to the extent of any grid.
pub type Band = Sparse<Chunk>;

/// Shared items, sorted by a key.
#[derive(Clone, Debug, Default)]
pub struct Sparse<T>(Vec<(i32, Arc<T>)>);

impl<T: Clone + Default> Sparse<T> {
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

    /// The item under `key`, made if it is missing and copied if it is shared.
    #[inline(always)]
    pub(crate) fn make_mut(&mut self, key: i32) -> &mut T {
        let index = match self.find(key) {
            Ok(index) if self.0[index].1.is_unique() => index,
            found => self.make_own(found, key),
        };
        Arc::get_mut(&mut self.0[index].1).expect("the item has just been made our own")
    }

    /// Out of line, because it needs a whole chunk of stack.
    #[inline(never)]
    fn make_own(&mut self, found: Result<usize, usize>, key: i32) -> usize {
        match found {
            Ok(index) => _ = Arc::make_mut(&mut self.0[index].1),
            Err(index) => self.0.insert(index, (key, Arc::new(T::default()))),
        }
        found.unwrap_or_else(|index| index)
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
        inside.map(|(key, item)| (*key, &**item))
    }

    /// All items, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i32, &T)> {
        self.0.iter().map(|(key, item)| (*key, &**item))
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
                let a = ours.next_if(|entry| entry.0 == key).map(|entry| &*entry.1);
                let b = theirs.next_if(|entry| entry.0 == key).map(|entry| &*entry.1);
                if !a.zip(b).is_some_and(|(a, b)| std::ptr::eq(a, b)) {
                    return Some((key, a, b));
                }
            }
        })
    }
}
