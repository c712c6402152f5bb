//! A started service, as the process that serves it sees it.

use std::{convert::Infallible, sync::Arc};

use axum::response::IntoResponse;
use futures::FutureExt;
use tonic::{
    Request,
    body::Body,
    server::NamedService,
    service::{Routes, interceptor::InterceptedService},
};
use umpire_net::{Hosted, INTERNAL_KEY_HEADER};

use crate::{Caller, Context, Game, Journal, TokenHash, error, operator::Rules};

/// One or more gRPC services, and the stores that they need in order to be ready.
#[derive(Clone, Default)]
pub struct Service {
    hosted: Hosted,
    rules: Vec<Rules>,
}

impl Service {
    /// Adds a generated server.
    pub fn with<S>(mut self, server: S) -> Self
    where
        S: tower::Service<http::Request<Body>, Error = Infallible>,
        S: NamedService + Clone + Send + Sync + 'static,
        S::Response: IntoResponse,
        S::Future: Send,
    {
        self.hosted.routes = self.hosted.routes.add_service(server).prepare();
        self.hosted.names.push(S::NAME);
        self
    }

    /// Adds a generated server that answers only calls with the internal key. To its handlers,
    /// the caller is [`Caller::Internal`].
    pub fn with_internal<S>(self, server: S, context: &Context) -> Self
    where
        S: tower::Service<http::Request<Body>, Response = http::Response<Body>, Error = Infallible>,
        S: NamedService + Clone + Send + Sync + 'static,
        S::Future: Send,
    {
        let key = context.internal_key;
        let check = move |mut request: Request<()>| {
            let Some(sent) = request.metadata().get(INTERNAL_KEY_HEADER) else {
                return Err(error::unauthenticated("this needs the internal key"));
            };
            if key != Some(TokenHash::of(sent.as_bytes())) {
                return Err(error::denied(
                    "wrong internal key: give the coordinator and its services the same one",
                ));
            }
            request.extensions_mut().insert(Caller::Internal);
            Ok(request)
        };
        self.with(InterceptedService::new(server, check))
    }

    /// Makes readiness depend on `journal`'s store.
    pub fn needing<G: Game>(mut self, journal: &Journal<G>) -> Self {
        self.rules.push(Rules::of::<G>());
        let journal = journal.clone();
        self.hosted.probes.push(Arc::new(move || {
            let journal = journal.clone();
            async move { journal.ready().await }.boxed()
        }));
        self
    }

    /// The gRPC services, as one tower service.
    pub fn routes(&self) -> Routes {
        self.hosted.routes.clone()
    }

    /// The full names of the gRPC services.
    pub fn names(&self) -> &[&'static str] {
        &self.hosted.names
    }

    /// The rules of each kind of game that it keeps, for checking a store.
    pub fn rules(&self) -> &[Rules] {
        &self.rules
    }

    /// Whether every store answers, and can be written to.
    pub async fn ready(&self) -> bool {
        self.hosted.ready().await
    }
}

impl From<Service> for Hosted {
    fn from(service: Service) -> Self {
        service.hosted
    }
}
