//! Opening a SQLite store: its file, its lock and its format.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::{Access, FORMAT, StoreError};

const EXTENSION: &str = "sqlite3";

/// A store's open file.
pub(super) struct Opened {
    pub writer: Connection,
    pub reader: Connection,
    /// Held for as long as the store is served.
    pub lock: Option<File>,
}

pub(super) fn open(folder: &Path, kind: &str, access: Access) -> Result<Opened, StoreError> {
    let path = folder.join(kind).with_extension(EXTENSION);
    connect(&path, access).map_err(|error| match error {
        StoreError::Failed(cause) => StoreError::Failed(format!("{}: {cause}", path.display())),
        other => other,
    })
}

/// The kinds of game that have a file in `folder`.
pub(crate) fn kinds(folder: &Path) -> Result<Vec<String>, StoreError> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?.map(|file| Ok(file?.path())),
    };
    let paths: Vec<PathBuf> = files.collect::<io::Result<_>>()?;
    Ok((paths.iter())
        .filter(|path| path.extension().is_some_and(|ending| ending == EXTENSION))
        .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
        .collect())
}

fn connect(path: &Path, access: Access) -> Result<Opened, StoreError> {
    let (lock, flags) = match access {
        Access::Serve => (Some(lock(path)?), OpenFlags::SQLITE_OPEN_READ_WRITE),
        Access::Edit => (None, OpenFlags::SQLITE_OPEN_READ_WRITE),
        Access::Snapshot => (None, OpenFlags::SQLITE_OPEN_READ_ONLY),
    };
    let flags = flags | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut writer = Connection::open_with_flags(path, flags)?;
    let format = writer.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if format > FORMAT {
        return Err(StoreError::Newer(format));
    }
    if access != Access::Snapshot {
        // Each append logs a whole page, so small ones make commits cheaper. Only a new file
        // takes this up.
        writer.pragma_update(None, "page_size", 2048)?;
        writer.pragma_update(None, "journal_mode", "WAL")?;
        writer.pragma_update(None, "synchronous", "FULL")?;
        // A busy game rewrites the same page with every move, so a longer log between
        // checkpoints copies far fewer pages.
        writer.pragma_update(None, "wal_autocheckpoint", 8000)?;
        writer.set_transaction_behavior(TransactionBehavior::Immediate);
    }
    if format == 0 {
        let transaction = writer.transaction()?;
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
        transaction.commit()?;
    }
    let reader = Connection::open_with_flags(path, flags)?;
    if access == Access::Snapshot {
        // A transaction's view is fixed by its first read.
        reader.execute_batch("BEGIN")?;
        reader.query_row("SELECT next FROM counter", [], |_| Ok(()))?;
    }
    Ok(Opened {
        writer,
        reader,
        lock,
    })
}

/// Makes the store's file if it is missing, and takes its lock.
fn lock(path: &Path) -> Result<File, StoreError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut options = File::options();
    options.append(true).create(true);
    // The file holds hidden cards and mines. SQLite gives its side files the same mode.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);

    let lock = options.open(path.with_extension("lock"))?;
    // A server that is shutting down gets two seconds to let go.
    for _ in 0..100 {
        match lock.try_lock() {
            Ok(()) => {
                // Closing a file drops the process's POSIX locks on it, SQLite's among them, so
                // one that exists is left alone.
                if !path.exists() {
                    options.open(path)?;
                }
                return Ok(lock);
            }
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(StoreError::Failed(
        "another Umpire server is using it: stop that one, or give this one its own --data-dir"
            .into(),
    ))
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
