//! The minesweeper service, through real gRPC connections.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod corpus;
mod player;
mod promises;
mod sessions;
