//! Benchmarks of `mapwright-ran`.

fn main() {}
