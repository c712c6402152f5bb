//! Where logs are kept. A store holds one kind of game, and knows nothing of what entries mean.

mod memory;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "sqlite")]
mod sqlite;
mod storage;
#[cfg(test)]
mod suite;
#[cfg(feature = "testing")]
pub mod testing;

use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use futures::stream::BoxStream;

pub use storage::{Access, Storage};

/// The layout of the stores that this release writes.
const FORMAT: i32 = 1;
/// The most records that one read returns.
pub const PAGE: usize = 512;
/// How many appends may wait for a store's writer; it commits all that wait together.
#[cfg(any(feature = "postgres", feature = "sqlite"))]
const MAX_WAITING_APPENDS: usize = 8192;

/// A set of append-only logs, with a catalogue.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds a record durably, or fails with [`StoreError::Conflict`] if its position is taken or
    /// its game is gone. Position 0 creates the game. After any other error it may yet be there.
    async fn append(&self, append: Append) -> Result<(), StoreError>;

    /// Up to [`PAGE`] records of `game` from the position `from` on; `None` if there is no game.
    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, StoreError>;

    /// How far the logs of those `games` that exist have come.
    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, StoreError>;

    /// Up to `limit` games after `cursor`, newest first.
    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError>;

    /// Up to [`PAGE`] games whose last record is older than `before`.
    async fn idle(&self, before: Micros) -> Result<Vec<Head>, StoreError>;

    /// Removes a game and all its records, or fails with [`StoreError::Conflict`] unless its log
    /// ends at `head`.
    async fn delete(&self, head: Head) -> Result<(), StoreError>;

    /// Adds to the counter that numbers games, and returns what it was. Adding 0 only reads.
    async fn count(&self, add: u32) -> Result<u32, StoreError>;

    /// Whether other servers write here too, so that a cached game may be behind.
    fn is_shared(&self) -> bool {
        false
    }

    /// Hints that other servers changed a game. Some may be lost.
    fn changes(&self) -> BoxStream<'static, Head> {
        Box::pin(futures::stream::pending())
    }
}

/// Why a store did not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Another writer came first.
    #[error("another writer changed the game first")]
    Conflict,
    /// The memory store is at its cap.
    #[error("the memory store is full ({0}): delete games, or use --store sqlite")]
    Full(&'static str),
    /// A later release wrote the store, in this format.
    #[error("it has format {0}, and this release knows formats up to {FORMAT}: upgrade Umpire")]
    Newer(i32),
    /// The disk or the database failed.
    #[error("{0}")]
    Failed(String),
}

/// Microseconds since 1970, by the server's clock.
pub type Micros = i64;

/// A time as a store keeps it.
pub fn micros(time: SystemTime) -> Micros {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_micros() as Micros)
}

/// A stored time.
pub fn time(micros: Micros) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_micros(micros.max(0).unsigned_abs())
}

/// One entry of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Its place in the log, from 0.
    pub position: u32,
    /// When it was made.
    pub at: Micros,
    /// The entry itself.
    pub bytes: Vec<u8>,
}

/// A record to add to a game's log.
#[derive(Clone, Debug)]
pub struct Append {
    /// The game's id.
    pub game: String,
    /// Tells the game from an earlier, deleted one with the same id.
    pub created: Micros,
    /// The record.
    pub record: Record,
    /// The new catalogue row, if it changed.
    pub listing: Option<Listing>,
}

/// A stretch of a game's log.
#[derive(Debug, PartialEq, Eq)]
pub struct Records {
    /// When the game was created.
    pub created: Micros,
    /// The records, in order.
    pub records: Vec<Record>,
}

/// The end of a game's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    /// The game's id.
    pub game: String,
    /// When the game was created.
    pub created: Micros,
    /// The number of its records.
    pub length: u32,
}

/// What the catalogue says of a game. It is rewritten whenever it changes, so keep out of it what
/// changes with every move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// What lists select by. Each kind of game gives the numbers their meaning, for good.
    pub status: u8,
    /// What a list shows without loading the game.
    pub summary: Vec<u8>,
}

/// A row of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// The game's id.
    pub id: String,
    /// What the game last said of itself.
    pub listing: Listing,
    created: Micros,
}

impl Listed {
    /// When the game was created.
    pub fn created(&self) -> SystemTime {
        time(self.created)
    }

    /// Its place in the catalogue.
    #[doc(hidden)]
    pub fn cursor(&self) -> Cursor {
        Cursor {
            created: self.created,
            id: self.id.clone(),
        }
    }
}

/// A place in the catalogue's order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    /// When the game was created.
    pub created: Micros,
    /// The game's id.
    pub id: String,
}

impl Cursor {
    /// The place before every game.
    pub const NEWEST: Self = Self {
        created: Micros::MAX,
        id: String::new(),
    };
}

#[cfg(any(feature = "postgres", feature = "sqlite"))]
fn overloaded() -> StoreError {
    StoreError::Failed("too many calls are waiting for it".into())
}
