//! Benchmarks of `mapwright-automap`.

fn main() {}
