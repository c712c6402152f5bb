//! Benchmarks of Umpire beside its peers.

fn main() {}
