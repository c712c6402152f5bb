//! PostgreSQL connections on which nothing waits for long.

use std::{borrow::Cow, error::Error as _, fmt::Write, sync::Arc, time::Duration};

use deadpool_postgres::{Manager, Object, Pool, PoolError};
use tokio::{sync::Mutex, time::timeout};
use tokio_postgres::{Config, Row, error::SqlState, types::ToSql};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::schema;
use crate::{Error, FORMAT};

/// How long a connection or an answer is waited for.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
/// The same for a migration, and for each step of a copy.
pub(super) const LONG_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(super) struct Connections {
    pool: Pool,
    /// A connection that stays in one read-only transaction. If there is one, it takes every query.
    snapshot: Option<Arc<Mutex<Object>>>,
    /// The format of the tables, to which queries are adapted.
    pub format: i32,
}

impl Connections {
    pub(super) fn new(config: &Config, tls: &MakeRustlsConnect, size: usize) -> Self {
        let manager = Manager::new(config.clone(), tls.clone());
        let pool = Pool::builder(manager).max_size(size).build();
        Self {
            pool: pool.expect("a pool without timeouts needs no runtime"),
            snapshot: None,
            format: FORMAT,
        }
    }

    /// The same connections, for the tables in whichever format they have now.
    pub(super) async fn as_found(&self) -> Result<Self, Error> {
        let client = self.get().await?;
        let format = timeout(TIMEOUT, async {
            schema::refuse_unfinished_copy(&client).await?;
            schema::format(&client).await
        });
        let format = format.await;
        Ok(Self {
            format: Self::answered(client, format)?,
            ..self.clone()
        })
    }

    /// Sees the database as it is now, whatever is written later. The connection is left in its
    /// transaction, so this must be the pool's only use.
    pub(super) async fn into_snapshot(mut self) -> Result<Self, Error> {
        let client = self.get().await?;
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1; SAVEPOINT begun";
        client.batch_execute(begin).await?;
        self.format = schema::format(&client).await?;
        self.snapshot = Some(Arc::new(client.into()));
        Ok(self)
    }

    pub(super) fn sql<'a>(&self, sql: &'a str) -> Cow<'a, str> {
        schema::for_format(self.format, sql)
    }

    pub(super) async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, Error> {
        let sql = self.sql(sql);
        let Some(snapshot) = &self.snapshot else {
            let client = self.get().await?;
            let rows = timeout(TIMEOUT, query(&client, &sql, parameters)).await;
            return Self::answered(client, rows);
        };
        let client = snapshot.lock().await;
        let rows = timeout(LONG_TIMEOUT, query(&client, &sql, parameters)).await;
        let rows = rows.map_err(|_| timed_out())?;
        if let Err(Error::Damaged(_)) = rows {
            // An error spoils its transaction, and the other games are still to be read.
            client.batch_execute("ROLLBACK TO begun").await?;
        }
        rows
    }

    pub(super) async fn get(&self) -> Result<Object, Error> {
        match timeout(TIMEOUT, self.pool.get()).await {
            Ok(Ok(client)) => Ok(client),
            Ok(Err(PoolError::Backend(error))) => Err(error.into()),
            Ok(Err(error)) => Err(Error::Failed(error.to_string())),
            Err(_) => Err(timed_out()),
        }
    }

    /// Closes `client` if it gave no answer in time, since it may never give another.
    pub(super) fn answered<T, E: Into<Error>>(
        client: Object,
        answer: Result<Result<T, E>, tokio::time::error::Elapsed>,
    ) -> Result<T, Error> {
        let Ok(answer) = answer else {
            drop(Object::take(client));
            return Err(timed_out());
        };
        answer.map_err(Into::into)
    }
}

async fn query(
    client: &Object,
    sql: &str,
    parameters: &[&(dyn ToSql + Sync)],
) -> Result<Vec<Row>, Error> {
    let statement = client.prepare_cached(sql).await?;
    Ok(client.query(&statement, parameters).await?)
}

pub(super) fn timed_out() -> Error {
    Error::Failed("PostgreSQL did not answer in time".into())
}

/// The values of one column, for `unnest`.
pub(super) fn column<'a, R, T>(rows: &'a [R], value: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        // A database error's detail can quote a row, and rows hold secrets.
        if let Some(error) = error.as_db_error() {
            let message = format!("PostgreSQL: {}", error.message());
            return match *error.code() {
                SqlState::T_R_DEADLOCK_DETECTED => Self::Conflict,
                SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED => Self::Damaged(message),
                SqlState::UNDEFINED_COLUMN => Self::Failed(format!(
                    "{message}: the tables have changed their format, so restart this server"
                )),
                _ => Self::Failed(message),
            };
        }
        let mut message = format!("PostgreSQL: {error}");
        if let Some(cause) = error.source() {
            let _ = write!(message, ": {cause}");
        }
        Self::Failed(message)
    }
}
