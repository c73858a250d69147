//! Timing a run of the automapper.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};
use mapwright::automap::{Matcher, Options, RuleSet};
use mapwright::tmx::Map;

pub(crate) type Group<'a> = BenchmarkGroup<'a, WallTime>;

pub(crate) fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(format!("automap/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Times a whole run, binding included, on `threads` threads or with 0 on all.
pub(crate) fn time(
    group: &mut Group,
    id: BenchmarkId,
    threads: usize,
    matcher: Matcher,
    rules: &RuleSet,
    map: &Map,
) {
    let options = Options::default().matcher(matcher);
    let run = || rules.apply(&mut map.clone(), &options).expect("the run succeeds");
    group.bench_function(id, |bencher| {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        bencher.iter_custom(|count| {
            pool.install(|| {
                let start = std::time::Instant::now();
                (0..count).for_each(|_| drop(run()));
                start.elapsed()
            })
        });
    });
}
