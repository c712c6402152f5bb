//! The choice of store, as `--store` and `--data-dir` give it.

use std::{fmt, path::PathBuf, sync::Arc};

use super::{
    Store, StoreError,
    memory::Memory,
    postgres::Database,
    sqlite::{self, Sqlite},
};

/// Where games are kept. Its `Display` is fit for a log: it leaves a password out.
#[derive(Clone)]
pub struct Storage(Backend);

#[derive(Clone)]
enum Backend {
    Memory,
    Sqlite(PathBuf),
    Postgres(Arc<Database>),
}

/// What a store is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// To serve it: it is made if it is missing, and SQLite admits no second server.
    Serve,
    /// To write beside a server that may be running.
    Beside,
    /// To read it as it stands now, whatever is written later.
    Snapshot,
}

impl Storage {
    /// Reads `--store`: `sqlite` (in `data_dir`), `memory` or a PostgreSQL URL.
    pub fn new(store: &str, data_dir: impl Into<PathBuf>) -> Result<Self, StoreError> {
        match store.split_once("://") {
            None if store == "sqlite" => Ok(Self::sqlite(data_dir)),
            None if store == "memory" => Ok(Self::memory()),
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
    pub fn sqlite(folder: impl Into<PathBuf>) -> Self {
        Self(Backend::Sqlite(folder.into()))
    }

    /// Keeps games in the PostgreSQL database at `url`. Nothing connects yet.
    pub fn postgres(url: &str) -> Result<Self, StoreError> {
        Ok(Self(Backend::Postgres(Arc::new(Database::new(url)?))))
    }

    pub(crate) async fn open(
        &self,
        kind: &str,
        access: Access,
    ) -> Result<Arc<dyn Store>, StoreError> {
        Ok(match &self.0 {
            Backend::Memory => Arc::new(Memory::default()),
            Backend::Sqlite(folder) => Arc::new(Sqlite::open(folder, kind, access).await?),
            Backend::Postgres(database) => Arc::new(database.open(kind, access).await?),
        })
    }

    /// The kinds of game that have been served from here, in alphabetical order.
    pub(crate) async fn kinds(&self) -> Result<Vec<String>, StoreError> {
        let mut kinds = match &self.0 {
            Backend::Memory => Vec::new(),
            Backend::Sqlite(folder) => sqlite::kinds(folder)?,
            Backend::Postgres(database) => database.kinds().await?,
        };
        kinds.sort();
        Ok(kinds)
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Backend::Memory => f.write_str("memory"),
            Backend::Sqlite(folder) => folder.display().fmt(f),
            Backend::Postgres(database) => database.fmt(f),
        }
    }
}
