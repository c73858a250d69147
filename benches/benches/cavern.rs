//! Benchmarks of `mapwright-cavern`.

fn main() {}
