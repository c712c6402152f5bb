//! What the clients were told, and what the server says of the same matches afterwards.

use std::collections::{BTreeMap, HashSet};

use tokio::time::timeout;
use tonic::{Code, Status};
use umpire_proto::tennis::v1::*;

use super::{
    clients::{Client, Clients, Failures},
    promises::PROMISES,
};
use crate::harness::{PATIENCE, block_on};

pub(crate) struct History {
    pub(super) records: Vec<Record>,
    /// How many calls and streams failed in passing, and were tried again.
    pub(super) failures: usize,
}

/// The history of one match.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) created: Scoreboard,
    /// Every acknowledgement, those of deliberate repeats included.
    pub(super) moves: Vec<Move>,
    pub(super) reads: Vec<Read>,
    /// The answers to moves with a wrong token.
    pub(super) intrusions: Vec<Code>,
    pub(super) refused_as_over: bool,
    /// Each watcher's streams, in the order that it opened them.
    pub(super) watchers: Vec<Vec<Session>>,
    /// Errors that no fault excuses.
    pub(super) surprises: Vec<String>,
    /// From the audit: every version, the first at index 0.
    pub(super) log: Vec<Scoreboard>,
    /// From the audit: the side that won each point.
    pub(super) points: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub(super) request: ScorePointRequest,
    pub(super) reply: Scoreboard,
}

#[derive(Clone, Debug)]
pub(super) struct Read {
    /// The latest version that had been acknowledged when the read began.
    pub(super) acknowledged: u32,
    pub(super) version: u32,
}

/// One stream of a watcher's.
#[derive(Clone)]
pub(super) struct Session {
    pub(super) after: Option<u32>,
    pub(super) seen: Vec<Scoreboard>,
}

impl Record {
    pub(super) fn last_acknowledged(&self) -> u32 {
        self.moves.iter().map(|m| m.reply.version).fold(1, u32::max)
    }

    pub(super) fn distinct_moves(&self) -> usize {
        let ids: HashSet<_> = self.moves.iter().map(|m| &m.request.request_id).collect();
        ids.len()
    }

    async fn audit(&mut self, clients: &Clients) -> Result<(), Status> {
        let match_id = || self.created.match_id.clone();
        let list = || ListPointsRequest {
            match_id: match_id(),
            ..Default::default()
        };
        let page = clients
            .insist(async |mut client| client.list_points(list()).await)
            .await?;
        self.points = page.points.iter().map(|point| point.winner).collect();

        while self.log.len() <= self.points.len() {
            let request = WatchScoreboardRequest {
                match_id: match_id(),
                after_version: Some(self.log.len() as u32),
                until_finished: false,
            };
            let open = async |mut client: Client| client.watch_scoreboard(request.clone()).await;
            let mut stream = clients.insist(open).await?;
            while self.log.len() <= self.points.len() {
                match stream.message().await {
                    Ok(message) => self.log.push(message.unwrap().scoreboard.unwrap()),
                    Err(status) => {
                        clients.bear(status).await?;
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Session {
    /// The version to resume after.
    pub(super) fn position(&self) -> Option<u32> {
        self.seen.last().map(|board| board.version).or(self.after)
    }
}

impl History {
    /// Reads every match again from its first version, now that the faults are over.
    pub(crate) fn audit(mut self, urls: Vec<String>) -> Self {
        block_on(async {
            let clients = Clients::new(urls, Failures::default());
            for record in &mut self.records {
                if let Err(status) = timeout(PATIENCE, record.audit(&clients)).await.unwrap() {
                    record.surprises.push(format!("in the audit: {status}"));
                }
            }
        });
        self
    }

    /// Each promise that was broken, with one case of it.
    pub(super) fn broken_promises(&self) -> BTreeMap<&'static str, String> {
        let mut broken = BTreeMap::new();
        for record in &self.records {
            for (promise, check) in PROMISES {
                if let Err(case) = check(record) {
                    broken.insert(
                        promise,
                        format!("match {}: {case}", record.created.match_id),
                    );
                }
            }
        }
        broken
    }

    #[track_caller]
    pub(crate) fn assert_promises_kept(&self) {
        let broken = self.broken_promises();
        assert!(broken.is_empty(), "{broken:#?}");
        assert!(self.failures > 0, "no client noticed any fault");

        let sessions = || {
            self.records
                .iter()
                .flat_map(|record| record.watchers.iter().flatten())
        };
        println!(
            "{} matches, {} moves, {} updates on {} streams, {} failures retried: all promises kept",
            self.records.len(),
            self.records
                .iter()
                .map(Record::distinct_moves)
                .sum::<usize>(),
            sessions().map(|session| session.seen.len()).sum::<usize>(),
            sessions().count(),
            self.failures,
        );
    }
}
