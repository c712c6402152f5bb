//! A journal's background work: following other replicas, trimming the cache, and retention.

use std::{
    collections::HashMap,
    sync::Weak,
    time::{Duration, SystemTime},
};

use futures::{FutureExt, StreamExt, stream::BoxStream};
use tokio::time::sleep;
use tonic::Status;
use umpire_store::{Head, PAGE, micros};

use crate::{Changed, Game, Inner, Journal, failed};

/// How often watched games are compared with the store, in case a hint was lost.
const POLL: Duration = Duration::from_secs(1);
const TRIM: Duration = Duration::from_secs(10);
/// How many games are brought up to date at once.
const AT_ONCE: usize = 8;

/// Runs until it is dropped. It holds the journal only while it works on it.
pub(crate) async fn run<G: Game>(
    inner: Weak<Inner<G>>,
    changes: BoxStream<'static, Head>,
    retention: Option<Duration>,
) {
    let journal = || inner.upgrade().map(Journal);
    let follow = changes.for_each_concurrent(AT_ONCE, |head| follow_hint(journal(), head));
    let follow = follow.boxed();
    let poll = every(POLL, journal, Journal::poll);
    let trim = every(
        TRIM,
        journal,
        |journal| async move { journal.0.cache.trim() },
    );
    let expire = async {
        let Some(retention) = retention else { return };
        let period = (retention / 10).clamp(POLL, Duration::from_secs(3600));
        // A failure has been logged, and the next round tries again.
        let expire = |journal: Journal<G>| async move { drop(journal.expire(retention).await) };
        every(period, journal, expire).await;
    };
    tokio::join!(follow, poll, trim, expire);
}

async fn follow_hint<G: Game>(journal: Option<Journal<G>>, head: Head) {
    if let Some(journal) = journal {
        journal.announce(&head.game);
        journal.follow(&head.game, Some(&head)).await;
    }
}

async fn every<G: Game, F: Future<Output = ()>>(
    period: Duration,
    journal: impl Fn() -> Option<Journal<G>>,
    work: impl Fn(Journal<G>) -> F,
) {
    loop {
        sleep(period).await;
        let Some(journal) = journal() else { return };
        work(journal).await;
    }
}

impl<G: Game> Journal<G> {
    /// Brings a game up to `head`, if anyone here watches it.
    async fn follow(&self, id: &str, head: Option<&Head>) {
        if self.0.cache.is_watched(id) {
            let mut slot = self.0.cache.lock(id).await;
            if slot.is_behind(head) {
                // Watchers stay through a failure, and the next poll tries again.
                let _ = slot.refresh(&*self.0.store).await;
            }
        }
    }

    async fn poll(self) {
        if self.0.store.is_shared() {
            let _ = self.0.changes.send(Changed::Any);
        }
        for games in self.0.cache.watched().chunks(PAGE) {
            let Ok(heads) = self.0.store.heads(games.to_vec()).await else {
                return;
            };
            let heads: HashMap<_, _> = heads.iter().map(|head| (&head.game, head)).collect();
            for id in games {
                self.follow(id, heads.get(id).copied()).await;
            }
        }
    }

    async fn expire(&self, retention: Duration) -> Result<(), Status> {
        let before = SystemTime::now().checked_sub(retention).map_or(0, micros);
        loop {
            let idle = self.0.store.idle(before).await;
            let idle = idle.map_err(|error| failed::<G>(&error))?;
            let mut deleted = 0;
            for head in idle {
                let slot = self.0.cache.lock(&head.game).await;
                // One that has been played since it was listed, on any replica, stays.
                deleted += usize::from(self.remove(slot, head).await?);
            }
            if deleted == 0 {
                return Ok(());
            }
            tracing::info!(kind = G::KIND, deleted, "deleted games past retention");
        }
    }
}
