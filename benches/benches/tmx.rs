//! Loading and saving a 1024x1024 map with four layers, beside the `tiled` crate.

use std::io::Cursor;
use std::path::Path;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use mapwright::tmx::{LayerEncoding, LayerKind, Limits, Map, MemoryFiles};
use mapwright_benches::automap::{TERRAIN, paint, terrain, tile};

fn load_and_save(criterion: &mut Criterion) {
    let mut map = terrain(1024, 6);
    for (salt, kinds) in [(1, 2), (2, 40), (3, 400)] {
        let (layer, area) = (map.add_layer(LayerKind::Tiles, "detail"), map.extent());
        paint(&mut map, layer, area, kinds, salt);
    }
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
    targets = load_and_save
}
criterion_main!(benches);
