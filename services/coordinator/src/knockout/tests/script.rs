//! A source whose every delay, score and failure follows from a seed, and which records its calls.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{sync::Semaphore, time::sleep};
use tonic::Status;

use crate::knockout::{Source, Team, Tournament};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Asked {
    Create,
    Team(i32),
    MatchScore(i32, i32),
    /// By the match's score, which is different for each match.
    Winner(i32),
}

/// Given a call and how often it was made before, says whether it fails.
type Failures = fn(Asked, usize) -> Option<Status>;

#[derive(Clone)]
pub(super) struct Script {
    pub(super) teams: i32,
    pub(super) per_match: i32,
    pub(super) seed: u64,
    pub(super) max_delay_ms: u64,
    pub(super) failures: Option<Failures>,
    pub(super) log: Arc<Mutex<Log>>,
    /// A call holds a permit while it runs.
    running: Arc<Semaphore>,
}

#[derive(Default)]
pub(super) struct Log {
    pub(super) calls: Vec<Asked>,
    pub(super) most_in_flight: usize,
}

/// A knockout played by recursion, with every call made the moment that it can be.
pub(super) struct Ideal {
    pub(super) winner: i32,
    pub(super) finish: Duration,
}

impl Script {
    pub(super) fn new(teams: i32, per_match: i32, seed: u64) -> Self {
        let running = Arc::new(Semaphore::new(Semaphore::MAX_PERMITS));
        Self {
            teams,
            per_match,
            seed,
            max_delay_ms: 1000,
            failures: None,
            log: Arc::default(),
            running,
        }
    }

    pub(super) fn calls(&self) -> Vec<Asked> {
        self.log.lock().unwrap().calls.clone()
    }

    pub(super) fn in_flight(&self) -> usize {
        Semaphore::MAX_PERMITS - self.running.available_permits()
    }

    pub(super) fn delay(&self, asked: Asked) -> Duration {
        Duration::from_millis(self.number(asked) % (self.max_delay_ms + 1))
    }

    pub(super) fn ideal(&self, round: i32, number: i32) -> Ideal {
        let feeders =
            (number * self.per_match..(number + 1) * self.per_match).map(|feeder| match round {
                0 => Ideal {
                    winner: self.id(feeder),
                    finish: self.delay(Asked::Team(self.id(feeder))),
                },
                _ => self.ideal(round - 1, feeder),
            });
        let (ids, finishes): (Vec<_>, Vec<_>) =
            feeders.map(|feeder| (feeder.winner, feeder.finish)).unzip();
        let scores: Vec<_> = ids.iter().map(|&id| self.score(id)).collect();
        let match_score = match_score(round, number);
        let winners = ids
            .into_iter()
            .filter(|&id| self.score(id) == verdict(&scores, match_score));
        let inputs = finishes
            .into_iter()
            .fold(self.delay(Asked::MatchScore(round, number)), Duration::max);
        Ideal {
            winner: winners.min().unwrap(),
            finish: inputs + self.delay(Asked::Winner(match_score)),
        }
    }

    /// Ids are neither in bracket order nor consecutive.
    fn id(&self, slot: i32) -> i32 {
        (slot ^ 0b101_0101) * 3
    }

    /// Few scores, so that teams often share one.
    fn score(&self, id: i32) -> i32 {
        (self.number(id) % 4) as i32
    }

    fn number(&self, key: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.seed, key).hash(&mut hasher);
        hasher.finish()
    }

    async fn answer(&self, asked: Asked) -> Result<(), Status> {
        let _running = self.running.try_acquire().unwrap();
        let failure = {
            let mut log = self.log.lock().unwrap();
            let failure = self.failures.and_then(|fails| {
                fails(
                    asked,
                    log.calls.iter().filter(|&&call| call == asked).count(),
                )
            });
            log.calls.push(asked);
            log.most_in_flight = log.most_in_flight.max(self.in_flight());
            failure
        };
        match asked {
            Asked::Create => {}
            _ if self.max_delay_ms == 0 => tokio::task::yield_now().await,
            _ => sleep(self.delay(asked)).await,
        }
        failure.map_or(Ok(()), Err)
    }
}

fn match_score(round: i32, number: i32) -> i32 {
    number * 101 + round
}

/// A rule that no caller could guess, and that depends on the order of the scores.
fn verdict(team_scores: &[i32], match_score: i32) -> i32 {
    team_scores[match_score as usize % team_scores.len()]
}

impl Source for Script {
    async fn create(&self) -> Result<Tournament, Status> {
        self.answer(Asked::Create).await?;
        let ids: Vec<_> = (0..self.teams).map(|slot| self.id(slot)).collect();
        Ok(Tournament {
            id: 7,
            first_round: ids.chunks(self.per_match as usize).map(Vec::from).collect(),
        })
    }

    async fn team(&self, _: i32, id: i32) -> Result<Team, Status> {
        self.answer(Asked::Team(id)).await?;
        Ok(Team {
            name: format!("Team {id}"),
            score: self.score(id),
        })
    }

    async fn match_score(&self, _: i32, round: i32, number: i32) -> Result<i32, Status> {
        self.answer(Asked::MatchScore(round, number)).await?;
        Ok(match_score(round, number))
    }

    async fn winner(&self, _: i32, team_scores: &[i32], match_score: i32) -> Result<i32, Status> {
        self.answer(Asked::Winner(match_score)).await?;
        Ok(verdict(team_scores, match_score))
    }
}
