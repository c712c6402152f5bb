//! Names, tokens, actors and a knockout's shape: all of the kit that a game's rules may use.
//!
//! Nothing here needs a runtime or a database. The `tonic` feature adds [`error`], and the methods
//! that read a request or return a status.

#[cfg(feature = "tonic")]
pub mod error;
pub mod knockout;

mod caller;
mod name;
mod token;

pub use caller::{Actor, Caller};
pub use name::{Name, NameError};
pub use token::{Token, TokenHash};
