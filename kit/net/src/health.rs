//! The standard gRPC health service, answered by asking the parts of the process.

use std::{sync::Arc, time::Duration};

use async_stream::stream;
use futures::{future::join_all, stream::BoxStream};
use tonic::{Request, Response, Status};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus, health_server,
};

use crate::Upstream;

const WATCH_INTERVAL: Duration = Duration::from_secs(1);

/// An upstream, and the gRPC services that this process offers through it.
#[derive(Clone)]
pub struct Part {
    /// Who is asked whether those services are ready.
    pub upstream: Upstream,
    /// Their full names.
    pub services: Vec<&'static str>,
}

#[derive(Clone)]
pub(crate) struct Health(pub(crate) Arc<[Part]>);

impl Health {
    /// The names of the configured upstreams that do not answer.
    pub(crate) async fn unready(&self) -> Vec<&str> {
        let upstreams = self.0.iter().map(|part| &part.upstream);
        let answers = upstreams
            .filter(|upstream| upstream.is_configured())
            .map(async |upstream| (!upstream.ready().await).then(|| upstream.name()));
        let answers: Vec<_> = answers.collect();
        join_all(answers).await.into_iter().flatten().collect()
    }

    /// The empty name stands for the whole process.
    async fn status(&self, service: &str) -> ServingStatus {
        let ready = match self.0.iter().find(|part| part.services.contains(&service)) {
            Some(part) => part.upstream.ready().await,
            None if service.is_empty() => self.unready().await.is_empty(),
            None => return ServingStatus::ServiceUnknown,
        };
        if ready {
            ServingStatus::Serving
        } else {
            ServingStatus::NotServing
        }
    }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        match self.status(&request.get_ref().service).await {
            ServingStatus::ServiceUnknown => Err(Status::not_found(
                "service must be empty, or a name that reflection lists",
            )),
            status => Ok(Response::new(response(status))),
        }
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let (health, service) = (self.clone(), request.into_inner().service);
        Ok(Response::new(Box::pin(stream! {
            let mut sent = None;
            loop {
                let status = health.status(&service).await;
                if sent.replace(status) != Some(status) {
                    yield Ok(response(status));
                }
                tokio::time::sleep(WATCH_INTERVAL).await;
            }
        })))
    }
}

fn response(status: ServingStatus) -> HealthCheckResponse {
    HealthCheckResponse {
        status: status.into(),
    }
}
