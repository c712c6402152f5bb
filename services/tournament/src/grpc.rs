//! The gRPC service. It translates; the rules answer, and the journal keeps the tournaments.

mod cache;
mod public;
mod refusals;
mod requests;

pub(crate) use self::public::Tournaments;
