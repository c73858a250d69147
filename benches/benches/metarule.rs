//! Benchmarks of `mapwright-metarule`, on generated rules shaped like those of a highway mod: every
//! network crosses every other, straight and diagonally, and each crossing may follow another.

use std::fmt::Write;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mapwright::metarule::prelude::*;
use mapwright::metarule::{Drive, NetworkKind, Rul2};

networks! { Base: symmetrical }

const NETWORKS: usize = 30;
const CROSSING_FLAGS: [Flags; 3] = [NS, NE, NW];

fn all_networks() -> Vec<Network> {
    (0..NETWORKS).map(|n| Network::new(&format!("Way{n}"), NetworkKind::Asymmetrical)).collect()
}

fn declarations() -> String {
    let ways = all_networks();
    let names = ways.iter().map(Network::to_string).collect::<Vec<_>>().join(", ");
    let mut text = format!("network Base : symmetrical\nnetwork {names} : asymmetrical\n");
    writeln!(text, "list Ways = {names}").unwrap();
    let mut known = TileTable::new();
    let mut id = 0x5700_0000;
    for main in ways.iter().chain([&Base]) {
        for (crossing, flags) in
            ways.iter().flat_map(|way| CROSSING_FLAGS.map(|flags| (way, flags)))
        {
            let tile = meta!(main~WE & crossing~flags);
            if known.insert(&tile, (id, R0F0)).is_ok() {
                writeln!(text, "tile {tile} = {id:#x},0,0").unwrap();
                id += 0x100;
            }
        }
    }
    text
}

fn metarules() -> Vec<Metarule> {
    let ways = all_networks();
    let mut rules = Vec::new();
    for &n in &ways {
        for (a, b) in ways.iter().flat_map(|&a| ways.iter().map(move |&b| (a, b))) {
            rules.extend(CROSSING_FLAGS.map(|f| meta!(n~WE & a~NS | (Base ~> n)~WE & b~f)));
        }
    }
    rules
}

/// The same rules as [`metarules`].
const LOOPS: &str = "
for n in Ways
  for a in Ways
    for b in Ways
      for f in NS, NE, NW
        n~WE & a~NS | (Base ~> n)~WE & b~f
      end
    end
  end
end";

fn metarule(criterion: &mut Criterion) {
    let rules = metarules();
    let unrolled =
        declarations() + &rules.iter().map(|rule| format!("{rule}\n")).collect::<String>();
    let looped = declarations() + LOOPS;
    let file = Metarules::parse(&unrolled).unwrap();
    let build = file.build().unwrap();
    assert_eq!(Metarules::parse(&looped).unwrap().build().unwrap().rules(), build.rules());

    let mut group = criterion.benchmark_group("metarule");
    group.throughput(Throughput::Elements(rules.len() as u64));
    for (name, text) in [("text to RUL2", &unrolled), ("loops to RUL2", &looped)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| Metarules::parse(text).unwrap().build().unwrap().to_bytes());
        });
    }
    group.bench_function("Rust to RUL2", |bencher| {
        bencher.iter(|| {
            let mut generator = Generator::new(file.tiles());
            generator.extend(metarules());
            generator.finish().unwrap().to_bytes()
        });
    });
    group.bench_function("check", |bencher| bencher.iter(|| file.check().unwrap().allowed()));
    group.bench_function("stabilise", |bencher| {
        bencher.iter(|| OrientationTable::stable_for([&build]));
    });

    let text = build.to_string();
    let rul2 = Rul2::parse(&text).unwrap();
    let pair = build.rules()[0].before();
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("read and check RUL2", |bencher| {
        bencher.iter(|| Rul2::parse(&text).unwrap().conflicts().len());
    });
    group.bench_function("look up a pair", |bencher| {
        bencher.iter(|| rul2.lookup(pair, Drive::Right).unwrap().result());
    });
    group.finish();
}

criterion_group! { name = benches; config = mapwright_benches::criterion!(); targets = metarule }
criterion_main!(benches);
