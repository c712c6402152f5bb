//! Notices when a file that is being served is moved, deleted or overwritten.
//!
//! SQLite would go on writing to the file that it has open, and a restart would then find none of
//! what had been acknowledged meanwhile. A file in another's place is told by its inode. One that
//! was overwritten in place is told by a stamp in its header, which each run of a server changes.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use rusqlite::{Connection, config::DbConfig};

use super::folder;
use crate::Error;

/// Where SQLite keeps `application_id`, which serves as the stamp.
const STAMP_OFFSET: u64 = 68;

pub(super) struct Guard {
    path: PathBuf,
    wal: PathBuf,
    /// The inodes of the file and of its write-ahead log.
    inodes: (Inode, Inode),
    stamp: i32,
    header: Mutex<Header>,
}

struct Header {
    /// Kept open, because closing any handle of a file drops the process's POSIX locks on it.
    file: File,
    /// Whether this run's stamp has reached the file. Until then a checkpoint may bring an earlier
    /// run's from the log, so no stamp is a sign of anything.
    is_stamped: bool,
}

impl Guard {
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        let (wal, file) = (folder::wal(path), File::open(path)?);
        Ok(Self {
            inodes: (inode(path)?, inode(&wal)?),
            stamp: rand::random_range(1..i32::MAX),
            header: Mutex::new(Header {
                is_stamped: false,
                file,
            }),
            path: path.to_owned(),
            wal,
        })
    }

    /// Marks the file as this run's.
    pub(super) fn stamp(&self, connection: &Connection) {
        let stamped = (connection.pragma_update(None, "application_id", self.stamp))
            .and_then(|()| connection.query_row("PRAGMA wal_checkpoint", [], |_| Ok(())));
        if let Err(error) = stamped {
            tracing::warn!(file = %self.path.display(), %error, "cannot write to the store");
        }
    }

    /// Fails unless a restart would open the same file and log that `connection` has open.
    pub(super) fn confirm(&self, connection: &Connection) -> Result<(), Error> {
        let is_our_log = is_at(&self.wal, self.inodes.1)?;
        let header = &mut *self.header.lock();
        let is_same_inode = is_at(&self.path, self.inodes.0)?;
        let ours = stamp_of(&mut header.file)?;
        header.is_stamped |= ours == Some(self.stamp);
        let is_another_store = if is_same_inode {
            ours.is_none() || (header.is_stamped && ours != Some(self.stamp))
        } else {
            match File::open(&self.path) {
                Ok(mut other) => stamp_of(&mut other)? != ours,
                // It may be put back, and will then need its log.
                Err(_) => false,
            }
        };
        if is_another_store {
            // Our log would corrupt this other file, whether we closed into it or a restart
            // recovered from it.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            if is_our_log {
                folder::set_wal_aside(&self.path)?;
            }
            return Err(self.replaced());
        }
        if is_same_inode && is_our_log {
            Ok(())
        } else {
            Err(self.replaced())
        }
    }

    fn replaced(&self) -> Error {
        Error::Replaced(
            self.path
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
        )
    }
}

/// `None` if the file is too short to have one.
fn stamp_of(file: &mut File) -> io::Result<Option<i32>> {
    let mut stamp = [0; 4];
    file.seek(SeekFrom::Start(STAMP_OFFSET))?;
    let read = file.read(&mut stamp)?;
    Ok((read == stamp.len()).then(|| i32::from_be_bytes(stamp)))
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
