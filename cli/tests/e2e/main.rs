//! Tests of the real `umpire` binary: servers as processes, and the terminal clients.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod command_line;
#[allow(dead_code)]
mod harness;
