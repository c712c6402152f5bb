//! The choice of store, as `--store` and `--data-dir` give it.

// Without a database, most arguments here have no use.
#![cfg_attr(not(feature = "sqlite"), allow(unused_variables))]

use std::{fmt, path::PathBuf, sync::Arc};

#[cfg(feature = "postgres")]
use crate::postgres::Database;
#[cfg(feature = "sqlite")]
use crate::sqlite;
use crate::{
    CopyError, Error, Store, StoreError,
    copy::{Kind, Target},
    memory::Memory,
    snapshot::Snapshot,
};

/// Where games are kept. Its `Display` is fit for a log: it leaves a password out.
#[derive(Clone)]
pub struct Storage(Backend);

#[derive(Clone)]
enum Backend {
    Memory,
    #[cfg(feature = "sqlite")]
    Sqlite(PathBuf),
    #[cfg(feature = "postgres")]
    Postgres(Arc<Database>),
}

/// What a store is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// To serve it: it is made if it is missing and migrated if it is old, and SQLite admits no
    /// second server.
    Serve,
    /// To write in the format that it has, beside a server that may be running.
    Edit,
}

impl Storage {
    /// Reads `--store`: `sqlite` (in `data_dir`), `memory` or a PostgreSQL URL.
    pub fn new(store: &str, data_dir: impl Into<PathBuf>) -> Result<Self, StoreError> {
        match store.split_once("://") {
            #[cfg(feature = "sqlite")]
            None if store == "sqlite" => Ok(Self::sqlite(data_dir)),
            None if store == "memory" => Ok(Self::memory()),
            #[cfg(feature = "postgres")]
            Some(("postgres" | "postgresql", _)) => Self::postgres(store),
            _ => Err(StoreError::Failed(
                "a store is `sqlite`, `memory` or a postgres:// URL".into(),
            )),
        }
    }

    /// Keeps nothing on disk.
    pub fn memory() -> Self {
        Self(Backend::Memory)
    }

    /// Keeps a SQLite file for each kind of game in `folder`.
    #[cfg(feature = "sqlite")]
    pub fn sqlite(folder: impl Into<PathBuf>) -> Self {
        Self(Backend::Sqlite(folder.into()))
    }

    /// Keeps games in the PostgreSQL database at `url`. Nothing connects yet.
    #[cfg(feature = "postgres")]
    pub fn postgres(url: &str) -> Result<Self, StoreError> {
        Ok(Self(Backend::Postgres(Arc::new(Database::new(url)?))))
    }

    /// Opens the store of one kind of game.
    #[doc(hidden)]
    pub async fn open(&self, kind: &str, access: Access) -> Result<Arc<dyn Store>, Error> {
        Ok(match &self.0 {
            Backend::Memory => Arc::new(Memory::default()),
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(folder) => sqlite::open(folder, kind, access).await?,
            #[cfg(feature = "postgres")]
            Backend::Postgres(database) => Arc::new(database.open(kind, access).await?),
        })
    }

    /// The kinds of game that have been served from here, in alphabetical order.
    #[doc(hidden)]
    pub async fn kinds(&self) -> Result<Vec<String>, Error> {
        let mut kinds: Vec<String> = match &self.0 {
            Backend::Memory => Vec::new(),
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(folder) => sqlite::kinds(folder)?,
            #[cfg(feature = "postgres")]
            Backend::Postgres(database) => database.kinds().await?,
        };
        kinds.sort();
        Ok(kinds)
    }

    /// Every kind of game as it stands now, whatever is written later. Nothing is changed.
    pub(crate) async fn snapshots(&self) -> Result<Vec<Snapshot>, Error> {
        let kinds = self.kinds().await?;
        match &self.0 {
            Backend::Memory => Ok(Vec::new()),
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(folder) => sqlite::snapshots(folder, kinds).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(database) => database.snapshots(kinds).await,
        }
    }

    /// Prepares to receive a copy of these `kinds`.
    pub(crate) async fn target(&self, kinds: Vec<Kind>) -> Result<Box<dyn Target>, CopyError> {
        match &self.0 {
            Backend::Memory => Ok(Box::new(crate::memory::Discard)),
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(folder) => sqlite::target(folder, kinds).await,
            #[cfg(feature = "postgres")]
            Backend::Postgres(database) => database.target(kinds).await,
        }
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Backend::Memory => f.write_str("memory"),
            #[cfg(feature = "sqlite")]
            Backend::Sqlite(folder) => folder.display().fmt(f),
            #[cfg(feature = "postgres")]
            Backend::Postgres(database) => database.fmt(f),
        }
    }
}
