//! The nearest benchmark.

fn main() {}
