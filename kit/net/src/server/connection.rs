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
use http::{Request, StatusCode};
use hyper::{
    body::Incoming,
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{Handler, Tls};
use crate::{Limits, batching::batched, introspection::text};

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
    pub(super) tls: Option<Tls>,
    pub(super) shutdown: CancellationToken,
}

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Http1,
    Http2,
}

#[derive(Clone, Copy)]
struct Client {
    address: IpAddr,
    /// It came without TLS to a server that has TLS.
    probes_only: bool,
}

impl<H: Handler> Shared<H> {
    pub(super) async fn serve(self: Arc<Self>, socket: TcpStream, peer: IpAddr) {
        // Boxed, so that the handshake's large future is freed while the connection lives on.
        let opening = Box::pin(timeout(self.limits.head_timeout, self.open(socket, peer)));
        let session = match self.shutdown.run_until_cancelled(opening).await {
            Some(Ok(Ok(session))) => session,
            Some(Ok(Err(error))) => return tracing::debug!(%peer, %error, "connection not set up"),
            Some(Err(_)) | None => return,
        };
        if let Err(error) = session.await {
            tracing::debug!(%peer, %error, "connection failed");
        }
    }

    async fn open(
        self: &Arc<Self>,
        socket: TcpStream,
        address: IpAddr,
    ) -> io::Result<BoxFuture<'static, hyper::Result<()>>> {
        socket.set_nodelay(true)?;
        let (first_byte, protocol) = sniff(&socket).await?;
        let mut client = Client {
            address,
            probes_only: false,
        };
        if let Some(tls) = &self.tls {
            if first_byte == TLS_HANDSHAKE {
                let stream = tls.accept(socket).await?;
                let protocol = match stream.get_ref().1.alpn_protocol() {
                    Some(b"h2") => Protocol::Http2,
                    _ => Protocol::Http1,
                };
                return Ok(self.session(Box::new(stream), protocol, client));
            }
            client.probes_only = true;
        }
        Ok(self.session(socket, protocol, client))
    }

    fn session(
        self: &Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
        protocol: Protocol,
        client: Client,
    ) -> BoxFuture<'static, hyper::Result<()>> {
        let shared = self.clone();
        let service = service_fn(move |request: Request<Incoming>| {
            let shared = shared.clone();
            // Boxed, so that the handler's large future is freed while its stream lives on.
            async move {
                if client.probes_only && !matches!(request.uri().path(), "/healthz" | "/readyz") {
                    let advice = "This port speaks TLS: use https://.\n".into();
                    return Ok(text(StatusCode::BAD_REQUEST, advice));
                }
                Ok::<_, Infallible>(shared.handler.handle(request, client.address).await)
            }
            .boxed()
        });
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

    fn http1(&self) -> http1::Builder {
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(self.limits.head_timeout)
            .max_buf_size(HEAD_BYTES as usize);
        builder
    }

    fn http2(&self) -> http2::Builder<TokioExecutor> {
        // At HTTP/2's own limit on streams a client just waits. It is set above our limits, so that
        // the client gets a refusal that says why.
        let streams = self.limits.calls + self.limits.streams + 1;
        let mut builder = http2::Builder::new(TokioExecutor::new());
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
    use http::Response;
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
            tls: None,
            shutdown: CancellationToken::new(),
        });
        let _session = shared
            .open(socket.try_into().unwrap(), peer.ip())
            .await
            .unwrap();
        assert!(same_socket.nodelay().unwrap());
    }
}
