//! What Umpire's services share.
//!
//! A game implements [`Game`], which says how its events build its state. [`Context::journal`]
//! then gives it a [`Journal`], which does the rest: ids, tokens, versions, retries, storage,
//! caching and watching. Its gRPC layer translates requests, words refusals with [`error`], and is
//! handed to the process as a [`Service`]. `tests/kit/tally.rs` is the smallest whole game.

pub mod error;
pub mod knockout;
pub mod net;
pub mod operator;
pub mod telemetry;
pub mod testing;

mod caller;
mod context;
mod journal;
mod name;
mod pool;
mod service;
mod store;
mod token;

pub use caller::{Actor, Caller};
pub use context::{Context, StartError};
pub use journal::{
    Changed, Command, Damage, Game, Journal, Page, Snapshot, Updates, Watch, driven, until_shutdown,
};
pub use name::{Name, NameError};
pub use pool::{Cancel, Pool};
pub use service::Service;
pub use store::{Listed, Listing, Storage, StoreError};
pub use token::{Token, TokenHash};
