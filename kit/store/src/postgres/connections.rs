//! A pool of PostgreSQL connections on which nothing waits for long.

use std::{error::Error, fmt::Write, time::Duration};

use deadpool_postgres::{Manager, Object, Pool, PoolError};
use tokio::time::timeout;
use tokio_postgres::{Config, Row, error::SqlState, types::ToSql};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::StoreError;

/// How long a connection or an answer is waited for.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) struct Connections(Pool);

impl Connections {
    pub(super) fn new(config: &Config, tls: &MakeRustlsConnect, size: usize) -> Self {
        let manager = Manager::new(config.clone(), tls.clone());
        let pool = Pool::builder(manager).max_size(size).build();
        Self(pool.expect("a pool without timeouts needs no runtime"))
    }

    pub(super) async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, StoreError> {
        let client = self.get().await?;
        let rows = async {
            let statement = client.prepare_cached(sql).await?;
            client.query(&statement, parameters).await
        };
        let rows = timeout(TIMEOUT, rows).await;
        Self::answered(client, rows)
    }

    pub(super) async fn get(&self) -> Result<Object, StoreError> {
        match timeout(TIMEOUT, self.0.get()).await {
            Ok(Ok(client)) => Ok(client),
            Ok(Err(PoolError::Backend(error))) => Err(error.into()),
            Ok(Err(error)) => Err(StoreError::Failed(error.to_string())),
            Err(_) => Err(timed_out()),
        }
    }

    /// Closes `client` if it gave no answer in time, since it may never give another.
    pub(super) fn answered<T, E: Into<StoreError>>(
        client: Object,
        answer: Result<Result<T, E>, tokio::time::error::Elapsed>,
    ) -> Result<T, StoreError> {
        let Ok(answer) = answer else {
            drop(Object::take(client));
            return Err(timed_out());
        };
        answer.map_err(Into::into)
    }
}

pub(super) fn timed_out() -> StoreError {
    StoreError::Failed(format!("PostgreSQL did not answer in {TIMEOUT:?}"))
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) {
            return Self::Conflict;
        }
        // A database error's detail can quote a row, and rows hold secrets.
        if let Some(error) = error.as_db_error() {
            return Self::Failed(format!("PostgreSQL: {}", error.message()));
        }
        let mut message = format!("PostgreSQL: {error}");
        if let Some(cause) = error.source() {
            let _ = write!(message, ": {cause}");
        }
        Self::Failed(message)
    }
}
