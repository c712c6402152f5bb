//! Drives other services as fast as their dependencies allow.

pub mod knockout;

use umpire_kit::{Context, Service, net::Upstream};
use umpire_proto::coordinator::v1::coordinator_service_server::CoordinatorServiceServer;

/// The services that the coordinator calls. Any may be [absent](Upstream::absent).
#[derive(Clone, Debug)]
pub struct Upstreams {
    /// For RunKnockout.
    pub tournament: Upstream,
    /// For draws that are scored as tennis. It carries the internal key.
    pub tennis: Upstream,
    /// For draws that are scored as tennis. It carries the internal key.
    pub draw: Upstream,
}

/// Starts the coordinator.
pub fn service(_context: &Context, upstreams: Upstreams) -> Service {
    let knockouts = knockout::Knockouts::new(upstreams.tournament);
    Service::default().with(CoordinatorServiceServer::new(knockouts))
}
