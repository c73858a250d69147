//! Benchmarks of `mapwright-border`.

fn main() {}
