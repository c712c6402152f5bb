//! A self-hosted game server, and its terminal clients.

fn main() {}
