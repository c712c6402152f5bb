//! One process of a remote service, and the links to it.

use std::{
    error::Error,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use bytes::Bytes;
use http::{
    Response, Uri,
    uri::{Authority, Scheme},
};
use parking_lot::Mutex;
use tokio::time::timeout;
use tonic::body::Body;

use super::{
    address,
    inflow::Inflow,
    link::{Condition, Failure, Lane, Link},
};
use crate::Call;

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Replica {
    pub(super) address: SocketAddr,
    service: Arc<str>,
    authority: Authority,
    lanes: [Mutex<Vec<Arc<Link>>>; 2],
    /// Held across a dial, so that a burst of calls opens one link and not one each.
    dialing: tokio::sync::Mutex<()>,
    was_up: AtomicBool,
}

impl Replica {
    pub(super) fn new(service: Arc<str>, address: SocketAddr) -> Self {
        Self {
            address,
            service,
            authority: address::authority(address),
            lanes: Default::default(),
            dialing: Default::default(),
            was_up: AtomicBool::new(true),
        }
    }

    pub(super) fn condition(&self) -> Condition {
        let links = self.lanes[Lane::Commands as usize].lock();
        let best = links.iter().map(|link| link.condition()).min();
        best.unwrap_or(Condition::Down)
    }

    /// Connects if there is no link for commands, and logs only a change.
    pub(super) async fn revive(&self) {
        let outcome = self.link(Lane::Commands).await;
        if self.was_up.swap(outcome.is_ok(), Relaxed) != outcome.is_ok() {
            let (service, address) = (&*self.service, self.address);
            match outcome {
                Ok(_) => tracing::info!(service, %address, "replica is up"),
                Err(error) => tracing::warn!(service, %address, %error, "replica is down"),
            }
        }
    }

    pub(super) async fn send(&self, call: Call, request: Bytes) -> Result<Response<Body>, Failure> {
        let streams = call.method.streams();
        let lane = if streams {
            Lane::Watches
        } else {
            Lane::Commands
        };
        let link = self.link(lane).await.map_err(|_| Failure::Unsent)?;

        let mut uri = http::uri::Parts::default();
        uri.scheme = Some(Scheme::HTTP);
        uri.authority = Some(self.authority.clone());
        uri.path_and_query = Some(call.method.path_and_query());
        let uri = Uri::from_parts(uri).expect("no part is missing");

        let response = link.send(call.into_request(uri, ()), request).await?;
        Ok(response.map(|stream| {
            let body = Inflow {
                stream,
                service: self.service.clone(),
                _link: link,
            };
            if streams {
                body.drained()
            } else {
                Body::new(body)
            }
        }))
    }

    /// A link with room for one more stream, which is a new one if the others are full.
    async fn link(&self, lane: Lane) -> Result<Arc<Link>, Box<dyn Error + Send + Sync>> {
        if let Some(link) = self.open_link(lane) {
            return Ok(link);
        }
        let dial = timeout(CONNECT_TIMEOUT, async {
            let _dialing = self.dialing.lock().await;
            if let Some(link) = self.open_link(lane) {
                return Ok(link);
            }
            let link = Arc::new(Link::dial(self.address, lane).await?);
            self.lanes[lane as usize].lock().push(link.clone());
            Ok(link)
        });
        // Boxed, so that the future of every call has no room to keep for a rare handshake.
        Box::pin(dial).await?
    }

    fn open_link(&self, lane: Lane) -> Option<Arc<Link>> {
        let mut links = self.lanes[lane as usize].lock();
        links.retain(|link| link.condition() != Condition::Down);
        links.iter().find(|link| link.has_room()).cloned()
    }
}
