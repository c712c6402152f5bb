//! One HTTP/2 connection to a replica.
//!
//! It uses h2 directly. hyper's client and tonic's `Channel` each put a queue and a task in the
//! way of every call, and their writes cannot be batched. `docs/performance.md` has what that costs.

use std::{
    error::Error,
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use bytes::Bytes;
use h2::{Ping, PingPong, Reason, RecvStream, client::SendRequest};
use http::{Request, Response};
use tokio::{
    net::TcpStream,
    time::{sleep, timeout},
};

use super::failure::Failure;
use crate::batching::batched;

const PING_INTERVAL: Duration = Duration::from_millis(500);

/// A connection whose ping has waited this long gets calls only if there is no better one.
const LATE_AFTER: Duration = Duration::from_secs(1);

/// A connection that stays late for this long is closed, which fails or retries its calls.
const DEAD_AFTER: Duration = Duration::from_secs(4);

const MAX_STREAMS: usize = 4096;
const WATCH_WINDOW: u32 = 64 * 1024;
const COMMAND_WINDOW: u32 = 1024 * 1024;

/// More than all watches' windows together, so that stalled ones never hold up the rest.
const CONNECTION_WINDOW: u32 = 2 * WATCH_WINDOW * MAX_STREAMS as u32;

/// Streams and unary calls keep to separate connections, so that no command waits behind updates.
#[derive(Clone, Copy)]
pub(super) enum Traffic {
    Commands,
    Watches,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Condition {
    Up,
    Late,
    Down,
}

pub(super) struct Connection {
    sender: SendRequest<Bytes>,
    capacity: usize,
    liveness: Arc<Liveness>,
}

#[derive(Default)]
struct Liveness {
    late: AtomicBool,
    down: AtomicBool,
}

impl Connection {
    /// Connects and waits for the answer to a ping, because the kernel accepts connections even
    /// for a frozen process.
    pub(super) async fn connect(
        address: SocketAddr,
        traffic: Traffic,
    ) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (sender, mut connection) = h2::client::Builder::new()
            .initial_window_size(match traffic {
                Traffic::Commands => COMMAND_WINDOW,
                Traffic::Watches => WATCH_WINDOW,
            })
            .initial_connection_window_size(CONNECTION_WINDOW)
            // When thousands of calls are cancelled at once, many of their replies are already on
            // the way. By default h2 would take that for an attack, and close the connection.
            .max_concurrent_reset_streams(MAX_STREAMS)
            .max_local_error_reset_streams(None)
            .enable_push(false)
            .handshake(socket)
            .await?;
        let mut pings = connection
            .ping_pong()
            .ok_or("h2 gave no handle for pings")?;
        tokio::select! {
            pong = pings.ping(Ping::opaque()) => pong?,
            _ = &mut connection => return Err("it does not speak HTTP/2".into()),
        };
        let liveness = Arc::new(Liveness::default());
        let handle = Self {
            capacity: sender.current_max_send_streams().min(MAX_STREAMS),
            sender,
            liveness: liveness.clone(),
        };
        tokio::spawn(async move {
            let connection = pin!(connection);
            let mut keepalive = tokio::spawn(keep_alive(pings, liveness.clone()));
            tokio::select! {
                _ = batched(connection) => keepalive.abort(),
                _ = &mut keepalive => tracing::debug!(%address, "no answer to a ping"),
            }
            liveness.down.store(true, Relaxed);
        });
        Ok(handle)
    }

    pub(super) fn condition(&self) -> Condition {
        if self.liveness.down.load(Relaxed) {
            Condition::Down
        } else if self.liveness.late.load(Relaxed) {
            Condition::Late
        } else {
            Condition::Up
        }
    }

    /// Each call in progress holds one reference to its connection, and the replica holds another.
    pub(super) fn has_room(self: &Arc<Self>) -> bool {
        Arc::strong_count(self) <= self.capacity
    }

    pub(super) async fn send(
        &self,
        head: Request<()>,
        message: Bytes,
    ) -> Result<Response<RecvStream>, Failure> {
        let Ok((response, mut body)) = self.sender.clone().send_request(head, false) else {
            // The replica has sent GOAWAY, or the connection's stream ids are used up.
            self.liveness.down.store(true, Relaxed);
            return Err(Failure::Unsent);
        };
        // If this fails, the response says why.
        let _ = body.send_data(message, true);
        drop(body);
        response.await.map_err(|error| match error.reason() {
            Some(Reason::REFUSED_STREAM) => Failure::Unsent,
            Some(Reason::NO_ERROR) if error.is_go_away() && error.is_remote() => Failure::Unsent,
            _ => Failure::Lost,
        })
    }
}

/// Returns when the replica has stopped answering.
async fn keep_alive(mut pings: PingPong, liveness: Arc<Liveness>) {
    loop {
        sleep(PING_INTERVAL).await;
        let mut pong = pin!(pings.ping(Ping::opaque()));
        let answer = match timeout(LATE_AFTER, &mut pong).await {
            Ok(answer) => Ok(answer),
            Err(_) => {
                liveness.late.store(true, Relaxed);
                timeout(DEAD_AFTER, pong).await
            }
        };
        if !matches!(answer, Ok(Ok(_))) {
            return;
        }
        liveness.late.store(false, Relaxed);
    }
}
