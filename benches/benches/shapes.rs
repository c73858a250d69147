//! The automapper on each shape of work and each kind of rule, and how its time grows.

mod timing;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use mapwright::automap::{Dialect, Matcher};
use mapwright::tmx::{LayerKind, Map};
use mapwright_benches::automap::{
    Drawing, TERRAIN, blob_rules, marker, sampled_rules, square_rule, terrain, tile, two_chunks,
};
use mapwright_benches::shapes;
use timing::{group, time};

fn workloads(criterion: &mut Criterion) {
    let mut group = group(criterion, "shape");
    for workload in shapes::common().into_iter().chain(shapes::hard()) {
        let rules = workload.rules();
        for (name, threads) in [("one thread", 1), ("all threads", 0)] {
            let id = BenchmarkId::new(name, workload.name);
            time(&mut group, id, threads, Matcher::Fast, &rules, &workload.map);
        }
    }
}

/// The same fifty patterns with each option that changes how they are run.
fn kinds_of_rule(criterion: &mut Criterion) {
    let mut group = group(criterion, "kind of rule");
    let plain = || sampled_rules(50, 3, 6, &["ground"]);
    let in_order = || sampled_rules(50, 3, 6, &[TERRAIN]).with("MatchInOrder");
    let square = terrain(1024, 6);
    let mut hexagons = square.clone();
    for (name, value) in [
        ("orientation", "hexagonal"),
        ("staggeraxis", "y"),
        ("staggerindex", "odd"),
        ("hexsidelength", "8"),
    ] {
        hexagons.set_attribute(name, Some(value)).expect("it is an attribute of maps");
    }
    let cases: [(&str, Drawing, &Map); 10] = [
        ("plain", plain(), &square),
        ("wrapping", plain().with("WrapBorder"), &square),
        ("in order", in_order(), &square),
        ("in order, wrapping", in_order().with("WrapBorder"), &square),
        ("eight images", plain().with("Rotate").with("MirrorX"), &square),
        ("on hexagons", plain().with("KeepShape"), &hexagons),
        ("chance", plain().with_value("Probability", 0.5), &square),
        ("noise", plain().with_value("NoiseMin", 0.5), &square),
        ("no overlap", square_rule(3).with("NoOverlappingOutput"), &square),
        ("scatter", square_rule(3).with("Scatter"), &square),
    ];
    for (name, drawing, map) in cases {
        let rules = drawing.compile(Dialect::Tiled);
        time(&mut group, BenchmarkId::from_parameter(name), 0, Matcher::Fast, &rules, map);
    }
}

/// Each case at two sizes, the second with ten times the cells.
fn growth_of_maps(criterion: &mut Criterion) {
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

/// Each case with ten times the rules, or the islands.
fn growth_of_rules(criterion: &mut Criterion) {
    let mut group = group(criterion, "growth");
    let map = terrain(320, 6);
    for count in [500, 5000] {
        let mut drawing = sampled_rules(count, 3, 6, &["ground"]);
        let rules = drawing.compile(Dialect::Tiled);
        time(&mut group, BenchmarkId::new("rules", count), 1, Matcher::Fast, &rules, &map);
        for workload in [shapes::tile_sets(count), shapes::islands(count as u32)] {
            let id = BenchmarkId::new(workload.name, count);
            time(&mut group, id, 1, Matcher::Fast, &workload.rules(), &workload.map);
        }

        group.bench_function(BenchmarkId::new("compile", count), |bencher| {
            bencher.iter(|| drawing.compile(Dialect::Tiled))
        });
        for rule in 0..count {
            drawing.set_option(rule, "Probability", 0.5);
        }
        group.bench_function(BenchmarkId::new("compile with options", count), |bencher| {
            bencher.iter(|| drawing.compile(Dialect::Tiled))
        });
    }
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = workloads, kinds_of_rule, growth_of_maps, growth_of_rules
}
criterion_main!(benches);
