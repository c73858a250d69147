//! The automapper on generated workloads, beside the plain matcher.
//!
//! With `MAPWRIGHT_BENCH_DIR` set, it also runs each map in or below that folder that has rules.

mod timing;

use std::path::{Path, PathBuf};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use mapwright::automap::{Dialect, Live, Matcher, RuleMap, RuleSet};
use mapwright::tmx::Map;
use mapwright_benches::automap::{TERRAIN, blob_rules, sampled_rules, square_rule, terrain, tile};
use timing::{Group, group, time};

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
    targets = matching, editing, own_maps
}
criterion_main!(benches);
