//! One accepted connection, from its first byte to its close.

use std::{
    convert::Infallible,
    io,
    net::IpAddr,
    pin::{Pin, pin},
    sync::Arc,
    time::Duration,
};

use futures::{FutureExt, future::BoxFuture};
use http::{HeaderMap, Request, Response, StatusCode};
use hyper::{
    body::Incoming,
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{Handler, Tls, counted_body::CountedBody};
use crate::{
    Client, Limits,
    batching::batched,
    clients::{ClientPermit, Clients, Resource},
    introspection::text,
    task::StreamExecutor,
};

const HTTP2_PREFACE: &[u8; 24] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
const TLS_HANDSHAKE: u8 = 0x16;
const HEAD_BYTES: u32 = 64 * 1024;
const PING_INTERVAL: Duration = Duration::from_secs(30);
const PING_TIMEOUT: Duration = Duration::from_secs(20);

/// What a stream whose reader has stalled may hold in the connection's buffer.
const SEND_BUFFER_BYTES: usize = 64 * 1024;

/// Large, because h2 closes a connection whose unread small frames outweigh half its window.
const CONNECTION_WINDOW: u32 = 16 * 1024 * 1024;

/// What the connections of one server share.
pub(super) struct Shared<H> {
    pub(super) handler: H,
    pub(super) limits: Limits,
    pub(super) clients: Clients,
    pub(super) tls: Option<Tls>,
    pub(super) shutdown: CancellationToken,
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Http1,
    Http2,
}

/// The other end of a connection.
struct Peer {
    address: IpAddr,
    /// The address that the connection counts against, which is none for a proxy.
    counted_as: Option<IpAddr>,
    client: Client,
    /// It came without TLS to a server that has TLS.
    probes_only: bool,
    _permit: ClientPermit,
}

impl<H: Handler> Shared<H> {
    /// The work of serving a connection, unless its client already has as many as it may.
    pub(super) fn admit(
        self: &Arc<Self>,
        socket: TcpStream,
        address: IpAddr,
    ) -> Option<impl Future<Output = ()> + use<H>> {
        Some(self.clone().serve(socket, self.peer_at(address)?))
    }

    fn peer_at(&self, address: IpAddr) -> Option<Peer> {
        let counted_as = self.handler.client(address, &HeaderMap::new());
        let client = self.clients.at(counted_as);
        Some(Peer {
            address,
            counted_as,
            _permit: client.take(Resource::Connection)?,
            client,
            probes_only: false,
        })
    }

    async fn serve(self: Arc<Self>, socket: TcpStream, peer: Peer) {
        let address = peer.address;
        // Boxed, so that the handshake's large future is freed while the connection lives on.
        let opening = Box::pin(timeout(self.limits.head_timeout, self.open(socket, peer)));
        let session = match self.shutdown.run_until_cancelled(opening).await {
            Some(Ok(Ok(session))) => session,
            Some(Ok(Err(error))) => {
                return tracing::debug!(peer = %address, %error, "connection not set up");
            }
            Some(Err(_)) | None => return,
        };
        if let Err(error) = session.await {
            tracing::debug!(peer = %address, %error, "connection failed");
        }
    }

    async fn open(
        self: &Arc<Self>,
        socket: TcpStream,
        mut peer: Peer,
    ) -> io::Result<BoxFuture<'static, hyper::Result<()>>> {
        configure(&socket, self.clients.stall_timeout())?;
        let (first_byte, protocol) = sniff(&socket).await?;
        if let Some(tls) = &self.tls {
            if first_byte == TLS_HANDSHAKE {
                let stream = tls.accept(socket).await?;
                let protocol = match stream.get_ref().1.alpn_protocol() {
                    Some(b"h2") => Protocol::Http2,
                    _ => Protocol::Http1,
                };
                return Ok(self.session(Box::new(stream), protocol, peer));
            }
            peer.probes_only = true;
        }
        Ok(self.session(socket, protocol, peer))
    }

    fn session(
        self: &Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        protocol: Protocol,
        peer: Peer,
    ) -> BoxFuture<'static, hyper::Result<()>> {
        let (shared, peer) = (self.clone(), Arc::new(peer));
        // Boxed, so that the handler's large future is freed while its stream lives on.
        let service =
            service_fn(move |request| shared.clone().answer(peer.clone(), request).boxed());
        let (stream, shutdown) = (TokioIo::new(stream), self.shutdown.clone());
        match protocol {
            Protocol::Http1 => {
                let connection = self.http1().serve_connection(stream, service);
                drive(connection, http1::Connection::graceful_shutdown, shutdown).boxed()
            }
            Protocol::Http2 => {
                let connection = self.http2().serve_connection(stream, service);
                drive(connection, http2::Connection::graceful_shutdown, shutdown).boxed()
            }
        }
    }

    async fn answer(
        self: Arc<Self>,
        peer: Arc<Peer>,
        mut request: Request<Incoming>,
    ) -> Result<Response<CountedBody>, Infallible> {
        let counted_as = self.handler.client(peer.address, request.headers());
        let client = if counted_as == peer.counted_as {
            peer.client.clone()
        } else {
            self.clients.at(counted_as)
        };
        if counted_as.is_some() {
            request.extensions_mut().insert(client.clone());
        }
        let response =
            if peer.probes_only && !matches!(request.uri().path(), "/healthz" | "/readyz") {
                let advice = "This port speaks TLS: use https://.\n".into();
                text(StatusCode::BAD_REQUEST, advice)
            } else {
                self.handler.handle(request, peer.address).await
            };
        Ok(response.map(|body| CountedBody::new(body, client)))
    }

    fn http1(&self) -> http1::Builder {
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(self.limits.head_timeout)
            .max_buf_size(HEAD_BYTES as usize);
        builder
    }

    fn http2(&self) -> http2::Builder<StreamExecutor> {
        // At HTTP/2's own limit on streams a client just waits. It is set above our limits, so that
        // the client gets a refusal that says why.
        let streams = self.limits.calls + self.limits.streams + 1;
        let mut builder = http2::Builder::new(StreamExecutor);
        builder
            .timer(TokioTimer::new())
            .max_concurrent_streams(u32::try_from(streams).ok())
            // A knockout whose caller leaves cancels thousands of calls at once.
            .max_pending_accept_reset_streams(self.limits.calls)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .max_header_list_size(HEAD_BYTES)
            .keep_alive_interval(PING_INTERVAL)
            .keep_alive_timeout(PING_TIMEOUT)
            .auto_date_header(false);
        builder
    }
}

