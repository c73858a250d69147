//! Benchmarks of `mapwright-border`, on borders from the built-in grammar.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use mapwright::border::Border;

const BORDERS: u64 = 100;

fn borders(criterion: &mut Criterion) {
    let generate = || (0..BORDERS).map(|seed| Border::generate(seed).unwrap()).collect::<Vec<_>>();
    let borders = generate();
    let texts: Vec<String> = borders.iter().map(Border::to_string).collect();

    let mut group = criterion.benchmark_group("border");
    group.throughput(Throughput::Elements(BORDERS));
    group.bench_function("generate", |bencher| bencher.iter(generate));
    group.bench_function("parse", |bencher| {
        bencher.iter(|| texts.iter().map(|text| Border::parse(text).unwrap()).collect::<Vec<_>>());
    });
    for (width, height) in [(800.0, 600.0), (8000.0, 6000.0)] {
        let draw = |border: &Border| border.layout(width, height).unwrap().to_svg().len();
        group.bench_function(BenchmarkId::new("svg", format!("{width}x{height}")), |bencher| {
            bencher.iter(|| borders.iter().map(draw).sum::<usize>());
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = borders
}
criterion_main!(benches);
