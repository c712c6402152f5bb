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

use super::{
    address::Resolve,
    connection::Condition,
    failure::{Failure, is_too_old, unavailable},
    replica::{CONNECT_TIMEOUT, Replica},
};
use crate::{Call, Reply, telemetry};

const ATTEMPTS: usize = 3;

/// How often names are resolved again and dead replicas tried again, when no call asks for it.
const REFRESH_INTERVAL: Duration = Duration::from_secs(1);

/// The least time between two refreshes, however many calls ask.
const REFRESH_PAUSE: Duration = Duration::from_millis(20);

/// How long a call waits to learn whether a service that was down is back.
const RECOVERY_WAIT: Duration = Duration::from_millis(250);

pub(super) struct Remote {
    name: Arc<str>,
    addresses: Vec<Box<dyn Resolve>>,
    replicas: RwLock<Vec<Arc<Replica>>>,
    turn: AtomicUsize,
    refresh_wanted: Arc<Notify>,
    refreshes: watch::Sender<Refreshes>,
}

/// A refresh resolves the names again, and connects to the replicas that have no connection.
#[derive(Clone, Copy, Default)]
struct Refreshes {
    begun: u64,
    finished: u64,
    found_none: bool,
}

impl Remote {
    pub(super) fn start(name: Arc<str>, addresses: Vec<impl Resolve>) -> Arc<Self> {
        let remote = Arc::new(Self {
            name,
            addresses: addresses.into_iter().map(|it| Box::new(it) as _).collect(),
            replicas: RwLock::default(),
            turn: AtomicUsize::new(0),
            refresh_wanted: Arc::default(),
            refreshes: watch::Sender::default(),
        });
        tokio::spawn(keep_refreshing(
            Arc::downgrade(&remote),
            remote.refresh_wanted.clone(),
        ));
        remote
    }

    /// Tries another replica if the last did not act on the call, or if the call is safe to repeat.
    pub(super) async fn send(&self, mut call: Call, request: &Bytes) -> Result<Reply, Status> {
        telemetry::inject(&mut call.metadata);
        let mut tried = Vec::new();
        let mut failure = None;
        for _ in 0..ATTEMPTS {
            if failure.is_none() && !self.any_up() {
                Box::pin(self.await_refresh()).await;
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
                        && (call.method.is_safe_to_repeat(request) || is_too_old(&status)) =>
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
        // The turn advances once a call. If a retry advanced it too, then of two replicas the one
        // that fails would always be asked first.
        let turn = self.turn.fetch_add(tried.is_empty().into(), Relaxed);
        let replicas = self.replicas.read();
        [Condition::Up, Condition::Late]
            .into_iter()
            .find_map(|wanted| {
                let candidates = replicas
                    .iter()
                    .filter(|it| !tried.contains(&it.address) && it.condition() == wanted);
                let index = turn.checked_rem(candidates.clone().count())?;
                candidates.cycle().nth(index).cloned()
            })
    }

    fn any_up(&self) -> bool {
        let replicas = self.replicas.read();
        replicas.iter().any(|it| it.condition() != Condition::Down)
    }

    /// Waits until a replica is up, or a refresh that began after this call has found none.
    async fn await_refresh(&self) {
        let mut refreshes = self.refreshes.subscribe();
        let before = *refreshes.borrow();
        self.refresh_wanted.notify_one();
        let wait = if before.found_none {
            RECOVERY_WAIT
        } else {
            CONNECT_TIMEOUT
        };
        let outcome = refreshes.wait_for(|now| now.finished > before.begun || self.any_up());
        let _ = timeout(wait, outcome).await;
    }

    async fn refresh(&self) {
        self.refreshes.send_modify(|refreshes| refreshes.begun += 1);
        let found = join_all(
            self.addresses
                .iter()
                .map(|address| self.connect_to(&**address)),
        )
        .await;
        // While a name does not resolve, the replicas that still answer are kept.
        let complete = found.iter().all(Option::is_some);
        let found: BTreeSet<_> = found.into_iter().flatten().flatten().collect();
        self.replicas.write().retain(|replica| {
            found.contains(&replica.address) || !complete && replica.condition() != Condition::Down
        });
        let found_none = !self.any_up();
        self.refreshes.send_modify(|refreshes| {
            if found_none && !refreshes.found_none {
                tracing::warn!(service = &*self.name, "no replica answers");
            }
            (refreshes.finished, refreshes.found_none) = (refreshes.begun, found_none);
        });
    }

    /// Resolves an address, and connects to each replica behind it.
    async fn connect_to(&self, address: &dyn Resolve) -> Option<Vec<SocketAddr>> {
        let found = timeout(CONNECT_TIMEOUT, address.resolve())
            .await
            .ok()?
            .ok()?;
        join_all(found.iter().map(|&address| async move {
            self.replica_at(address).ensure_connected().await;
            self.refreshes.send_modify(|_| ());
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

async fn keep_refreshing(remote: Weak<Remote>, wanted: Arc<Notify>) {
    while let Some(remote) = remote.upgrade() {
        remote.refresh().await;
        drop(remote);
        sleep(REFRESH_PAUSE).await;
        let _ = timeout(REFRESH_INTERVAL, wanted.notified()).await;
    }
}

#[cfg(test)]
mod tests;
