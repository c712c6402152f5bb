//! A journal's background work: following other replicas, trimming the cache, alarms and retention.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::{Duration, SystemTime},
};

use futures::{FutureExt, StreamExt, stream::BoxStream};
use tokio::{sync::Notify, time::sleep};
use tonic::Status;
use umpire_store::{Error, Head, PAGE, micros};

use crate::{Changed, Game, Inner, Journal, alarms, errors::failed, slot::Slot};

/// How often watched games are compared with the store, in case a hint was lost.
pub(crate) const POLL: Duration = Duration::from_secs(1);
const TRIM: Duration = Duration::from_secs(10);
/// How many games are brought up to date at once.
const AT_ONCE: usize = 8;

/// Runs until it is dropped. It holds the journal only while it works on it.
pub(crate) async fn run<G: Game>(
    inner: Weak<Inner<G>>,
    changes: BoxStream<'static, Head>,
    alarm_set: Arc<Notify>,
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
    tokio::join!(follow, poll, trim, alarms::run(journal, &alarm_set), expire);
}

async fn follow_hint<G: Game>(journal: Option<Journal<G>>, head: Head) {
    if let Some(journal) = journal {
        journal.announce(&head.game);
        // A hint can be older than what this replica has.
        journal
            .follow(&head.game, |slot| slot.has_reached(&head, true))
            .await;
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
    /// Compares a game with the store, if anyone here watches it and it is not `current`.
    async fn follow(&self, id: &str, current: impl FnOnce(&Slot<G>) -> bool) {
        if self.0.cache.is_watched(id) {
            let mut slot = self.0.cache.lock(id).await;
            if !current(&slot) {
                // After a failure the next poll tries again.
                let _ = slot.refresh(&self.0).await;
            }
        }
    }

    async fn poll(self) {
        if self.0.store.is_shared() {
            let _ = self.0.changes.send(Changed::Any);
        } else if let Err(error @ Error::Replaced(_)) = self.0.store.count(0).await
            && self
                .0
                .distrust_cache()
                .is_none_or(|last| last.elapsed() > 10 * POLL)
        {
            tracing::error!(kind = G::KIND, %error, "games of this kind cannot be served");
        }
        for games in self.0.cache.watched().chunks(PAGE) {
            let heads = match self.0.store.heads(games.to_vec()).await {
                Ok(heads) => heads,
                Err(Error::Replaced(_)) => Vec::new(),
                Err(_) => return,
            };
            let heads: HashMap<_, _> = heads.iter().map(|head| (&head.game, head)).collect();
            for id in games {
                let head = heads.get(id);
                (self.follow(id, |slot| {
                    head.is_some_and(|head| slot.has_reached(head, false))
                }))
                .await;
            }
        }
    }

    async fn expire(&self, retention: Duration) -> Result<(), Status> {
        let before = SystemTime::now().checked_sub(retention).map_or(0, micros);
        let (mut after, mut deleted) = (String::new(), 0);
        loop {
            let idle = self.0.store.idle(before, &after).await;
            let idle = idle.map_err(|error| failed::<G>(&error))?;
            if idle.is_empty() {
                break;
            }
            for head in idle {
                // One that cannot be read may be wanted, and so may one that has been played
                // since it was listed, on any replica.
                if let Ok(slot) = self.load(&head.game, true).await
                    && let Some(log) = slot.log.as_ref().filter(|log| log.game.expires())
                    && log.end.last < before
                {
                    let end = log.end;
                    deleted += usize::from(self.remove(slot, Some(end)).await?);
                }
                after = head.game;
            }
        }
        if deleted > 0 {
            tracing::info!(kind = G::KIND, deleted, "deleted games past retention");
        }
        Ok(())
    }
}
