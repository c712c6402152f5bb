//! The replicas of a service: finding them, taking turns among them, and trying another.

use std::{
    collections::BTreeSet,
    net::SocketAddr,
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use bytes::Bytes;
use futures::future::join_all;
use parking_lot::RwLock;
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};
use tonic::{Code, Status};
use umpire_core::error;

use super::{
    address::Resolve,
    link::{Condition, Failure},
    replica::{CONNECT_TIMEOUT, Replica},
};
use crate::{Call, Reply, telemetry};

const ATTEMPTS: usize = 3;

/// How often names are resolved again and dead replicas tried again, when no call asks for it.
const SURVEY_INTERVAL: Duration = Duration::from_secs(1);

/// The least time between two surveys, however many calls ask.
const SURVEY_PAUSE: Duration = Duration::from_millis(20);

/// How long a call waits to learn whether a service that was down is back.
const GLANCE: Duration = Duration::from_millis(250);

pub(super) struct Remote {
    name: Arc<str>,
    addresses: Vec<Box<dyn Resolve>>,
    replicas: RwLock<Vec<Arc<Replica>>>,
    turn: AtomicUsize,
    survey_wanted: Arc<Notify>,
    surveys: watch::Sender<Surveys>,
}

#[derive(Clone, Copy, Default)]
struct Surveys {
    begun: u64,
    finished: u64,
    found_none: bool,
}

pub(super) fn unavailable(name: &str) -> Status {
    error::unavailable(format!(
        "the {name} service is unavailable; try again shortly"
    ))
}

impl Remote {
    pub(super) fn start(name: Arc<str>, addresses: Vec<impl Resolve>) -> Arc<Self> {
        let remote = Arc::new(Self {
            name,
            addresses: addresses.into_iter().map(|it| Box::new(it) as _).collect(),
            replicas: RwLock::default(),
            turn: AtomicUsize::new(0),
            survey_wanted: Arc::default(),
            surveys: watch::Sender::default(),
        });
        tokio::spawn(keep_surveying(
            Arc::downgrade(&remote),
            remote.survey_wanted.clone(),
        ));
        remote
    }

    /// Tries another replica if the last never saw the call, or if the call is safe to repeat.
    pub(super) async fn send(&self, mut call: Call, request: &Bytes) -> Result<Reply, Status> {
        telemetry::inject(&mut call.metadata);
        let mut tried = Vec::new();
        let mut failure = None;
        for _ in 0..ATTEMPTS {
            if failure.is_none() && !self.any_up() {
                Box::pin(self.await_survey()).await;
                tried.clear();
            }
            let Some(replica) = self.choose(&tried) else {
                break;
            };
            let outcome = match replica.send(call.clone(), request.clone()).await {
                Ok(response) if response.status().is_success() => {
                    Some(Reply::read(call.method, response).await)
                }
                Ok(_) | Err(Failure::Lost) => Some(Err(unavailable(&self.name))),
                Err(Failure::Unsent) => None,
            };
            match outcome {
                Some(Err(status))
                    if status.code() == Code::Unavailable
                        && call.method.is_safe_to_repeat(request) =>
                {
                    failure = Some(status);
                }
                Some(outcome) => return outcome,
                None => {}
            }
            tried.push(replica.address);
        }
        Err(failure.unwrap_or_else(|| unavailable(&self.name)))
    }

    /// Takes turns among the untried replicas that are in the best condition.
    fn choose(&self, tried: &[SocketAddr]) -> Option<Arc<Replica>> {
        let replicas = self.replicas.read();
        [Condition::Prompt, Condition::Late]
            .into_iter()
            .find_map(|wanted| {
                let fit = replicas
                    .iter()
                    .filter(|it| !tried.contains(&it.address) && it.condition() == wanted);
                let turn = self
                    .turn
                    .fetch_add(1, Relaxed)
                    .checked_rem(fit.clone().count())?;
                fit.cycle().nth(turn).cloned()
            })
    }

    fn any_up(&self) -> bool {
        let replicas = self.replicas.read();
        replicas.iter().any(|it| it.condition() != Condition::Down)
    }

    /// Waits until a replica is up, or a survey that began after this call has found none.
    async fn await_survey(&self) {
        let mut surveys = self.surveys.subscribe();
        let before = *surveys.borrow();
        self.survey_wanted.notify_one();
        let patience = if before.found_none {
            GLANCE
        } else {
            CONNECT_TIMEOUT
        };
        let news = surveys.wait_for(|now| now.finished > before.begun || self.any_up());
        let _ = timeout(patience, news).await;
    }

    async fn survey(&self) {
        self.surveys.send_modify(|surveys| surveys.begun += 1);
        let found = join_all(self.addresses.iter().map(|address| self.visit(&**address))).await;
        // While a name does not resolve, the replicas that still answer are kept.
        let complete = found.iter().all(Option::is_some);
        let found: BTreeSet<_> = found.into_iter().flatten().flatten().collect();
        self.replicas.write().retain(|replica| {
            found.contains(&replica.address) || !complete && replica.condition() != Condition::Down
        });
        let found_none = !self.any_up();
        self.surveys.send_modify(|surveys| {
            if found_none && !surveys.found_none {
                tracing::warn!(service = &*self.name, "no replica answers");
            }
            (surveys.finished, surveys.found_none) = (surveys.begun, found_none);
        });
    }

    /// Resolves an address, and connects to each replica behind it.
    async fn visit(&self, address: &dyn Resolve) -> Option<Vec<SocketAddr>> {
        let found = timeout(CONNECT_TIMEOUT, address.resolve())
            .await
            .ok()?
            .ok()?;
        join_all(found.iter().map(|&address| async move {
            self.replica_at(address).revive().await;
            self.surveys.send_modify(|_| ());
        }))
        .await;
        Some(found)
    }

    fn replica_at(&self, address: SocketAddr) -> Arc<Replica> {
        let mut replicas = self.replicas.write();
        let known = replicas.iter().find(|it| it.address == address).cloned();
        known.unwrap_or_else(|| {
            let replica = Arc::new(Replica::new(self.name.clone(), address));
            replicas.push(replica.clone());
            replica
        })
    }
}

async fn keep_surveying(remote: Weak<Remote>, wanted: Arc<Notify>) {
    while let Some(remote) = remote.upgrade() {
        remote.survey().await;
        drop(remote);
        sleep(SURVEY_PAUSE).await;
        let _ = timeout(SURVEY_INTERVAL, wanted.notified()).await;
    }
}

#[cfg(test)]
mod tests;
