//! The default store: a SQLite file, with one thread that writes and one that reads.

mod backup;
mod catalogue;
mod file;
mod folder;
mod guard;
mod stamp;
mod unreadable;
mod worker;
mod writes;

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use async_trait::async_trait;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, params};

pub(crate) use self::{
    backup::{snapshots, target},
    folder::kinds,
};
use self::{guard::Guard, unreadable::Unreadable, worker::Worker};
use crate::{
    Access, Append, Cursor, Error, Head, Listed, Listing, Micros, PAGE, Record, Records, Store,
};

/// The room that must be left on the disk for the store to count as ready.
const ROOM: usize = 64 << 10;

struct Sqlite {
    folder: PathBuf,
    // Dropped in this order, so that the writer closes last and folds the log into the file.
    reader: Worker,
    writer: Option<Worker>,
    _lock: Option<File>,
}

/// A file that a server cannot read stops only its own kind of game. Trouble with the folder,
/// which all the kinds share, is an error.
pub(crate) async fn open(
    folder: &Path,
    kind: &str,
    access: Access,
) -> Result<Arc<dyn Store>, Error> {
    let (folder, kind) = (folder.to_owned(), kind.to_owned());
    blocking(move || -> Result<Arc<dyn Store>, Error> {
        let path = folder::file(&folder, &kind);
        folder::refuse_unfinished_copy(&folder)?;
        let lock = (access == Access::Serve).then(|| folder::lock_to_serve(&path));
        let lock = lock.transpose().map_err(|error| error.about(&path))?;
        match start(&path, &kind, access) {
            Ok((reader, writer)) => Ok(Arc::new(Sqlite {
                folder,
                reader,
                writer: Some(writer),
                _lock: lock,
            })),
            Err(error @ Error::Damaged(_)) if access == Access::Serve => {
                tracing::error!(file = %path.display(), %error, "games of this kind cannot be served");
                Ok(Arc::new(Unreadable(error)))
            }
            Err(error) => Err(error.about(&path)),
        }
    })
    .await
}

/// Starts the reader and the writer.
fn start(path: &Path, kind: &str, access: Access) -> Result<(Worker, Worker), Error> {
    let (reader, writer) = file::open_to_write(path, access)?;
    let guard = (access == Access::Serve).then(|| Guard::new(path, &writer));
    let guard = guard.transpose()?.map(Arc::new);
    let reader = Worker::start(format!("read-{kind}"), reader, guard.clone())?;
    let writer = Worker::start(format!("write-{kind}"), writer, guard.clone())?;
    if let Some(guard) = guard {
        // It takes a few syncs, which the server's start need not wait for.
        writer.spawn(move |connection| guard.stamp(connection))?;
    }
    Ok((reader, writer))
}

async fn blocking<T: Send + 'static, E: From<Error> + Send + 'static>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Result<T, E> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|error| Error::Failed(error.to_string()))?
}

impl Sqlite {
    fn writer(&self) -> Result<&Worker, Error> {
        let read_only = || Error::Failed("a snapshot cannot be written to".into());
        self.writer.as_ref().ok_or_else(read_only)
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn append(&self, append: Append) -> Result<(), Error> {
        self.writer()?.append(append).await
    }

    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, Error> {
        let game = game.to_owned();
        let read = self.reader.run(move |connection| {
            let sql = "SELECT created, (
                           SELECT at FROM entries WHERE ?2 > 0 AND game = id AND position = ?2 - 1
                       ) FROM games WHERE id = ?1";
            let mut query = connection.prepare_cached(sql)?;
            // While these rows are open, the next query sees the same state of the file. A
            // savepoint would do too, but one that has met a bad page cannot be released.
            let mut rows = query.query(params![game, from])?;
            let Some((created, previous)) = rows.next()?.map(TryInto::try_into).transpose()? else {
                return Ok(None);
            };
            let sql = "SELECT position, at, entry FROM entries
                       WHERE game = ?1 AND position >= ?2 ORDER BY position LIMIT ?3";
            let records = (connection.prepare_cached(sql)?)
                .query_map(params![game, from, PAGE as u32], record)?
                .collect::<Result<_, _>>()?;
            Ok(Some(Records {
                created,
                previous,
                records,
            }))
        });
        read.await
    }

    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, Error> {
        let heads = self.reader.run(move |connection| {
            let find = |game: &String| readable_head(connection, game).transpose();
            games.iter().filter_map(find).collect()
        });
        heads.await
    }

    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, Error> {
        let Cursor { created, id } = cursor.clone();
        // Two queries, so that each has its index.
        let filter = status.map_or("?1 IS NULL", |_| "status = ?1");
        let query = format!(
            "SELECT id, created, status, summary FROM games
             WHERE {filter} AND (created, id) < (?2, ?3) ORDER BY created DESC, id DESC LIMIT ?4"
        );
        let rows = self.reader.run(move |connection| {
            let mut query = connection.prepare_cached(&query)?;
            let rows = query.query_map(params![status, created, id, limit as u32], listed)?;
            Ok(rows.collect::<Result<_, _>>()?)
        });
        rows.await
    }

