//! One game in memory: its log as far as this process knows it, and its watchers.

use std::{
    sync::Arc,
    time::{Instant, SystemTime},
};

use tokio::sync::broadcast;
use tonic::Status;
use umpire_core::TokenHash;
use umpire_store::{Append, Head, Micros, PAGE, Record, Store, StoreError, time};

use crate::{
    Game, failed,
    log::{Log, damaged},
    not_found,
};

/// How many updates a watcher may fall behind before it has to catch up from the store.
const BACKLOG: usize = 64;

/// One version, as it is broadcast.
pub(crate) struct Published<G: Game> {
    pub version: u32,
    pub finished: bool,
    pub update: Arc<G::Update>,
}

impl<G: Game> Clone for Published<G> {
    fn clone(&self) -> Self {
        Self {
            update: self.update.clone(),
            ..*self
        }
    }
}

struct Subscribers<G: Game> {
    sender: broadcast::Sender<Published<G>>,
    /// The last version sent. It outlives the log, which is dropped after a failed commit.
    published: u32,
    /// The game's time of creation and its owner when these watchers were let in. If either changes,
    /// they must ask again.
    identity: (Micros, Option<TokenHash>),
}

pub(crate) struct Slot<G: Game> {
    pub id: String,
    /// Holds only what is committed, whenever the slot is unlocked.
    pub log: Option<Log<G>>,
    /// Another server has written to this game, and may again. A commit that loses the race costs
    /// a whole replay, so such a game is refreshed before each command.
    pub contended: bool,
    subscribers: Option<Subscribers<G>>,
}

impl<G: Game> Slot<G> {
    pub(crate) fn new(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            log: None,
            contended: false,
            subscribers: None,
        }
    }

    pub(crate) fn loaded(&self) -> Result<&Log<G>, Status> {
        self.log.as_ref().ok_or_else(|| not_found::<G>(&self.id))
    }

    /// Reads all that the store has beyond the log, and tells the watchers.
    pub(crate) async fn refresh(&mut self, store: &dyn Store) -> Result<(), Status> {
        // A log that is partly caught up stays out of the slot, so that a caller who hangs up
        // leaves either the game as it was or none.
        let mut log: Option<Log<G>> = None;
        loop {
            let from = (log.as_ref().or(self.log.as_ref())).map_or(0, |log| log.length);
            let read = store.read(&self.id, from).await;
            log = log.or(self.log.take());
            let page = match read {
                Ok(Some(page)) => page,
                Ok(None) => {
                    self.forget();
                    return Err(not_found::<G>(&self.id));
                }
                Err(error) => return Err(failed::<G>(&error)),
            };
            if log.take_if(|log| log.created != page.created).is_some() {
                continue;
            }
            for record in &page.records {
                // Closing the broadcast makes each watcher load the game, and so learn of the damage.
                let folded =
                    Log::fold(&mut log, &self.id, record).inspect_err(|_| self.forget())?;
                publish(&mut self.subscribers, folded);
            }
            if log.is_none() {
                self.forget();
                return Err(damaged::<G>(&self.id, 0, &"it is missing".into()));
            }
            if page.records.len() < PAGE {
                let age = |record: &Record| SystemTime::now().duration_since(time(record.at));
                if let Some(Ok(lag)) = page.records.last().filter(|_| from > 0).map(age) {
                    metrics::histogram!("umpire_replica_lag_seconds", "kind" => G::KIND)
                        .record(lag);
                }
                self.log = log;
                return Ok(());
            }
        }
    }

    /// Applies `record` and commits it. Says `false` if another writer came first.
    ///
    /// It is applied first, so that an event which cannot be replayed is never stored, and so
    /// that the catalogue's new row can go with it.
    pub(crate) async fn commit(
        &mut self,
        store: &dyn Store,
        record: Record,
        commit_time: &metrics::Histogram,
    ) -> Result<bool, Status> {
        let mut log = self.log.take();
        let listed = log.as_ref().map(|log| log.game.listing());
        let applied = Log::fold(&mut log, &self.id, &record)
            .map_err(|_| Status::internal("the rules made an event that they cannot apply"))?;
        let append = Append {
            game: self.id.clone(),
            created: applied.created,
            record,
            listing: Some(applied.game.listing()).filter(|now| Some(now) != listed.as_ref()),
        };
        let began = Instant::now();
        match store.append(append).await {
            Ok(()) => {
                commit_time.record(began.elapsed());
                publish(&mut self.subscribers, applied);
                self.log = log;
                Ok(true)
            }
            Err(StoreError::Conflict) => {
                self.contended = store.is_shared();
                Ok(false)
            }
            Err(error) => Err(failed::<G>(&error)),
        }
    }

    /// Drops a deleted or damaged game, which ends its watches.
    pub(crate) fn forget(&mut self) {
        (self.log, self.subscribers) = (None, None);
    }

    /// Every version after the log's.
    pub(crate) fn subscribe(&mut self) -> Result<broadcast::Receiver<Published<G>>, Status> {
        let log = self.loaded()?;
        let (published, identity) = (log.game.version, (log.created, log.game.owner));
        self.subscribers
            .take_if(|subscribers| subscribers.identity != identity);
        let subscribers = self.subscribers.get_or_insert_with(|| Subscribers {
            sender: broadcast::Sender::new(BACKLOG),
            published,
            identity,
        });
        Ok(subscribers.sender.subscribe())
    }

    /// Whether the store, whose log ends at `head`, may have something that this slot lacks.
    pub(crate) fn is_behind(&self, head: Option<&Head>) -> bool {
        match (&self.log, head) {
            (Some(log), Some(head)) => log.created != head.created || log.length < head.length,
            _ => true,
        }
    }
}

/// Broadcasts `log`'s version, unless it has been.
fn publish<G: Game>(subscribers: &mut Option<Subscribers<G>>, log: &Log<G>) {
    let Some(watchers) = subscribers else { return };
    let game = &log.game;
    let is_new = game.version > watchers.published;
    let (created, owner) = watchers.identity;
    if watchers.sender.receiver_count() == 0
        || log.created != created
        || (is_new && game.owner != owner)
    {
        *subscribers = None;
    } else if is_new {
        watchers.published = game.version;
        let _ = watchers.sender.send(Published {
            version: game.version,
            finished: game.is_finished(),
            update: game.update().clone(),
        });
    }
}
