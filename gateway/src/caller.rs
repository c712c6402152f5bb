//! The sender of a plain HTTP request, on whose behalf a route makes calls.

use std::{
    convert::Infallible,
    net::IpAddr,
    sync::Arc,
    task::{Context, Poll},
};

use bytes::Bytes;
use futures::{FutureExt, future::BoxFuture};
use http::{HeaderMap, Request, Response};
use tonic::{Status, body::Body};
use umpire_kit::net::Call;

use crate::{
    access::{API_KEY, FORWARDED_FOR},
    calls::Calls,
    format::Format,
    grpc,
};

/// Every route finds one among its request's extensions.
///
/// It is also a channel for generated clients, whose calls then meet the same checks and limits
/// as if the sender had made them.
#[derive(Clone)]
pub(crate) struct Caller {
    calls: Arc<Calls>,
    peer: IpAddr,
    passed_on: HeaderMap,
}

impl Caller {
    pub(crate) fn new(calls: Arc<Calls>, peer: IpAddr, headers: &HeaderMap) -> Self {
        let passed_on = headers
            .iter()
            .filter(|(name, _)| {
                [API_KEY, FORWARDED_FOR, "traceparent", "tracestate"].contains(&name.as_str())
            })
            .map(|(name, value)| (name.clone(), value.clone()));
        Self {
            calls,
            peer,
            passed_on: passed_on.collect(),
        }
    }

    pub(crate) fn calls(&self) -> &Calls {
        &self.calls
    }

    /// Reads a request's body, within the limits on its size and slowness.
    pub(crate) async fn read_body(&self, body: axum::body::Body) -> Result<Bytes, Status> {
        self.calls.admission.read_body(body).await
    }

    /// [`Calls::make`], as this caller.
    pub(crate) async fn make(
        &self,
        call: Call,
        body: axum::body::Body,
        parse: impl FnOnce(Bytes) -> Result<Bytes, Status>,
        format: Format,
    ) -> Result<umpire_kit::net::Reply, Status> {
        self.calls.make(call, self.peer, body, parse, format).await
    }
}

impl tower::Service<Request<Body>> for Caller {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        request.headers_mut().extend(self.passed_on.clone());
        let (calls, peer) = (self.calls.clone(), self.peer);
        async move { Ok(grpc::forward(&calls, request, peer).await) }.boxed()
    }
}
