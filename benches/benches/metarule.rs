//! Benchmarks of `mapwright-metarule`.

fn main() {}
