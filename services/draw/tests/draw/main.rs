//! The draw service, through real gRPC connections.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod journal;
mod organiser;
mod refusals;
mod sizes;
mod tennis;
mod tokens;
