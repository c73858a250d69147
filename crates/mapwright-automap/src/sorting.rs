//! One sort for all that is not hot.
//!
//! Each call of `sort_by_key` compiles a whole sorting algorithm for its own closure. Sorting
//! cached keys of one type compiles it once.

/// Lower ranks come first. The parts are compared in turn.
pub(crate) type Rank = (i64, i64, i64);

/// A stable sort.
pub(crate) fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> Rank) {
    items.sort_by_cached_key(rank);
}

/// The rank of a cell in reading order: by row, then by column.
pub(crate) fn reading_order(x: i32, y: i32) -> Rank {
    (y.into(), x.into(), 0)
}
