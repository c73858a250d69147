//! What the benchmarks share.

pub mod automap;

use std::time::Duration;

use criterion::Criterion;

/// Criterion with short runs, so that the whole suite ends within minutes.
///
/// Options given after `cargo bench --` override these settings.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
}
