//! The journal that serves every game: an ordered log of events, cached, stored and watched.

pub mod operator;

mod board;
mod cache;
mod command;
mod driven;
mod entry;
mod game;
mod lifecycle;
mod log;
mod pool;
mod replay;
mod slot;
mod upkeep;
mod watch;

use std::{sync::Arc, time::Duration};

use tokio::sync::broadcast;
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use tonic::Status;
#[doc(hidden)] // For `command!`.
pub use umpire_core::Caller;
use umpire_core::{Actor, error};
use umpire_store::{Record, Store, StoreError};

pub use self::{
    board::Changed,
    command::Command,
    driven::driven,
    game::{Damage, Game, Snapshot},
    lifecycle::Page,
    pool::{Cancel, Pool},
    watch::{Updates, Watch, until_shutdown},
};
use self::{
    cache::{Cache, Locked},
    driven::panicked,
    replay::Replay,
};

/// All the games of one kind. Cheap to clone.
///
/// The closures that its methods take run under the game's lock, so they should be quick.
pub struct Journal<G: Game>(Arc<Inner<G>>);

struct Inner<G: Game> {
    store: Arc<dyn Store>,
    cache: Arc<Cache<G>>,
    changes: broadcast::Sender<Changed>,
    commit_time: metrics::Histogram,
    shutdown: CancellationToken,
    _upkeep: AbortOnDropHandle<()>,
}

impl<G: Game> Journal<G> {
    /// Serves the games in `store`. Services get theirs from the kit's `Context`.
    #[doc(hidden)]
    pub fn start(
        store: Arc<dyn Store>,
        retention: Option<Duration>,
        shutdown: CancellationToken,
    ) -> Self {
        Self(Arc::new_cyclic(|inner| {
            let upkeep = upkeep::run(inner.clone(), store.changes(), retention);
            Inner {
                store,
                cache: Arc::new(Cache::new()),
                changes: broadcast::Sender::new(1024),
                commit_time: metrics::histogram!("umpire_commit_seconds", "kind" => G::KIND),
                shutdown,
                _upkeep: AbortOnDropHandle::new(tokio::spawn(upkeep)),
            }
        }))
    }

    /// Looks at a game, at a version no older than any that has been acknowledged.
    pub async fn read<R>(
        &self,
        id: &str,
        look: impl FnOnce(&Snapshot<G>) -> R,
    ) -> Result<R, Status> {
        Ok(look(&self.load(id, false).await?.loaded()?.game))
    }

    /// Like [`read`](Self::read), where what is shown depends on who asks.
    pub async fn read_as<R>(
        &self,
        id: &str,
        caller: Caller,
        look: impl FnOnce(&Snapshot<G>, Actor) -> R,
    ) -> Result<R, Status> {
        // The operator replaces a token in the store, behind the cache's back.
        let slot = self.load(id, caller.token().is_some()).await?;
        let game = &slot.loaded()?.game;
        Ok(look(game, game.actor(caller)))
    }

    /// Whether the store answers.
    pub async fn ready(&self) -> bool {
        self.0.store.count(0).await.is_ok()
    }

    fn store(&self) -> Arc<dyn Store> {
        self.0.store.clone()
    }

    async fn lock(&self, id: &str) -> Result<Locked<G>, Status> {
        if id.is_empty() {
            let noun = G::NOUN;
            let problem = format_args!("is missing: give the id that creating the {noun} returned");
            return Err(error::invalid(&format!("{noun}_id"), problem));
        }
        if !is_id(id) {
            return Err(not_found::<G>(id));
        }
        Ok(self.0.cache.lock(id).await)
    }

    /// Locks a game and loads it, trusting the cache unless it may be behind or told to `confirm`.
    async fn load(&self, id: &str, confirm: bool) -> Result<Locked<G>, Status> {
        let mut slot = self.lock(id).await?;
        // Another replica cannot get ahead in a game that never changes.
        let may_be_behind = self.0.store.is_shared() && G::MAX_EVENTS > 1;
        if confirm || slot.log.is_none() || may_be_behind {
            slot.refresh(&*self.0.store).await?;
        }
        Ok(slot)
    }

    /// Commits in a task of its own, which finishes even if the caller hangs up.
    async fn commit(
        &self,
        mut slot: Locked<G>,
        record: Record,
    ) -> Result<(Locked<G>, bool), Status> {
        let journal = self.clone();
        let commit = tokio::spawn(async move {
            let inner = &journal.0;
            let committed = slot.commit(&*inner.store, record, &inner.commit_time).await;
            journal.announce(&slot.id);
            Ok((slot, committed?))
        });
        commit.await.map_err(panicked)?
    }

    /// Replies from the game as it was at `version`.
    async fn reply_at<R>(
        &self,
        slot: Locked<G>,
        version: u32,
        reply: impl FnOnce(&Snapshot<G>) -> R,
    ) -> Result<R, Status> {
        let log = slot.loaded()?;
        if log.game.version == version {
            return Ok(reply(&log.game));
        }
        let mut replay = Box::new(Replay::new(self.store(), &slot.id, log.created));
        drop(slot);
        Ok(reply(replay.at(version).await?))
    }
}

impl<G: Game> Clone for Journal<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

fn is_id(text: &str) -> bool {
    text.len() <= 16 && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn not_found<G: Game>(id: &str) -> Status {
    let noun = G::NOUN;
    error::not_found(noun, id, format_args!("there is no {noun} {id:?}"))
}

fn failed<G: Game>(cause: &StoreError) -> Status {
    let kind = G::KIND;
    if let StoreError::Full(_) = cause {
        return error::exhausted(cause);
    }
    tracing::warn!(kind, %cause, "the store failed");
    metrics::counter!("umpire_store_failures_total", "kind" => kind).increment(1);
    error::unavailable(format_args!("the {kind} store failed: {cause}"))
}
