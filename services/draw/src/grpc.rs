//! The gRPC services. They translate, and leave every decision to the rules.

mod internal;
mod pending;
mod public;
mod refusals;
mod requests;

pub(crate) use self::{internal::TennisDraws, public::Draws};
