//! A stand-in for the tennis service that answers as a test says, and tells what it was asked.

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use bytes::Bytes;
use futures::{FutureExt, Stream, StreamExt, future::BoxFuture};
use http::{HeaderMap, Request, Response};
use http_body_util::BodyExt;
use parking_lot::Mutex;
use prost::Message;
use tonic::{Status, body::Body, server::NamedService};
use umpire_kit::{
    Service,
    net::{Content, Reply, frame, grpc_response},
};
use umpire_proto::tennis::v1::{Scoreboard, WatchScoreboardResponse};

use crate::harness::Running;

type Script = dyn Fn(Bytes) -> BoxFuture<'static, Result<Content, Status>> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Scripted {
    script: Arc<Script>,
    heard: Arc<Mutex<Vec<HeaderMap>>>,
    /// Each call in progress holds a reference.
    busy: Arc<()>,
}

impl Scripted {
    /// `script` gets each request's message.
    pub(crate) fn new<F>(script: impl Fn(Bytes) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Content, Status>> + Send + 'static,
    {
        Self {
            script: Arc::new(move |request| script(request).boxed()),
            heard: Arc::default(),
            busy: Arc::default(),
        }
    }

    pub(crate) fn answering() -> Self {
        Self::new(|_| async { Ok(empty_reply()) })
    }

    pub(crate) fn silent() -> Self {
        Self::new(|_| std::future::pending())
    }

    pub(crate) fn service(&self) -> Service {
        Service::default().with(self.clone())
    }

    pub(crate) fn serve(&self) -> Running {
        Running::alone(self.service())
    }

    /// The service, and a gateway before it.
    pub(crate) fn behind_gateway(&self) -> (Running, Running) {
        let service = self.serve();
        let gateway = Running::before(&[service.address]);
        (service, gateway)
    }

    /// The metadata of each call so far.
    pub(crate) fn heard(&self) -> Vec<HeaderMap> {
        self.heard.lock().clone()
    }

    /// The calls and streams that have not ended.
    pub(crate) fn in_progress(&self) -> usize {
        Arc::weak_count(&self.busy)
    }
}

impl NamedService for Scripted {
    const NAME: &'static str = "umpire.tennis.v1.TennisService";
}

impl tower::Service<Request<Body>> for Scripted {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        self.heard.lock().push(request.headers().clone());
        let (script, busy) = (self.script.clone(), Arc::downgrade(&self.busy));
        Box::pin(async move {
            let request = request.into_body().collect().await.unwrap().to_bytes();
            let reply = script(request.slice(frame::PREFIX..)).await.map(|content| {
                let metadata = [("x-court".parse().unwrap(), "centre".parse().unwrap())];
                let metadata = HeaderMap::from_iter(metadata);
                let hold = move |_: &_| drop(busy.clone());
                Reply { metadata, content }.map_stream(|it| it.inspect(hold).boxed())
            });
            Ok(grpc_response(reply))
        })
    }
}

/// A valid reply to any unary method.
pub(crate) fn empty_reply() -> Content {
    Content::One(frame::wrap(&[]))
}

pub(crate) fn update(version: u32, call: &str) -> WatchScoreboardResponse {
    let scoreboard = Scoreboard {
        call: call.into(),
        ..Default::default()
    };
    WatchScoreboardResponse {
        version,
        scoreboard: Some(scoreboard),
    }
}

pub(crate) fn updates(
    stream: impl Stream<Item = WatchScoreboardResponse> + Send + 'static,
) -> Content {
    Content::Many(
        stream
            .map(|it| Ok(frame::wrap(&it.encode_to_vec())))
            .boxed(),
    )
}
