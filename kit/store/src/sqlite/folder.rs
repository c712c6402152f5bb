//! The files of a data folder: their names, their locks, and the mark of an unfinished copy.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use crate::Error;

const EXTENSION: &str = "sqlite3";
/// A file with this ending stands beside a store's for as long as a copy to it is unfinished.
const UNFINISHED: &str = "unfinished-copy";

pub(super) fn file(folder: &Path, kind: &str) -> PathBuf {
    folder.join(kind).with_added_extension(EXTENSION)
}

/// The write-ahead log of the store at `path`.
pub(super) fn wal(path: &Path) -> PathBuf {
    side_file(path, "-wal")
}

/// SQLite keeps these beside the file itself, where `path` is a link to it.
pub(super) fn side_file(path: &Path, ending: &str) -> PathBuf {
    let mut name = fs::canonicalize(path)
        .unwrap_or_else(|_| path.into())
        .into_os_string();
    name.push(ending);
    name.into()
}

/// The mark of an unfinished copy to the store at `path`.
pub(super) fn unfinished(path: &Path) -> PathBuf {
    path.with_extension(UNFINISHED)
}

/// The kinds of game that have a file in `folder`.
pub(crate) fn kinds(folder: &Path) -> Result<Vec<String>, Error> {
    refuse_unfinished_copy(folder)?;
    kinds_with(folder, EXTENSION)
}

fn kinds_with(folder: &Path, extension: &str) -> Result<Vec<String>, Error> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?.map(|file| Ok(file?.path())),
    };
    let paths: Vec<PathBuf> = files.collect::<io::Result<_>>()?;
    Ok((paths.iter())
        .filter(|path| path.extension().is_some_and(|ending| ending == extension))
        .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
        // macOS leaves such files beside the real ones, on a USB stick or in an archive.
        .filter(|kind| !kind.starts_with('.'))
        .collect())
}

pub(super) fn refuse_unfinished_copy(folder: &Path) -> Result<(), Error> {
    let kinds = kinds_with(folder, UNFINISHED).map_err(|error| error.about(folder))?;
    kinds.first().map_or(Ok(()), |kind| {
        let folder = folder.display();
        Err(Error::Failed(format!(
            "{folder} holds an unfinished copy of {kind} games: run `umpire store copy` again"
        )))
    })
}

/// Whether a server, or a copy, holds the lock of the store at `path`.
pub(super) fn is_served(path: &Path) -> bool {
    File::open(path.with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

/// Opens a file for writing, and makes it if it is missing.
pub(super) fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create(true);
    // A store holds hidden cards and mines. SQLite gives its side files the same mode.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Like [`lock`], and says so if the store has been served from here before and is now gone.
pub(super) fn lock_to_serve(path: &Path) -> Result<File, Error> {
    let was_served = path.with_extension("lock").exists();
    let lock = lock(path)?;
    if was_served && !path.exists() {
        tracing::warn!(file = %path.display(), "the store's file is gone, so it starts empty");
    }
    Ok(lock)
}

/// Takes the lock that keeps other servers and copies from the store at `path`.
pub(super) fn lock(path: &Path) -> Result<File, Error> {
    let lock = (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| private_file().open(path.with_extension("lock")));
    let lock = lock.map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => read_only(&error),
        _ => error.into(),
    })?;
    // A server that is shutting down gets two seconds to let go.
    for _ in 0..100 {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(Error::Failed(
        "another Umpire server is using it: stop that one, or give this one its own --data-dir"
            .into(),
    ))
}

pub(super) fn read_only(cause: &dyn std::fmt::Display) -> Error {
    Error::Failed(format!(
        "it cannot be written to ({cause}); to restore a read-only backup, use `umpire store copy`"
    ))
}

/// Keeps the log of an earlier file from being applied to the one that is now at `path`.
pub(super) fn set_wal_aside(path: &Path) -> io::Result<()> {
    let aside = wal(path).with_added_extension("replaced");
    fs::rename(wal(path), &aside)?;
    tracing::warn!(log = %aside.display(), "set aside the log of a file that was replaced");
    Ok(())
}

/// Makes the names in `folder` durable.
pub(super) fn sync(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder, and does not need to.
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
