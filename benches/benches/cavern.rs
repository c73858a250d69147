//! Benchmarks of `mapwright-cavern`. The larger size has ten times the area, so equal throughput
//! shows linear time.

use criterion::{BenchmarkId, Criterion, Throughput};
use mapwright::cavern::{Cavern, Level, Settings};

/// Each iteration takes the next of these seeds, since one cavern is no fair sample.
const SEEDS: u64 = 10;

fn usual(criterion: &mut Criterion) {
    let mut seeds = (1..=100).cycle();
    criterion.bench_function("cavern/default", |bench| {
        bench.iter(|| {
            let settings = Settings::default().seed(seeds.next().unwrap());
            Cavern::generate(&settings).unwrap().level().to_bytes()
        });
    });
}

fn sizes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cavern/size");
    for size in [60, 190] {
        let generate = |seed| Cavern::generate(&Settings::default().size(size).seed(seed)).unwrap();
        let levels: Vec<Level> = (0..SEEDS).map(|seed| generate(seed).into_level()).collect();
        let texts: Vec<String> = levels.iter().map(Level::to_string).collect();
        let mut turn = (0..levels.len()).cycle();
        let mut next = || turn.next().unwrap();
        let id = |job| BenchmarkId::new(job, size);
        group.throughput(Throughput::Elements((size * size).into()));
        group.bench_function(id("generate"), |bench| bench.iter(|| generate(next() as u64)));
        group.bench_function(id("write"), |bench| bench.iter(|| levels[next()].to_bytes()));
        group.bench_function(id("read"), |bench| {
            bench.iter(|| Level::parse(&texts[next()]).unwrap())
        });
        group.bench_function(id("check"), |bench| bench.iter(|| levels[next()].check()));
        group.bench_function(id("draw"), |bench| bench.iter(|| levels[next()].to_svg()));
    }
    group.finish();
}

fn main() {
    let mut criterion = mapwright_benches::criterion!();
    usual(&mut criterion);
    sizes(&mut criterion);
    criterion.final_summary();
}