    async fn idle(&self, before: Micros, after: &str) -> Result<Vec<Head>, Error> {
        let after = after.to_owned();
        let games = self.reader.run(move |connection| {
            let sql = "SELECT id FROM games WHERE id > ?1 AND +created < ?2 ORDER BY id";
            let mut query = connection.prepare_cached(sql)?;
            let mut idle = Vec::new();
            for id in query.query_map(params![after, before], |row| row.get::<_, String>(0))? {
                idle.extend(readable_head(connection, &id?)?.filter(|head| head.last < before));
                if idle.len() == PAGE {
                    break;
                }
            }
            Ok(idle)
        });
        games.await
    }

    async fn alarms(&self, limit: usize) -> Result<Vec<(Micros, String)>, Error> {
        let alarms = self.reader.run(move |connection| {
            let sql = "SELECT at, game FROM alarms ORDER BY at LIMIT ?1";
            let mut query = connection.prepare_cached(sql)?;
            let alarms = query.query_map([limit as u32], |row| row.try_into())?;
            Ok(alarms.collect::<Result<_, _>>()?)
        });
        alarms.await
    }

    async fn delete(&self, head: Head) -> Result<(), Error> {
        let delete = move |connection: &mut _| writes::delete(connection, &head);
        self.writer()?.run(delete).await
    }

    async fn erase(&self, game: &str) -> Result<(), Error> {
        let game = game.to_owned();
        let erase = move |connection: &mut _| writes::erase(connection, &game);
        (self.writer()?.run(erase).await).map_err(|error| match error {
            Error::Damaged(cause) => Error::Damaged(format!(
                "the catalogue is damaged ({cause}): keep all that is whole with `umpire store copy`"
            )),
            other => other,
        })
    }

    async fn count(&self, add: u32) -> Result<u32, Error> {
        if add == 0 {
            return self.reader.run(|connection| counter(connection)).await;
        }
        let before = self.writer()?.run(move |connection| {
            let transaction = connection.transaction()?;
            let before = counter(&transaction)?;
            transaction.execute("UPDATE counter SET next = next + ?1", [add])?;
            transaction.commit()?;
            Ok(before)
        });
        before.await
    }

    async fn probe(&self) -> Result<(), Error> {
        let folder = self.folder.clone();
        let probe = self.reader.run(move |connection| {
            stamp::current(connection)?;
            // The file has no name and is never synced, so this costs the disk nothing.
            Ok(tempfile::tempfile_in(folder)?.write_all(&vec![0; ROOM])?)
        });
        probe.await
    }
}

fn counter(connection: &Connection) -> Result<u32, Error> {
    Ok(connection.query_row("SELECT next FROM counter", [], |row| row.get(0))?)
}

fn head(connection: &Connection, game: &str) -> Result<Option<Head>, Error> {
    let sql = "SELECT created, coalesce(position + 1, 0), coalesce(at, 0) FROM games
               LEFT JOIN entries ON game = id
                    AND position = (SELECT max(position) FROM entries WHERE game = ?1)
               WHERE id = ?1";
    let found = (connection.prepare_cached(sql)?).query_row([game], |row| row.try_into());
    Ok(found.optional()?.map(|(created, length, last)| Head {
        game: game.to_owned(),
        created,
        length,
        last,
    }))
}

/// Leaves a damaged game out, so that it does not fail a question about many.
fn readable_head(connection: &Connection, game: &str) -> Result<Option<Head>, Error> {
    match head(connection, game) {
        Err(Error::Damaged(_)) => Ok(None),
        head => head,
    }
}

fn record(row: &Row) -> rusqlite::Result<Record> {
    let (position, at, bytes) = row.try_into()?;
    Ok(Record {
        position,
        at,
        bytes,
    })
}

fn listed(row: &Row) -> rusqlite::Result<Listed> {
    let (id, created, status, summary) = row.try_into()?;
    Ok(Listed {
        id,
        created,
        listing: Listing { status, summary },
    })
}

impl Error {
    /// Names the file that went wrong.
    fn about(self, path: &Path) -> Self {
        match self {
            Self::Damaged(cause) => Self::Damaged(format!("{}: {cause}", path.display())),
            Self::Failed(cause) => Self::Failed(format!("{}: {cause}", path.display())),
            other => other,
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        // The tables are strict, so a value of the wrong type is damage too.
        let bad_value = matches!(
            error,
            IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)
        );
        let bad_page = matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        );
        if bad_value || bad_page {
            Self::Damaged(error.to_string())
        } else {
            Self::Failed(error.to_string())
        }
    }
}
