//! Notices when a file that is being served is moved, deleted or overwritten.
//!
//! SQLite would go on writing to the file that it has open, and a restart would then find none of
//! what had been acknowledged meanwhile. A file in another's place is told by its inode, and one
//! that was overwritten in place by its [stamp](super::stamp).

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use rusqlite::{Connection, config::DbConfig};

use super::{
    folder,
    stamp::{self, Header},
};
use crate::Error;

pub(super) struct Guard {
    path: PathBuf,
    wal: PathBuf,
    /// The inodes of the file and of its write-ahead log.
    inodes: (Inode, Inode),
    open: Mutex<Open>,
}

struct Open {
    /// Kept open, because closing any handle of a file drops the process's POSIX locks on it.
    file: File,
    /// The latest stamp that has been written.
    stamp: i32,
}

impl Guard {
    pub(super) fn new(path: &Path, connection: &Connection) -> Result<Self, Error> {
        let (wal, file) = (folder::wal(path), File::open(path)?);
        // A header that is damaged may be mended from the log.
        if Header::of(&file)? == Header::Unreadable {
            checkpoint(connection)?;
        }
        Ok(Self {
            inodes: (inode(path)?, inode(&wal)?),
            open: Mutex::new(Open {
                file,
                stamp: stamp::current(connection)?,
            }),
            path: path.to_owned(),
            wal,
        })
    }

    /// Takes the stamp two steps on, so that no copy from before this run goes with it.
    pub(super) fn stamp(&self, connection: &Connection) {
        let step = || {
            checkpoint(connection)?;
            let open = &mut *self.open.lock();
            // A reader that is older than the last step keeps it out of the file.
            if Header::of(&open.file)? == Header::Stamped(open.stamp) {
                let next = stamp::next(open.stamp);
                connection.pragma_update(None, "application_id", next)?;
                open.stamp = next;
            }
            Ok::<_, Error>(())
        };
        if let Err(error) = step().and_then(|()| step()) {
            tracing::warn!(file = %self.path.display(), %error, "cannot write to the store");
        }
    }

    /// Fails unless a restart would open the same file and log that `connection` has open.
    pub(super) fn confirm(&self, connection: &Connection) -> Result<(), Error> {
        let open = self.open.lock();
        if !Header::of(&open.file)?.goes_with(open.stamp) {
            // Closing would fold our log into this other file.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        } else if is_at(&self.path, self.inodes.0)? && is_at(&self.wal, self.inodes.1)? {
            return Ok(());
        }
        let name = self.path.file_name().unwrap_or_default();
        Err(Error::Replaced(name.display().to_string()))
    }
}

fn checkpoint(connection: &Connection) -> Result<(), Error> {
    Ok(connection.query_row("PRAGMA wal_checkpoint", [], |_| Ok(()))?)
}

/// A device, and a file's number on it.
type Inode = (u64, u64);

#[cfg(unix)]
fn inode(path: &Path) -> io::Result<Inode> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

/// Windows lets nobody move or delete a file that SQLite has open.
#[cfg(not(unix))]
fn inode(path: &Path) -> io::Result<Inode> {
    fs::metadata(path).map(|_| (0, 0))
}

fn is_at(path: &Path, expected: Inode) -> io::Result<bool> {
    match inode(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        found => Ok(found? == expected),
    }
}
