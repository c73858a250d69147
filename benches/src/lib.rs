//! What the benchmarks share.

pub mod automap;
pub mod shapes;

/// Criterion with short runs, so that the whole suite ends within minutes. Options given after
/// `cargo bench --` override these settings.
///
/// It is a macro so that criterion, which needs a C compiler, stays a dev-dependency.
#[macro_export]
macro_rules! criterion {
    () => {
        ::criterion::Criterion::default()
            .sample_size(10)
            .warm_up_time(::std::time::Duration::from_millis(300))
            .measurement_time(::std::time::Duration::from_secs(1))
            .configure_from_args()
    };
}
