//! Wakes each game at the time that it asked for.
//!
//! The times are kept in the store, so they outlast eviction and restarts. Every replica may wake a
//! game, and the store takes only the first one's event.

use std::{
    collections::HashMap,
    time::{Duration, SystemTime},
};

use futures::{StreamExt, stream};
use tokio::{
    sync::Notify,
    time::{Instant, timeout},
};
use tonic::Status;
use umpire_store::{Micros, PAGE, micros, time};

use crate::{Game, Journal, command::MAX_ATTEMPTS, entry, errors::contended};

/// The longest sleep. Another replica may set an alarm and die, and the clock may jump.
const POLL: Duration = Duration::from_secs(1);
/// How long a game that could not be woken is left alone.
const RETRY: Duration = Duration::from_secs(5);
/// How many games are woken at once, so that their events are committed in groups.
const AT_ONCE: usize = 32;

/// Runs for as long as there is a `journal`. `changed` says that an alarm has been set.
pub(crate) async fn run<G: Game>(journal: impl Fn() -> Option<Journal<G>>, changed: &Notify) {
    let (mut pause, mut failed) = (POLL, HashMap::new());
    loop {
        let _ = timeout(pause, changed.notified()).await;
        let Some(journal) = journal() else { return };
        pause = journal.wake_due(&mut failed).await;
    }
}

impl<G: Game> Journal<G> {
    /// Wakes the games that are due, and says how long to sleep.
    async fn wake_due(&self, failed: &mut HashMap<String, Instant>) -> Duration {
        failed.retain(|_, since| since.elapsed() < RETRY);
        // Games that cannot be woken keep the earliest alarms, and must not crowd out the rest.
        let mut alarms = match self.0.store.alarms(PAGE + failed.len()).await {
            Ok(alarms) => alarms,
            Err(error) => {
                tracing::warn!(kind = G::KIND, %error, "cannot read the alarms");
                return RETRY;
            }
        };
        alarms.retain(|(_, id)| !failed.contains_key(id));
        let now = micros(SystemTime::now());
        let later = alarms.split_off(alarms.partition_point(|(at, _)| *at <= now));
        if alarms.is_empty() {
            let next = later
                .first()
                .map(|(at, _)| time(*at).duration_since(time(now)));
            return next.and_then(Result::ok).unwrap_or(POLL).min(POLL);
        }
        let limit = PAGE + failed.len();
        let mut woken = stream::iter(alarms)
            .map(|(at, id)| async move { (self.wake(&id, at, limit).await, id) })
            .buffer_unordered(AT_ONCE);
        while let Some((woken, id)) = woken.next().await {
            if let Err(status) = woken {
                tracing::warn!(
                    kind = G::KIND,
                    id,
                    cause = status.message(),
                    "cannot wake a game"
                );
                failed.insert(id, Instant::now());
            }
        }
        Duration::ZERO
    }

    /// `listed` is the game's alarm as the store gave it, among the earliest `limit`.
    async fn wake(&self, id: &str, listed: Micros, limit: usize) -> Result<(), Status> {
        for _ in 0..MAX_ATTEMPTS {
            let slot = self.load(id, true).await?;
            let (log, now) = (slot.loaded()?, SystemTime::now());
            if log.alarm().is_none_or(|alarm| time(alarm) > now) {
                // A command or another replica came first, and then the store lists it no longer.
                let alarms = self.0.store.alarms(limit).await.unwrap_or_default();
                if alarms
                    .iter()
                    .any(|(at, game)| (*at, &**game) == (listed, id))
                {
                    return Err(Status::internal(
                        "the store has an alarm that the game has not",
                    ));
                }
                return Ok(());
            }
            let event = (log.game.wake(now)).filter(|_| log.game.version < G::MAX_EVENTS);
            let event = event.ok_or_else(|| Status::internal("it has no event for its alarm"))?;
            let record = entry::record(log.end.length, &entry::event::<G>(&event));
            if let (_, true) = self.commit(slot, record).await? {
                return Ok(());
            }
        }
        Err(contended::<G>(id))
    }
}
