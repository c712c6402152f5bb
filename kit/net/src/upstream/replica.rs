//! One process of a remote service, and the connections to it.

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
    connection::{Condition, Connection, Traffic},
    failure::Failure,
    response_body::ResponseBody,
};
use crate::Call;

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) struct Replica {
    pub(super) address: SocketAddr,
    service: Arc<str>,
    authority: Authority,
    /// A list for each kind of [`Traffic`].
    connections: [Mutex<Vec<Arc<Connection>>>; 2],
    /// Held while connecting, so that a burst of calls opens one connection and not one each.
    connecting: tokio::sync::Mutex<()>,
    was_up: AtomicBool,
}

impl Replica {
    pub(super) fn new(service: Arc<str>, address: SocketAddr) -> Self {
        Self {
            address,
            service,
            authority: address::authority(address),
            connections: Default::default(),
            connecting: Default::default(),
            was_up: AtomicBool::new(true),
        }
    }

    pub(super) fn condition(&self) -> Condition {
        let connections = self.connections[Traffic::Commands as usize].lock();
        let best = connections
            .iter()
            .map(|connection| connection.condition())
            .min();
        best.unwrap_or(Condition::Down)
    }

    /// Connects if there is no connection for commands, and logs when the replica goes up or down.
    pub(super) async fn ensure_connected(&self) {
        let outcome = self.connection(Traffic::Commands).await;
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
        let traffic = if streams {
            Traffic::Watches
        } else {
            Traffic::Commands
        };
        let connection = self
            .connection(traffic)
            .await
            .map_err(|_| Failure::Unsent)?;

        let mut uri = http::uri::Parts::default();
        uri.scheme = Some(Scheme::HTTP);
        uri.authority = Some(self.authority.clone());
        uri.path_and_query = Some(call.method.path_and_query());
        let uri = Uri::from_parts(uri).expect("no part is missing");

        let response = connection.send(call.into_request(uri, ()), request).await?;
        Ok(response.map(|stream| {
            let body = ResponseBody {
                stream,
                service: self.service.clone(),
                _connection: connection,
            };
            if streams {
                body.buffered()
            } else {
                Body::new(body)
            }
        }))
    }

    /// A connection with room for one more stream, which is a new one if the others are full.
    async fn connection(
        &self,
        traffic: Traffic,
    ) -> Result<Arc<Connection>, Box<dyn Error + Send + Sync>> {
        if let Some(connection) = self.connection_with_room(traffic) {
            return Ok(connection);
        }
        let connect = timeout(CONNECT_TIMEOUT, async {
            let _connecting = self.connecting.lock().await;
            if let Some(connection) = self.connection_with_room(traffic) {
                return Ok(connection);
            }
            let connection = Arc::new(Connection::connect(self.address, traffic).await?);
            self.connections[traffic as usize]
                .lock()
                .push(connection.clone());
            Ok(connection)
        });
        // Boxed, since the handshake's future is large and would otherwise make every call's so.
        Box::pin(connect).await?
    }

    fn connection_with_room(&self, traffic: Traffic) -> Option<Arc<Connection>> {
        let mut connections = self.connections[traffic as usize].lock();
        connections.retain(|connection| connection.condition() != Condition::Down);
        connections
            .iter()
            .find(|connection| connection.has_room())
            .cloned()
    }
}
