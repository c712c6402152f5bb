//! Calls any RPC, with the user's keys, and again while that is safe and may help.

use std::{error::Error, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};
use tonic::{
    Code, Request, Status, Streaming,
    client::Grpc,
    metadata::AsciiMetadataValue,
    transport::{Channel, Uri},
};
use tonic_prost::ProstCodec;

use super::{
    Watch, note,
    rpc::{Message, Rpc},
    safe, site,
};
use crate::serve::InMemory;

/// Long enough for a server to be restarted.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct Client {
    transport: Channel,
    place: Place,
    public_url: Option<String>,
    api_key: Option<AsciiMetadataValue>,
    token: Option<String>,
}

#[derive(Clone)]
pub(super) enum Place {
    Elsewhere(String),
    /// The server lasts as long as any client of it.
    InProcess {
        _server: Arc<InMemory>,
    },
}

impl Place {
    pub(super) fn elsewhere(url: &Uri) -> Self {
        Self::Elsewhere(url.to_string().trim_end_matches('/').to_owned())
    }
}

impl Client {
    pub(super) async fn new(
        transport: Channel,
        place: Place,
        api_key: Option<AsciiMetadataValue>,
    ) -> Self {
        Self {
            public_url: site::public_url(transport.clone()).await,
            transport,
            place,
            api_key,
            token: None,
        }
    }

    /// The server's address with no slash at its end, or `None` for the one in this process.
    pub(crate) fn url(&self) -> Option<String> {
        match &self.place {
            Place::Elsewhere(url) => Some(url.clone()),
            Place::InProcess { .. } => None,
        }
    }

    /// Where a link to one of the server's pages begins, so that a phone can open it too.
    pub(crate) fn site(&self) -> Option<String> {
        self.public_url.clone().or_else(|| self.url())
    }

    /// A client whose calls carry a game's token.
    pub(crate) fn with_token(&self, token: &str) -> Self {
        Self {
            token: Some(token.to_owned()),
            ..self.clone()
        }
    }

    /// Calls the RPC that takes `Q` and returns `R`. It fills in an empty `request_id` (or a
    /// create's `token`), so the call outlasts a restart of the server and still counts once.
    pub(crate) async fn call<Q: Message, R: Message>(&self, request: Q) -> Result<R, Status> {
        let rpc = Rpc::between::<Q, R>();
        let Some(request) = rpc.repeatable(request.clone()) else {
            return self.call_once(&rpc, request).await;
        };
        let mut outage = Outage::default();
        loop {
            match self.call_once(&rpc, request.clone()).await {
                Err(status) if status.code() == Code::Unavailable && outage.length() < PATIENCE => {
                    outage.wait(&status).await;
                }
                reply => return reply,
            }
        }
    }

    /// Follows a `Watch…` RPC, or a board of snapshots, through any number of outages.
    pub(crate) fn watch<Q: Message, R: Message>(&self, request: Q) -> Watch<Q, R> {
        Watch::new(self.clone(), request)
    }

    /// Opens a server stream once. It ends with its connection.
    pub(crate) async fn stream<Q: Message, R: Message>(
        &self,
        request: Q,
    ) -> Result<Streaming<R>, Status> {
        let (path, request) = (Rpc::between::<Q, R>().path(), self.authorised(request)?);
        let reply = self
            .ready()
            .await?
            .server_streaming(request, path, ProstCodec::default())
            .await;
        Ok(reply.map_err(|status| self.explain(status))?.into_inner())
    }

    /// tonic gives a broken connection one of several codes, with its cause as the source. The
    /// server's own refusals have no source.
    pub(crate) fn explain(&self, status: Status) -> Status {
        match (
            std::iter::successors(status.source(), |&cause| cause.source()).last(),
            self.url(),
        ) {
            (Some(cause), Some(url)) => Status::unavailable(format!("cannot reach {url}: {cause}")),
            _ => status,
        }
    }

    async fn call_once<Q: Message, R: Message>(&self, rpc: &Rpc, request: Q) -> Result<R, Status> {
        let request = self.authorised(request)?;
        let reply = self
            .ready()
            .await?
            .unary(request, rpc.path(), ProstCodec::default())
            .await;
        Ok(reply.map_err(|status| self.explain(status))?.into_inner())
    }

    async fn ready(&self) -> Result<Grpc<Channel>, Status> {
        let mut grpc = Grpc::new(self.transport.clone());
        grpc.ready()
            .await
            .map_err(|error| self.explain(Status::from_error(error.into())))?;
        Ok(grpc)
    }

    fn authorised<Q>(&self, message: Q) -> Result<Request<Q>, Status> {
        let mut request = Request::new(message);
        if let Some(key) = &self.api_key {
            request.metadata_mut().insert("x-api-key", key.clone());
        }
        if let Some(token) = &self.token {
            let bearer = format!("Bearer {token}").parse();
            let bearer = bearer
                .map_err(|_| Status::invalid_argument("a token holds no control characters"))?;
            request.metadata_mut().insert("authorization", bearer);
        }
        Ok(request)
    }
}

/// A run of failed attempts. It tells the user once, and spaces the attempts out.
#[derive(Default)]
pub(super) struct Outage {
    since: Option<Instant>,
}

impl Outage {
    pub(super) async fn wait(&mut self, cause: &Status) {
        if self.since.is_none() {
            note(format_args!("{}; trying again", safe(cause.message())));
            self.since = Some(Instant::now());
        }
        let pause = self
            .length()
            .clamp(Duration::from_millis(50), Duration::from_secs(2));
        // Jitter, so that all the clients of a restarted server do not return in one instant.
        sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
    }

    pub(super) fn end(&mut self) {
        if self.since.take().is_some() {
            note("connected again");
        }
    }

    fn length(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}
