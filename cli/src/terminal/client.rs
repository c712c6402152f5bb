//! Calls any RPC with the user's keys, and retries it during an outage if that is safe.
//!
//! A caller names a method of a generated client, which checks the types. The call itself goes by
//! the descriptors, since a copy of tonic's client for each RPC is slow to compile.

use std::{error::Error, sync::Arc, time::Duration};

use futures::{StreamExt, TryStreamExt};
use prost::bytes::Bytes;
use prost_reflect::DynamicMessage;
use tonic::{
    Code, Request, Status, Streaming,
    client::Grpc,
    metadata::AsciiMetadataValue,
    transport::{Channel, Uri},
};

use super::{
    Watch,
    codec::AnyCodec,
    outage::Outage,
    rpc::{self, Message, Method, Service},
    site,
};
use crate::serve::InMemory;

/// How long a call is retried, which is long enough for a server to be restarted.
const RETRY_FOR: Duration = Duration::from_secs(30);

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

    /// ` --server URL`, for a printed command to reach the same server.
    pub(crate) fn server_flag(&self) -> String {
        self.url()
            .map(|url| format!(" --server {url}"))
            .unwrap_or_default()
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

    /// Calls a method of a generated client, such as `TennisServiceClient::score_point`.
    ///
    /// It fills in an empty `request_id` (or a create's `token`), so that the call can be repeated
    /// while the server restarts and still count only once.
    pub(crate) async fn call<S: Service, Q: Message, R: Message>(
        &self,
        _: impl Method<S, Q, R>,
        request: Q,
    ) -> Result<R, Status> {
        rpc::decode(self.retrying(Self::ask, request.reflect()).await?)
    }

    /// Opens a stream as [`Self::call`] makes a call. The stream ends with its connection.
    pub(crate) async fn stream<S: Service, Q: Message, R: Message>(
        &self,
        _: impl Method<S, Q, Streaming<R>>,
        request: Q,
    ) -> Result<Watch<R>, Status> {
        let replies = self.retrying(Self::open, request.reflect()).await?;
        Ok(replies.map(|reply| rpc::decode(reply?)).boxed_local())
    }

    async fn retrying<T>(
        &self,
        send: impl AsyncFn(&Self, DynamicMessage) -> Result<T, Status>,
        mut request: DynamicMessage,
    ) -> Result<T, Status> {
        let is_repeatable = rpc::make_repeatable(&mut request);
        let mut outage = Outage::default();
        loop {
            match send(self, request.clone()).await {
                Err(status)
                    if is_repeatable
                        && status.code() == Code::Unavailable
                        && outage.length() < RETRY_FOR =>
                {
                    outage.wait(&status).await;
                }
                reply => return reply,
            }
        }
    }

    /// Makes a call once, and gives its encoded reply.
    async fn ask(&self, request: DynamicMessage) -> Result<Bytes, Status> {
        let mut replies: Vec<_> = self.open(request).await?.try_collect().await?;
        (replies.pop()).ok_or_else(|| Status::internal("the server sent no reply"))
    }

    /// Makes a call once, and gives its encoded replies.
    pub(super) async fn open(&self, request: DynamicMessage) -> Result<Watch<Bytes>, Status> {
        let (client, path) = (self.clone(), rpc::path(&request));
        let explain = move |status| client.explain(status);
        let mut grpc = Grpc::new(self.transport.clone());
        (grpc.ready().await).map_err(|error| explain(Status::from_error(error.into())))?;
        let replies = grpc.server_streaming(self.authorised(request)?, path, AnyCodec);
        let replies = replies.await.map_err(&explain)?.into_inner();
        Ok(replies.map_err(explain).boxed_local())
    }

    /// Turns a broken connection into `UNAVAILABLE`. tonic gives it one of several codes, but always
    /// with its cause as the source, which the server's own refusals never have.
    fn explain(&self, status: Status) -> Status {
        match (
            std::iter::successors(status.source(), |&cause| cause.source()).last(),
            self.url(),
        ) {
            (Some(cause), Some(url)) => Status::unavailable(format!("cannot reach {url}: {cause}")),
            _ => status,
        }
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
