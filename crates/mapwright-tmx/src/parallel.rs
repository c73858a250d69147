//! Loops that use threads when the `parallel` feature is on.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// The results of `work` for each item, in order.
pub fn map_each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        return items.into_par_iter().with_max_len(1).map(work).collect();
    }
    items.into_iter().map(work).collect()
}

/// Calls `work` for each item, with scratch space that later calls on that thread may reuse.
pub fn each_mut<T: Send, S: Default>(items: &mut [T], work: impl Fn(&mut S, &mut T) + Sync + Send) {
    let count = items.len();
    let queue = std::sync::Mutex::new(items.iter_mut());
    let drain = || {
        let mut scratch = S::default();
        while let Some(item) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            work(&mut scratch, item);
        }
    };
    if count <= 1 {
        return drain();
    }
    // The calling thread works too, so it does not sit waiting for the others to wake.
    #[cfg(feature = "parallel")]
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(count) {
            scope.spawn(|_| drain());
        }
        drain();
    });
    #[cfg(not(feature = "parallel"))]
    drain();
}