fn configure(socket: &TcpStream, stall_timeout: Duration) -> io::Result<()> {
    socket.set_nodelay(true)?;
    // The kernel would otherwise hold megabytes for a client that does not read, out of sight of
    // the limits, and would go on trying to reach a phone that has left for a quarter of an hour.
    #[cfg(target_os = "linux")]
    {
        let socket = socket2::SockRef::from(socket);
        socket.set_tcp_notsent_lowat(SEND_BUFFER_BYTES as u32)?;
        socket.set_tcp_user_timeout(Some(stall_timeout))?;
    }
    #[cfg(not(target_os = "linux"))]
    let _ = stall_timeout;
    Ok(())
}

/// Tells the protocols apart by their first bytes, which stay unread.
async fn sniff(socket: &TcpStream) -> io::Result<(u8, Protocol)> {
    let mut start = [0; HTTP2_PREFACE.len()];
    loop {
        match socket.peek(&mut start).await? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            seen if start[..seen] != HTTP2_PREFACE[..seen] => {
                return Ok((start[0], Protocol::Http1));
            }
            seen if seen == start.len() => return Ok((start[0], Protocol::Http2)),
            // Peeking leaves the socket readable, so there is no event to wait for.
            _ => sleep(Duration::from_millis(20)).await,
        }
    }
}

async fn drive<C: Future>(
    connection: C,
    shut_down: fn(Pin<&mut C>),
    shutdown: CancellationToken,
) -> C::Output {
    let mut connection = pin!(connection);
    // A child token, so that busy connections do not contend for their parent's lock.
    let shutdown = shutdown.child_token();
    if let Some(closed) = shutdown
        .run_until_cancelled(batched(connection.as_mut()))
        .await
    {
        return closed;
    }
    shut_down(connection.as_mut());
    connection.await
}

#[cfg(test)]
mod tests {
    use tokio::{io::AsyncWriteExt, net::TcpListener};
    use tonic::body::Body;

    use super::*;

    struct Blank;

    impl Handler for Blank {
        async fn handle(&self, _: Request<Incoming>, _: IpAddr) -> Response<Body> {
            Response::default()
        }
    }

    #[tokio::test]
    async fn small_writes_are_not_held_back() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        client.write_all(b"GET").await.unwrap();
        let (socket, peer) = listener.accept().await.unwrap();
        let socket = socket.into_std().unwrap();
        let same_socket = socket.try_clone().unwrap();
        let shared = Arc::new(Shared {
            handler: Blank,
            limits: Limits::default(),
            clients: Clients::new(crate::ClientLimits::default()),
            tls: None,
            shutdown: CancellationToken::new(),
        });
        let _session = shared
            .open(
                socket.try_into().unwrap(),
                shared.peer_at(peer.ip()).unwrap(),
            )
            .await
            .unwrap();
        assert!(same_socket.nodelay().unwrap());
    }
}
