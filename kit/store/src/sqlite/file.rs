//! Opening one SQLite file: making it, checking its format, and migrating it.

use std::{
    fs::{self, File},
    path::Path,
};

use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};

use super::{folder, stamp};
use crate::{Access, Error, FORMAT};

/// What makes each format from the one before.
const MIGRATIONS: [&str; FORMAT as usize] =
    [include_str!("format-1.sql"), include_str!("format-2.sql")];

const READ: OpenFlags = OpenFlags::SQLITE_OPEN_READ_ONLY.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);
const WRITE: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// A connection for reading, and one for writing.
pub(super) fn open_to_write(
    path: &Path,
    access: Access,
) -> Result<(Connection, Connection), Error> {
    if access == Access::Serve {
        if !path.try_exists()? {
            let new = path.with_added_extension("new");
            drop(build(&new, FORMAT)?);
            publish(&new, path)?;
        }
        refuse_empty(path)?;
        let unreadable = |error| Error::Damaged(format!("the file cannot be read: {error}"));
        if stamp::has_foreign_log(path).map_err(unreadable)? {
            folder::set_wal_aside(path)?;
        }
    } else {
        refuse_unless_sound(path)?;
    }
    let mut writer = Connection::open_with_flags(path, WRITE)?;
    let mut format = format(&writer)?;
    if writer.is_readonly(MAIN_DB)? {
        return Err(folder::read_only(&"the file is read-only"));
    }
    writer.pragma_update(None, "synchronous", "FULL")?;
    // On a Mac, a plain sync leaves the data in the drive's cache.
    writer.pragma_update(None, "fullfsync", true)?;
    writer.set_transaction_behavior(TransactionBehavior::Immediate);
    if access == Access::Serve {
        writer.pragma_update(None, "journal_mode", "WAL")?;
        // A busy game rewrites the same page with every move, so a longer log between
        // checkpoints copies far fewer pages.
        writer.pragma_update(None, "wal_autocheckpoint", 8000)?;
        if format < FORMAT {
            migrate(&mut writer, format, FORMAT)?;
            tracing::info!(file = %path.display(), from = format, to = FORMAT, "migrated the store");
            format = FORMAT;
        }
    }
    let reader = Connection::open_with_flags(path, WRITE)?;
    stand_in_for_new_tables(&writer, format)?;
    // The first read makes the write-ahead log, if the file has only now been told to keep one.
    stamp::current(&reader)?;
    Ok((reader, writer))
}

/// A connection that sees the file as it is now for as long as it is open, and the file's format.
pub(super) fn open_to_read(path: &Path) -> Result<(Connection, i32), Error> {
    refuse_unless_sound(path)?;
    let begin = |connection: Connection| {
        // A transaction's view is fixed by its first read.
        connection.execute_batch("BEGIN")?;
        let format = format(&connection)?;
        stand_in_for_new_tables(&connection, format)?;
        Ok((connection, format))
    };
    match begin(Connection::open_with_flags(path, READ)?) {
        // Reading a served file means making side files, unless a server has made them. In a
        // folder that cannot be written to, it is read without them.
        // SQLite cannot read a log that is only a header there either, which a kill can leave.
        Err(Error::Failed(_))
            if !folder::side_file(path, "-shm").exists() || has_bare_log(path) =>
        {
            begin(open_without_side_files(path)?)
        }
        begun => begun,
    }
}

fn has_bare_log(path: &Path) -> bool {
    const HEADER_BYTES: u64 = 32;
    let is_bare = fs::metadata(folder::wal(path)).is_ok_and(|it| it.len() == HEADER_BYTES);
    is_bare && !folder::is_served(path)
}

fn open_without_side_files(path: &Path) -> Result<Connection, Error> {
    if folder::wal(path).exists() {
        // This keeps the log's index in memory.
        let without_locks = if cfg!(windows) {
            "win32-none"
        } else {
            "unix-none"
        };
        let connection = Connection::open_with_flags_and_vfs(path, READ, without_locks)?;
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        return Ok(connection);
    }
    let escaped = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = escaped.map(|byte| format!("%{byte:02x}")).collect();
    let uri = format!("file:{escaped}?immutable=1");
    Ok(Connection::open_with_flags(
        uri,
        READ | OpenFlags::SQLITE_OPEN_URI,
    )?)
}

/// Starts an empty store in `format` at `path`. Nothing is synced until it is [published](publish).
pub(super) fn build(path: &Path, format: i32) -> Result<Connection, Error> {
    folder::private_file().truncate(true).open(path)?;
    let mut connection = Connection::open_with_flags(path, WRITE)?;
    // Each append logs a whole page, so small ones make commits cheaper.
    connection.pragma_update(None, "page_size", 2048)?;
    connection.pragma_update(None, "journal_mode", "MEMORY")?;
    connection.pragma_update(None, "synchronous", "OFF")?;
    migrate(&mut connection, 0, format)?;
    stand_in_for_new_tables(&connection, format)?;
    Ok(connection)
}

/// Gives a finished file its name, so that a file of that name is never empty or half made.
pub(super) fn publish(built: &Path, path: &Path) -> Result<(), Error> {
    File::options().write(true).open(built)?.sync_all()?;
    fs::rename(built, path)?;
    Ok(path
        .parent()
        .filter(|it| it != &Path::new(""))
        .map_or(Ok(()), folder::sync)?)
}

fn migrate(connection: &mut Connection, from: i32, to: i32) -> Result<(), Error> {
    let transaction = connection.transaction()?;
    for migration in &MIGRATIONS[from as usize..to as usize] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", to)?;
    Ok(transaction.commit()?)
}

/// Lets today's queries run on a file in an earlier format, without changing the file.
fn stand_in_for_new_tables(connection: &Connection, format: i32) -> Result<(), Error> {
    if format < 2 {
        connection.execute_batch("CREATE TEMP TABLE alarms (game, at)")?;
    }
    Ok(())
}

fn format(connection: &Connection) -> Result<i32, Error> {
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        format if format > FORMAT => Err(Error::Newer(format)),
        ..=0 => Err(not_a_store("is not an Umpire store")),
        format => Ok(format),
    }
}

/// SQLite would take an empty file for a new one, and delete its log.
fn refuse_empty(path: &Path) -> Result<(), Error> {
    if fs::metadata(path)?.len() == 0 {
        return Err(not_a_store("is empty"));
    }
    Ok(())
}

fn not_a_store(what: &str) -> Error {
    Error::Damaged(format!(
        "the file {what}; restore it from a backup, or delete it to start with no games"
    ))
}

/// For those who only visit a file, and leave setting a log aside to a server.
fn refuse_unless_sound(path: &Path) -> Result<(), Error> {
    refuse_empty(path)?;
    if !folder::is_served(path) && stamp::has_foreign_log(path)? {
        return Err(Error::Failed(
            "the -wal file beside it is left from another file: start a server on it once, which sets that aside".into(),
        ));
    }
    Ok(())
}
