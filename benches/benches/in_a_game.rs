//! Exact edits beside those of `Live`, and windows beside a whole run, with the 47 terrain rules.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use mapwright::automap::{Dialect, ExactLive, Live, Options, Windows};
use mapwright::tmx::{Map, Rect};
use mapwright_benches::automap::{TERRAIN, blob_rules, paint, terrain, tile};

/// Flips one cell, somewhere else for each stroke.
fn flip(map: &mut Map, stroke: u32) {
    let layer = map.find_layer(TERRAIN).expect("it has terrain");
    let (side, _) = map.size();
    let x = (stroke.wrapping_mul(7919) % side) as i32;
    let y = (stroke.wrapping_mul(104_729) / 7 % side) as i32;
    map.set_cell(layer, x, y, tile(u32::from(map.cell(layer, x, y) != tile(1))));
}

fn edits(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("in a game/one-cell edit");
    let rules = blob_rules().compile(Dialect::Tiled);
    for side in [1024, 4096] {
        let mut stroke = 0_u32;
        let mut live = Live::new(terrain(side, 2), rules.clone());
        live.apply_all().expect("the run succeeds");
        group.bench_function(BenchmarkId::new("Live", side), |bencher| {
            bencher.iter(|| {
                stroke = stroke.wrapping_add(1);
                live.edit(|map| flip(map, stroke))
            });
        });
        drop(live);
        let mut exact = ExactLive::new(terrain(side, 2), rules.clone(), &Options::default())
            .expect("the run succeeds");
        group.bench_function(BenchmarkId::new("ExactLive", side), |bencher| {
            bencher.iter(|| {
                stroke = stroke.wrapping_add(1);
                exact.edit(|map| flip(map, stroke))
            });
        });
    }
}

/// On one thread. The throughput is in cells of the result, so the two can be compared directly.
/// Neither includes making the input: each window's painter hands over a grid that is ready.
fn windows(criterion: &mut Criterion) {
    const SIDE: u32 = 1024;
    let mut group = criterion.benchmark_group("in a game/window");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    let rules = blob_rules().compile(Dialect::Tiled);
    let options = Options::default();
    let map = terrain(SIDE, 2);
    group.throughput(Throughput::Elements(map.extent().area()));
    group.bench_function("whole run", |bencher| {
        bencher.iter(|| pool.install(|| rules.apply(&mut map.clone(), &options)));
    });

    let windows = Windows::new(&rules, &map, &options).expect("the reach has a bound");
    let layer = windows.blank().find_layer(TERRAIN).expect("it has terrain");
    let mut inputs = Vec::new();
    for (column, row) in Rect::new(0, 0, SIDE / 64, SIDE / 64).cells() {
        let window = Rect::new(column * 64, row * 64, 64, 64);
        let keep_input = |map: &mut Map, around| {
            paint(map, layer, around, 2, 0);
            inputs.push((window, map.clone()));
        };
        windows.make(window, keep_input).expect("the run succeeds");
    }
    let make_all = || {
        for (window, input) in &inputs {
            windows.make(*window, |map, _| map.clone_from(input)).expect("the run succeeds");
        }
    };
    group.bench_function("256 windows of 64x64", |bencher| bencher.iter(|| pool.install(make_all)));
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = edits, windows
}
criterion_main!(benches);
