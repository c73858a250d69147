//! Benchmarks of `mapwright-grammar`.

fn main() {}
