//! One match after another, with scorers and watchers who record all that they are told.

use std::{cell::RefCell, sync::atomic::Ordering::SeqCst, time::Duration};

use futures::future::join_all;
use rand::prelude::*;
use tokio::{sync::watch, time::sleep};
use tonic::{Code, Status};
use umpire_kit::testing::authorized;
use umpire_proto::tennis::v1::*;

use super::{
    clients::Clients,
    history::{Move, Read, Record, Session},
    workload::Progress,
};
use crate::harness::PATIENCE;

/// They share a match and its token, so their moves race.
pub(super) const SCORERS: usize = 2;

pub(super) async fn run(clients: &Clients, progress: &Progress, mut rng: StdRng) -> Vec<Record> {
    let mut records = Vec::new();
    while !progress.stopping.load(SeqCst) {
        let request = CreateMatchRequest {
            players: vec!["Alice".into(), "Bob".into()],
            format: "SET3-S:6/TB7".into(),
            token: format!("{:032x}", rng.random::<u128>()),
            ..Default::default()
        };
        let create = clients.insist(async |mut client| client.create_match(request.clone()).await);
        let created = create.await.unwrap().scoreboard.unwrap();
        let game = Game {
            clients,
            progress,
            id: created.match_id.clone(),
            token: request.token,
            record: RefCell::new(Record {
                created,
                ..Record::default()
            }),
            last_version: watch::Sender::new(None),
        };
        game.play(&mut rng).await;
        records.push(game.record.into_inner());
    }
    records
}

struct Game<'a> {
    clients: &'a Clients,
    progress: &'a Progress,
    id: String,
    token: String,
    record: RefCell<Record>,
    /// Known once the scorers have stopped.
    last_version: watch::Sender<Option<u32>>,
}

impl Game<'_> {
    async fn play(&self, rng: &mut StdRng) {
        let scorers = join_all((0..SCORERS).map(|_| self.score(rng.fork())));
        // The gateway shares a stream among watchers with no token, and not with the others.
        let kinds = [(Some(0), None), (None, None), (Some(0), Some(&*self.token))];
        let watchers = join_all(kinds.map(|(after, token)| self.watch(after, token, rng.fork())));
        let scoring_then_patience = async {
            scorers.await;
            let last = self.record.borrow().last_acknowledged();
            self.last_version.send_replace(Some(last));
            sleep(PATIENCE).await;
        };
        tokio::select! {
            _ = watchers => {}
            () = scoring_then_patience => self.surprise(&Status::unknown("a watcher never caught up")),
        }
    }

    async fn score(&self, mut rng: StdRng) {
        while !self.progress.stopping.load(SeqCst) {
            sleep(Duration::from_millis(rng.random_range(0..8))).await;
            let fresh = ScorePointRequest {
                match_id: self.id.clone(),
                side: rng.random_range(1..=2),
                request_id: format!("{:016x}", rng.random::<u64>()),
                ..Default::default()
            };
            let earlier = self
                .record
                .borrow()
                .moves
                .choose(&mut rng)
                .map(|m| m.request.clone());
            let outcome = match (rng.random_range(0..10), earlier) {
                (0, _) => self.intrude(fresh).await,
                (1, _) => self.read().await,
                (2, Some(earlier)) => self.make_move(earlier).await,
                _ => self.make_move(fresh).await,
            };
            match outcome {
                Ok(()) => {}
                Err(over) if over.code() == Code::FailedPrecondition => {
                    return self.record.borrow_mut().refused_as_over = true;
                }
                Err(status) => self.surprise(&status),
            }
        }
    }

    async fn make_move(&self, request: ScorePointRequest) -> Result<(), Status> {
        let reply = self.send(&request, &self.token).await?.scoreboard.unwrap();
        let mut record = self.record.borrow_mut();
        if reply.version > record.last_acknowledged() {
            self.progress.acknowledged.fetch_add(1, SeqCst);
        }
        record.moves.push(Move { request, reply });
        Ok(())
    }

    async fn intrude(&self, request: ScorePointRequest) -> Result<(), Status> {
        let reply = self.send(&request, "a-guess-at-the-scorer's-token").await;
        let code = reply.map_or_else(|status| status.code(), |_| Code::Ok);
        self.record.borrow_mut().intrusions.push(code);
        Ok(())
    }

    async fn send(
        &self,
        point: &ScorePointRequest,
        token: &str,
    ) -> Result<ScorePointResponse, Status> {
        let request = || authorized(point.clone(), token);
        self.clients
            .insist(async |mut client| client.score_point(request()).await)
            .await
    }

    async fn read(&self) -> Result<(), Status> {
        let acknowledged = self.record.borrow().last_acknowledged();
        let request = || GetScoreboardRequest {
            match_id: self.id.clone(),
        };
        let reply = self
            .clients
            .insist(async |mut client| client.get_scoreboard(request()).await);
        let version = reply.await?.scoreboard.unwrap().version;
        self.record.borrow_mut().reads.push(Read {
            acknowledged,
            version,
        });
        Ok(())
    }

    /// Follows the match to its last version, resuming after each failure and now and then by choice.
    async fn watch(&self, mut after: Option<u32>, token: Option<&str>, mut rng: StdRng) {
        let mut sessions = Vec::new();
        while !self.has_caught_up(after) {
            let mut session = Session {
                after,
                seen: Vec::new(),
            };
            let outcome = self
                .follow(&mut session, token, rng.random_range(1..100))
                .await;
            after = session.position();
            sessions.push(session);
            if let Err(status) = outcome
                && let Err(status) = self.clients.bear(status).await
            {
                self.surprise(&status);
                sleep(Duration::from_millis(100)).await;
            }
        }
        self.record.borrow_mut().watchers.push(sessions);
    }

    async fn follow(
        &self,
        session: &mut Session,
        token: Option<&str>,
        most: usize,
    ) -> Result<(), Status> {
        let message = WatchScoreboardRequest {
            match_id: self.id.clone(),
            after_version: session.after,
            until_finished: false,
        };
        let request = || match token {
            Some(token) => authorized(message.clone(), token),
            None => tonic::Request::new(message.clone()),
        };
        let open = self
            .clients
            .insist(async |mut client| client.watch_scoreboard(request()).await);
        let mut stream = open.await?;
        let mut scorers = self.last_version.subscribe();
        while session.seen.len() < most && !self.has_caught_up(session.position()) {
            tokio::select! {
                message = stream.message() => {
                    let message = message?.ok_or_else(|| Status::ok("the watch ended by itself"))?;
                    session.seen.push(message.scoreboard.unwrap());
                }
                _ = scorers.changed() => {}
            }
        }
        Ok(())
    }

    fn has_caught_up(&self, position: Option<u32>) -> bool {
        self.last_version
            .borrow()
            .is_some_and(|last| position >= Some(last))
    }

    fn surprise(&self, status: &Status) {
        self.record.borrow_mut().surprises.push(status.to_string());
    }
}
