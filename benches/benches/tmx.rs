//! Loading and saving a 1024x1024 map with four layers, beside the `tiled` crate, and loading JSON
//! maps beside `serde_json::Value`.

use std::io::Cursor;
use std::path::Path;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use mapwright::tmx::{Format, LayerEncoding, LayerKind, Limits, Map, MemoryFiles, Object, Shape};
use mapwright_benches::automap::{TERRAIN, paint, terrain, tile};

fn four_layers() -> Map {
    let mut map = terrain(1024, 6);
    for (salt, kinds) in [(1, 2), (2, 40), (3, 400)] {
        let (layer, area) = (map.add_layer(LayerKind::Tiles, "detail"), map.extent());
        paint(&mut map, layer, area, kinds, salt);
    }
    map
}

/// 20,000 objects with two properties each. Every fourth is a polygon.
fn many_objects() -> Map {
    let mut map = Map::new((64, 64), (16, 16));
    let layer = map.add_layer(LayerKind::Objects, "things");
    for number in 0..20_000 {
        let mut object = Object::new(f64::from(number) * 1.25, f64::from(number % 977));
        object.set_name("crate");
        object.set_size(16.0, 24.0);
        object.properties_mut().set("weight", number);
        object.properties_mut().set("owner", "nobody");
        if number % 4 == 0 {
            object.set_shape(&Shape::Polygon(vec![(0.0, 0.0), (6.5, -2.0), (3.0, 8.25)]));
        }
        map.add_object(layer, object);
    }
    map
}

/// On one thread, from bytes in memory, and including the time to free the result.
fn load_json(criterion: &mut Criterion) {
    let one_thread =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    let mut group = criterion.benchmark_group("tmx json");
    group.sampling_mode(SamplingMode::Flat);
    for (name, mut map) in [("cells", four_layers()), ("objects", many_objects())] {
        map.set_encoding(LayerEncoding::Csv);
        map.set_format(Format::Json);
        let bytes = map.to_bytes().expect("the map is valid");
        let files = MemoryFiles::new().with("map.tmj", bytes.clone());
        let load = || Map::load(&files, "map.tmj", &Limits::default()).expect("it reads back");
        let parse = || serde_json::from_slice::<serde_json::Value>(&bytes).expect("it is JSON");
        group.bench_function(BenchmarkId::new("load", name), |bencher| {
            bencher.iter(|| one_thread.install(|| drop(load())))
        });
        group.bench_function(BenchmarkId::new("serde_json::Value", name), |bencher| {
            bencher.iter(|| one_thread.install(|| drop(parse())))
        });
    }
}

fn load_and_save(criterion: &mut Criterion) {
    let mut map = four_layers();
    let one_thread =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    let mut group = criterion.benchmark_group("tmx");
    group.sampling_mode(SamplingMode::Flat);
    for encoding in [LayerEncoding::Zlib, LayerEncoding::Csv] {
        map.set_encoding(encoding);
        let bytes = map.to_bytes().expect("the map is valid");
        let files = MemoryFiles::new().with("map.tmx", bytes.clone());
        let load = || Map::load(&files, "map.tmx", &Limits::default()).expect("it reads back");
        let id = |name| BenchmarkId::new(name, encoding);
        group.bench_function(id("load"), |bencher| bencher.iter(load));
        group.bench_function(id("load on one thread"), |bencher| {
            bencher.iter(|| one_thread.install(load))
        });
        let bytes: std::sync::Arc<[u8]> = bytes.into();
        let mut loader = tiled::Loader::with_reader(move |_: &Path| {
            std::io::Result::Ok(Cursor::new(bytes.clone()))
        });
        group.bench_function(id("load with the tiled crate"), |bencher| {
            bencher.iter(|| loader.load_tmx_map("map.tmx").expect("it reads"))
        });

        group.bench_function(id("save every layer"), |bencher| bencher.iter(|| map.to_bytes()));
        let mut edited = load();
        group.bench_function(id("save untouched"), |bencher| bencher.iter(|| edited.to_bytes()));
        edited.set_cell(edited.find_layer(TERRAIN).expect("it has terrain"), 0, 0, tile(9));
        group.bench_function(id("save one edited layer"), |bencher| {
            bencher.iter(|| edited.to_bytes())
        });
    }
}

criterion_group! {
    name = benches;
    config = mapwright_benches::criterion!();
    targets = load_and_save, load_json
}
criterion_main!(benches);
