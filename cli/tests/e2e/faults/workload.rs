//! Play on several courts at once, as the test that inflicts the faults sees it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread::{self, JoinHandle},
};

use futures::future::join_all;
use rand::prelude::*;

use super::{
    clients::{Clients, Failures},
    court::{self, SCORERS},
    history::{History, Record},
};
use crate::harness::{block_on, eventually};

const COURTS: usize = 4;

/// Play that goes on in a thread of its own until it is finished or dropped.
pub(crate) struct Workload {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Vec<Record>>>,
}

#[derive(Default)]
pub(super) struct Progress {
    pub(super) stopping: AtomicBool,
    pub(super) acknowledged: AtomicUsize,
    failures: Failures,
}

impl Workload {
    pub(crate) fn start(urls: Vec<String>, seed: u64) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || {
            block_on(async {
                let clients = Clients::new(urls, Arc::clone(&shared.failures));
                let mut rng = StdRng::seed_from_u64(seed);
                let courts = (0..COURTS).map(|_| court::run(&clients, &shared, rng.fork()));
                join_all(courts).await.into_iter().flatten().collect()
            })
        });
        Self {
            progress,
            thread: Some(thread),
        }
    }

    /// Waits for more acknowledgements than could have been on their way when it was called.
    pub(crate) fn wait_for_progress(&self) {
        let acknowledged = || self.progress.acknowledged.load(SeqCst);
        let target = acknowledged() + 4 * COURTS * SCORERS;
        eventually(
            || format!("play has stopped after {:?}", self.latest_failure()),
            || (acknowledged() >= target).then_some(()),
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

    /// Sees that play goes on, then lets every move be answered and every watcher catch up.
    pub(crate) fn finish(mut self) -> History {
        self.wait_for_progress();
        self.progress.stopping.store(true, SeqCst);
        History {
            records: self.thread.take().unwrap().join().unwrap(),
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
