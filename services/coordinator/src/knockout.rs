//! Plays a simulated knockout as a graph of concurrent calls.
//!
//! [`run`] works against any [`Source`]: RunKnockout gives it the tournament service, and the
//! terminal client a server of the classic HTTP routes.

mod bracket;
mod calls;
mod grpc;
mod retry;
mod run;
mod source;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

pub(crate) use grpc::Knockouts;
pub use run::run;
pub use source::{Source, Team, Tournament};

/// How many calls a knockout has going at once, unless its caller says otherwise.
pub const DEFAULT_MAX_IN_FLIGHT: NonZeroUsize = NonZeroUsize::new(2048).unwrap();
