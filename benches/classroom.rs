//! The classroom benchmark.

fn main() {}
