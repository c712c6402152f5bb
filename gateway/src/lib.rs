//! Umpire's one public port.
//!
//! The gateway holds no rules. Each protocol (`grpc`, `connect`, `events`, `rest`, `classic`) turns
//! a request into a call of a public method, and `calls` takes it from there: past the checks in
//! `access`, to its upstream or to one of the shared `watches`. What there is to know of a method
//! comes from the descriptors, so a new RPC needs no code here.

mod access;
mod caller;
mod calls;
mod classic;
mod config;
mod connect;
mod events;
mod format;
mod grpc;
mod json;
mod pages;
mod rest;
mod routes;
mod watches;

use std::{io, net::IpAddr, sync::Arc};

use axum::Router;
use http::{Request, Response};
use hyper::body::Incoming;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tower::ServiceExt;
use umpire_kit::net::{Handler, Upstream};

pub use crate::{
    access::{Network, Origin},
    config::Config,
};
use crate::{caller::Caller, calls::Calls, connect::http_status};

/// Answers every protocol that Umpire speaks, for a [`umpire_kit::net::Server`].
pub struct Gateway {
    calls: Arc<Calls>,
    routes: Router,
}

impl Gateway {
    /// Sends the methods of `umpire.NAME.v1` to the upstream called `NAME`, if there is one.
    ///
    /// It fails if the client folder cannot be read.
    pub fn new(
        config: &Config,
        upstreams: &[Upstream],
        shutdown: CancellationToken,
    ) -> io::Result<Self> {
        Ok(Self {
            calls: Arc::new(Calls::new(config, upstreams, shutdown)),
            routes: routes::all(config)?,
        })
    }
}

impl Handler for Gateway {
    async fn handle(&self, mut request: Request<Incoming>, peer: IpAddr) -> Response<Body> {
        // This is the busy path, and no page can take it: it skips the router and its checks.
        if grpc::is_native(&request) {
            return grpc::forward(&self.calls, request, peer).await;
        }
        let caller = Caller::new(self.calls.clone(), peer, request.headers());
        request.extensions_mut().insert(caller);
        let Ok(response) = Box::pin(self.routes.clone().oneshot(request)).await;
        response.map(Body::new)
    }
}
