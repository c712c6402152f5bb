//! The store that replicas share.

mod connections;
mod database;
mod notifier;
mod url;
mod writer;

use std::sync::Arc;

use async_trait::async_trait;
use futures::stream::BoxStream;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use tokio_postgres::Row;

pub(crate) use self::database::Database;
use self::{
    connections::{Connections, TIMEOUT},
    notifier::Notifier,
};
use crate::{
    Append, Cursor, Head, Listed, Listing, MAX_WAITING_APPENDS, Micros, PAGE, Record, Records,
    Store, StoreError, overloaded,
};

/// The games of one kind in a [`Database`].
pub(crate) struct Postgres {
    kind: String,
    connections: Connections,
    notifier: Arc<Notifier>,
    appends: mpsc::Sender<writer::Job>,
}

impl Postgres {
    fn start(kind: String, connections: Connections, notifier: Arc<Notifier>) -> Self {
        let (appends, queue) = mpsc::channel(MAX_WAITING_APPENDS);
        let writer = writer::write(kind.clone(), connections.clone(), notifier.clone(), queue);
        tokio::spawn(writer);
        Self {
            kind,
            connections,
            notifier,
            appends,
        }
    }
}

#[async_trait]
impl Store for Postgres {
    async fn append(&self, append: Append) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        (self.appends.try_send((append, reply))).map_err(|_| overloaded())?;
        let stopped = |_| StoreError::Failed("its writer has stopped".into());
        answer.await.map_err(stopped)?
    }

    async fn read(&self, game: &str, from: u32) -> Result<Option<Records>, StoreError> {
        let sql = "SELECT created, position, at, entry FROM umpire_games g LEFT JOIN LATERAL (
                       SELECT position, at, entry FROM umpire_entries
                       WHERE game = g.id AND kind = g.kind AND position >= $3
                       ORDER BY position LIMIT $4
                   ) entries ON true
                   WHERE kind = $1 AND id = $2 ORDER BY position";
        let (from, limit) = (i64::from(from), PAGE as i64);
        let rows = (self
            .connections
            .query(sql, &[&self.kind, &game, &from, &limit]))
        .await?;
        let record = |row: &Row| {
            row.get::<_, Option<i64>>(1).map(|position| Record {
                position: position as u32,
                at: row.get(2),
                bytes: row.get(3),
            })
        };
        Ok(rows.first().map(|first| Records {
            created: first.get(0),
            records: rows.iter().filter_map(record).collect(),
        }))
    }

    async fn heads(&self, games: Vec<String>) -> Result<Vec<Head>, StoreError> {
        let sql = "SELECT id, created, (
                       SELECT coalesce(max(position) + 1, 0) FROM umpire_entries
                       WHERE game = g.id AND kind = g.kind
                   ) FROM umpire_games g WHERE kind = $1 AND id = ANY($2)";
        let rows = self.connections.query(sql, &[&self.kind, &games]).await?;
        Ok(rows.iter().map(head).collect())
    }

    async fn list(
        &self,
        status: Option<u8>,
        cursor: &Cursor,
        limit: usize,
    ) -> Result<Vec<Listed>, StoreError> {
        // Two queries, so that each has its index.
        let filter = status.map_or("$2::smallint IS NULL", |_| "status = $2");
        let sql = format!(
            "SELECT id, created, status, summary FROM umpire_games
             WHERE kind = $1 AND {filter} AND (created, id) < ($3, $4)
             ORDER BY created DESC, id DESC LIMIT $5"
        );
        let (status, limit) = (status.map(i16::from), limit as i64);
        let rows = (self.connections)
            .query(
                &sql,
                &[&self.kind, &status, &cursor.created, &cursor.id, &limit],
            )
            .await?;
        let listed = |row: &Row| Listed {
            id: row.get(0),
            created: row.get(1),
            listing: Listing {
                status: row.get::<_, i16>(2) as u8,
                summary: row.get(3),
            },
        };
        Ok(rows.iter().map(listed).collect())
    }

    async fn idle(&self, before: Micros) -> Result<Vec<Head>, StoreError> {
        let sql = "SELECT id, created, position + 1 FROM umpire_games g, LATERAL (
                       SELECT position, at FROM umpire_entries WHERE game = g.id AND kind = g.kind
                       ORDER BY position DESC LIMIT 1
                   ) latest
                   WHERE kind = $1 AND created < $2 AND at < $2 LIMIT $3";
        let limit = PAGE as i64;
        let rows = (self.connections.query(sql, &[&self.kind, &before, &limit])).await?;
        Ok(rows.iter().map(head).collect())
    }

    async fn delete(&self, head: Head) -> Result<(), StoreError> {
        let (kind, game) = (&self.kind, &head.game);
        let mut client = self.connections.get().await?;
        let delete = async {
            // Two statements, so that the second sees an append for which the first waited.
            let transaction = client.transaction().await?;
            let sql = "DELETE FROM umpire_games WHERE kind = $1 AND id = $2 AND created = $3";
            let games = transaction
                .execute(sql, &[kind, game, &head.created])
                .await?;
            let sql = "WITH gone AS (
                           DELETE FROM umpire_entries WHERE kind = $1 AND game = $2
                           RETURNING position
                       ) SELECT coalesce(max(position) + 1, 0) FROM gone";
            let length: i64 = transaction.query_one(sql, &[kind, game]).await?.get(0);
            if games == 0 || length != i64::from(head.length) {
                transaction.rollback().await?;
                return Err(StoreError::Conflict);
            }
            Ok(transaction.commit().await?)
        };
        let deleted = timeout(TIMEOUT, delete).await;
        Connections::answered(client, deleted)?;
        let gone = Head {
            created: 0,
            length: 0,
            ..head
        };
        self.notifier.notify(kind, &gone);
        Ok(())
    }

    async fn count(&self, add: u32) -> Result<u32, StoreError> {
        let sql = if add == 0 {
            "SELECT counter + $2 FROM umpire_kinds WHERE kind = $1"
        } else {
            "UPDATE umpire_kinds SET counter = counter + $2 WHERE kind = $1 RETURNING counter - $2"
        };
        let add = i64::from(add);
        let rows = self.connections.query(sql, &[&self.kind, &add]).await?;
        let missing = || StoreError::Failed(format!("umpire_kinds has no row for {}", self.kind));
        Ok(rows.first().ok_or_else(missing)?.get::<_, i64>(0) as u32)
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn changes(&self) -> BoxStream<'static, Head> {
        self.notifier.of_kind(self.kind.clone())
    }
}

fn head(row: &Row) -> Head {
    Head {
        game: row.get(0),
        created: row.get(1),
        length: row.get::<_, i64>(2) as u32,
    }
}
