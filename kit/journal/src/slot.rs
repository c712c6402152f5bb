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
pub(crate) struct News<G: Game> {
    pub version: u32,
    pub finished: bool,
    pub update: Arc<G::Update>,
}

impl<G: Game> Clone for News<G> {
    fn clone(&self) -> Self {
        Self {
            update: self.update.clone(),
            ..*self
        }
    }
}

struct Audience<G: Game> {
    sender: broadcast::Sender<News<G>>,
    /// The last version sent. It outlives the log, which is dropped after a failed commit.
    told: u32,
    /// Watchers were admitted to this very game under this owner.
    terms: (Micros, Option<TokenHash>),
}

pub(crate) struct Slot<G: Game> {
    pub id: String,
    /// Holds only what is committed, whenever the slot is unlocked.
    pub log: Option<Log<G>>,
    /// Another server has written to this game, and may again. A commit that loses the race costs
    /// a whole replay, so such a game is refreshed before each command.
    pub contended: bool,
    audience: Option<Audience<G>>,
}

impl<G: Game> Slot<G> {
    pub(crate) fn new(id: &str) -> Self {
        Self {
            id: id.to_owned(),
            log: None,
            contended: false,
            audience: None,
        }
    }

    pub(crate) fn loaded(&self) -> Result<&Log<G>, Status> {
        self.log.as_ref().ok_or_else(|| not_found::<G>(&self.id))
    }

    /// Reads all that the store has beyond the log, and tells the watchers.
    pub(crate) async fn refresh(&mut self, store: &dyn Store) -> Result<(), Status> {
        // Out of the slot meanwhile, so that a caller who hangs up leaves no half-loaded game.
        let mut log = self.log.take();
        loop {
            let from = log.as_ref().map_or(0, |log| log.length);
            let page = match store.read(&self.id, from).await {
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
                // Watchers that are let go load the game, and so learn of the damage.
                let folded =
                    Log::fold(&mut log, &self.id, record).inspect_err(|_| self.forget())?;
                tell(&mut self.audience, folded);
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
                tell(&mut self.audience, applied);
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
        (self.log, self.audience) = (None, None);
    }

    /// Every version after the log's.
    pub(crate) fn subscribe(&mut self) -> Result<broadcast::Receiver<News<G>>, Status> {
        let log = self.loaded()?;
        let (told, terms) = (log.game.version, (log.created, log.game.owner));
        self.audience.take_if(|audience| audience.terms != terms);
        let audience = self.audience.get_or_insert_with(|| Audience {
            sender: broadcast::Sender::new(BACKLOG),
            told,
            terms,
        });
        Ok(audience.sender.subscribe())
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
fn tell<G: Game>(audience: &mut Option<Audience<G>>, log: &Log<G>) {
    let Some(watchers) = audience else { return };
    let game = &log.game;
    let is_news = game.version > watchers.told;
    let (created, owner) = watchers.terms;
    if watchers.sender.receiver_count() == 0
        || log.created != created
        || (is_news && game.owner != owner)
    {
        *audience = None;
    } else if is_news {
        watchers.told = game.version;
        let _ = watchers.sender.send(News {
            version: game.version,
            finished: game.is_finished(),
            update: game.update().clone(),
        });
    }
}
