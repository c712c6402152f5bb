//! Several games in play at once, as the test that inflicts the faults sees them.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
};

use futures::{
    FutureExt,
    future::{LocalBoxFuture, join_all},
};
use rand::prelude::*;
use umpire_proto::{
    draw::v1::Draw, minesweeper::v1::Session, poker::v1::Table, tennis::v1::Scoreboard,
};

use super::{
    clients::{Clients, Failures},
    game::Game,
    history::{Audit, History},
    play::{self, PLAYERS},
    record::Restore,
};
use crate::harness::{block_on, eventually};

const GAMES_AT_ONCE: usize = 4;

/// Plays games of one kind, one after another.
type Lane =
    for<'a> fn(&'a Clients, &'a Progress, usize, StdRng) -> LocalBoxFuture<'a, Vec<Box<dyn Audit>>>;

/// Play that goes on in a thread of its own until it is finished or dropped.
pub(crate) struct Workload {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Vec<Box<dyn Audit>>>>,
    restores: Vec<Restore>,
}

#[derive(Default)]
pub(super) struct Progress {
    stopping: AtomicBool,
    /// The moves in each lane.
    acknowledged: [AtomicUsize; GAMES_AT_ONCE],
    failures: Failures,
}

impl Workload {
    /// Four tennis matches at a time.
    pub(crate) fn start(urls: Vec<String>, seed: u64) -> Self {
        Self::with_lanes(urls, seed, [lane::<Scoreboard>; GAMES_AT_ONCE])
    }

    /// A match, a table, a session and a draw with its own tennis matches.
    pub(crate) fn of_every_game(urls: Vec<String>, seed: u64) -> Self {
        let lanes: [Lane; _] = [
            lane::<Scoreboard>,
            lane::<Table>,
            lane::<Session>,
            lane::<Draw>,
        ];
        Self::with_lanes(urls, seed, lanes)
    }

    fn with_lanes(urls: Vec<String>, seed: u64, lanes: [Lane; GAMES_AT_ONCE]) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            block_on(async {
                let clients = Clients::new(urls, Arc::clone(&shared.failures));
                let mut rng = StdRng::seed_from_u64(seed);
                let lanes = lanes.iter().enumerate();
                let lanes = lanes.map(|(index, lane)| lane(&clients, &shared, index, rng.fork()));
                join_all(lanes).await.into_iter().flatten().collect()
            })
        });
        Self {
            progress,
            thread: Some(thread),
            restores: Vec::new(),
        }
    }

    /// Waits until every lane has more acknowledgements than could have been on their way.
    pub(crate) fn wait_for_progress(&self) {
        let acknowledged = || {
            self.progress
                .acknowledged
                .each_ref()
                .map(|it| it.load(SeqCst))
        };
        let before = acknowledged();
        eventually(
            || {
                let (now, failure) = (acknowledged(), self.latest_failure());
                format!(
                    "play has stopped: moves went from {before:?} to {now:?}, after {failure:?}"
                )
            },
            || {
                assert!(
                    !self.thread.as_ref().unwrap().is_finished(),
                    "a player panicked"
                );
                let mut lanes = acknowledged().into_iter().zip(before);
                lanes
                    .all(|(now, before)| now > before + PLAYERS)
                    .then_some(())
            },
        );
    }

    /// Waits until a call fails anew, with a message that holds `text`.
    pub(crate) fn wait_for_refusal(&self, text: &str) {
        let failures = || self.progress.failures.lock().unwrap();
        let earlier = failures().len();
        eventually(
            || {
                format!(
                    "no call failed with {text:?}; the last: {:?}",
                    self.latest_failure()
                )
            },
            || {
                failures()[earlier..]
                    .iter()
                    .any(|failure| failure.contains(text))
                    .then_some(())
            },
        );
    }

    /// Tells the checkers that what was said since the backup may be lost.
    pub(super) fn allow_for(&mut self, restore: Restore) {
        self.restores.push(restore);
    }

    /// Sees that play goes on, then lets every move be answered and every watcher catch up.
    pub(crate) fn finish(mut self) -> History {
        self.wait_for_progress();
        self.progress.stopping.store(true, SeqCst);
        let mut records = self.thread.take().unwrap().join().unwrap();
        for restore in &self.restores {
            records.iter_mut().for_each(|it| it.allow_for(restore));
        }
        History {
            records,
            failures: self.progress.failures.lock().unwrap().len(),
        }
    }

    fn latest_failure(&self) -> Option<String> {
        self.progress.failures.lock().unwrap().last().cloned()
    }
}

impl Drop for Workload {
    fn drop(&mut self) {
        self.progress.stopping.store(true, SeqCst);
    }
}

impl Progress {
    pub(super) fn is_stopping(&self) -> bool {
        self.stopping.load(SeqCst)
    }
}

fn lane<'a, G: Game>(
    clients: &'a Clients,
    progress: &'a Progress,
    index: usize,
    rng: StdRng,
) -> LocalBoxFuture<'a, Vec<Box<dyn Audit>>> {
    play::run::<G>(clients, progress, &progress.acknowledged[index], rng).boxed_local()
}
