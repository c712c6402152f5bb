//! Runs a service on a loopback port, for tests that use real gRPC connections.

use std::error::Error;

use tokio::{net::TcpListener, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};
use tonic::{
    Request,
    transport::{Channel, Server, server::TcpIncoming},
};
use umpire_net::INTERNAL_KEY_HEADER;
pub use umpire_store::testing::{postgres_execute, postgres_url};

use crate::{Context, Service, StartError, Storage};

/// The internal key of every [`TestServer`].
pub const INTERNAL_KEY: &str = "internal-key-for-tests";

/// A service on a port of its own. Dropping it shuts it down.
pub struct TestServer {
    channel: Channel,
    task: JoinHandle<Result<(), tonic::transport::Error>>,
    shutdown: DropGuard,
}

impl TestServer {
    /// Starts a service, as in `TestServer::start(Storage::memory(), umpire_tennis::service)`.
    ///
    /// # Panics
    /// If it does not start.
    pub async fn start(
        storage: Storage,
        service: impl AsyncFnOnce(&Context) -> Result<Service, StartError>,
    ) -> Self {
        let start = async {
            let shutdown = CancellationToken::new();
            let context = Context::new(storage, shutdown.clone()).with_internal_key(INTERNAL_KEY);
            let routes = service(&context).await?.routes();
            let listener = TcpListener::bind("127.0.0.1:0").await?;
            let url = format!("http://{}", listener.local_addr()?);
            let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
            let server = Server::builder().add_routes(routes);
            let stopped = shutdown.clone().cancelled_owned();
            Ok::<_, Box<dyn Error + Send + Sync>>(Self {
                task: tokio::spawn(server.serve_with_incoming_shutdown(incoming, stopped)),
                channel: Channel::from_shared(url)?.connect().await?,
                shutdown: shutdown.drop_guard(),
            })
        };
        start.await.expect("the service starts")
    }

    /// A connection for generated clients.
    pub fn channel(&self) -> Channel {
        self.channel.clone()
    }

    /// Shuts down and waits for it, so that another server can open the same storage.
    ///
    /// # Panics
    /// If the server had failed.
    pub async fn stop(self) {
        drop((self.shutdown, self.channel));
        let served = self.task.await.expect("the server did not panic");
        served.expect("the server did not fail");
    }
}

/// A request that carries `token`.
pub fn authorized<M>(message: M, token: &str) -> Request<M> {
    with_header(message, "authorization", &format!("Bearer {token}"))
}

/// A request that carries [`INTERNAL_KEY`].
pub fn internal<M>(message: M) -> Request<M> {
    with_header(message, INTERNAL_KEY_HEADER, INTERNAL_KEY)
}

fn with_header<M>(message: M, name: &'static str, value: &str) -> Request<M> {
    let mut request = Request::new(message);
    let value = value.parse().expect("the value fits a header");
    request.metadata_mut().insert(name, value);
    request
}
