//! Benchmarks of `mapwright-grammar`, with the `tracery` crate as its peer.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use mapwright::grammar::{Grammar, Options};
use tracery_rand::SeedableRng;
use tracery_rand::rngs::StdRng;

const PLACES: &str = include_str!("../../crates/mapwright-grammar/samples/places.grammar");
const PLACES_FOR_TRACERY: &str = include_str!("../data/places.tracery.json");

/// Both sides make the same names with the same probabilities.
fn places(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("grammar/places");
    group.throughput(Throughput::Elements(1));

    let grammar = Grammar::parse(PLACES).unwrap();
    let mut expander = grammar.expander(&Options::default()).unwrap();
    let mut name = String::new();
    group.bench_function("mapwright", |bencher| {
        bencher.iter(|| expander.expand_into(black_box(&mut name)).unwrap());
    });
    group.bench_function("mapwright-new-string", |bencher| {
        bencher.iter(|| expander.expand().unwrap());
    });

    let json = Grammar::parse(PLACES_FOR_TRACERY).unwrap();
    let mut from_json = json.expander(&Options::default()).unwrap();
    group.bench_function("mapwright-json", |bencher| {
        bencher.iter(|| from_json.expand_into(black_box(&mut name)).unwrap());
    });

    // `execute` is tracery's faster way: `flatten` copies the grammar for each expansion.
    let mut peer = tracery::from_json(PLACES_FOR_TRACERY).unwrap();
    let (origin, mut random) = ("origin".to_owned(), StdRng::seed_from_u64(0));
    group.bench_function("tracery", |bencher| {
        bencher.iter(|| peer.execute(&origin, &mut random).unwrap());
    });
    group.finish();
}

/// Rules with words, weights and an expression, each of which may lead on to the next.
fn chain(rules: usize) -> String {
    let rule = |n| format!("<r{n}> => ash | elm [2] | `Utils.randInt(9) + {n}` <r{}> [6]\n", n + 1);
    format!("<start> => <r0>\n{}<r{rules}> => yew\n", (0..rules).map(rule).collect::<String>())
}

fn loading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("grammar/load");
    for rules in [1_000, 10_000] {
        let text = chain(rules);
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(BenchmarkId::new("rules", rules), |bencher| {
            bencher.iter(|| Grammar::parse(&text).unwrap());
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = places, loading
}
criterion_main!(benches);
