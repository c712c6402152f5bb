//! Where logs are kept. A store holds one kind of game, and knows nothing of what entries mean.

mod copy;
mod error;
mod memory;
#[cfg(feature = "postgres")]
mod postgres;
mod rows;
mod snapshot;
#[cfg(feature = "sqlite")]
mod sqlite;
mod storage;
#[cfg(test)]
mod suite;
#[cfg(feature = "testing")]
pub mod testing;

use async_trait::async_trait;
use futures::stream::BoxStream;

pub use self::{
    copy::{CopyError, copy},
    error::{Error, StoreError},
    rows::{Alarm, Append, Cursor, Head, Listed, Listing, Micros, Record, Records, micros, time},
    snapshot::{Problem, Progress, Report, check, read_log},
    storage::{Access, Storage},
};

/// The layout that servers of this release use. They migrate any earlier one when they start.
const FORMAT: i32 = 2;
/// The most records that one read returns.
pub const PAGE: usize = 512;
/// How many appends may wait for a store's writer; it commits all that wait together.
#[cfg(any(feature = "postgres", feature = "sqlite"))]
const MAX_WAITING_APPENDS: usize = 8192;

/// A set of append-only logs, with a catalogue.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds a record durably, or fails with [`Error::Conflict`] unless the log ends with the very
    /// record that it was made to follow. Position 0 creates the game. After any other error the
    /// record may yet be there.
    async fn append(&self, append: Append) -> Result<(), Error>;

    /// Up to [`PAGE`] records of `game` from the position `from` on; `None` if there is no game.
    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, Error>;

    /// How far the logs of these `games` have come, but for those that are gone or unreadable.
    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, Error>;

    /// Up to `limit` games after `cursor`, newest first.
    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, Error>;

    /// Up to [`PAGE`] games whose last record is older than `before`, by id from `after` on.
    async fn idle(&self, before: Micros, after: &str) -> Result<Vec<Head>, Error>;

    /// Up to `limit` alarms, the earliest first, each with its game's id.
    async fn alarms(&self, limit: usize) -> Result<Vec<(Micros, String)>, Error>;

    /// Removes a game and all its records, or fails with [`Error::Conflict`] unless its log ends
    /// at `head`.
    async fn delete(&self, head: Head) -> Result<(), Error>;

    /// Removes a game whose log may be unreadable, with all of its records that can be reached.
    async fn erase(&self, game: &str) -> Result<(), Error>;

    /// Adds to the counter that numbers games, and returns what it was. Adding 0 only reads.
    async fn count(&self, add: u32) -> Result<u32, Error>;

    /// Fails if an append would fail now, as far as that can be told without making one.
    async fn probe(&self) -> Result<(), Error>;

    /// Whether other servers write here too, so that a cached game may be behind.
    fn is_shared(&self) -> bool {
        false
    }

    /// Hints that other servers changed a game. Some may be lost.
    fn changes(&self) -> BoxStream<'static, Head> {
        Box::pin(futures::stream::pending())
    }
}
