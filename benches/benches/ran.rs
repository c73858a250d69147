//! Benchmarks of `mapwright-ran`. Equal throughput at both sizes of map shows linear time.

use std::fmt::Write;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use mapwright::ran::{Map, Options, Random, Theme, WeightedSet};

// Copies that never change, so that times compare between versions, as the built-in themes' do not.
const HORSE_LORDS: &str =
    include_str!("../../crates/mapwright-ran/tests/released/themes/horse-lords.ran");
const DRAGONS: &str = include_str!("../../crates/mapwright-ran/tests/released/themes/dragons.ran");

/// A Dominions 6 map laid out as a grid, with 20 pixel runs a province and a start in every 100.
fn generated_map(provinces: u32) -> Result<String, std::fmt::Error> {
    const WIDTH: u32 = 50;
    let masks = "{0<x5>,4<x2>,16,32,64,128<x3>,256<x2>,2052,4096,8388608<x2>}";
    let (masks, mut random) = (WeightedSet::parse(masks).unwrap(), Random::new(1));
    let mut map = "#dom2title Grid\n#domversion 600\n#description \"A grid.\"\n".to_owned();
    for number in 1..=provinces {
        writeln!(map, "#landname {number} \"Province {number}\"")?;
        writeln!(map, "#terrain {number} {}", masks.draw(&mut random).unwrap())?;
        for next in [number + 1, number + WIDTH].into_iter().filter(|&next| next <= provinces) {
            writeln!(map, "#neighbour {number} {next}")?;
        }
        for row in 0..20 {
            writeln!(map, "#pb {} {} 20 {number}", number % WIDTH * 20, number / WIDTH * 20 + row)?;
        }
        if number % 100 == 0 {
            writeln!(map, "#start {number}")?;
        }
    }
    Ok(map)
}

fn maps(criterion: &mut Criterion) {
    let theme = Theme::parse(HORSE_LORDS).unwrap();
    let options = Options::default().spare_rings(1).share(0.9);
    let mut group = criterion.benchmark_group("ran/provinces");
    for provinces in [1_500, 15_000] {
        let text = generated_map(provinces).unwrap();
        let map = Map::parse(&text).unwrap();
        let themed = theme.apply(&map, &options).unwrap();
        let id = |stage| BenchmarkId::new(stage, provinces);
        group.throughput(Throughput::Elements(provinces.into()));
        group.bench_function(id("read"), |bench| bench.iter(|| Map::parse(&text).unwrap()));
        group.bench_function(id("apply"), |bench| {
            bench.iter(|| theme.apply(&map, &options).unwrap())
        });
        group.bench_function(id("write"), |bench| bench.iter(|| themed.to_files().unwrap()));
        group.bench_function(id("whole"), |bench| {
            bench.iter(|| theme.apply(&Map::parse(&text)?, &options)?.to_files());
        });
    }
    group.finish();
    criterion.bench_function("ran/theme/parse", |bench| {
        bench.iter(|| Theme::parse(black_box(DRAGONS)).unwrap());
    });
}

fn sets(criterion: &mut Criterion) {
    let striped = |step: u64| {
        WeightedSet::from_ranges((0..1_000).map(|at| (at * step..=at * step + 4, 1 + at % 7)))
            .unwrap()
    };
    let mut group = criterion.benchmark_group("ran/set");
    for (name, set, other) in [
        ("one value", WeightedSet::from(1), WeightedSet::from(2)),
        ("4e9 values", "{0-4000000000}".parse().unwrap(), WeightedSet::from(4_000_000_001)),
        ("1000 ranges", striped(10), striped(13)),
    ] {
        let mut random = Random::new(1);
        group.bench_function(BenchmarkId::new("draw", name), |bench| {
            bench.iter(|| black_box(&set).draw(&mut random));
        });
        group.bench_function(BenchmarkId::new("union", name), |bench| {
            bench.iter(|| black_box(&set) | &other);
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = mapwright_benches::criterion!();
    maps(&mut criterion);
    sets(&mut criterion);
    criterion.final_summary();
}
