//! The coordinator between a real draw service and a real tennis service.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod club;
mod reconciling;
mod venue;
