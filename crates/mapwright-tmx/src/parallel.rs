//! Loops that use threads when the `parallel` feature is on.
//!
//! Only [`on_threads`] touches rayon, and it is not generic, so rayon's code is compiled once.

use std::sync::Mutex;

/// The results of `work` for each item, in order.
pub fn map_each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    let mut jobs: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
    each_mut(&mut jobs, |(), (item, result)| *result = item.take().map(&work));
    jobs.into_iter().filter_map(|(_, result)| result).collect()
}

/// Calls `work` for each item, with scratch space that later calls on that thread may reuse.
pub fn each_mut<T: Send, S: Default>(items: &mut [T], work: impl Fn(&mut S, &mut T) + Sync + Send) {
    let count = items.len();
    let queue = Mutex::new(items.iter_mut());
    on_threads(count, &|| {
        let mut scratch = S::default();
        while let Some(item) = queue.lock().ok().and_then(|mut queue| queue.next()) {
            work(&mut scratch, item);
        }
    });
}

/// Runs `drain` on this thread, and on up to `most - 1` others.
#[cfg(feature = "parallel")]
fn on_threads(most: usize, drain: &(dyn Fn() + Sync)) {
    if most <= 1 {
        return drain();
    }
    // The calling thread works too, so it does not sit waiting for the others to wake.
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(most) {
            scope.spawn(|_| drain());
        }
        drain();
    });
}

#[cfg(not(feature = "parallel"))]
fn on_threads(_most: usize, drain: &(dyn Fn() + Sync)) {
    drain();
}
