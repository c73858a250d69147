//! The automapper on generated workloads, beside the plain matcher.
//!
//! With `MAPWRIGHT_BENCH_DIR` set, it also runs each map in or below that folder that has rules.

use std::path::{Path, PathBuf};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main,
};
use mapwright::automap::{Dialect, Live, Matcher, Options, RuleMap, RuleSet};
use mapwright::tmx::{LayerKind, Map};
use mapwright_benches::automap::{
    Drawing, TERRAIN, blob_rules, marker, sampled_rules, square_rule, terrain, tile, two_chunks,
};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(format!("automap/{name}"));
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Times a whole run, binding included, on `threads` threads or with 0 on all.
fn time(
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

fn compare(group: &mut Group, case: impl ToString, rules: &RuleSet, map: &Map) {
    let matchers = [
        ("plain", 1, Matcher::Plain),
        ("one thread", 1, Matcher::Fast),
        ("all threads", 0, Matcher::Fast),
    ];
    for (name, threads, matcher) in matchers {
        time(group, BenchmarkId::new(name, case.to_string()), threads, matcher, rules, map);
    }
}

fn matching(criterion: &mut Criterion) {
    let (mut sizes, blob) = (group(criterion, "map side"), blob_rules().compile(Dialect::Tiled));
    for side in [100, 316, 1000] {
        compare(&mut sizes, side, &blob, &terrain(side, 2));
    }
    drop(sizes);

    let (mut counts, map) = (group(criterion, "rule count"), terrain(320, 6));
    for count in [10, 100, 1000] {
        compare(
            &mut counts,
            count,
            &sampled_rules(count, 3, 6, &["ground"]).compile(Dialect::Tiled),
            &map,
        );
    }
    drop(counts);

    let mut patterns = group(criterion, "pattern side");
    for side in [1, 3, 7] {
        compare(
            &mut patterns,
            side,
            &sampled_rules(50, side, 6, &["ground"]).compile(Dialect::Tiled),
            &map,
        );
    }
    drop(patterns);

    let (mut densities, one_cell) =
        (group(criterion, "one match in"), square_rule(1).compile(Dialect::Tiled));
    for kinds in [2, 20, 200] {
        compare(&mut densities, kinds, &one_cell, &terrain(1000, kinds));
    }
    drop(densities);

    let (mut orders, own_input) =
        (group(criterion, "order"), || sampled_rules(50, 3, 6, &[TERRAIN]));
    compare(&mut orders, "snapshot", &own_input().compile(Dialect::Tiled), &map);
    compare(
        &mut orders,
        "in order",
        &own_input().with("MatchInOrder").compile(Dialect::Tiled),
        &map,
    );
}

/// Each case at two sizes, the second with ten times the cells.
fn growth(criterion: &mut Criterion) {
    let mut group = group(criterion, "growth");
    let mut finds_objects = Drawing::new(1, 1).with_object("input_things");
    for layer in ["regions", "output_ground"] {
        finds_objects.put(0, layer, (0, 0), tile(100));
    }
    for side in [400, 1265] {
        let (mut with_objects, map) = (terrain(side, 2), terrain(side, 2));
        let things = with_objects.add_layer(LayerKind::Objects, "things");
        map.extent()
            .cells()
            .step_by(53)
            .for_each(|(x, y)| _ = with_objects.add_object(things, marker(x, y)));
        let cases = [
            ("snapshot", blob_rules().compile(Dialect::Tiled), &map),
            (
                "in order",
                sampled_rules(50, 3, 2, &[TERRAIN]).with("MatchInOrder").compile(Dialect::Tiled),
                &map,
            ),
            (
                "no overlap",
                square_rule(2).with("NoOverlappingOutput").compile(Dialect::Tiled),
                &map,
            ),
            (
                "objects placed",
                square_rule(5)
                    .with("NoOverlappingOutput")
                    .with_object("output_things")
                    .compile(Dialect::Tiled),
                &map,
            ),
            ("objects matched", finds_objects.compile(Dialect::TileZed), &with_objects),
        ];
        for (name, rules, map) in cases {
            time(&mut group, BenchmarkId::new(name, side), 1, Matcher::Fast, &rules, map);
        }
    }
    let blob = blob_rules().compile(Dialect::Tiled);
    for distance in [1024, 1_048_576] {
        time(
            &mut group,
            BenchmarkId::new("two chunks apart by", distance),
            1,
            Matcher::Fast,
            &blob,
            &two_chunks(distance),
        );
    }
}

fn compiling(criterion: &mut Criterion) {
    let mut group = group(criterion, "compile");
    for count in [100, 1000] {
        let drawing = sampled_rules(count, 3, 6, &["ground"]);
        group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
            bencher.iter(|| drawing.compile(Dialect::Tiled))
        });
    }
}

/// A stroke that flips one cell of a finished map, somewhere else each time, with undo recorded.
fn editing(criterion: &mut Criterion) {
    let mut group = group(criterion, "one-cell edit");
    for side in [1024, 4096] {
        let mut live = Live::new(terrain(side, 2), blob_rules().compile(Dialect::Tiled));
        live.apply_all().expect("the run succeeds");
        let (layer, mut stroke) = (live.map().find_layer(TERRAIN).expect("it has terrain"), 0_u32);
        group.bench_function(BenchmarkId::from_parameter(side), |bencher| {
            bencher.iter(|| {
                stroke = stroke.wrapping_add(1);
                let (x, y) = (
                    (stroke.wrapping_mul(7919) % side) as i32,
                    (stroke.wrapping_mul(104_729) / 7 % side) as i32,
                );
                live.edit(|map| {
                    map.set_cell(layer, x, y, tile(u32::from(map.cell(layer, x, y) != tile(1))))
                })
            });
        });
    }
}

fn maps_below(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap_or_else(|cause| panic!("cannot read {}: {cause}", folder.display()));
    let paths = entries.flatten().map(|entry| entry.path());
    let mut maps: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { maps_below(&path) } else { vec![path] }).collect();
    maps.retain(|path| path.extension().is_some_and(|extension| extension == "tmx"));
    maps.sort();
    maps
}

fn own_maps(criterion: &mut Criterion) {
    let Some(folder) = std::env::var_os("MAPWRIGHT_BENCH_DIR") else { return };
    // Cargo runs benchmarks in their own package, and users start from the repository's root.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut group = group(criterion, "own");
    for path in maps_below(&folder) {
        let name = path.strip_prefix(&folder).unwrap_or(&path).display();
        match Map::open(&path).map(|map| (RuleMap::is_rule_map(&map), RuleSet::for_map(&map), map))
        {
            Ok((true, ..)) => {}
            Ok((false, Ok(rules), map)) => compare(&mut group, name, &rules, &map),
            Ok((false, Err(error), _)) | Err(error) => eprintln!("skipping {name}: {error}"),
        }
    }
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = matching, growth, compiling, editing, own_maps
}
criterion_main!(benches);
