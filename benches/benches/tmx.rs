//! Benchmarks of `mapwright-tmx`.

fn main() {}
