//! One PostgreSQL database, which all the kinds of game in a process share.

use std::{fmt, sync::Arc};

use deadpool_postgres::Object;
use tokio::{sync::OnceCell, time::timeout};
use tokio_postgres::{Config, config::Host};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{
    Postgres,
    connections::{Connections, TIMEOUT},
    notifier::Notifier,
    url,
};
use crate::{Access, FORMAT, StoreError};

/// The connections that a process pools; it holds one more to listen on.
const POOL_SIZE: usize = 4;
/// The advisory lock under which replicas take turns to migrate: "umpire" in ASCII.
const MIGRATION_LOCK: i64 = 0x756d_7069_7265;

pub(crate) struct Database {
    config: Config,
    tls: MakeRustlsConnect,
    connections: Connections,
    notifier: OnceCell<Arc<Notifier>>,
}

impl Database {
    pub(crate) fn new(url: &str) -> Result<Self, StoreError> {
        let (config, tls) = url::parse(url)?;
        Ok(Self {
            connections: Connections::new(&config, &tls, POOL_SIZE),
            config,
            tls,
            notifier: OnceCell::new(),
        })
    }

    pub(crate) async fn open(&self, kind: &str, access: Access) -> Result<Postgres, StoreError> {
        let notifier = self.notifier.get_or_try_init(|| async {
            let mut client = self.connections.get().await?;
            let migrated = timeout(12 * TIMEOUT, migrate(&mut client)).await;
            Connections::answered(client, migrated)?;
            let (config, tls) = (self.config.clone(), self.tls.clone());
            Ok::<_, StoreError>(Arc::new(Notifier::start(
                config,
                tls,
                self.connections.clone(),
            )))
        });
        let notifier = notifier.await?.clone();
        let connections = if access == Access::Snapshot {
            // One connection, which stays in one transaction.
            let one = Connections::new(&self.config, &self.tls, 1);
            let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1";
            one.get().await?.batch_execute(begin).await?;
            one
        } else {
            let register = "INSERT INTO umpire_kinds (kind) VALUES ($1) ON CONFLICT DO NOTHING";
            self.connections.query(register, &[&kind]).await?;
            self.connections.clone()
        };
        Ok(Postgres::start(kind.to_owned(), connections, notifier))
    }

    pub(crate) async fn kinds(&self) -> Result<Vec<String>, StoreError> {
        let exists = "SELECT FROM pg_class WHERE oid = to_regclass('umpire_kinds')";
        if self.connections.query(exists, &[]).await?.is_empty() {
            return Ok(Vec::new());
        }
        let rows = self.connections.query("SELECT kind FROM umpire_kinds", &[]);
        Ok(rows.await?.iter().map(|row| row.get(0)).collect())
    }
}

async fn migrate(client: &mut Object) -> Result<(), StoreError> {
    let transaction = client.transaction().await?;
    let lock = "SELECT pg_advisory_xact_lock($1)";
    transaction.execute(lock, &[&MIGRATION_LOCK]).await?;
    // Read as a table, not with to_regclass, whose cache may predate the lock.
    let exists =
        "SELECT FROM pg_tables WHERE schemaname = current_schema AND tablename = 'umpire_format'";
    if transaction.query_opt(exists, &[]).await?.is_none() {
        transaction
            .batch_execute(include_str!("schema.sql"))
            .await?;
        let stamp = "INSERT INTO umpire_format VALUES ($1)";
        transaction.execute(stamp, &[&FORMAT]).await?;
    }
    let format = transaction.query_one("SELECT version FROM umpire_format", &[]);
    match format.await?.try_get(0)? {
        format if format > FORMAT => Err(StoreError::Newer(format)),
        _ => Ok(transaction.commit().await?),
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => host,
            _ => "",
        };
        let name = self.config.get_dbname().unwrap_or_default();
        write!(f, "postgres://{host}/{name}")
    }
}
