//! The default store: a SQLite file, with one thread that writes and one that reads.

mod file;
mod worker;

use std::{fs::File, path::Path};

use async_trait::async_trait;
use rusqlite::{OptionalExtension, Row, params};

pub(crate) use self::file::kinds;
use self::worker::Worker;
use crate::{
    Access, Append, Cursor, Head, Listed, Listing, Micros, PAGE, Record, Records, Store, StoreError,
};

const HEAD: &str = "SELECT id, created,
                           (SELECT coalesce(max(position) + 1, 0) FROM entries WHERE game = id)
                    FROM games WHERE id = ?1";

pub(crate) struct Sqlite {
    // Dropped in this order, so that the writer closes last and folds the log into the file.
    reader: Worker,
    writer: Worker,
    _lock: Option<File>,
}

impl Sqlite {
    pub(crate) async fn open(
        folder: &Path,
        kind: &str,
        access: Access,
    ) -> Result<Self, StoreError> {
        let (folder, kind) = (folder.to_owned(), kind.to_owned());
        let open = move || {
            let opened = file::open(&folder, &kind, access)?;
            Ok(Self {
                reader: Worker::start(format!("read-{kind}"), opened.reader)?,
                writer: Worker::start(format!("write-{kind}"), opened.writer)?,
                _lock: opened.lock,
            })
        };
        let opened = tokio::task::spawn_blocking(open).await;
        opened.map_err(|error| StoreError::Failed(error.to_string()))?
    }
}

#[async_trait]
impl Store for Sqlite {
    async fn append(&self, append: Append) -> Result<(), StoreError> {
        self.writer.append(append).await
    }

    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, StoreError> {
        let game = game.to_owned();
        let read = self.reader.run(move |connection| {
            // Both queries must see the same game.
            let view = connection.savepoint()?;
            let created = view
                .prepare_cached("SELECT created FROM games WHERE id = ?1")?
                .query_row([&game], |row| row.get(0))
                .optional()?;
            let records = view
                .prepare_cached(
                    "SELECT position, at, entry FROM entries
                     WHERE game = ?1 AND position >= ?2 ORDER BY position LIMIT ?3",
                )?
                .query_map(params![game, from, PAGE as u32], record)?
                .collect::<Result<_, _>>()?;
            view.commit()?;
            Ok(created.map(|created| Records { created, records }))
        });
        read.await
    }

    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, StoreError> {
        let heads = self.reader.run(move |connection| {
            let mut query = connection.prepare_cached(HEAD)?;
            let find = |game| query.query_row([game], head).optional().transpose();
            games.iter().filter_map(find).collect()
        });
        heads.await
    }

    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
        let Cursor { created, id } = cursor.clone();
        // Two queries, so that each has its index.
        let filter = status.map_or("?1 IS NULL", |_| "status = ?1");
        let query = format!(
            "SELECT id, created, status, summary FROM games
             WHERE {filter} AND (created, id) < (?2, ?3) ORDER BY created DESC, id DESC LIMIT ?4"
        );
        let rows = self.reader.run(move |connection| {
            (connection.prepare_cached(&query)?)
                .query_map(params![status, created, id, limit as u32], listed)?
                .collect()
        });
        rows.await
    }

    async fn idle(&self, before: Micros) -> Result<Vec<Head>, StoreError> {
        let games = self.reader.run(move |connection| {
            connection
                .prepare_cached(
                    "SELECT id, created, (SELECT max(position) + 1 FROM entries WHERE game = id)
                     FROM games WHERE created < ?1 AND
                     (SELECT at FROM entries WHERE game = id ORDER BY position DESC LIMIT 1) < ?1
                     LIMIT ?2",
                )?
                .query_map(params![before, PAGE as u32], head)?
                .collect()
        });
        games.await
    }

    async fn delete(&self, expected: Head) -> Result<(), StoreError> {
        let deleted = self.writer.run(move |connection| {
            let game = [&expected.game];
            let transaction = connection.transaction()?;
            if transaction.query_row(HEAD, game, head).optional()?.as_ref() != Some(&expected) {
                return Ok(Err(StoreError::Conflict));
            }
            transaction.execute("DELETE FROM games WHERE id = ?1", game)?;
            transaction.execute("DELETE FROM entries WHERE game = ?1", game)?;
            transaction.commit().map(Ok)
        });
        deleted.await?
    }

    async fn count(&self, add: u32) -> Result<u32, StoreError> {
        const READ: &str = "SELECT next FROM counter";
        if add == 0 {
            let read = |connection: &mut rusqlite::Connection| {
                connection.query_row(READ, [], |row| row.get(0))
            };
            return self.reader.run(read).await;
        }
        let before = self.writer.run(move |connection| {
            let transaction = connection.transaction()?;
            let before = transaction.query_row(READ, [], |row| row.get(0))?;
            transaction.execute("UPDATE counter SET next = next + ?1", [add])?;
            transaction.commit()?;
            Ok(before)
        });
        before.await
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

fn head(row: &Row) -> rusqlite::Result<Head> {
    let (game, created, length) = row.try_into()?;
    Ok(Head {
        game,
        created,
        length,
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
