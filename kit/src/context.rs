//! What a process hands to each service that it starts.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use umpire_store::Access;

use crate::{Game, Journal, Pool, Storage, StoreError, TokenHash};

/// The storage, settings and shutdown signal that a service starts with.
#[derive(Clone)]
pub struct Context {
    storage: Storage,
    shutdown: CancellationToken,
    pool: Pool,
    retention: Option<Duration>,
    pub(crate) internal_key: Option<TokenHash>,
}

/// Why a service could not start.
#[derive(Debug, thiserror::Error)]
#[error("cannot open the {kind} store: {cause}")]
pub struct StartError {
    kind: &'static str,
    cause: StoreError,
}

impl Context {
    /// Keeps games in `storage` for ever, and refuses every internal call.
    pub fn new(storage: Storage, shutdown: CancellationToken) -> Self {
        Self {
            storage,
            shutdown,
            pool: Pool::for_this_machine(),
            retention: None,
            internal_key: None,
        }
    }

    /// Accepts internal calls that bring `key`.
    pub fn with_internal_key(mut self, key: &str) -> Self {
        self.internal_key = Some(TokenHash::of(key.as_bytes()));
        self
    }

    /// Deletes games in which nothing has happened for this long.
    pub fn with_retention(mut self, retention: Duration) -> Self {
        self.retention = Some(retention);
        self
    }

    /// Opens the journal of one kind of game.
    pub async fn journal<G: Game>(&self) -> Result<Journal<G>, StartError> {
        let kind = G::KIND;
        let store = self.storage.open(kind, Access::Serve).await;
        let store = store.map_err(|cause| StartError {
            kind,
            cause: cause.into(),
        })?;
        let retention = self.retention.filter(|_| G::EXPIRES);
        Ok(Journal::start(store, retention, self.shutdown.clone()))
    }

    /// How long an idle game is kept, if not for ever.
    pub fn retention(&self) -> Option<Duration> {
        self.retention
    }

    /// The process's pool for heavy computations.
    pub fn pool(&self) -> Pool {
        self.pool.clone()
    }

    /// Cancelled when the process begins to shut down.
    pub fn shutdown(&self) -> CancellationToken {
        self.shutdown.clone()
    }
}
