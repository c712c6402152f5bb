//! What Umpire's services share.
//!
//! A game implements [`Game`], which says how its events build its state. [`Context::journal`]
//! then gives it a [`Journal`], which does the rest: ids, tokens, versions, retries, storage,
//! caching and watching. Its gRPC layer translates requests, words refusals with [`error`], and is
//! handed to the process as a [`Service`]. `tests/kit/tally.rs` is the smallest whole game.
//!
//! The work is done in the crates beside this one: `umpire-core`, `umpire-store`, `umpire-journal`
//! and `umpire-net`. Use them through the paths here, which are the ones that releases keep.

#[cfg(feature = "testing")]
pub mod testing;

mod context;
mod service;

pub use context::{Context, StartError};
pub use service::Service;
pub use umpire_core::{Actor, Caller, Name, NameError, Token, TokenHash, error, knockout};
pub use umpire_journal::{
    Cancel, Changed, Command, Damage, Game, Journal, Page, Pool, Snapshot, Updates, Watch, command,
    driven, operator, until_shutdown,
};
pub use umpire_net::{self as net, telemetry};
pub use umpire_store::{Listed, Listing, Storage, StoreError};
