//! The records of all games, and what the servers say of the same games afterwards.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use futures::{FutureExt, StreamExt, future::LocalBoxFuture, stream};
use tokio::time::{Instant, sleep, timeout};
use tonic::{Code, Result};

use super::{
    clients::{Clients, Failures},
    game::{Game, Watch},
    promises,
    record::{Record, Restore},
};
use crate::harness::{PATIENCE, block_on};

const AUDITS_AT_ONCE: usize = 8;

pub(crate) struct History {
    pub(super) records: Vec<Box<dyn Audit>>,
    /// How many calls and streams failed in passing, and were tried again.
    pub(super) failures: usize,
}

/// The [`Record`] of any kind of game.
pub(super) trait Audit: Send {
    fn service(&self) -> &'static str;

    fn allow_for(&mut self, restore: &Restore);

    /// Reads the game again from its first version.
    fn audit<'a>(&'a mut self, clients: &'a Clients) -> LocalBoxFuture<'a, ()>;

    /// Each promise that was broken, with one case of it.
    fn broken_promises(&self) -> Vec<(&'static str, String)>;

    fn count(&self, totals: &mut Totals);
}

/// How much was checked.
#[derive(Debug, Default)]
pub(super) struct Totals {
    games: usize,
    moves: usize,
    updates: usize,
    streams: usize,
}

impl<G: Game> Audit for Record<G> {
    fn service(&self) -> &'static str {
        G::SERVICE
    }

    fn allow_for(&mut self, restore: &Restore) {
        self.forget_what_was_undone(restore);
    }

    fn audit<'a>(&'a mut self, clients: &'a Clients) -> LocalBoxFuture<'a, ()> {
        async {
            match timeout(2 * PATIENCE, read_back(self, clients))
                .await
                .unwrap()
            {
                // The log stays empty, and the checkers judge whether the game may be gone.
                Err(status) if status.code() == Code::NotFound => {}
                Err(status) => self.fail(&format!("in the audit: {status}")),
                Ok(()) => {}
            }
        }
        .boxed_local()
    }

    fn broken_promises(&self) -> Vec<(&'static str, String)> {
        let case = |error| format!("{} {}: {error}", G::SERVICE, self.id);
        let broken = promises::broken(self).into_iter();
        broken
            .map(|(promise, error)| (promise, case(error)))
            .collect()
    }

    fn count(&self, totals: &mut Totals) {
        let moves: HashSet<_> = self.moves.iter().map(|it| &it.request_id).collect();
        totals.games += 1;
        totals.moves += moves.len();
        for watcher in &self.watchers {
            totals.updates += watcher.seen().count();
            totals.streams += watcher.sessions.len();
        }
    }
}

async fn read_back<G: Game>(record: &mut Record<G>, clients: &Clients) -> Result<()> {
    let (id, deadline) = (&record.id.clone(), Instant::now() + PATIENCE);
    let last = loop {
        let game = clients.insist(async |it| G::read(it, id).await).await?;
        match game.outstanding_work(clients).await? {
            Some(_) if Instant::now() < deadline => sleep(Duration::from_millis(100)).await,
            Some(work) => {
                record.fail(&format!("never settled: {work}"));
                break game.version() as usize;
            }
            None => break game.version() as usize,
        }
    };
    record.effects = clients.insist(async |it| G::effects(it, id).await).await?;
    while record.log.len() < last {
        let watch = Watch {
            id,
            after: Some(record.log.len() as u32),
            token: None,
        };
        let versions = clients.insist(async |it| G::watch(it, watch).await).await?;
        let mut versions = versions.take(last - record.log.len());
        while let Some(game) = versions.next().await {
            match game {
                Ok(game) => record.log.push(game),
                Err(status) => {
                    clients.bear(status).await?;
                    break;
                }
            }
        }
    }
    Ok(())
}

impl History {
    /// Reads every game again from its first version, now that the faults are over.
    pub(crate) fn audit(mut self, urls: Vec<String>) -> Self {
        block_on(async {
            let clients = Clients::new(urls, Failures::default());
            stream::iter(&mut self.records)
                .for_each_concurrent(AUDITS_AT_ONCE, |record| record.audit(&clients))
                .await;
        });
        self
    }

    /// Each promise that was broken, with one case of it.
    pub(super) fn broken_promises(&self) -> BTreeMap<&'static str, String> {
        self.records
            .iter()
            .flat_map(|it| it.broken_promises())
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_promises_kept(&self) {
        let broken = self.broken_promises();
        assert!(broken.is_empty(), "{broken:#?}");
        assert!(self.failures > 0, "no client noticed any fault");

        let mut totals = BTreeMap::<_, Totals>::new();
        for record in &self.records {
            record.count(totals.entry(record.service()).or_default());
        }
        for (
            service,
            Totals {
                games,
                moves,
                updates,
                streams,
            },
        ) in totals
        {
            println!(
                "{service}: {games} games, {moves} moves, {updates} updates on {streams} streams"
            );
        }
        println!("{} failures retried: all promises kept", self.failures);
    }
}
