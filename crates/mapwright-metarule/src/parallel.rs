//! Work that is spread over threads if the `parallel` feature is on. The results are the same.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// `work` for each item, in order. A thread takes at least `grain` items, so that small jobs start
/// no threads at all.
pub(crate) fn map<T: Send, U: Send>(
    items: Vec<T>,
    grain: usize,
    work: impl Fn(T) -> U + Sync + Send,
) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if items.len() > grain {
        return items.into_par_iter().with_min_len(grain).map(work).collect();
    }
    #[cfg(not(feature = "parallel"))]
    let _ = grain;
    items.into_iter().map(work).collect()
}

/// Both results, worked out side by side if that is `worthwhile`.
pub(crate) fn join<A: Send, B: Send>(
    worthwhile: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    if worthwhile {
        return rayon::join(first, second);
    }
    #[cfg(not(feature = "parallel"))]
    let _ = worthwhile;
    (first(), second())
}
